"""Proposing the familiar members of a category from the wordnet."""

from collections import defaultdict

from toolkit import resources
from toolkit.corpus.counts import use_wordfreq
from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import Lexicon
from toolkit.store.store import Store

# As a member, a word must have this share of its uses, and this many in a billion words.
_MIN_SHARE, _MIN_USES = 0.1, 100


def familiar_members(store: Store, category: str, language: str, n: int) -> list[str]:
    """The most familiar first, from the earliest of the category's senses that has many."""
    entry = Lexicon(store.db, [category], language).look_up(category, trust_case=False)
    counts = use_wordfreq(store, language)
    query = resources.sql("stages/familiar_members").replace(
        "JOIN counts", f"JOIN {store.db.stored('word_counts', counts)} AS counts"
    )
    limits = {"min_share": _MIN_SHARE, "min_uses": _MIN_USES, "category": entry.word}
    members = defaultdict(list)
    if entry.synsets:
        for top, lemma, _ in store.db.sql(query, tops=entry.synsets, **limits).fetchall():
            members[top].append(lemma)
    if not members:
        raise ToolkitError(
            f'The active wordnet has no familiar members of "{category}" in the language '
            f'{language}. Name the words to rank: tk rank "{category}" WORD WORD...'
        )
    order = {synset: place for place, synset in enumerate(entry.synsets, 1)}
    return members[max(members, key=lambda top: min(len(members[top]), n) / order[top])][:n]
