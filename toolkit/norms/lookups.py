"""A dataset's items as the methods take them: each word with its looked-up form and senses."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon, case_is_meant, has_wordnet
from toolkit.lexicon.misspellings import mention_unknown
from toolkit.store.runs import Run
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store

if TYPE_CHECKING:
    import pyarrow as pa


class Item(NamedTuple):
    category: str
    exemplar: str
    category_word: str
    word: str
    category_synsets: list[str]
    exemplar_synsets: list[str]
    head_synsets: list[str]
    note: str | None  # how the category's senses were found, where not by its name
    is_plain: bool  # a single word, with no punctuation, that the wordnet has
    list: str  # the items that are ranked together
    typicality: float | None
    preamble: str | None
    stimulus: str | None
    position: int


def look_up(store: Store, rows: Sequence[dict[str, Any]], language: str) -> list[Item]:
    """Rows need a category and an exemplar, and may have the other columns of `norms`."""
    exemplars = {row["exemplar"] for row in rows}
    lexicon = Lexicon(store.db, exemplars | {row["category"] for row in rows}, language)
    trust_case = case_is_meant(exemplars)
    items = []
    for position, row in enumerate(rows):
        pos, pins = row.get("pos") or "n", (row.get("category_synset"), row.get("exemplar_synset"))
        category = lexicon.look_up(row["category"], trust_case=False, pos=pos, pin=pins[0])
        exemplar = lexicon.look_up(row["exemplar"], trust_case=trust_case, pos=pos, pin=pins[1])
        by_head = not category.synsets and category.head_synsets
        items.append(
            Item(
                category=row["category"],
                exemplar=row["exemplar"],
                category_word=category.word,
                word=exemplar.word,
                category_synsets=category.synsets or category.head_synsets,
                exemplar_synsets=exemplar.synsets,
                head_synsets=exemplar.head_synsets,
                note=f'category taken as "{category.head}"' if by_head else None,
                is_plain=bool(exemplar.synsets) and row["exemplar"].isalpha(),
                list=row.get("list", row["category"]),
                typicality=row.get("typicality"),
                preamble=row.get("preamble"),
                stimulus=row.get("stimulus"),
                position=position,
            )
        )
    return items


def check_pins(store: Store, rows: Sequence[dict[str, Any]], language: str) -> None:
    """Refuse a synset that the wordnet lacks when it is given. A later wordnet may lack it too."""
    lexicon = Lexicon(store.db, (), language)
    roles = ("category", "exemplar")
    for given, pin in {(row[role], row.get(f"{role}_synset")) for row in rows for role in roles}:
        entry = lexicon.look_up(given, pin=pin)
        if entry.pin and lexicon.has_wordnet and not entry.synsets:
            raise ToolkitError(
                f'"{given}" is pinned to "{entry.pin}", which the active wordnet lacks. '
                "Take a name or synset_id from the view `synsets`."
            )


def check_spellings(store: Store, items: Sequence[Item], language: str) -> None:
    """A phrase whose head is known is most likely meant."""
    if has_wordnet(store.log, language):
        words = [item.category_word for item in items if not item.category_synsets]
        words += [item.word for item in items if not (item.exemplar_synsets or item.head_synsets)]
        mention_unknown(store.db, list(dict.fromkeys(words)))


def to_table(items: Sequence[Item]) -> "pa.Table":
    import pyarrow as pa

    schema = arrow_schema("items")
    schema = schema.remove(schema.get_field_index("dataset"))
    return pa.Table.from_pylist([item._asdict() for item in items], schema)


def lookup_run(store: Store, dataset: Run) -> Run:
    """The dataset as looked up in the active wordnet."""
    role = f"items:{dataset.name}"
    if run := store.log.provider(role):
        return run
    rows = store.read("norms", dataset).order("position")
    items = look_up(store, rows.to_arrow_table().to_pylist(), dataset.details["language"])
    check_spellings(store, items, dataset.details["language"])
    inputs = store.log.inputs(f"dataset:{dataset.name}", "wordnet")
    run = Run.plan("lookup", {"name": dataset.name}, inputs, role)
    return store.save(run, {"items": to_table(items)}, dataset=dataset.name)


def items_of(store: Store, dataset: Run) -> list[Item]:
    rows = store.read("items", lookup_run(store, dataset)).order("position")
    return [Item(*row) for row in rows.select(*Item._fields).fetchall()]
