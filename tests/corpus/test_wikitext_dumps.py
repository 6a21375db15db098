"""The cleaner on a real English dump, against two other programs."""

import bz2
import re
from collections import Counter
from xml.etree import ElementTree

import mwparserfromhell
import pytest
import sentencex
from shared_data import shared

from toolkit.corpus.articles import HOLE
from toolkit.corpus.wikitext import clean

DUMP = "wikipedia-dumps/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|''|</?[a-z][^<>]*>|&\w+;|\||==|https?://|__")


@pytest.fixture(scope="module")
def pages():
    with bz2.open(shared(DUMP)) as file:
        texts = [element.text for element in ElementTree.parse(file).iterfind(".//{*}text")]
    return [text for text in texts if not text.startswith("#")]


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text))


def reference_prose(wikitext):
    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    kept = []
    for node in code.nodes:
        tag = str(getattr(node, "tag", "")).lower()
        if tag in ("li", "dt"):
            kept.append("*")
        elif not (
            tag in ("ref", "table", "gallery", "math")
            or isinstance(node, mwparserfromhell.nodes.Heading)
            or re.match(r"(?i)\[\[(file|image|category):", str(node))
        ):
            kept.append(node.__strip__(normalize=True) or "")
    return re.sub(r"(?m)^\*.*", "", "".join(map(str, kept)))


def test_agrees_with_mwparserfromhell(pages):
    ours = theirs = both = 0
    for page in pages[::3]:
        our_words, their_words = words(clean(page)), words(reference_prose(page))
        ours += our_words.total()
        theirs += their_words.total()
        both += (our_words & their_words).total()
    assert both / theirs > 0.99
    assert both / ours > 0.98


def test_few_sentences_have_markup_or_holes(pages):
    paragraphs = [paragraph for page in pages for paragraph in clean(page).split("\n")]
    sentences = [sentence for text in paragraphs for sentence in sentencex.segment("en", text)]
    assert len(sentences) > 15_000
    assert sum(bool(MARKUP.search(sentence)) for sentence in sentences) < 0.001 * len(sentences)
    assert sum(HOLE in sentence for sentence in sentences) < 0.01 * len(sentences)
