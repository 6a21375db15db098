"""What `data/ciaramita2003.toml` says of the paper's experiments."""

from toolkit import resources


def releases() -> list[tuple[list[str], list[str]]]:
    """The names of each experiment's old and new wordnet. The paper's own experiment is first."""
    return [(pair["old"], pair["new"]) for pair in resources.data("ciaramita2003")["experiments"]]


def published_accuracies() -> str:
    rows = resources.data("ciaramita2003")["published"]
    return ", ".join(f"{row['system']} {row['type_accuracy']:.0%}" for row in rows)
