"""Making what is missing: each function here runs the earlier stages that its own needs."""

from collections.abc import Sequence

from toolkit.corpus import sampling
from toolkit.corpus.counts import counts_of
from toolkit.corpus.sampling import SampleSettings
from toolkit.lexicon.ic_stage import active_ic
from toolkit.lexicon.lookup import Lexicon, case_is_meant, check_words, prepare_wordnet
from toolkit.models import clustering, embedding
from toolkit.models.identity import Model, default_model
from toolkit.norms.datasets import datasets
from toolkit.norms.lookups import items_of, lookup_run
from toolkit.store.quoting import among
from toolkit.store.runs import Log, Run
from toolkit.store.store import Store


def settle(store: Store) -> None:
    """After an input changes, remake the small tables that readers expect to find."""
    if store.log.provider("wordnet"):
        active_ic(store)
    for dataset in datasets(store.log):
        lookup_run(store, dataset)


def is_settled(log: Log) -> bool:
    has_ic = log.provider("ic") or not log.provider("wordnet")
    return bool(has_ic) and log.names("items") == log.names("dataset")


def lacks_counts(log: Log) -> bool:
    return log.names("item_counts") != log.names("dataset")


def count_items(store: Store) -> None:
    """Not part of `settle`, since a dataset's phrases may take a pass over the corpus."""
    for dataset in datasets(store.log):
        if not store.log.provider(role := f"item_counts:{dataset.name}"):
            words = sorted({item.word for item in items_of(store, dataset)})
            rows = counts_of(store, words, dataset.details["language"])
            inputs = store.log.inputs(f"items:{dataset.name}", "counts")
            run = Run.plan("item_counts", {"name": dataset.name}, inputs, role)
            store.save(run, {"item_counts": rows}, dataset=dataset.name)


def corpus_language(log: Log) -> str:
    return sampling.active_corpus(log).details["language"]


def has_language(log: Log, language: str) -> bool:
    """Whether the corpus has any text in the language."""
    details = sampling.active_corpus(log).details
    return language in (details["language"], *details["languages"])


def dataset_words(store: Store, runs: Sequence[Run]) -> list[str]:
    items = [item for run in runs for item in items_of(store, run)]
    return sorted({word for item in items for word in (item.category_word, item.word)})


def known_words(store: Store) -> list[str]:
    """Those of all datasets in the corpus's language, and those sampled earlier."""
    prepare_wordnet(store, corpus_language(store.log))
    runs = [run for run in datasets(store.log) if has_language(store.log, run.details["language"])]
    return sorted(sampling.words_sampled(store.log).union(dataset_words(store, runs)))


def corpus_words(store: Store, given: Sequence[str]) -> list[str]:
    """The forms under which the words are looked for in the corpus."""
    language = corpus_language(store.log)
    check_words(given)
    prepare_wordnet(store, language)
    lexicon, trust_case = Lexicon(store.db, given, language), case_is_meant(given)
    return sorted({lexicon.look_up(word, trust_case=trust_case).word for word in given})


def sample(store: Store, words: Sequence[str], asked: SampleSettings | None = None) -> None:
    """Sample the words that have no sample, and again those whose sample is not as asked."""
    language = corpus_language(store.log)
    settings = asked or SampleSettings.latest(store.log)
    if lacking := sampling.words_lacking(store.log, words, asked):
        lexicon = Lexicon(store.db, lacking, language)
        sampling.sample(store, {word: lexicon.forms(word) for word in lacking}, settings)


def embed(
    store: Store, words: Sequence[str], model: Model, layers: list[int], device: str | None
) -> int:
    sample(store, words)
    return embedding.embed(store, words, model, layers, device)


def cluster(
    store: Store, words: Sequence[str], model: Model, layers: list[int], device: str | None
) -> None:
    embed(store, words, model, layers, device)
    clustering.cluster(store, words, model, layers, device)


def embedded_words(store: Store, model: Model, layers: list[int]) -> list[str]:
    conditions = f"{among('model', [model.name])} AND {among('layer', layers)}"
    return store.db.column(
        f"SELECT DISTINCT word FROM token_embeddings WHERE {conditions} ORDER BY 1"
    )


def usual_model(log: Log, language: str) -> str:
    """The model of the last `tk embed` in the language, else the default for the language."""
    return log.value(f"encoder:{language}") or default_model(language)


def chosen_layers(log: Log, model: Model) -> list[int]:
    """The layers that the user has asked `tk embed` for."""
    return model.layers(layers) if (layers := log.value(f"layers:{model.run.run_id}")) else []


def remember_choice(store: Store, model: Model, layers: list[int]) -> None:
    chosen = sorted({*layers, *chosen_layers(store.log, model)})
    model.record(store)
    store.choose(f"encoder:{corpus_language(store.log)}", model.name)
    store.choose(f"layers:{model.run.run_id}", ",".join(map(str, chosen)))
