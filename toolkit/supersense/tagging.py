"""`tk supersense tag`: from the user's words to rows of `supersenses`."""

from collections.abc import Sequence

import pyarrow as pa

from toolkit.errors import ToolkitError
from toolkit.lexicon.ingest import active_wordnet
from toolkit.lexicon.lookup import Spelling, check_words
from toolkit.store.connection import Relation
from toolkit.store.runs import Run, digest
from toolkit.store.schema import arrow_schema
from toolkit.store.store import Store
from toolkit.supersense import taggers
from toolkit.supersense.answers import Answer
from toolkit.supersense.contexts import Context
from toolkit.supersense.evidence import Query
from toolkit.supersense.nouns import Nouns
from toolkit.supersense.queries import gather, locate

_SHOWN = """word, classifier, supersense, confidence, n_occurrences, runner_up,
    hypernyms[:3] AS hypernyms"""


def tag(
    store: Store,
    words: Sequence[str],
    sentence: str | None,
    definition: str | None,
    classifier: str,
    device: str | None,
) -> Relation:
    spellings = _spellings(words, is_described=bool(sentence or definition))
    contexts = [_context(spellings[0].text, sentence)] if sentence else []
    tagger = taggers.trained(store, classifier, device)
    given = {"sentence": sentence, "definition": definition}
    run = Run.plan("supersense_tag", {"words": digest(words), **given}, tagger.provides)
    if not (stored := store.reuse(run)):
        found = answers(store, tagger, _queries(store, spellings, contexts, definition), device)
        rows = answer_table(list(map(_with_hint, found, spellings)), classifier, **given)
        if not store.can_write():
            return store.db.sql(f"SELECT {_SHOWN} FROM answers", {"answers": rows})
        stored = store.save(run, {"supersenses": rows})
    table = store.db.stored("supersenses", stored)
    return store.db.sql(f"SELECT {_SHOWN} FROM {table} ORDER BY position")


def answers(store: Store, run: Run, queries: Sequence[Query], device: str | None) -> list[Answer]:
    """As a lexicographer gets them: with a first hypernym that agrees with the supersense."""
    nouns = Nouns.load(store.db, active_wordnet(store))
    return [
        found.reconciled(nouns) for found in taggers.answers(store, run, nouns, queries, device)
    ]


def answer_table(found: Sequence[Answer], classifier: str, **given: str | None) -> pa.Table:
    rows = [
        answer._asdict()
        | given
        | {"word": answer.noun, "classifier": classifier, "position": position}
        | {"hypernyms": [synset.name for synset in answer.hypernyms]}
        | {"hypernym_ids": [synset.synset_id for synset in answer.hypernyms]}
        for position, answer in enumerate(found)
    ]
    return pa.Table.from_pylist(rows, arrow_schema("supersenses"))


def _spellings(words: Sequence[str], is_described: bool) -> list[Spelling]:
    if not words:
        raise ToolkitError("Give the nouns to tag, or a file of them with --words.")
    check_words(words)
    spellings = list(dict.fromkeys(map(Spelling.parse, words)))
    if is_described and len(spellings) > 1:
        raise ToolkitError("--sentence and --definition describe one noun. Give just that one.")
    if wordless := [text for text, _ in spellings if not any(map(str.isalnum, text))]:
        raise ToolkitError(f'"{wordless[0]}" has no letter or digit. Leave it out.')
    return spellings


def _context(noun: str, sentence: str) -> Context:
    if context := locate(noun, sentence):
        return context
    raise ToolkitError(f'"{noun}" is not in the sentence. Give one that has it.')


def _queries(
    store: Store, spellings: Sequence[Spelling], contexts: Sequence[Context], definition: str | None
) -> list[Query]:
    """A word in brackets, as in "mouse (device)", serves as a short definition."""
    found = gather(store, store.log.provider("corpus"), [text for text, _ in spellings])
    return [
        query._replace(contexts=contexts or query.contexts, definition=definition or hint)
        for query, (_, hint) in zip(found, spellings, strict=True)
    ]


def _with_hint(answer: Answer, spelling: Spelling) -> Answer:
    """Nothing else tells "bat (animal)" from "bat (club)"."""
    return answer._replace(noun=f"{answer.noun} ({spelling.hint})") if spelling.hint else answer
