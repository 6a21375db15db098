"""The methods that give each word one vector: PPMI-SVD and word2vec."""

from collections.abc import Callable
from typing import Any

from toolkit import console
from toolkit.corpus.sampling import active_corpus
from toolkit.files.digests import sha256
from toolkit.store.runs import Run
from toolkit.typicality.memory import remembered
from toolkit.typicality.task import Score, Task

# Of a larger corpus, a seeded choice of sentences with about this many words is used.
MAX_WORDS = 60_000_000
_SHARED = {"max_words": MAX_WORDS, "min_count": 5, "width": 300, "seed": 0}


def ppmi_svd(task: Task) -> list[Score]:
    from toolkit.models.ppmi import ppmi_vectors

    return _trained(task, "ppmi-svd", {"window": 2}, ppmi_vectors)


def word2vec(task: Task) -> list[Score]:
    from toolkit.models.word2vec import skip_gram

    if task.vectors:
        return _from_file(task)
    return _trained(task, "word2vec", {"window": 5}, skip_gram)


def _trained(task: Task, name: str, own: dict[str, int], train: Callable[..., Any]) -> list[Score]:
    store, role = task.store, f"vectors:{name}"
    corpus = active_corpus(store.log)
    run = Run.plan("vectors", {"name": name} | _SHARED | own, {"corpus": corpus.run_id}, role)
    if not store.reuse(run):
        import pyarrow as pa

        from toolkit.corpus.subsample import word_stream
        from toolkit.models.vectors import to_column

        store.lock()
        stream = word_stream(store, corpus, MAX_WORDS, _SHARED["min_count"], _SHARED["seed"])
        console.say(f"Training {name} on {console.plural(len(stream.ids), 'word')}.")
        vectors = train(stream, _SHARED["width"], seed=_SHARED["seed"], **own)
        rows = pa.table({"word": stream.vocabulary, "vector": to_column(vectors)})
        run.details = {"words": len(stream.ids), "vocabulary": len(rows)}
        store.save(run, {"word_vectors": rows.filter(vectors.any(axis=1))}, method=name)
    task.reads(role)
    return task.sql("static", method=name)


def _from_file(task: Task) -> list[Score]:
    path = task.vectors
    assert path is not None

    def ask(pairs: list[tuple[str, str]]) -> list[list[Any]]:
        from toolkit.models.vector_files import read_vectors

        vectors = read_vectors(path, {word for pair in pairs for word in pair})
        return [
            [
                c in vectors,
                vectors[c] @ vectors[w] if c in vectors and w in vectors else float("nan"),
            ]
            for c, w in pairs
        ]

    settings = {"name": path.name, "sha256": sha256(path)}
    answers = remembered(task, settings, task.pairs, ask, size=10**9)
    return [
        Score.of(value, f"the {'exemplar' if has_category else 'category'} has no vector")
        for has_category, value in map(answers.__getitem__, task.pairs)
    ]
