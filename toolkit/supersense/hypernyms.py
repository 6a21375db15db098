"""Where in the active wordnet a noun that it lacks may belong."""

from collections.abc import Sequence

from toolkit.lexicon.ingest import active_wordnet
from toolkit.store.store import Store
from toolkit.supersense.settings import EMBEDDINGS


def suggest_hypernyms(
    store: Store, nouns: Sequence[str], device: str | None = None
) -> dict[str, list[str]]:
    """Up to ten synset ids for each noun, best first, whatever their supersenses."""
    if not nouns:
        return {}
    from toolkit.supersense import taggers
    from toolkit.supersense.nouns import Nouns
    from toolkit.supersense.queries import gather

    run = taggers.trained(store, EMBEDDINGS, device)
    queries = gather(store, store.log.provider("corpus"), list(dict.fromkeys(nouns)))
    known = Nouns.load(store.db, active_wordnet(store))
    answers = taggers.answers(store, run, known, queries, device)
    return {answer.noun: [synset.synset_id for synset in answer.hypernyms] for answer in answers}
