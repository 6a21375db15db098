import pytest

from toolkit.supersense.answers import Answer
from toolkit.supersense.nouns import LABELS, Nouns, Synset


def synset(name, supersense, *hypernyms):
    return Synset(name, name, LABELS.index(f"noun.{supersense}"), [name], "", [], list(hypernyms))


ANIMAL, HAMMER, PIE = synset("animal", "Tops"), synset("hammer", "artifact"), synset("pie", "food")
BEASTS = [synset(f"beast {n}", "animal", "animal") for n in range(20)]
NOUNS = Nouns([ANIMAL, HAMMER, PIE, synset("pet", "person", "animal"), *BEASTS], {}, {})


@pytest.mark.parametrize(
    ("supersense", "hypernyms"),
    [
        ("noun.artifact", [HAMMER, ANIMAL, PIE]),
        ("noun.food", [PIE, HAMMER, ANIMAL]),
        ("noun.animal", [ANIMAL, HAMMER, PIE]),
        ("noun.person", []),
    ],
)
def test_the_best_hypernym_that_agrees_goes_first(supersense, hypernyms):
    answer = Answer("dax", supersense, None, 0.5, 0, [HAMMER, ANIMAL, PIE])
    assert list(answer.reconciled(NOUNS).hypernyms) == hypernyms


def test_a_new_hyponym_of_a_top_is_filed_with_its_sisters():
    assert NOUNS.supersense_below(ANIMAL) == "noun.animal"
    assert NOUNS.supersense_below(PIE) == "noun.food"
