"""Words' sense clusters, each with the sentences nearest to its centre."""

from collections.abc import Iterator

from toolkit.console import plural
from toolkit.report.blocks import Block, Column, Table, Text
from toolkit.report.labels import without_folders
from toolkit.report.results import Results

_SIZE = {"n_words": 150, "ks": [3, 6], "n_examples": 2}
_COLUMNS = [
    Column("word", "Word", menu=True),
    Column("k", "Clusters, at most", menu=True),
    Column("size", "Sentences", "count"),
    Column("examples", "Nearest to the cluster’s centre", "sentences"),
]


def blocks(results: Results) -> Iterator[Block]:
    for space in results.rows("spaces"):
        if rows := results.rows("clusters", **space, **_SIZE):
            n_words = plural(len({row["word"] for row in rows}), "word")
            yield Text(
                f"k-means clusters of the uses of {n_words}, at layer {space['layer']} of "
                f"{without_folders(space['model'])}. The categories come first, then the exemplars "
                "with the most senses in the wordnet."
            )
            yield Table(_COLUMNS, rows)
            return
