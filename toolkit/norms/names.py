"""The usual names of the columns in a file of norms."""

import re

from toolkit.files.header import name_keys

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
RATING = frozenset(
    f"{before}{name}{after}"
    for name in name_keys(
        "typicality prototypicality typ goodness goodnessofexample goe rating ratings "
        "typikalität typizität tipicidad typicalité typicaliteit"
    )
    for before in ("", "mean", "avg", "average")
    for after in ("", *name_keys("mean m avg average rating ratings score ratingmean msd meansd"))
)
VAGUE_RATING = name_keys("score mean m average avg meanscore avgscore value rank")
RATER = name_keys(
    "rater raterid participant participantid subject subjectid subjectnr subj pp ppt pid "
    "prolificpid prolificid workerid responseid respondent respondentid"
)
ABOUT_RATERS = name_keys("age sex gender group condition duration progress timestamp startdate")
REMARKS = name_keys("note notes remark remarks comment comments")
# Under a merged heading, "P1" is "Typicality P1".
NUMBERED_RATER = re.compile(
    r"(typicality|ratings?|raters|participants|subjects)?"
    r"(p|pp|ppt|participants?|s|sub|subj|subjects?|r|raters?|judge|vp)\d+|ratings?\d\d?"
)
EXTRAS = ("preamble", "stimulus", "category_synset", "exemplar_synset")
KNOWN = RATING.union(*CATEGORY, *EXEMPLAR, VAGUE_RATING)
