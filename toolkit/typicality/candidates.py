"""Proposing words to rank, where the user has named none."""

import math

from toolkit import console, resources
from toolkit.errors import ToolkitError
from toolkit.lexicon.lookup import prepare_wordnet
from toolkit.lexicon.members import Member, familiar_members
from toolkit.norms.lookups import look_up
from toolkit.store.store import Store
from toolkit.typicality.plans import Options, single_plan
from toolkit.typicality.scoring import compute
from toolkit.typicality.task import Task

N_CANDIDATES = 30
_POOL = 120
# A word ten times as common may have a cosine this much lower.
_COSINE_A_DECADE = 0.08


def propose(store: Store, category: str, language: str, device: str | None) -> list[str]:
    """Familiar members of one of the category's senses.

    Frequency alone would take "tom" and "brent" for well-known birds, so a word must also be close
    to the category under a sentence encoder, which knows what the word usually means.
    """
    senses = familiar_members(store, category, language, _POOL)
    words = sorted({member.lemma for members in senses for member in members})
    if not words:
        raise ToolkitError(
            f'The active wordnet has no familiar members of "{category}" in the language '
            f'{language}. Name the words to rank: tk rank "{category}" WORD WORD...'
        )
    items = look_up(store, [{"category": category, "exemplar": word} for word in words], language)
    plan = single_plan(store, "cosine", language, Options())
    scores = compute(plan, Task(store, items, language, device))
    cosines = {word: row.score or 0.0 for word, row in zip(words, scores, strict=True)}
    lists = [_best(members, cosines) for members in senses]
    # Earlier senses are the likelier meant, unless a later one has far better members.
    worth = [sum(cosines[w] ** 2 for w in best) / math.sqrt(n) for n, best in enumerate(lists, 1)]
    return lists[worth.index(max(worth))]


def paper_lists(store: Store, device: str | None = None) -> dict[str, list[str]]:
    """What stands in for a dataset in a workspace that has none."""
    prepare_wordnet(store, "en")
    console.say(
        "The workspace has no dataset, so this takes the categories of Renner et al. (2023) and "
        "their familiar members in WordNet. For your own, use `tk ingest norms`."
    )
    categories = resources.data("renner2023")["categories"]
    return {category: propose(store, category, "en", device) for category in categories}


def _best(members: list[Member], cosines: dict[str, float]) -> list[str]:
    def fit(member: Member) -> float:
        return round(cosines[member.lemma] + _COSINE_A_DECADE * math.log10(member.uses), 4)

    by_synset: dict[str, Member] = {}
    for member in sorted(members, key=fit, reverse=True):
        by_synset.setdefault(member.synset_id, member)
    return [member.lemma for member in by_synset.values()][:N_CANDIDATES]
