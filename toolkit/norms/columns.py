"""Which columns of a table hold the category, the exemplar and the rating."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from toolkit.files.column import Column
from toolkit.files.header import name_key
from toolkit.files.table import Table, listed
from toolkit.norms import names
from toolkit.norms.choices import Choices
from toolkit.norms.ratings import holds_numbers

_NO_RATING = "none"


@dataclass(frozen=True)
class Roles:
    category: Column | None
    exemplar: Column
    ratings: list[Column]  # none in a stimulus list; several where each rater has a column
    rater: Column | None  # where each rater has a row
    extras: dict[str, Column]
    variables: list[Column]

    def taken(self) -> dict[str, str]:
        single = {"category": self.category, "exemplar": self.exemplar, "rater": self.rater}
        taken = {role: column.name for role, column in (single | self.extras).items() if column}
        if self.ratings:
            taken["rating"] = ", ".join(column.name for column in self.ratings)
        return taken


def find_roles(table: Table, choices: Choices) -> Roles:
    category, exemplar = _word_columns(table, choices)
    rest = [c for c in table.columns if c not in (category, exemplar) and not c.is_index]
    ratings = _rating_columns(table, rest, choices.rating_column)
    if category in ratings or exemplar in ratings or category is exemplar:
        raise table.error("cannot use one column for two things", "each --…-column option")
    rest = [column for column in rest if column not in ratings]
    is_long = len(ratings) == 1 and len(set(exemplar.cells)) < len(exemplar.cells)
    rater = next((column for column in rest if is_long and column.key in names.RATER), None)
    extras = {role: c for role in names.EXTRAS for c in rest if c.key == name_key(role)}
    variables = [c for c in rest if c not in (rater, *extras.values()) and c.sample]
    return Roles(category, exemplar, ratings, rater, extras, variables)


def _word_columns(table: Table, choices: Choices) -> tuple[Column | None, Column]:
    category = _chosen(table, choices.category_column, names.CATEGORY, "--category-column")
    exemplar = _chosen(table, choices.exemplar_column, names.EXEMPLAR, "--exemplar-column")
    if exemplar:
        return category, exemplar
    _check_rows_are_items(table)
    texts = [c for c in table.columns if c.is_text and c is not category and _may_be_words(c)]
    if not category and not choices.category and len(texts) == 2:
        fewer, more = sorted(texts, key=lambda column: len(set(column.cells)))
        if len(set(fewer.cells)) < len(set(more.cells)) and all(fewer.cells):
            return fewer, more
    if len(texts) > 1 and not category:
        advice = "--exemplar-column, or add --layout category-columns if they are categories"
        raise table.error(f"has no clear exemplar column: it could be {listed(texts)}", advice)
    return category, table.only(texts, "--exemplar-column")


def _may_be_words(column: Column) -> bool:
    return column.key not in names.RATER | names.RATING and not holds_numbers(column)


def _check_rows_are_items(table: Table) -> None:
    about = [c for c in table.columns if c.key in names.RATER | names.ABOUT_RATERS]
    if any(not column.repeats for column in about) and any(map(holds_numbers, table.columns)):
        raise table.error(
            "seems to have a row for each rater, and no column of exemplars",
            "--exemplar-column, or add --layout exemplar-columns if each exemplar has a column",
        )


def _chosen(
    table: Table, name: str | None, usual: list[frozenset[str]], option: str
) -> Column | None:
    return table.named(name, option) if name else table.recognised(usual, option)


def _rating_columns(table: Table, rest: list[Column], wanted: str | None) -> list[Column]:
    if wanted:
        return named_ratings(table, rest, wanted)
    if named := [column for column in rest if column.key in names.RATING]:
        return [table.only(named, "--rating-column")]
    if raters := _rater_columns(table, rest):
        return raters
    numeric = [c for c in rest if holds_numbers(c) and not c.is_row_number]
    numeric = [column for column in numeric if column.key not in names.RATER]
    if len(numeric) == 1 and (numeric[0].key in names.VAGUE_RATING or not table.has_names):
        return numeric
    if numeric:
        raise table.error(
            f"has numbers in {listed(numeric)}, but no column that is clearly the rating",
            f'--rating-column (several if each rater has one; "{_NO_RATING}" for a stimulus list), '
            "or add --layout category-columns if they are categories",
        )
    return []


def _rater_columns(table: Table, rest: list[Column]) -> list[Column]:
    raters = [column for column in rest if names.NUMBERED_RATER.fullmatch(column.key)]
    if len(raters) > 1:
        return raters
    numbered = [column for column in rest if column.key.isdigit() and table.has_names]
    return numbered if [column.key for column in numbered[:2]] == ["1", "2"] else []


def named_ratings(table: Table, among: list[Column], wanted: str) -> list[Column]:
    """The columns that --rating-column means: by a name, a number, a pattern or a list of these."""
    if whole := [column for column in table.columns if column.name == wanted]:
        return whole
    if wanted.lower() == _NO_RATING:
        return []
    found: list[Column] = []
    for name in filter(None, map(str.strip, wanted.split(","))):
        matches = [column for column in among if fnmatchcase(column.name.lower(), name.lower())]
        # "P*" means the raters P1, P2…, and not the text in "POS".
        found += list(filter(holds_numbers, matches)) or [table.named(name, "--rating-column")]
    return list(dict.fromkeys(found))
