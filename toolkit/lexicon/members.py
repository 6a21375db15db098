"""The familiar words that the wordnet has under a category."""

from collections import defaultdict
from typing import NamedTuple

from toolkit import resources
from toolkit.corpus.counts import use_wordfreq
from toolkit.lexicon.lookup import Lexicon
from toolkit.store.store import Store

# As a member, a word must have this share of its uses, and this many in a billion words.
_LIMITS = {"min_share": 0.05, "min_uses": 100}


class Member(NamedTuple):
    lemma: str
    synset_id: str
    uses: float


def familiar_members(store: Store, category: str, language: str, n: int) -> list[list[Member]]:
    """Up to n for each of the category's senses, in the order of the senses."""
    entry = Lexicon(store.db, [category], language).look_up(category, trust_case=False)
    if not entry.synsets:
        return []
    counts = store.read("word_counts", use_wordfreq(store, language)).to_arrow_table()
    values = {"tops": entry.synsets, "category": entry.word, "n": n} | _LIMITS
    rows = store.db.sql(resources.sql("stages/familiar_members"), {"counts": counts}, **values)
    members = defaultdict(list)
    for top, *member in rows.fetchall():
        members[top].append(Member(*member))
    return [members[top] for top in entry.synsets]
