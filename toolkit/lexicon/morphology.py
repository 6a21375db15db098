"""English nouns: singular and plural, and the article that goes with one."""

import re

_TO_SINGULAR = [("s", ""), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe")]
_TO_SINGULAR += [(f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")]
_PREPOSITION = re.compile(r" (?:of|in|on|for|with|from|at|to) ")
# Spelt with a vowel and spoken with a consonant, and the reverse.
_TAKES_A = re.compile(r"eu|ewe|one\b|once|u[bcfklrstv][aeiou]|uni(?![nmd])|u-|ukr", re.I)
_TAKES_AN = re.compile(r"[aeiouéèàáäöü]|hour|hono|hones|heir|[fhlmnrsx]-|8|1[18]\b", re.I)


def split_head(phrase: str) -> tuple[str, str, str]:
    """What comes before the head noun, the head, and what follows: "bird" in "big bird of prey"."""
    found = _PREPOSITION.search(phrase)
    end = found.start() if found else len(phrase)
    start = phrase.rfind(" ", 0, end) + 1
    return phrase[:start], phrase[start:end], phrase[end:]


def singular_guesses(phrase: str) -> list[str]:
    """What the phrase may be the regular plural of. A wordnet says which of them exist."""
    before, head, after = split_head(phrase)
    if head.endswith("ss") or len(head) < 4:
        return []
    return [
        before + head.removesuffix(ending) + stem + after
        for ending, stem in _TO_SINGULAR
        if head.endswith(ending)
    ]


def regular_plural(phrase: str) -> str:
    before, head, after = split_head(phrase)
    if re.search(r"(s|x|z|ch|sh)$", head):
        head += "es"
    elif re.search(r"[^aeiou]y$", head):
        head = head[:-1] + "ies"
    elif head.endswith("man") and not re.search(r"(hu|sha|otto|talis|cai|cay|[Gg]er|Ro)man$", head):
        head = head[:-3] + "men"
    else:
        head += "s"
    return before + head + after


def looks_plural(phrase: str) -> bool:
    return bool(re.search(r"[^sui']s$|^(?:teeth|feet|mice|geese|people)$", split_head(phrase)[1]))


def indefinite_article(phrase: str) -> str:
    if re.match(r"[A-Z]{2,3}\b", phrase):  # spoken letter by letter
        return "an" if phrase[0] in "AEFHILMNORSX" else "a"
    return "an" if _TAKES_AN.match(phrase) and not _TAKES_A.match(phrase) else "a"
