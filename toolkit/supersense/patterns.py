"""Defining patterns: "X is a Y", "Y such as X", "X and other Y"."""

import re
from collections.abc import Iterator

from toolkit.supersense.contexts import Context
from toolkit.supersense.nouns import Nouns, words_of

_KIND_OF = re.compile(
    r".{0,40}?\b(?:kind|type|form|sort|species|genus|variety|class|breed|piece|any|one)s? of "
)
_END_OF_PHRASE = re.compile(
    r"[;:(.]|\b(?:of|in|on|for|with|from|at|to|by|that|which|who|whose|where|when|as|having|"
    r"between|within|used|made|found|known|located|based|consisting|containing|native|"
    r"is|are|was|were|\w+ed(?= (?:by|in|to|from|with|for|on|as)\b)|\w+ing(?= (?:an?|the)\b))\b(?!-)"
)
_CLASS_FOLLOWS = re.compile(r",? (?:(?:and|or) other|is an?|was an?) (.+)|(?:,| \() ?an? (.+)")
_CLASS_PRECEDES = re.compile(r"(.+?),? (?:such as|including|called|known as|like) (?:an? |the )?$")


def genus(nouns: Nouns, definition: str) -> str | None:
    """The noun that a definition starts from: "wading bird" in "a large wading bird of Africa"."""
    text = re.sub(r"\([^)]*\)", "", definition.lower())
    if (kind := _KIND_OF.match(text)) and (found := _first_noun(nouns, text[kind.end() :])):
        return found
    return _first_noun(nouns, text)


def classes_named(nouns: Nouns, context: Context) -> Iterator[str]:
    """The nouns that a pattern around this occurrence says that it is a kind of."""
    before, after = context.text[: context.start][-60:], context.text[context.end :][:100]
    if (follows := _CLASS_FOLLOWS.match(after)) and (
        found := genus(nouns, follows[1] or follows[2])
    ):
        yield found
    if (precedes := _CLASS_PRECEDES.match(before)) and (found := _last_noun(nouns, precedes[1])):
        yield found


def _first_noun(nouns: Nouns, text: str) -> str | None:
    phrase = _END_OF_PHRASE.split(text, maxsplit=1)[0]
    return _last_noun(nouns, phrase) or _last_noun(nouns, phrase.rstrip().rpartition(" ")[0])


def _last_noun(nouns: Nouns, phrase: str) -> str | None:
    words = words_of(phrase)
    tails = (nouns.lemma_of(" ".join(words[-n:])) for n in (3, 2, 1) if n <= len(words))
    return next(filter(None, tails), None)
