"""The stage that stores datasets: human ratings, and lists of stimuli with none."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from toolkit import console
from toolkit.corpus.case import lower
from toolkit.errors import ToolkitError, unknown
from toolkit.files.digests import sha256
from toolkit.lexicon.lookup import Spelling
from toolkit.norms.lookups import check_pins
from toolkit.store.runs import Log, Run, digest
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store

if TYPE_CHECKING:
    from toolkit.norms.reader import Norms

ALL_PAIRS = "all pairs"


def datasets(log: Log, names: Sequence[str] = ()) -> list[Run]:
    """The named datasets, or all of them."""
    runs = {name: log.provider(f"dataset:{name}") for name in names or log.names("dataset")}
    for name, run in runs.items():
        if run is None:
            raise unknown("dataset", name, log.names("dataset"))
    return [run for run in runs.values() if run]


def ingest_norms(
    store: Store,
    given: Sequence[str | Path],
    name: str | None,
    language: str | None,
    pairs: bool,
    **options: Any,
) -> Run:
    from toolkit.norms.reader import read_norms

    paths = [path for entry in given for path in _files(entry)]
    norms = read_norms(paths, **options)
    source = norms.source
    name = name or (source.name if source else _name(Path(given[0]), options.get("sheets", ())))
    language = language or (source.language if source else str(store.log.value("language")))
    rows = _rows(norms, pairs or bool(source and source.kind == "pairs"))
    details: dict[str, Any] = {
        "files": [path.name for path in paths],
        "sha256": [sha256(path) for path in paths],
    }
    details |= {"columns": norms.columns, "lower_is_typical": norms.lower_is_typical}
    details |= {"licence": source.licence, "citation": source.citation} if source else {}
    others = {"norm_variables": norms.variables, "norm_ratings": norms.ratings}
    run = _save(store, name, rows, language, details, others)
    console.say(f'Stored the dataset "{name}": {norms.describe()}')
    if kept := norms.variables["variable"].unique().to_pylist():
        console.say(f"Kept in norm_variables: {', '.join(kept)}.")
    return run


def save_list(store: Store, name: str, members: dict[str, list[str]], language: str) -> Run:
    """Store lists of stimuli. They join the dataset's other categories, if it exists."""
    old = store.log.provider(f"dataset:{name}")
    if old and old.details["language"] != language:
        raise ToolkitError(f'The dataset "{name}" is in another language. Choose another name.')
    if old and "files" in old.details:
        raise ToolkitError(
            f'The dataset "{name}" exists and would be replaced. Choose another name.'
        )
    query = "SELECT category, exemplar FROM current_norms WHERE dataset = $name ORDER BY position"
    stored = store.db.sql(query, name=name).fetchall()
    lists: dict[str, list[str]] = {}
    for category, exemplar in stored:
        lists.setdefault(category, []).append(exemplar)
    rows = [
        {"category": category, "exemplar": word, "list": category}
        for category, words in (lists | members).items()
        for word in words
    ]
    return _save(store, name, rows, language, {}, {})


def _save(
    store: Store,
    name: str,
    rows: list[dict[str, Any]],
    language: str,
    details: dict[str, Any],
    others: dict[str, Any],
) -> Run:
    import pyarrow as pa

    check_pins(store, rows, language)
    for position, row in enumerate(rows):
        row |= {"position": position, "word": lower(Spelling.parse(row["exemplar"]).text)}
    content = digest(rows, [table.to_pydict() for table in others.values()])
    settings = {"name": name, "language": language, "content": content}
    run = Run.plan("norms", settings, role=f"dataset:{name}")
    old = store.log.provider(f"dataset:{name}")
    if old and old.run_id != run.run_id and "files" in old.details:
        console.say(f'This replaces "{name}". To go back: `tk use run {old.run_id}`.')
    n_rated = sum(row.get("rating") is not None for row in rows)
    run.details = details | {"language": language, "items": len(rows), "rated": n_rated}
    tables = {"norms": pa.Table.from_pylist(rows, arrow_schema("norms"))} | others
    return store.reuse(run) or store.save(run, tables, dataset=name)


def _files(entry: str | Path) -> list[Path]:
    from toolkit.norms.catalogue import fetch, sources

    path = Path(entry).expanduser()
    if entry in sources() and not path.is_file():
        return [fetch(str(entry))]
    if path.is_dir():
        return sorted(file for file in path.glob("[!.~]*") if file.is_file())
    if not path.exists() and not path.suffix and len(path.parts) == 1:
        raise unknown("file or dataset in the catalogue", str(entry), sources())
    return [path]


def _name(path: Path, sheets: Sequence[str]) -> str:
    """With the sheet's name, so that one group's ratings do not replace another's."""
    stem = path.resolve().name.partition(".")[0]
    return f"{stem}-{sheets[0]}" if len(sheets) == 1 else stem


def _rows(norms: "Norms", are_pairs: bool) -> list[dict[str, Any]]:
    """Pairs are ranked as one list, and may be of other parts of speech than nouns."""
    variables = norms.variables.to_pylist() if are_pairs else []
    tags = (row for row in variables if row["variable"].lower() == "pos" and row["text"])
    pos = {(row["category"], row["exemplar"]): row["text"][0].lower() for row in tags}
    return [
        row
        | {"list": ALL_PAIRS if are_pairs else row["category"]}
        | {"pos": pos.get((row["category"], row["exemplar"]))}
        for row in norms.items.to_pylist()
    ]
