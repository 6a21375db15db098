"""Where in the active wordnet a noun that it lacks may belong."""

from collections.abc import Sequence

from toolkit.store.store import Store
from toolkit.supersense.settings import EMBEDDINGS


def suggest_hypernyms(
    store: Store, nouns: Sequence[str], device: str | None = None
) -> dict[str, list[str]]:
    """Up to ten synset ids for each noun, best first."""
    if not nouns:
        return {}
    from toolkit.supersense import tagging
    from toolkit.supersense.queries import gather

    run = tagging.trained(store, EMBEDDINGS, device)
    queries = gather(store, store.log.provider("corpus"), list(dict.fromkeys(nouns)))
    answers = tagging.answers(store, run, queries, device)
    return {answer.noun: [synset.synset_id for synset in answer.hypernyms] for answer in answers}
