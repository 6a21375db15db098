"""Pointing out words that the wordnet lacks. A language model scores a typo as a rare word."""

from collections.abc import Sequence

from toolkit import console, resources
from toolkit.store.database import Database

_MOST_NAMED = 10


def mention_unknown(db: Database, words: Sequence[str]) -> None:
    if not words:
        return
    named = [_with_guess(db, word) for word in words[:_MOST_NAMED]]
    rest = f", and {len(words) - len(named):,} more" if len(words) > len(named) else ""
    console.say(f"Not in the wordnet, so check the spelling: {', '.join(named)}{rest}.")


def _with_guess(db: Database, word: str) -> str:
    nearest = db.column(resources.sql("stages/nearest_spelling"), word=word)
    return f"{word} ({nearest[0]}?)" if nearest else word
