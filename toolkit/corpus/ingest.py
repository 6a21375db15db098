"""The ingest stage: batches of articles become a corpus, or are added to one."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from toolkit import console
from toolkit.corpus.merging import merge
from toolkit.corpus.tabulating import Reader, Reading, Tally, commonest, write_parts
from toolkit.errors import ToolkitError
from toolkit.files.digests import sha256
from toolkit.store.runs import Run, digest
from toolkit.store.store import Store

_UNITS = ("article", "sentence", "word")


@dataclass(frozen=True)
class Source:
    name: str
    sha256: str
    n_bytes: int
    batches: Reader
    place: str | None = None  # a digest of its path, where its articles have no ids of their own


@dataclass(frozen=True)
class Request:
    name: str | None = None  # the active corpus
    language: str | None = None  # the source's own, else the corpus's, else the wordnet's
    from_wiki: bool = False
    text_column: str | None = None
    max_articles: int | None = None


def file_sources(paths: Iterable[Path], request: Request) -> list[Source]:
    from toolkit.corpus.readers import batches, corpus_files

    read = partial(batches, wikipedia=request.from_wiki, text_column=request.text_column)
    sources = []
    for path in corpus_files(paths):
        content, absolute = sha256(path), path.resolve()
        place = None if request.from_wiki else digest(str(absolute))
        reader = partial(read, absolute, content)
        sources.append(Source(path.name, content, path.stat().st_size, reader, place))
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


def raise_if_cut_off(run: Run) -> None:
    if damage := run.details["cut_off"]:
        kept = f'The whole articles are kept in the corpus "{run.name}".'
        raise ToolkitError("\n".join([*damage, f"{kept} Ingesting a sound file adds the rest."]))


def _add(
    store: Store, base: Run | None, sources: list[Source], request: Request, origin: dict[str, Any]
) -> Run | None:
    settings = vars(request) | {"adds_to": base and base.run_id}
    settings["sha256"] = [source.sha256 for source in sources]
    draft = store.begin(Run.plan("corpus", settings, role="corpus"))
    usual = base.details["language"] if base else str(store.log.value("language"))
    reading = Reading(request.language, usual, request.from_wiki, request.max_articles)
    with console.progress("Ingesting", sum(source.n_bytes for source in sources)) as advance:
        readers = [source.batches for source in sources]
        tally = write_parts(store.workers, draft, readers, reading, advance)
    if not tally.articles:
        shutil.rmtree(draft.folder)
        _report_nothing(tally)
        return None
    draft.run.details = origin | _details(tally, sources, base, usual)
    return store.publish(draft, merge(store, draft, tally.parts, base, request.max_articles))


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


def _details(tally: Tally, sources: list[Source], base: Run | None, usual: str) -> dict[str, Any]:
    languages = tally.languages + Counter(base.details["languages"] if base else {})
    return {
        "language": commonest(languages, usual),
        "languages": dict(languages),
        "skipped": dict(tally.skipped),
        "articles_read": tally.articles,
        "files": [source.name for source in sources],
        "cut_off": tally.cut_off,
        "places": [source.place for source in sources if source.place],
    }


def _report_nothing(tally: Tally) -> None:
    if tally.cut_off:
        raise ToolkitError("\n".join([*tally.cut_off, "Nothing was stored."]))
    reasons = _list(tally.skipped) or "no text"
    console.say(f"Found no article with prose ({reasons}), so nothing was stored.")


def _list(counts: Mapping[str, int]) -> str:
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
