import pytest

from toolkit.errors import ToolkitError
from toolkit.norms.word_lists import read_words

WORDS = ["bald eagle", "null", "word", "Möhre"]


@pytest.fixture
def words(tmp_path):
    def read(text):
        (tmp_path / "words.txt").write_text(text, encoding="utf-8")
        return read_words(tmp_path / "words.txt")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "bald eagle\nnull\n\nword\nMöhre\nnull",
        "# for the pilot\nWord\nbald  eagle\nnull\nword\nMöhre\n",
        "Words for the pilot\n\nitem\nbald eagle\nnull\nword\nMöhre\n",
        "bald eagle, null, word, Möhre\n",
        "category,item\na,bald eagle\na,null\nb,word\nb,Möhre\n",
        "bald eagle\t10\nnull\t4\nword\t4\nMöhre\t5\nTotal\t23\n",
        "1. bald eagle\n2. null\n3. word\n4. Möhre\n",
        "- bald eagle\n- null\n- word\n- Möhre\n",
        '"x"\n"1" "bald eagle"\n"2" "null"\n"3" "word"\n"4" "Möhre"\n',
        "0\nbald eagle\nnull\nword\nMöhre\n",
        '["bald eagle", "null", "word", "Möhre"]',
    ],
)
def test_layouts(words, text):
    assert words(text) == WORDS


def test_two_columns_of_words_are_not_guessed_between(words):
    with pytest.raises(ToolkitError, match="no clear column"):
        words("prime,probe,soa\ncat,dog,50\nsun,moon,100\n")
