"""`tk report`: gathering the sections, and writing the page and the figures."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.norms.datasets import datasets
from toolkit.report.blocks import Plot, Section
from toolkit.report.figures import FIGURE_FORMATS, render
from toolkit.report.rendering import Group, page
from toolkit.report.results import Results
from toolkit.report.sections import SECTIONS
from toolkit.store.destination import claim
from toolkit.store.parts import atomically
from toolkit.store.store import Store
from toolkit.typicality.evaluating import mention_outdated

_MAX_NAME = 60


def report(
    store: Store,
    path: Path,
    names: Sequence[str],
    folder: Path | None,
    forms: Sequence[str],
    force: bool,
) -> None:
    _check(path, folder, forms)
    results = Results(store.db, [run.name for run in datasets(store.log, names)])
    mention_outdated(store.log, names)
    sections = {s.title: groups for s in SECTIONS if (groups := _groups(s, results))}
    if not sections:
        raise ToolkitError(f"{store.path} has no results to report. Make some with `tk score`.")
    files = dict(_figure_files(sections, folder, forms or FIGURE_FORMATS)) if folder else {}
    claim([path, *files], store.path, force)
    _write(path, page(sections, [dataset.name for dataset in results.each]).encode())
    with console.progress("Drawing figures", len(files)) as advance:
        for file, plot in files.items():
            _write(file, render(plot, file.suffix[1:]))
            advance(1)
    also = f", and {console.plural(len(files), 'figure file')} in {folder}" if folder else ""
    console.say(f"Wrote {path}{also}.")


def _check(path: Path, folder: Path | None, forms: Sequence[str]) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ToolkitError(f"{path}: end the report's name in .html. For tables, use `tk export`.")
    if forms and not folder:
        raise ToolkitError("--figure-format needs a folder for the figures: add --figures FOLDER.")
    for form in forms:
        if form not in FIGURE_FORMATS:
            raise unknown("figure format", form, FIGURE_FORMATS)


def _groups(section: Section, results: Results) -> list[Group]:
    groups = [Group(None, list(section.overall(results)))]
    groups += [Group(dataset.name, list(section.each(dataset))) for dataset in results.each]
    return [group for group in groups if group.blocks]


def _figure_files(
    sections: dict[str, list[Group]], folder: Path, forms: Sequence[str]
) -> Iterator[tuple[Path, Plot]]:
    taken: set[str] = set()
    for dataset, blocks in (group for groups in sections.values() for group in groups):
        for plot in (block for block in blocks if isinstance(block, Plot)):
            stem = _free_name(f"{dataset or ''} {plot.name}", taken)
            taken.add(stem)
            yield from ((folder / f"{stem}.{form}", plot) for form in forms)


def _free_name(text: str, taken: set[str]) -> str:
    """Users' words make the name, so only their letters and digits are kept."""
    stem = re.sub(r"\W+", "-", text.lower()).strip("-")[:_MAX_NAME]
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 2))
    return next(name for name in (stem, *numbered) if name not in taken)


def _write(path: Path, content: bytes) -> None:
    with atomically(path) as temporary:
        temporary.write_bytes(content)
