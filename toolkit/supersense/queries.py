"""Gathering what the corpus and the user say about nouns."""

import re
from collections.abc import Sequence

from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.supersense.contexts import PER_NOUN, Context, contexts_of, forms
from toolkit.supersense.definitions import predicates_of
from toolkit.supersense.evidence import Query


def gather(
    store: Store, corpus: Run | None, nouns: Sequence[str], per_noun: int = PER_NOUN
) -> list[Query]:
    contexts = contexts_of(store, corpus, nouns, per_noun)
    predicates = predicates_of(store, corpus, nouns)
    return [Query(n, contexts.get(n, ()), predicates.get(n.lower(), ())) for n in nouns]


def locate(noun: str, sentence: str) -> Context | None:
    """The noun's first occurrence in a sentence, in any case or number."""
    spellings = "|".join(re.escape(form) for form in forms(noun))
    found = re.search(rf"(?<!\w)(?:{spellings})(?!\w)", sentence.replace("’", "'"), re.IGNORECASE)
    return Context(sentence, *found.span()) if found else None
