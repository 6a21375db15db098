"""Count-based word vectors: positive pointwise mutual information, reduced by SVD."""

import numpy as np
from scipy import linalg, sparse

from toolkit import console
from toolkit.corpus.subsample import WordStream
from toolkit.models.vectors import Matrix

# The settings that Levy, Goldberg and Dagan (2015) found to work across tasks.
_CONTEXT_SMOOTHING, _EIGENVALUE_WEIGHT = 0.75, 0.5
_OVERSAMPLING, _POWER_ITERATIONS = 50, 5
_WORDS_A_STEP = 8_000_000


def ppmi_vectors(stream: WordStream, width: int, window: int, seed: int) -> Matrix:
    matrix = ppmi(cooccurrences(stream, window))
    left, values = truncated_svd(matrix, width, seed)
    vectors = left * values**_EIGENVALUE_WEIGHT
    vectors[np.diff(matrix.indptr) == 0] = 0
    return vectors


def cooccurrences(stream: WordStream, window: int) -> sparse.csr_array:
    """How often two words stand at most `window` places apart in a sentence."""
    shape = (len(stream.vocabulary),) * 2
    sentence = np.repeat(np.arange(len(stream.lengths), dtype=np.int32), stream.lengths)
    counts = sparse.csr_array(shape, dtype=np.float64)
    for gap in range(1, window + 1):
        for start in range(gap, len(sentence), _WORDS_A_STEP):
            end = min(start + _WORDS_A_STEP, len(sentence))
            here, there = slice(start - gap, end - gap), slice(start, end)
            left, right = stream.ids[here], stream.ids[there]
            kept = (sentence[here] == sentence[there]) & (left >= 0) & (right >= 0)
            counts += sparse.csr_array((np.ones(kept.sum()), (left[kept], right[kept])), shape)
    return counts + counts.T


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, ln(P(context | word) / P(context))), with P(context) smoothed."""
    totals = counts.sum(axis=1)
    contexts = totals**_CONTEXT_SMOOTHING / max((totals**_CONTEXT_SMOOTHING).sum(), 1)
    cells = counts.tocoo()
    values = np.log(cells.data / totals[cells.row] / contexts[cells.col]).astype(np.float32)
    kept = values > 0
    return sparse.csr_array((values[kept], (cells.row[kept], cells.col[kept])), counts.shape)


def truncated_svd(matrix: sparse.csr_array, rank: int, seed: int) -> tuple[Matrix, Matrix]:
    """Left singular vectors and values, by a randomised range finder (Halko et al. 2011)."""
    size = (matrix.shape[1], min(rank + _OVERSAMPLING, matrix.shape[1]))
    basis = matrix @ np.random.default_rng(seed).standard_normal(size, np.float32)
    transposed = matrix.T.tocsr()
    with console.progress("Factorising", _POWER_ITERATIONS) as advance:
        for _ in range(_POWER_ITERATIONS):
            basis = matrix @ (transposed @ linalg.lu(basis, permute_l=True)[0])
            advance(1)
    basis = linalg.qr(basis, mode="economic")[0]
    projected = (transposed @ basis).astype(np.float64)
    squares, rotation = linalg.eigh(projected.T @ projected)
    values = np.sqrt(np.maximum(squares[::-1][:rank], 0)).astype(np.float32)
    return basis @ rotation[:, ::-1][:, :rank].astype(np.float32), values
