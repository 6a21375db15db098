"""A wordnet's own definitions and examples as a corpus. Each synset is an article."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from toolkit.corpus.articles import Article
from toolkit.corpus.ingest import Source
from toolkit.store.runs import Run
from toolkit.store.store import Store

_SYNSETS_A_BATCH = 60_000


@dataclass(frozen=True)
class _Glosses:
    rows: list[tuple[str, str, str]]
    language: str

    @property
    def n_bytes(self) -> int:
        return sum(len(text) for _, _, text in self.rows)

    def articles(self, skipped: Counter[str]) -> Iterator[Article]:
        return (Article(key, 0, name, text, self.language) for key, name, text in self.rows)


def gloss_source(store: Store, wordnet: Run) -> Source:
    rows = store.db.sql(
        """SELECT synset_id, name, array_to_string([definition] || examples, chr(10)) AS text
        FROM synsets WHERE text <> '' ORDER BY synset_id"""
    ).fetchall()
    batches = [
        _Glosses(rows[start : start + _SYNSETS_A_BATCH], wordnet.details["language"])
        for start in range(0, len(rows), _SYNSETS_A_BATCH)
    ]
    n_bytes = sum(batch.n_bytes for batch in batches)
    return Source(f"glosses of {wordnet.name}", wordnet.run_id, n_bytes, lambda: iter(batches))
