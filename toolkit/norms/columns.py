"""Which columns of a table hold the category, the exemplar and the rating."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from toolkit.files.header import name_key, name_keys
from toolkit.files.table import Column, Table, listed

# Where a role has two sets of names, the second counts only if no column has one of the first.
CATEGORY = [
    name_keys(
        "category categories categoryname categorylabel semanticcategory superordinate "
        "superordinatecategory hypernym kategorie categorie categoría"
    ),
    name_keys("cat class"),
]
EXEMPLAR = [
    name_keys(
        "exemplar exemplars exemplarname item items itemname word words member members "
        "categorymember hyponym wort woord palabra mot ejemplar exemplaire"
    ),
    name_keys("concept noun instance example lemma term name target stimulus stimuli response"),
]
_RATING = frozenset(
    f"{before}{name}{after}"
    for name in name_keys(
        "typicality prototypicality typ goodness goodnessofexample goe rating ratings "
        "typikalität typizität tipicidad typicalité typicaliteit"
    )
    for before in ("", "mean", "avg", "average")
    for after in ("", "mean", "m", "avg", "average", "rating", "ratings", "score", "ratingmean")
)
_VAGUE_RATING = name_keys("score mean m average avg meanscore avgscore value rank")
_RATER = name_keys("rater raterid participant participantid subject subjectid subj pp ppt")
_NUMBERED_RATER = re.compile(r"(p|pp|ppt|participant|s|sub|subj|subject|r|rater|judge|vp)\d+")
EXTRAS = ("preamble", "stimulus", "category_synset", "exemplar_synset")
KNOWN = _RATING.union(*CATEGORY, *EXEMPLAR, _VAGUE_RATING)
NO_RATING = "none"


@dataclass(frozen=True)
class Choices:
    """What the user or the catalogue has said about the columns."""

    category_column: str | None = None
    exemplar_column: str | None = None
    rating_column: str | None = None
    category: str | None = None

    @property
    def names(self) -> list[str | None]:
        ratings = [self.rating_column, *(self.rating_column or "").split(",")]
        return [self.category_column, self.exemplar_column, *ratings]


@dataclass(frozen=True)
class Roles:
    category: Column | None
    exemplar: Column
    ratings: list[Column]  # none in a stimulus list; several where each rater has a column
    rater: Column | None  # where each rater has a row
    extras: dict[str, Column]
    variables: list[Column]

    def names(self) -> dict[str, str]:
        single = {"category": self.category, "exemplar": self.exemplar, "rater": self.rater}
        names = {role: column.name for role, column in (single | self.extras).items() if column}
        if self.ratings:
            names["rating"] = ", ".join(column.name for column in self.ratings)
        return names


def find_roles(table: Table, choices: Choices) -> Roles:
    category, exemplar = _word_columns(table, choices)
    rest = [column for column in table.columns if column not in (category, exemplar)]
    ratings = _rating_columns(table, rest, choices.rating_column)
    if category in ratings or exemplar in ratings or category is exemplar:
        raise table.error("cannot use one column for two things", "each --…-column option")
    rest = [column for column in rest if column not in ratings]
    is_long = len(ratings) == 1 and len(set(exemplar.cells)) < len(exemplar.cells)
    rater = next((column for column in rest if is_long and column.key in _RATER), None)
    extras = {role: c for role in EXTRAS for c in rest if c.key == name_key(role)}
    variables = [c for c in rest if c not in (rater, *extras.values()) and c.sample]
    return Roles(category, exemplar, ratings, rater, extras, variables)


def _word_columns(table: Table, choices: Choices) -> tuple[Column | None, Column]:
    category = _chosen(table, choices.category_column, CATEGORY, "--category-column")
    exemplar = _chosen(table, choices.exemplar_column, EXEMPLAR, "--exemplar-column")
    if exemplar:
        return category, exemplar
    texts = [column for column in table.columns if column.is_text and column is not category]
    if not category and not choices.category and len(texts) == 2:
        fewer, more = sorted(texts, key=lambda column: len(set(column.cells)))
        if len(set(fewer.cells)) < len(set(more.cells)) and all(fewer.cells):
            return fewer, more
    return category, table.only(texts, "--exemplar-column")


def _chosen(
    table: Table, name: str | None, usual: list[frozenset[str]], option: str
) -> Column | None:
    return table.named(name, option) if name else table.recognised(usual, option)


def _rating_columns(table: Table, rest: list[Column], wanted: str | None) -> list[Column]:
    if wanted:
        return _named_ratings(table, rest, wanted)
    if named := [column for column in rest if column.key in _RATING]:
        return [table.only(named, "--rating-column")]
    numeric = [c for c in rest if c.is_numeric and not c.is_row_number and c.key not in _RATER]
    raters = [column for column in rest if _NUMBERED_RATER.fullmatch(column.key)]
    numbered = [column for column in rest if column.key.isdigit()]
    if len(raters) > 1 or [c.key for c in numbered[:2]] == ["1", "2"]:
        return raters if len(raters) > 1 else numbered
    if len(numeric) == 1 and (numeric[0].key in _VAGUE_RATING or table.header is None):
        return numeric
    if numeric:
        raise table.error(
            f"has numbers in {listed(numeric)}, but no column that is clearly the rating",
            f'--rating-column (several if each rater has one; "{NO_RATING}" for a stimulus list)',
        )
    return []


def _named_ratings(table: Table, rest: list[Column], wanted: str) -> list[Column]:
    if whole := [column for column in table.columns if column.name == wanted]:
        return whole
    if wanted.lower() == NO_RATING:
        return []
    found: list[Column] = []
    for name in filter(None, map(str.strip, wanted.split(","))):
        matches = [column for column in rest if fnmatchcase(column.name.lower(), name.lower())]
        # "P*" means the raters P1, P2…, and not the text in "POS".
        found += [c for c in matches if c.is_numeric] or [table.named(name, "--rating-column")]
    return list(dict.fromkeys(found))
