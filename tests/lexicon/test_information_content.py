import math

import miniature
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import one

from toolkit.lexicon.subsumers import Subsumers
from toolkit.lexicon.taxonomy import Taxonomy
from toolkit.lexicon.wordnet import Hypernym, Synset, Wordnet

COUNTS = {"robin": 40, "crane": 10, "fly": 30, "plum": 7, "cherry": 5, "apple": 90, "the": 1000}


def above(synset):
    return {synset}.union(*map(above, miniature.SYNSETS[synset][1]))


def expected_ic():
    own = dict.fromkeys(miniature.SYNSETS, 1.0)
    for word, count in COUNTS.items():
        senses = [synset for synset, (lemmas, _) in miniature.SYNSETS.items() if word in lemmas]
        for synset in senses:
            own[synset] += count / len(senses)
    totals = {top: sum(n for synset, n in own.items() if top in above(synset)) for top in own}
    roots = {"n": totals["entity-n"], "v": totals["move-v"]}
    return totals, {synset: -math.log(n / roots[synset[-1]]) for synset, n in totals.items()}


@pytest.fixture
def counted(ws, tmp_path):
    ws.ingest_counts(miniature.write_counts(tmp_path / "counts.csv", COUNTS))
    return ws


def test_each_distinct_ancestor_gets_a_count_once(counted):
    totals, ic = expected_ic()
    assert totals["entity-n"] == 23 + 40 + 10 + 15 + 7 + 5 + 90
    rows = counted.sql("SELECT synset_id[6:], count, ic FROM ic").fetchall()
    assert {synset: count for synset, count, _ in rows} == pytest.approx(totals)
    assert {synset: value for synset, _, value in rows} == pytest.approx(ic)


def test_the_subsumer_is_the_most_informative_one(counted):
    _, ic = expected_ic()
    assert ic["drupe-n"] > ic["fruit-n"]
    lin = one(counted, "SELECT lin('mini-plum-n', 'cherry.n.01')")
    assert lin == pytest.approx(2 * ic["drupe-n"] / (ic["plum-n"] + ic["cherry-n"]))
    assert one(counted, "SELECT subsumer('plum.n.01', 'cherry.n.01')") == "mini-drupe-n"


def test_what_is_undefined_is_null(ingested):
    query = """SELECT lin('fly.n.01', 'fly.v.01'), lin(NULL, 'bird.n.01'),
        word_lin('zorble', 'bird'),
        lin('entity.n.01', 'entity.n.01'), path_length('penguin.n.01', 'robin.n.01')"""
    assert ingested.sql(query).fetchall() == [(None, None, None, 1, 3)]


def test_words_are_compared_by_their_best_senses(ingested):
    assert one(ingested, "SELECT word_path_similarity('Cranes', 'hammer')") == pytest.approx(1 / 3)


def test_a_corpus_gives_phrases_their_counts(ingested):
    count = one(ingested, "SELECT count FROM ic WHERE synset_id = 'mini-owl-n'")
    assert count == 1 + sum(row["text"].count("barn owl") for row in miniature.articles())


LINKS = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=12)


def taxonomy(links):
    wordnet = Wordnet("random:1", "en")
    wordnet.synsets = [Synset(str(n), "n", None, None, [], None, None) for n in range(7)]
    wordnet.hypernyms = [Hypernym(str(a), str(b), False) for a, b in links]
    return Taxonomy(wordnet.tables()["taxonomy"].append_column("word_class", [[0] * 7]))


@settings(max_examples=400)
@given(LINKS, st.permutations(range(1, 8)))
def test_the_subsumers_ic_is_the_highest_that_two_synsets_share(links, ic):
    tree = taxonomy(links)
    above = [set(nodes) for nodes in np.split(tree.ancestors, tree.starts[1:])]
    a, b = np.divmod(np.arange(49), 7)
    expected = [max((ic[n] for n in x & y), default=0) for x in above for y in above]
    assert Subsumers(tree, np.array(ic, float)).ic(a, b).tolist() == expected


@given(LINKS)
def test_ancestors_are_those_that_a_search_finds_even_with_cycles(links):
    tree = taxonomy(links)
    for node in range(7):
        distances = {node: 0}
        for step in range(7):
            distances = {b: step + 1 for a, b in links if distances.get(a) == step} | distances
        span = slice(tree.starts[node], tree.starts[node] + tree.sizes[node])
        assert dict(zip(tree.ancestors[span], tree.distances[span], strict=True)) == distances
