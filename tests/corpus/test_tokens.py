import re
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolkit.corpus.sentences import split
from toolkit.corpus.tokens import Matcher, Tokens

WORD = re.compile(r"[^\W_]+(?:(?:-|'(?![sS](?![^\W_]|-[^\W_])))[^\W_]+)*")
texts = st.lists(st.text("ab sé9.-'–𝐀日", max_size=14), max_size=6)


def reference(sentence):
    possessives = r"(?<=[^\W_])'[sS](?![^\W_]|-[^\W_])"
    return list(WORD.finditer(re.sub(possessives, "  ", sentence)))


def find(forms, sentences, language="en"):
    tokens = Tokens(pa.array(sentences, pa.string()), language)
    found = Matcher(forms, language).find(tokens)
    rows = tokens.sentence_of(found.first)
    starts = tokens.characters(rows, tokens.starts[found.first])
    ends = tokens.characters(rows, tokens.ends[found.last])
    return sorted(zip(rows, starts, ends, (forms[i] for i in found.form), strict=True))


@given(texts.filter(lambda sentences: not any("s'" in text for text in sentences)))
def test_words_are_those_that_a_regular_expression_finds(sentences):
    tokens = Tokens(pa.array(sentences, pa.string()), "en")
    expected = [[match[0] for match in reference(sentence)] for sentence in sentences]
    assert tokens.words.to_pylist() == [word for words in expected for word in words]
    assert tokens.lengths.tolist() == list(map(len, expected))


@given(st.lists(st.lists(st.sampled_from(["a", "b", "é", "ab,", "b."]), max_size=7), max_size=5))
def test_phrases_are_found_with_their_character_offsets(words):
    sentences, forms = [" ".join(group) for group in words], ["a", "a b", "é a b", "b é", "ab, a"]
    expected = sorted(
        (row, match.start(), match.start() + len(form), form)
        for row, sentence in enumerate(sentences)
        for form in forms
        for match in re.finditer(rf"(?<!\w)(?={form}(?!\w))", sentence)
    )
    assert find(forms, sentences) == expected


@pytest.mark.parametrize(
    ("form", "sentence", "language", "is_found"),
    [
        ("robin", "a round-robin match", "en", False),
        ("robin", "Robin sang", "en", False),
        ("robin", "the robin’s nest", "en", True),
        ("caf", "a café", "en", False),
        ("don", "they don't", "en", False),
        ("o'clock", "six o’clock", "en", True),
        ("oiseau", "l'oiseau chante", "fr", True),
        ("C++", "plan C failed", "en", False),
        ("end table", "at the end, table it", "en", False),
    ],
)
def test_only_whole_words_match(form, sentence, language, is_found):
    assert bool(find([form], [sentence], language)) == is_found


def test_counts_ignore_case():
    rows = Tokens(pa.array(["Éclair éclair THE the"]), "en").counts().to_pylist()
    assert sum((Counter({r["word"]: r["count"]}) for r in rows), Counter()) == {
        "éclair": 2,
        "the": 2,
    }


@given(st.text(st.sampled_from('B. "\xa0\u2003\n\t!é«»('), max_size=25))
def test_splitting_keeps_every_visible_character(text):
    assert "".join("".join(split(text, "en")).split()) == "".join(text.split())


def test_the_spaces_that_make_the_splitter_panic_are_harmless():
    assert split("Plan \u00a0B\u00a0.", "en") == ["Plan B ."]
