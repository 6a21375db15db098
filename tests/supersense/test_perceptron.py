import numpy as np
import pytest

from toolkit.supersense.perceptron import Perceptron, Rows, vote


def matrix(rows):
    return Rows.of([map(str, row) for row in rows], int)


def test_a_worked_example():
    rows, labels = matrix([[0, 1], [1, 2], [0]]), np.array([0, 1, 0])
    perceptron = Perceptron(3, 3)
    perceptron.epoch(rows, labels, np.arange(3))
    # 1. All scores tie at 0, so E = {1, 2}: features 0 and 1 get (1, -1/2, -1/2).
    after_one = np.array([[1, -0.5, -0.5], [1, -0.5, -0.5], [0, 0, 0]])
    # 2. Scores (1, -1/2, -1/2) for class 1, so E = {0, 2}: features 1 and 2 get (-1/2, 1, -1/2).
    after_two = np.array([[1, -0.5, -0.5], [0.5, 0.5, -1], [-0.5, 1, -0.5]])
    # 3. Right, so nothing changes. The examples met the weights 0, after_one and after_two.
    assert perceptron.weights(averaged=False) == pytest.approx(after_two)
    assert perceptron.weights() == pytest.approx((after_one + after_two) / 3, abs=1e-6)


@pytest.mark.parametrize(("n", "mean"), [(750, 1 / 3), (1000, 1 / 2)])
def test_the_papers_example_of_a_weight_that_becomes_1_at_example_500(n, mean):
    rows = matrix([[1] if step == 500 else [0] for step in range(1, n + 1)])
    perceptron = Perceptron(2, 2)
    perceptron.epoch(rows, np.zeros(n, np.int64), np.arange(n))
    assert perceptron.weights()[1, 0] == pytest.approx(mean)


def test_it_agrees_with_the_algorithm_written_out():
    random = np.random.default_rng(0)
    features = [random.choice(30, random.integers(0, 8), replace=False) for _ in range(100)]
    labels, rows = random.integers(0, 3, 100), matrix(features)
    perceptron, weights, history = Perceptron(30, 3), np.zeros((30, 3)), []
    for _ in range(3):
        order = random.permutation(100)
        perceptron.epoch(rows, labels, order)
        for x, y in ((features[i], labels[i]) for i in order):
            history.append(weights.copy())
            scores = weights[x].sum(axis=0)
            errors = [r for r in range(3) if r != y and scores[r] >= scores[y]]
            for r in errors:
                weights[x, r] -= 1 / len(errors)
            weights[x, y] += bool(errors)
    mean = np.mean(history, axis=0)
    averaged, plain = perceptron.scores(rows)
    assert averaged == pytest.approx(np.array([mean[x].sum(axis=0) for x in features]), abs=1e-4)
    assert plain == pytest.approx(np.array([weights[x].sum(axis=0) for x in features]))


def test_a_type_takes_the_vote_of_its_tokens_and_scores_settle_only_a_tie():
    scores = np.array([[1, 0], [1, 0], [0, 9], [1, 0], [0, 2]], np.float32)
    labels, votes = vote(scores, np.array([0, 0, 0, 1, 1]), 2)
    assert labels.tolist() == [0, 1]
    assert votes.tolist() == [[2, 1], [1, 1]]
