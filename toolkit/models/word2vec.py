"""Skip-gram with negative sampling, trained by gensim."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from toolkit import console
from toolkit.corpus.subsample import WordStream
from toolkit.models.vectors import Matrix

_EPOCHS = 3
_WORDS_IN_TEN_MINUTES = 50_000_000


class _Sentences:
    """gensim reads its corpus once an epoch."""

    def __init__(self, stream: WordStream, advance: console.Advance) -> None:
        self.stream, self.advance = stream, advance

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array([*self.stream.vocabulary, ""], object)
        bounds = np.concatenate([[0], np.cumsum(self.stream.lengths)])
        for first in range(0, len(bounds) - 1, 10_000):
            edges = bounds[first : first + 10_001]
            block = words[self.stream.ids[edges[0] : edges[-1]]].tolist()
            yield from (block[start:end] for start, end in pairwise((edges - edges[0]).tolist()))
            self.advance(len(block))


def skip_gram(stream: WordStream, width: int, window: int, seed: int) -> Matrix:
    from gensim.models import Word2Vec

    if len(stream.ids) > _WORDS_IN_TEN_MINUTES:
        console.go_ahead(
            "Training word2vec may take over ten minutes; --vectors reads yours instead."
        )
    counts = np.bincount(stream.ids[stream.ids >= 0], minlength=len(stream.vocabulary))
    # One worker: several would race, and give other vectors each time.
    model = Word2Vec(
        vector_size=width,
        window=window,
        sg=1,
        sample=_subsampling(len(stream.ids)),
        min_count=1,
        workers=1,
        seed=seed,
    )
    model.build_vocab_from_freq(
        {word: n for word, n in zip(stream.vocabulary, counts.tolist(), strict=True) if n}
    )
    with console.progress("Training word2vec", _EPOCHS * len(stream.ids)) as advance:
        model.train(_Sentences(stream, advance), total_examples=len(stream.lengths), epochs=_EPOCHS)
    absent = np.zeros(width, np.float32)
    return np.array([model.wv[word] if word in model.wv else absent for word in stream.vocabulary])  # noqa: SIM401


def _subsampling(n_words: int) -> float:
    """Mikolov's 1e-5, raised for a small corpus, of which it would leave next to nothing."""
    return min(1e-3, max(1e-5, 500 / n_words))
