"""What the common templates show inside a sentence.

A renderer that meets arguments it cannot render raises KeyError or ValueError.
"""

import re
from collections.abc import Callable

from toolkit.corpus import quantities
from toolkit.corpus.tags import BREAK, superscript
from toolkit.corpus.tidy import SOUND

Arguments = dict[str, str]  # Unnamed ones are "1", "2" and so on, as in MediaWiki.
Renderer = Callable[[Arguments], str]

_MONTHS = "January February March April May June July August September October November December"


def lookup(name: str) -> Renderer | str | None:
    """A template's fixed text or its renderer, by its lower-case name; None if it is unknown."""
    if name in _BY_NAME:
        return _BY_NAME[name]
    return next((shown for family, shown in _FAMILIES if family.match(name)), None)


def _unnamed(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdigit() and value]


def _form(form: str) -> Renderer:
    """A renderer from a format string, whose fields are the unnamed arguments."""
    needed = max(map(int, re.findall(r"\{(\d)", form))) + 1
    return lambda arguments: form.format(*(arguments[str(i + 1)] for i in range(needed)))


def _last(arguments: Arguments) -> str:
    *_, last = _unnamed(arguments)
    return arguments.get("text", last)


def _prefixed(prefix: str) -> Renderer:
    return lambda arguments: prefix + arguments.get("1", "")


def _ship(prefix: str) -> Renderer:
    return lambda arguments: f"{prefix} {arguments['1']}"


def _date(year: str, month: str = "", day: str = "", *_: str) -> str:
    if month.isdigit():
        month = dict(enumerate(_MONTHS.split(), 1))[int(month)]
    return " ".join(filter(None, [day.lstrip("0"), month, year]))


def _full_date(arguments: Arguments) -> str:
    return _date(arguments["1"], *_unnamed(arguments)[1:])


def _old_style_date(arguments: Arguments) -> str:
    day, year = arguments["1"], arguments["2"]
    return f"{day}, {year}" if day[-1:].isdigit() else f"{day} {year}"


def _as_of(arguments: Arguments) -> str:
    lead = "since" if arguments.get("since") else "as of"
    lead = lead if arguments.get("lc") else lead.capitalize()
    date = _full_date(arguments)
    return arguments.get("alt") or (date if arguments.get("bare") else f"{lead} {date}")


def _nihongo(arguments: Arguments) -> str:
    return arguments["1"] or arguments.get("3") or arguments["2"]


def _chinese(arguments: Arguments) -> str:
    forms = (arguments.get(name) for name in ("c", "s", "t", "1"))
    return next(filter(None, forms), None) or arguments["p"]


def _authors_and_year(arguments: Arguments) -> str:
    *authors, year = _unnamed(arguments)
    return f"{' and '.join(authors)} ({year})"


_NOTES = (
    "cn|fact|facts|r|rp|ref|refn|refnest|note|notetag|ref label|note label|clarify|clarifyme|when"
    "|who|whom|which|where|why|how|what|by whom|according to whom|dubious|vague|specify|full|or"
    "|dead link|failed verification|fv|verify source|verify credibility|primary source"
    "|unreliable source|original research|self-published source|update after|qualify evidence"
    "|inflation-fn|inflation/fn|anchor|anchors|flagicon|flagicon image|flagdeco|shy|zwj|zwsp|wbr"
    "|lrm|rlm|defaultsort|displaytitle|#tag|cbignore|subscription required|bron|largethumb"
    "|bandiera|要出典"
)
_BLOCKS = (
    "main|main article|see also|further|details|about|for|other uses|hatnote|clear|clr|-|reflist"
    "|quote|quotation|blockquote|bquote|cquote|quote box|listen|legend|external media"
)
_WRAPPERS = (
    "nowrap|nobr|nobreak|small|smaller|big|large|larger|em|strong|var|mvar|math|sc|smallcaps"
    "|small caps|nobold|noitalic|abbr|tooltip|code|mono|samp|kbd|sub|vanchor|visible anchor"
    "|formatnum|nts|flag|flagcountry|flagu|polytonic|unicode|nq|nastaliq|keypress|key press|dts"
    "|not a typo|typo|proper name|citation needed span|clarify span|cns|ill|interlanguage link"
    "|interlanguage link multi|ill2|wikt|ipalink|ipa link|ipaslink|ipablink|pslink|en"
    "|citazione necessaria|chiarire|ta|仮リンク|読み仮名|要出典範囲"
)
_ELEMENTS = {"hydrogen": "H", "carbon": "C", "nitrogen": "N", "oxygen": "O"}
_ACCIDENTALS = {"flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮"}

_RENDERINGS: dict[str, Renderer | str] = {
    _NOTES: "",
    _BLOCKS: BREAK,
    _WRAPPERS: _form("{0}"),
    "nbsp|space|spaces|sp|thinsp|hsp|br|break": " ",
    "ndash|en dash|endash|--": "–",
    "mdash|em dash|emdash|mdashb": "—",
    "snd|snds|spnd|spaced ndash|spaced en dash|dash": " – ",
    "·|dot|middot|•": " · ",
    "'|`": "&#39;",
    "'s": "&#39;s",
    "' \"|'\"": '&#39;"',
    "\" '|\"'": '"&#39;',
    '-"': '"',
    "=": "&#61;",
    "!": "&#124;",
    "pi": "π",
    "eqm": "⇌",
    "co2": "CO2",
    "h2o": "H2O",
    "m s.l.m.": "m s.l.m.",
    **_ELEMENTS,
    "respell|audio|pronunciation|link audio": SOUND,
    # With a language code first, it is a pronunciation; alone, a symbol under discussion.
    "ipa": lambda arguments: SOUND if "2" in arguments else arguments["1"],
    "lang|langx|rtl-lang|wikt-lang|script|color|colour": _form("{1}"),
    "transl|translit|transliteration|resize|font color|tlit": _last,
    "linktext|chem|chem2": lambda arguments: "".join(_unnamed(arguments)),
    "nihongo|nihongo2|nihongo3|nihongo foot": _nihongo,
    "zh|lang-zh": _chinese,
    "sic": lambda arguments: "".join(_unnamed(arguments)),
    "sup": lambda arguments: superscript(arguments["1"]),
    "angbr|angle bracket|vr": _form("⟨{0}⟩"),
    "gloss": _form("‘{0}’"),
    "lit|literally|literal translation": _form("lit. ‘{0}’"),
    "music": lambda arguments: _ACCIDENTALS[arguments["1"]],
    "circa|c.|ca|ca.": _prefixed("c. "),
    "floruit|fl|fl.": _prefixed("fl. "),
    "reign|r.": _form("r. {0}–{1}"),
    "us$|usd": _prefixed("US$"),
    "gbp|£": _prefixed("£"),
    "euro|eur|€": _prefixed("€"),
    "bce": _form("{0} BCE"),
    "ce": _form("{0} CE"),
    "as of|asof": _as_of,
    "date|birth date|death date|start date|end date|birth date and age": _full_date,
    "death date and age|birth year and age|start date and age": _full_date,
    "oldstyledate": _old_style_date,
    "bibleverse|bibleref|bibleref2": lambda arguments: " ".join(_unnamed(arguments)[:2]),
    "harvtxt|harvnb": _authors_and_year,
    "convert|cvt": lambda arguments: quantities.measure(_unnamed(arguments), arguments),
    "frac|sfrac|fraction": lambda arguments: quantities.fraction(_unnamed(arguments)),
    "val": lambda arguments: quantities.value(_unnamed(arguments), arguments),
    "e": lambda arguments: quantities.power_of_ten(arguments["1"]),
    "railgauge|track gauge": _form("{0}"),
    "isbn": _prefixed("ISBN "),
    "ship": _form("{0} {1}"),
    **{
        prefix.lower(): _ship(prefix) for prefix in ("USS", "HMS", "HMAS", "SS", "RMS", "SMS", "MV")
    },
}
_BY_NAME = {name: shown for names, shown in _RENDERINGS.items() for name in names.split("|")}
_FAMILIES: list[tuple[re.Pattern[str], Renderer | str]] = [
    (re.compile(r"sfn|efn|harv|use |better source|.*(?:needed|[ -]inline|\?)$"), ""),
    (re.compile(r"infobox|.*(?:taxobox|sidebar|stub| image)$"), BREAK),
    (re.compile(r"ipac?-|pron-|audio-"), SOUND),
    (re.compile(r"lang-|script/"), _form("{0}")),
]
