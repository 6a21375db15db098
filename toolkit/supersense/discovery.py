"""The corpus's nouns that the wordnet lacks, as a list for a lexicographer to edit."""

from collections import Counter
from typing import Any

import pyarrow as pa

from toolkit import console, resources
from toolkit.corpus.sampling import active_corpus
from toolkit.errors import ToolkitError
from toolkit.lexicon.ingest import active_wordnet
from toolkit.store.connection import Relation
from toolkit.store.runs import Run
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store
from toolkit.supersense import taggers, tagging
from toolkit.supersense.answers import Answer
from toolkit.supersense.definitions import defined_phrases
from toolkit.supersense.evidence import Query
from toolkit.supersense.nouns import Nouns, check_language
from toolkit.supersense.queries import gather
from toolkit.supersense.scanning import tally
from toolkit.supersense.settings import EMBEDDINGS
from toolkit.supersense.sifting import NAME, NOUN, Sieve, Usage

_BEST_LENGTH = 110  # characters, for an example


def discover(store: Store, limit: int, min_count: int, names: bool, device: str | None) -> Relation:
    if min(limit, min_count) < 1:
        raise ToolkitError("--limit and --min-count must be 1 or more.")
    corpus = active_corpus(store.log)
    check_language(corpus)
    survey, tagger = _survey(store, corpus, min_count), taggers.trained(store, EMBEDDINGS, device)
    settings = {"limit": limit, "kind": NAME if names else NOUN}
    run = Run.plan("supersense_list", settings, survey.provides | tagger.provides, "noun_list")
    if not store.reuse(run):
        query = resources.sql("supersense/commonest_unknown")
        query = query.format(unknown_nouns=store.db.stored("unknown_nouns", survey))
        counts = dict(store.db.sql(query, None, **settings).fetchall())
        queries = gather(store, corpus, list(counts))
        answers = tagging.answers(store, tagger, queries, device) if queries else []
        rows = [_row(q, answer, counts[q.noun]) for q, answer in zip(queries, answers, strict=True)]
        listed = pa.Table.from_pylist(rows, arrow_schema("discovered_nouns"))
        tags = tagging.answer_table(answers, EMBEDDINGS)
        store.save(run, {"discovered_nouns": listed, "supersenses": tags})
    kinds = ", ".join(f"{kind} {n:,}" for kind, n in survey.details["kinds"].items()) or "none"
    console.say(f"Words that the wordnet lacks, by kind (see the view unknown_nouns): {kinds}.")
    return store.db.sql("FROM discovered_nouns")


def _survey(store: Store, corpus: Run, min_count: int) -> Run:
    """Sort every unknown word into nouns, names and the kinds of word that are no new nouns."""
    wordnet, inputs = active_wordnet(store), store.log.inputs("wordnet", "corpus")
    run = Run.plan("supersense_survey", {"min_count": min_count}, inputs, "noun_survey")
    if stored := store.reuse(run):
        return stored
    store.lock()
    console.say(f'Looking for nouns in "{corpus.name}" that {wordnet.name} lacks.')
    rows = _unknown_words(store, corpus, Nouns.load(store.db, wordnet), min_count)
    run.details = {"kinds": dict(Counter(row["kind"] for row in rows).most_common())}
    table = pa.Table.from_pylist(rows, arrow_schema("unknown_nouns"))
    return store.save(run, {"unknown_nouns": table})


def _unknown_words(store: Store, corpus: Run, nouns: Nouns, min_count: int) -> list[dict[str, Any]]:
    counts = dict(store.read("word_counts", corpus).select("word", "count").fetchall())
    words = [word for word, n in counts.items() if n >= min_count] + defined_phrases(store, corpus)
    unknown, sieve = {word for word in words if word not in nouns.senses}, Sieve(nouns, counts)
    evident = set(filter(sieve.evident_kind, unknown))
    found = tally(store, corpus, unknown - evident, resources.sql("supersense/usage"))
    used = store.db.sql(resources.sql("supersense/usage_by_word"), {"by_spelling": found})
    usages = [usage for usage in map(Usage._make, used.fetchall()) if usage.total >= min_count]
    return sieve.sort(usages, sorted(evident))


def _row(query: Query, answer: Answer, count: int) -> dict[str, object]:
    hypernyms = [synset.name for synset in answer.hypernyms]
    texts = sorted((c.text for c in query.contexts), key=lambda t: abs(len(t) - _BEST_LENGTH))
    return {
        "word": query.noun,
        "count": count,
        "supersense": answer.supersense,
        "confidence": round(answer.confidence, 3),
        "hypernym": next(iter(hypernyms), None),
        "other_hypernyms": "; ".join(hypernyms[1:4]),
    } | dict(zip(("example", "another_example"), texts, strict=False))
