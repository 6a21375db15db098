"""Time the averaged perceptron against scikit-learn's, on one synthetic matrix of the paper's size.

python benchmarks/perceptron.py [INSTANCES] [EPOCHS]
"""

import sys
import time

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import SGDClassifier

from toolkit.supersense.perceptron import Perceptron, Rows

N_FEATURES, N_CLASSES, PER_INSTANCE, N_TEST = 1_500_000, 26, 50, 20_000


def synthetic(n: int) -> tuple[csr_array, np.ndarray]:
    """Features are Zipfian, as words are. One in ten is moved to a place that tells the class."""
    random = np.random.default_rng(0)
    labels = random.integers(N_CLASSES, size=n)
    ranks = (N_FEATURES ** random.random((n, PER_INSTANCE))).astype(np.int32) - 1
    telling = ranks - ranks % N_CLASSES + labels[:, None].astype(np.int32)
    ranks = np.where(random.random(ranks.shape) < 0.1, telling, ranks) % N_FEATURES
    columns = random.permutation(N_FEATURES).astype(np.int32)[ranks].ravel()
    starts = np.arange(0, ranks.size + 1, PER_INSTANCE, dtype=np.int32)
    matrix = csr_array((np.ones(ranks.size, np.float32), columns, starts), (n, N_FEATURES))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix, labels


def rows_of(matrix: csr_array) -> Rows:
    return Rows(matrix.indptr.astype(np.int64), matrix.indices)


def ours(train: csr_array, labels: np.ndarray, test: csr_array, epochs: int) -> np.ndarray:
    perceptron, rows = Perceptron(N_FEATURES, N_CLASSES), rows_of(train)
    for epoch in range(epochs):
        perceptron.epoch(rows, labels, np.random.default_rng(epoch).permutation(len(labels)))
    return perceptron.scores(rows_of(test))[0].argmax(axis=1)


def theirs(train: csr_array, labels: np.ndarray, test: csr_array, epochs: int) -> np.ndarray:
    """One against the rest, which is all that scikit-learn has."""
    rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    model = SGDClassifier(**rule, average=True, max_iter=epochs, tol=None, random_state=0)
    return model.fit(train, labels).predict(test)


def main(n: int = 500_000, epochs: int = 10) -> None:
    matrix, labels = synthetic(n + N_TEST)
    train, test = matrix[:n], matrix[n:]
    ours(matrix[:10], labels[:10], matrix[:10], 1)  # Compiling is no part of the time.
    for name, fit in (("tk", ours), ("scikit-learn", theirs)):
        cpu, wall = time.process_time(), time.perf_counter()
        accuracy = (fit(train, labels[:n], test, epochs) == labels[n:]).mean()
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        print(
            f"{name:13} {cpu:6.1f} s CPU {wall:6.1f} s wall   accuracy {accuracy:.3f}", flush=True
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
