"""Comments, HTML tags and extension tags in wikitext."""

import re

from toolkit.corpus.articles import HOLE

BREAK = "\n\n"

_SILENT = "references|ref|includeonly|indicator|templatedata|rt|rp"
_FORMULAS = "math|chem|ce|hiero"
_CODE = "syntaxhighlight|source"
_BLOCKS = "gallery|timeline|imagemap|score|graph|mapframe|pre|poem|inputbox|categorytree"
_HEADINGS = "h1|h2|h3|h4|h5|h6"
_INLINE = (
    "span|small|sub|sup|b|i|u|s|em|strong|big|font|code|tt|kbd|var|samp|cite|abbr|dfn|q|del|ins"
    "|strike|mark|bdi|bdo|time|data|wbr|ruby|rb|noinclude|onlyinclude|section|templatestyles"
)
# HTML tables and lists become their wikitext twins, which are dropped line by line.
_REPLACEMENTS = {
    name: replacements
    for names, replacements in {
        _INLINE: ("", ""),
        "br": (" ", " "),
        "div|p|blockquote|center|hr": (BREAK, BREAK),
        "table": ("\n{|\n", "\n|}\n"),
        "tr|td|th|caption|tbody|thead|li|dt|dd": ("\n|", ""),
        "ul|ol|dl": (BREAK, BREAK),
    }.items()
    for name in names.split("|")
}
_OPAQUE = f"{_SILENT}|nowiki|maplink|{_FORMULAS}|{_CODE}|{_BLOCKS}|{_HEADINGS}"
_ATTRIBUTES = r"(?=[\s/>])[^<>]*+"
_TAG = re.compile(
    rf"<(?:({_OPAQUE}){_ATTRIBUTES}(?:(?<=/)>|>([^<]*+(?:<(?!/?\1[\s/>])[^<]*+)*+)</\1\s*+>)"
    r"|!--[^-]*+(?:-(?!->)[^-]*+)*+(?:-->|\Z)"
    r"|sup>([-−+]?\d++)</sup>"
    rf"|(/?)([a-z][a-z\d]*+){_ATTRIBUTES}>)",
    re.IGNORECASE | re.ASCII,
)
_PLAIN_FORMULA = re.compile(r"[A-Za-z]|\d+(?:\.\d+)?")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_LITERAL = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}<>|'*#:;=_"}
_BY_NAME = {
    **dict.fromkeys(_OPAQUE.split("|"), HOLE),
    **dict.fromkeys(f"{_BLOCKS}|{_HEADINGS}".split("|"), BREAK),
    **dict.fromkeys(_SILENT.split("|"), ""),
}


def strip_tags(wikitext: str) -> str:
    return _TAG.sub(_replace, wikitext)


def superscript(text: str) -> str:
    return text.translate(_RAISED)


def _replace(match: re.Match[str]) -> str:
    opaque, content, exponent, closing, name = match.groups()
    if opaque == "ref":
        return ""
    if opaque:
        return _opaque(opaque.lower(), content or "")
    if name:
        name = name.lower()
        if name in _REPLACEMENTS:
            return _REPLACEMENTS[name][bool(closing)]
        return HOLE if name in _BY_NAME else match[0]
    return superscript(exponent or "")


def _opaque(name: str, content: str) -> str:
    if name == "nowiki":
        # The entity stands for nothing, but keeps apart the marks on either side until the end.
        return content.translate(_LITERAL) or "&shy;"
    if name in _FORMULAS.split("|"):
        return _formula(content.strip())
    if name in _CODE.split("|") and "\n" in content:
        return BREAK
    return _BY_NAME[name]


def _formula(tex: str) -> str:
    if _PLAIN_FORMULA.fullmatch(tex):
        return tex
    return HOLE + "." if tex.rstrip("\\,;! ").endswith(".") else HOLE
