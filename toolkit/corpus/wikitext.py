"""From wikitext to prose, in linear time.

Every pattern starts with a literal, which `re` finds quickly, and gives up at the next opening
mark of its own kind or after `MAX_NESTING` of them, so that unclosed marks cost little.
"""

import re
from collections.abc import Iterable
from functools import cache

from toolkit.corpus.articles import HOLE
from toolkit.corpus.tags import strip_tags
from toolkit.corpus.templates import expand_templates, nested
from toolkit.corpus.tidy import mark_extractor_gaps, tidy

_CANONICAL_HIDDEN = ("File", "Image", "Category")
# Dumps do not list the aliases of their namespaces, but a file gives itself away.
_ANY_FILE = r"[^:]++:[^\[\]|\n]*?\.(?i:jpe?g|png|svg|gif|tiff?|og[gva]|web[mp])\s*+[|\]]"
_OTHER_LANGUAGE = r"(?!doi|mw|voy)(?:[a-z]{2,3}(?:-[a-z]+)*+|simple):[^\[\]|]*+\]"
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*+\|(?!\])|:|wikt:)?+([^\[\]|\n]*+(?:\[[^\[\]]*+\])?)\|?\]\]")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+ *+([^\[\]\n]*+)\]")
_EMPHASIS = re.compile(r"''(?:'''|'(?!')|(')')?+")
_SWITCH = re.compile(r"__[^\W\d_a-z]++(?:_[A-Z]++)*+__")
_SENTENCE_ENDS = tuple('.!?"”»。')
_NOT_PROSE = frozenset("*#;=|!{}-")


def clean(wikitext: str, hidden_namespaces: tuple[str, ...] = ()) -> str:
    """The prose of a page, one paragraph a line, with `HOLE` where a part was lost.

    `hidden_namespaces` are the wiki's own names for files and categories.
    """
    text = expand_templates(strip_tags(wikitext))
    text = _hidden_links(hidden_namespaces).sub("", text)
    if "_" in text:
        text = _SWITCH.sub("", text)
    text = _paragraphs(text.split("\n"))
    for pattern in (_LINK, _EXTERNAL_LINK):
        text = "".join(pattern.split(text))
    return tidy("".join(filter(None, _EMPHASIS.split(text))))


def tidy_extracted(text: str) -> str:
    """Clear away what other extractors leave behind in their prose."""
    if "&" in text:
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    if "<" in text:
        text = strip_tags(text)
    return tidy(mark_extractor_gaps(text))


@cache
def _hidden_links(namespaces: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(re.escape(name) for name in (*_CANONICAL_HIDDEN, *namespaces))
    hidden = rf" *+(?i:{names}) *+:|{_OTHER_LANGUAGE}|{_ANY_FILE}"
    return re.compile(rf"\[\[(?=[^:\]|]{{1,40}}+:)(?={hidden}){nested('[', ']')}\]\]")


def _paragraphs(lines: Iterable[str]) -> str:
    """Join the lines of each paragraph, and leave out tables, lists and headings."""
    parts = ["\n"]
    tables = 0
    for line in lines:
        bare = line.lstrip(" \t:")
        first = bare[:1]
        if first in _NOT_PROSE:
            tables = _open_tables(bare, tables)
        elif tables:
            continue
        elif first and _is_prose(line, bare):
            if parts[-1] != "\n":
                parts.append(" ")
            elif len(parts) > 1 and _resumes(parts[-2], line, bare):
                parts[-1] = " " if HOLE in (first, parts[-2][-1]) else f" {HOLE} "
            parts.append(bare)
            continue
        if parts[-1] != "\n":
            parts.append("\n")
    return "".join(parts)


def _open_tables(line: str, tables: int) -> int:
    if line[0] == "=":
        return 0  # A table that a template should have closed ends with its section.
    if line.startswith("{|"):
        return tables + 1
    return tables - 1 if tables and line.startswith("|}") else tables


def _is_prose(line: str, bare: str) -> bool:
    if line[0] == ":":
        return bare[0] == HOLE or (bare.rstrip().endswith(_SENTENCE_ENDS) and bare[0] != "'")
    if line[0] == " ":
        return ". " in bare or bare.rstrip().endswith(_SENTENCE_ENDS)
    if bare[0] == "[" and bare.count("[[") == 1 and bare.rstrip().endswith("]]"):
        return ":" not in bare  # Alone on its line: a category under a name that we do not know.
    return bare[0] != HOLE or bool(bare.strip(HOLE + " \t\r"))


def _resumes(before: str, line: str, bare: str) -> bool:
    """Whether a sentence goes on in a displayed formula, or after one or a list or quotation."""
    goes_on = bare[0].islower() or (line[0] == ":" and bare[0] == HOLE)
    return goes_on and not before.rstrip().endswith(_SENTENCE_ENDS)
