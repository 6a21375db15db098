"""The sample stage. Each word has a sample of its own, and its latest is the active one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.store.runs import Log, Run, digest
from toolkit.store.store import Store

MAX_PER_WORD = 20_000


@dataclass(frozen=True)
class SampleSettings:
    per_word: int = 300
    seed: int = 0
    singular_only: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.per_word <= MAX_PER_WORD:
            raise ToolkitError(f"Ask for 1 to {MAX_PER_WORD:,} sentences, not {self.per_word:,}.")

    @classmethod
    def of(cls, run: Run) -> "SampleSettings":
        return cls(**{name: run.settings[name] for name in cls.__dataclass_fields__})

    @classmethod
    def latest(cls, log: Log) -> "SampleSettings":
        """Words that join a sample later are sampled as the last ones were."""
        runs = log.of_stage("sample")
        return cls.of(runs[-1]) if runs else cls()


def active_corpus(log: Log) -> Run:
    if corpus := log.provider("corpus"):
        return corpus
    raise ToolkitError(
        "This needs a corpus, and the workspace has none. Add one with `tk ingest wikipedia` "
        "(try --wiki simplewiki), `tk ingest text PATH`, or `tk ingest text --wordnet-glosses`."
    )


def words_sampled(log: Log) -> set[str]:
    """Every word that was ever sampled here, from any corpus."""
    return {role.partition(":")[2] for run in log.of_stage("sample") for role in run.provides}


def words_lacking(log: Log, words: Sequence[str], settings: SampleSettings | None) -> list[str]:
    """The words with no sample, or with none of these settings."""
    providers = ((word, log.provider(f"sample:{word}")) for word in words)
    return [
        word
        for word, run in providers
        if run is None or settings not in (None, SampleSettings.of(run))
    ]


def sample(store: Store, forms: Mapping[str, Sequence[str]], settings: SampleSettings) -> None:
    corpus = active_corpus(store.log)
    if settings.singular_only:
        forms = {word: [word] for word in forms}
    run = Run.plan("sample", asdict(settings) | {"forms": digest(forms)}, {"corpus": corpus.run_id})
    if store.reuse(run):
        return
    from toolkit.corpus.drawing import draw

    draft = store.begin(run)
    console.say(
        f"Sampling up to {console.plural(settings.per_word, 'sentence')} for each of "
        f'{console.plural(len(forms), "word")} from "{corpus.name}".'
    )
    rows = draw(store, corpus, forms, settings.per_word, settings.seed)
    contexts = defaultdict(list)
    columns = ("word", "sentence_id", "text_hash", "char_start", "char_end")
    for word, *context in zip(*(rows[name].to_pylist() for name in columns), strict=True):
        contexts[word].append(context)
    # A sample is known by its content: if a larger corpus gives the same one, its results stand.
    run.provides = {f"sample:{word}": digest(word, contexts[word]) for word in forms}
    run.details = {"words": len(forms), "occurrences": len(rows)}
    draft.part().write("occurrences", rows)
    store.publish(draft)
    _report({word: len(contexts[word]) for word in sorted(forms)}, settings.per_word)


def category_contexts(store: Store, words: Sequence[str], n: int) -> dict[str, Run]:
    """For each word, a run that holds n sentences with it in just that form, if there are n."""
    corpus = active_corpus(store.log)
    seed = SampleSettings.latest(store.log).seed

    def holders() -> dict[str, Run]:
        runs = (run for run in store.log.current if run.stage == "contexts")
        fitting = (run for run in runs if run.settings["n"] >= n and run.settings["seed"] == seed)
        return {word: run for run in fitting for word in run.settings["words"]}

    if missing := sorted(set(words) - holders().keys()):
        from toolkit.corpus.drawing import draw

        settings = {"words": missing, "n": SampleSettings(n).per_word, "seed": seed}
        draft = store.begin(Run.plan("contexts", settings, {"corpus": corpus.run_id}))
        rows = draw(store, corpus, {word: [word] for word in missing}, n, seed)
        draft.part().write("category_contexts", rows)
        store.publish(draft)
    return holders()


def _report(sizes: dict[str, int], per_word: int) -> None:
    none = [word for word, n in sizes.items() if n == 0]
    fewer = sum(0 < n < per_word for n in sizes.values())
    examples = f" ({', '.join(none[:5])}{', …' if len(none) > 5 else ''})" if none else ""
    console.say(
        f"Sampled {console.plural(sum(sizes.values()), 'occurrence')}. Words with all "
        f"{per_word:,}: {len(sizes) - fewer - len(none):,}; with fewer: {fewer:,}; "
        f"with no sentence: {len(none):,}{examples}."
    )
