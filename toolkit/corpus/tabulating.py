"""The workers' side of an ingest: batches become parts of articles, sentences and word counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from toolkit import console
from toolkit.corpus.articles import Article, Batch, CutOff
from toolkit.store.folder import Draft
from toolkit.store.parts import Part
from toolkit.store.workers import Workers

# Small files share a part, so that ten thousand of them do not make ten thousand parts.
_MIN_PART_BYTES, _MAX_PART_BATCHES = 500_000, 2000

Reader = Callable[[], Iterator[Batch]]


@dataclass(frozen=True)
class Reading:
    """How the articles are to be read."""

    language: str | None  # The user's word, which overrules an article's own
    usual_language: str  # For articles that name none
    from_wiki: bool
    max_articles: int | None


@dataclass
class Tally:
    """What the parts of an ingest hold."""

    parts: list[Part] = field(default_factory=list)
    articles: int = 0
    languages: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    cut_off: list[str] = field(default_factory=list)

    def add(self, part: Part, summary: dict[str, Any]) -> None:
        self.parts.append(part)
        self.articles += summary["articles"]
        self.languages.update(summary["languages"])
        self.skipped.update(summary["skipped"])
        self.cut_off += summary["cut_off"]


def write_parts(
    workers: Workers,
    draft: Draft,
    readers: list[Reader],
    reading: Reading,
    advance: console.Advance,
) -> Tally:
    cut_off: list[str] = []
    groups = _grouped(_batches(readers, cut_off))
    jobs = ((draft.part(index), group, reading) for index, group in enumerate(groups))
    tally = Tally()
    for index, summary in enumerate(workers.map(_write_part, jobs, "python")):
        tally.add(draft.part(index), summary)
        advance(summary["n_bytes"])
        if reading.max_articles is not None and tally.articles >= reading.max_articles:
            return tally  # Any damage that was met in reading ahead lies past the cap.
    tally.cut_off[:0] = cut_off
    return tally


def commonest(languages: Counter[str], default: str) -> str:
    return max(sorted(languages), key=languages.__getitem__, default=default)


def _batches(readers: list[Reader], cut_off: list[str]) -> Iterator[Batch]:
    for read in readers:
        try:
            yield from read()
        except CutOff as error:
            cut_off.append(str(error))


def _grouped(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    from toolkit.corpus.readers.chunks import Chunk
    from toolkit.corpus.readers.source import BATCH_BYTES

    group: list[Batch] = []
    on_disk = in_memory = 0
    for batch in batches:
        group.append(batch)
        on_disk += batch.n_bytes
        in_memory += len(batch.data) if isinstance(batch, Chunk) else 0
        if (
            on_disk >= _MIN_PART_BYTES
            or in_memory >= BATCH_BYTES
            or len(group) >= _MAX_PART_BATCHES
        ):
            yield group
            group, on_disk, in_memory = [], 0, 0
    if group:
        yield group


def _write_part(job: tuple[Part, list[Batch], Reading]) -> dict[str, Any]:
    part, batches, reading = job
    if summary := part.summary():
        return summary
    from toolkit.corpus.counting import count_words
    from toolkit.corpus.sentences import tabulate

    skipped: Counter[str] = Counter()
    cut_off: list[str] = []
    articles = list(_articles(batches, reading, skipped, cut_off))
    table, sentences = tabulate(articles, reading.usual_language, reading.from_wiki, skipped)
    languages = Counter(str(article.language) for article in articles)
    part.write("articles", table)
    part.write("sentences", sentences)
    part.write("word_counts", count_words(sentences, commonest(languages, reading.usual_language)))
    return part.finish(
        n_bytes=sum(batch.n_bytes for batch in batches),
        articles=len(table),
        languages=languages,
        skipped=skipped,
        cut_off=cut_off,
    )


def _articles(
    batches: list[Batch], reading: Reading, skipped: Counter[str], cut_off: list[str]
) -> Iterator[Article]:
    for batch in batches:
        try:
            for article in batch.articles(skipped):
                language = reading.language or article.language or reading.usual_language
                yield article._replace(language=language)
        except CutOff as error:
            cut_off.append(str(error))
