"""The last step of cleaning: entities, leftover markup, emptied brackets and spaces."""

import html
import re

from toolkit.corpus.articles import HOLE

# Stands for a pronunciation until we know whether its sentence can do without it.
SOUND = "\x01"

_BRACKETS_WITH_SOUND = re.compile(rf"\(([^()\n{SOUND}]*+{SOUND}[^()\n]*+)\)")
_BRACKETED_PART = re.compile(r"[^;,]*+[;,]?")
_SOUND_AFTER_HEADWORD = re.compile(rf"\A\n?([^\n{SOUND} ]*+(?: [A-Z][^\n{SOUND} ]*+)*+) {SOUND}")
# An unknown template right after a full stop is a note; one that abuts a paragraph is a banner.
_NEEDLESS_HOLES = re.compile(
    rf"{HOLE}(?:(?<=[.!?,;。]{HOLE}){HOLE}*+(?=\s|\Z)|(?<=。{HOLE}){HOLE}*+"
    rf"|(?<=[.!?] {HOLE}){HOLE}*+ *+(?=\n|\Z)|(?<![^\n]{HOLE}){HOLE}*+(?=[A-Z]))"
)
_LEFTOVERS = {mark: mark * 2 for mark in "{}[]"}
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,12});")
_LOOSE_START = re.compile(r"\([ ,;:]++")
_EMPTY_BRACKETS = re.compile(r"\(\)(?<![^ \n]\(\))")
_LOOSE_END = re.compile(r"\)(?<=[ ,;]\))")
_EXTRACTOR_GAP = re.compile(r"_(?:(?<=formula_)|(?<=codice_))\d+")
_EXTRACTOR_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")
_NO_WORDS = HOLE + " .,;:"
_GAP = re.compile(r"   *")
_UNSEEN = {"\xa0": " ", "\t": " ", "\r": "", "\xad": "", "\u200e": "", "\u200f": ""}


def tidy(text: str) -> str:
    if HOLE in text:
        text = _NEEDLESS_HOLES.sub("", text)
    if SOUND in text:
        text = _drop_sounds(text)
    for mark, leftover in _LEFTOVERS.items():
        if mark in text:
            text = text.replace(leftover, HOLE)
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    for unseen, replacement in _UNSEEN.items():
        text = text.replace(unseen, replacement)
    text = _GAP.sub(" ", _close_brackets(text)).replace(" ,", ",")
    return "\n".join(line.strip() for line in text.split("\n") if line.strip(_NO_WORDS))


def mark_extractor_gaps(text: str) -> str:
    """wikiextractor numbers the formulas that it takes out, and leaves a space for a template."""
    text = text.replace(" ,", f" {HOLE},")
    return _EXTRACTOR_PLACEHOLDER.sub(HOLE, text) if _EXTRACTOR_GAP.search(text) else text


def _drop_sounds(text: str) -> str:
    text = _BRACKETS_WITH_SOUND.sub(_without_sounds, text)
    return _SOUND_AFTER_HEADWORD.sub(r"\1", text).replace(SOUND, HOLE)


def _without_sounds(match: re.Match[str]) -> str:
    parts = _BRACKETED_PART.findall(match[1])
    return f"({''.join(part for part in parts if SOUND not in part)})"


def _close_brackets(text: str) -> str:
    """Take away what separated the parts that are gone, and brackets with nothing left."""
    text = _LOOSE_START.sub("(", text)
    return _cut(_EMPTY_BRACKETS, _cut(_LOOSE_END, text, " ,;", ")"), " ", "")


def _cut(pattern: re.Pattern[str], text: str, before: str, replacement: str) -> str:
    """Replace each match and the run of characters before it, which `re` is slow to look for."""
    *pieces, last = pattern.split(text)
    return replacement.join([*(piece.rstrip(before) for piece in pieces), last])
