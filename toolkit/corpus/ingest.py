"""The ingest stage: batches of articles become a corpus, or are added to one."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from toolkit import console
from toolkit.corpus.articles import Batch, CutOff
from toolkit.corpus.merging import merge
from toolkit.errors import ToolkitError
from toolkit.files.digests import sha256
from toolkit.store.folder import Draft
from toolkit.store.parts import Part
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store

# Small files share a part, so that ten thousand of them do not make ten thousand parts.
_MIN_PART_BYTES, _MAX_PART_BATCHES = 500_000, 2000
_UNITS = ("article", "sentence", "word")


@dataclass(frozen=True)
class Source:
    name: str
    sha256: str
    n_bytes: int
    batches: Callable[[], Iterator[Batch]]
    place: str | None = None  # a digest of its path, where its articles have no ids of their own


@dataclass(frozen=True)
class Request:
    name: str | None = None  # the active corpus
    language: str | None = None  # the source's own, else the corpus's, else the wordnet's
    from_wiki: bool = False
    text_column: str | None = None
    max_articles: int | None = None


@dataclass(frozen=True)
class _Job:
    part: Part
    batches: list[Batch]
    language: str
    request: Request


def file_sources(paths: Iterable[Path], request: Request) -> list[Source]:
    from toolkit.corpus.readers import batches, corpus_files

    sources = []
    for path in corpus_files(paths):
        content = sha256(path)
        read = partial(
            batches,
            path.resolve(),
            content,
            wikipedia=request.from_wiki,
            text_column=request.text_column,
        )
        place = None if request.from_wiki else digest(str(path.resolve()))
        sources.append(Source(path.name, content, path.stat().st_size, read, place))
    return sources


def ingest(
    store: Store, sources: Sequence[Source], request: Request, default_name: str, **origin: Any
) -> Run | None:
    """Add the sources that the corpus lacks. Returns the run that holds the last, if any."""
    active = store.log.provider("corpus")
    name = request.name or (active.name if active else default_name)
    chain = [run for run in store.log.of_stage("corpus") if run.name == name]
    base = max(chain, key=lambda run: run.sequence, default=None)
    holders = {source.sha256: _holder(chain, source, request) for source in sources}
    new = list({s.sha256: s for s in sources if not holders[s.sha256]}.values())
    if base and not new:
        store.reuse(base)
        console.say(f'The corpus "{name}" has these files already.')
        return holders[sources[-1].sha256] or base
    _refuse_edited(chain, new)
    if request.max_articles is None:  # Then the order of the files must not matter.
        new.sort(key=lambda source: source.sha256)
    run = _add(store, base, new, replace(request, name=name), origin)
    if run:
        _report(store, run, base)
    return run


def _add(
    store: Store, base: Run | None, sources: list[Source], request: Request, origin: dict[str, Any]
) -> Run | None:
    settings = vars(request) | {"adds_to": base and base.run_id}
    settings["sha256"] = [source.sha256 for source in sources]
    draft = store.begin(Run.plan("corpus", settings, role="corpus"))
    usual = base.details["language"] if base else str(store.log.value("language"))
    language = request.language or usual
    summaries, cut_off = _write_parts(store, draft, sources, request, language)
    draft.run.details = origin | _describe(summaries, base, language)
    if not draft.run.details["articles_read"]:
        shutil.rmtree(draft.folder)
        if cut_off:
            raise ToolkitError(
                "\n".join([*cut_off, "Nothing was stored. If the file is damaged, fetch it again."])
            )
        reasons = _list(draft.run.details["skipped"]) or "no text"
        console.say(f"Found no article with prose ({reasons}), so nothing was stored.")
        return None
    draft.run.details |= {"files": [source.name for source in sources], "cut_off": cut_off}
    draft.run.details["places"] = [source.place for source in sources if source.place]
    return store.publish(draft, merge(store, draft, list(summaries), base, request.max_articles))


def raise_if_cut_off(run: Run) -> None:
    if damage := run.details["cut_off"]:
        raise ToolkitError(
            "\n".join(damage) + f'\nThe whole articles are kept in the corpus "{run.name}". '
            "Fetch the file again and ingest it to add the rest."
        )


def _refuse_edited(chain: list[Run], sources: list[Source]) -> None:
    places = {place for run in chain for place in run.details.get("places", ())}
    if edited := [source.name for source in sources if source.place in places]:
        raise ToolkitError(
            f'{edited[0]} has changed since it was added to "{chain[0].name}", and its text would '
            "count twice. Nothing was stored.\nStart another corpus with --name, or rename the "
            "file if all of its text is new."
        )


def _holder(chain: list[Run], source: Source, request: Request) -> Run | None:
    """The run that has read this source, at least as far as is asked now."""
    for run in chain:
        as_far = run.settings["max_articles"] in (None, request.max_articles)
        if as_far and source.sha256 in run.settings["sha256"]:
            for option in ("language", "text_column"):
                if getattr(request, option) not in (None, run.settings[option]):
                    raise ToolkitError(
                        f'The corpus "{run.name}" has {source.name} already, read with another '
                        f"--{option.replace('_', '-')}. Start another corpus with --name."
                    )
            return run
    return None


def _write_parts(
    store: Store, draft: Draft, sources: list[Source], request: Request, language: str
) -> tuple[dict[str, dict[str, Any]], list[str]]:
    cut_off: list[str] = []
    groups = enumerate(_grouped(_batches(sources, cut_off)))
    jobs = (_Job(draft.part(index), group, language, request) for index, group in groups)
    summaries, n_articles = {}, 0
    with console.progress("Ingesting", sum(source.n_bytes for source in sources)) as advance:
        for index, summary in enumerate(store.workers.map(_write_part, jobs, "python")):
            summaries[draft.part(index).name] = summary
            advance(summary["n_bytes"])
            n_articles += summary["articles"]
            if request.max_articles is not None and n_articles >= request.max_articles:
                cut_off = []  # Reading ahead may have met damage that lies past the cap.
                break
    return summaries, cut_off + [line for done in summaries.values() for line in done["cut_off"]]


def _batches(sources: list[Source], cut_off: list[str]) -> Iterator[Batch]:
    for source in sources:
        try:
            yield from source.batches()
        except CutOff as error:
            cut_off.append(str(error))


def _grouped(batches: Iterator[Batch]) -> Iterator[list[Batch]]:
    group: list[Batch] = []
    n_bytes = 0
    for batch in batches:
        group.append(batch)
        n_bytes += batch.n_bytes
        if n_bytes >= _MIN_PART_BYTES or len(group) >= _MAX_PART_BATCHES:
            yield group
            group, n_bytes = [], 0
    if group:
        yield group


def _write_part(job: _Job) -> dict[str, Any]:
    if summary := job.part.summary():
        return summary
    from toolkit.corpus.counting import count_words
    from toolkit.corpus.sentences import tabulate

    skipped: Counter[str] = Counter()
    cut_off, articles = [], []
    for batch in job.batches:
        try:
            for article in batch.articles(skipped):
                language = job.request.language or article.language or job.language
                articles.append(article._replace(language=language))
        except CutOff as error:
            cut_off.append(str(error))
    table, sentences = tabulate(articles, job.language, job.request.from_wiki, skipped)
    languages = Counter(str(article.language) for article in articles)
    language = max(sorted(languages), key=languages.__getitem__, default=job.language)
    job.part.write("articles", table)
    job.part.write("sentences", sentences)
    job.part.write("word_counts", count_words(sentences, language))
    return job.part.finish(
        n_bytes=sum(batch.n_bytes for batch in job.batches),
        articles=len(table),
        languages=languages,
        skipped=skipped,
        cut_off=cut_off,
    )


def _total(summaries: dict[str, dict[str, Any]], key: str) -> Counter[str]:
    return sum((Counter(summary[key]) for summary in summaries.values()), Counter())


def _describe(
    summaries: dict[str, dict[str, Any]], base: Run | None, language: str
) -> dict[str, Any]:
    languages = _total(summaries, "languages") + Counter(base.details["languages"] if base else {})
    return {
        "language": max(sorted(languages), key=languages.__getitem__, default=language),
        "languages": dict(languages),
        "skipped": dict(_total(summaries, "skipped")),
        "articles_read": sum(summary["articles"] for summary in summaries.values()),
    }


def _list(counts: dict[str, int]) -> str:
    return ", ".join(f"{reason}: {n:,}" for reason, n in sorted(counts.items()) if n)


def _report(store: Store, run: Run, base: Run | None) -> None:
    sizes = ", ".join(console.plural(run.details[f"{n}s"], n) for n in _UNITS)
    console.say(f'The corpus "{run.name}" {"now " if base else ""}has {sizes}.')
    if base:
        console.say(f"To keep corpora apart, use --name. To undo: `tk remove run {run.run_id}`.")
    elif store.log.provider("counts") is run:
        console.say(
            "Frequency and information content now use its counts. "
            "For a small corpus, `tk use counts wordfreq` gives better ones."
        )
    if skipped := _list(run.details["skipped"]):
        console.say(f"Left out: {skipped}.")
    if len(run.details["languages"]) > 1:
        console.say(f"It mixes languages ({_list(run.details['languages'])}); --name parts them.")
