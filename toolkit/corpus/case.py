"""Lower case as the tables have it."""


def lower(word: str) -> str:
    """Letter by letter, as DuckDB and Arrow do. Python alone gives İ a dot and a last Σ a tail."""
    return word.replace("İ", "i").replace("Σ", "σ").lower()
