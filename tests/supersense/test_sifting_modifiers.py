from types import SimpleNamespace

import pytest

from toolkit.supersense.sifting import Sieve, Usage


@pytest.mark.parametrize(
    ("word", "total", "determined", "bounded", "plurals", "is_noun"),
    [
        ("superhero", 362, 22, 23, 1, True),
        ("smartphone", 133, 12, 13, 169, True),
        ("selfie", 7, 1, 1, 5, True),
        ("second-largest", 600, 40, 40, 0, False),
        ("themselves", 5000, 0, 569, 0, False),
    ],
)
def test_a_noun_may_mostly_modify_others(word, total, determined, bounded, plurals, is_noun):
    sieve = Sieve(SimpleNamespace(senses={}, other_words={"large"}), {f"{word}s": plurals})
    usage = Usage(word, None, total, total, total, 0, 0, 0, determined, bounded)
    assert sieve._is_used_as_noun(usage) == is_noun
