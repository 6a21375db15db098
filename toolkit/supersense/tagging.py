"""Tagging nouns with the workspace's own classifier, which is trained when first needed."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from toolkit import console
from toolkit.errors import ToolkitError, unknown
from toolkit.lexicon.ingest import active_wordnet
from toolkit.lexicon.lookup import Spelling, check_words
from toolkit.store.connection import Relation
from toolkit.store.runs import Run, digest
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store
from toolkit.supersense.answers import Answer
from toolkit.supersense.evidence import Query
from toolkit.supersense.nouns import Nouns
from toolkit.supersense.queries import gather, locate
from toolkit.supersense.settings import (
    CLASSIFIERS,
    PERCEPTRON,
    EmbeddingSettings,
    PerceptronSettings,
    choose,
    role_of,
)

_SHOWN = "word, classifier, supersense, confidence, n_occurrences, runner_up, hypernyms[:3]"


def trained(store: Store, classifier: str, device: str | None, **options: Any) -> Run:
    """The classifier last trained on the active inputs, unless options ask for another."""
    if classifier not in CLASSIFIERS:
        raise unknown("classifier", classifier, CLASSIFIERS)
    wordnet, role = active_wordnet(store), role_of(classifier)
    is_asked = any(value is not None for value in options.values())
    if (current := store.log.provider(role)) and not is_asked:
        return current
    corpus, inputs = store.log.provider("corpus"), store.log.inputs("wordnet", "corpus")
    if corpus is None:
        console.say("There is no corpus, so this learns from the wordnet alone, and less well.")
    if classifier == PERCEPTRON:
        from toolkit.supersense import voting

        return voting.train(
            store, wordnet, corpus, choose(PerceptronSettings, options), inputs, role
        )
    from toolkit.supersense import training

    settings = choose(EmbeddingSettings, options)
    return training.train(
        store, lambda: Nouns.load(store.db, wordnet), corpus, settings, inputs, role, device
    )


def answers(store: Store, run: Run, queries: Sequence[Query], device: str | None) -> list[Answer]:
    nouns = Nouns.load(store.db, active_wordnet(store))
    if known := [query.noun for query in queries if query.noun.lower() in nouns.senses]:
        listed = ", ".join(known[:5]) + (", …" if len(known) > 5 else "")
        console.say(f"In the wordnet already, and perhaps among the training nouns: {listed}.")
    if run.name == PERCEPTRON:
        from toolkit.supersense import voting

        return list(voting.answer(store, run, nouns, queries))
    from toolkit.supersense import training

    return list(training.load(store, run, nouns, device).answer(queries))


def tag(
    store: Store,
    words: Sequence[str],
    sentence: str | None,
    definition: str | None,
    classifier: str,
    device: str | None,
) -> Relation:
    given = _given(words, sentence, definition)
    tagger = trained(store, classifier, device)
    asked = {"words": digest(words), "sentence": sentence, "definition": definition}
    run = Run.plan("supersense_tag", asked, tagger.provides)
    if not (stored := store.reuse(run)):
        found = gather(store, store.log.provider("corpus"), [query.noun for query in given])
        queries = [
            query._replace(contexts=own.contexts or query.contexts, definition=own.definition)
            for own, query in zip(given, found, strict=True)
        ]
        rows = answer_table(answers(store, tagger, queries, device), classifier, **asked)
        if not store.can_write():
            return store.db.sql(f"SELECT {_SHOWN} AS hypernyms FROM answers", {"answers": rows})
        stored = store.save(run, {"supersenses": rows})
    table = store.db.stored("supersenses", stored)
    return store.db.sql(f"SELECT {_SHOWN} AS hypernyms FROM {table} ORDER BY position")


def answer_table(found: Sequence[Answer], classifier: str, **asked: str | None) -> pa.Table:
    rows = [
        answer._asdict()
        | asked
        | {"word": answer.noun, "classifier": classifier, "position": position}
        | {"hypernyms": [synset.name for synset in answer.hypernyms]}
        | {"hypernym_ids": [synset.synset_id for synset in answer.hypernyms]}
        for position, answer in enumerate(found)
    ]
    return pa.Table.from_pylist(rows, arrow_schema("supersenses"))


def _given(words: Sequence[str], sentence: str | None, definition: str | None) -> list[Query]:
    """A word in brackets, as in "mouse (device)", serves as a short definition."""
    if not words:
        raise ToolkitError("Give the nouns to tag, or a file of them with --words.")
    check_words(words)
    spellings = list(dict.fromkeys(map(Spelling.parse, words)))
    if (sentence or definition) and len(spellings) > 1:
        raise ToolkitError("--sentence and --definition describe one noun. Give just that one.")
    if wordless := [text for text, _ in spellings if not any(map(str.isalnum, text))]:
        raise ToolkitError(f'"{wordless[0]}" has no letter or digit. Leave it out.')
    context = locate(spellings[0].text, sentence) if sentence else None
    if sentence and not context:
        raise ToolkitError(f'"{spellings[0].text}" is not in the sentence. Give one that has it.')
    contexts = [context] if context else []
    return [Query(text, contexts, (), definition or hint) for text, hint in spellings]
