import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolkit.corpus.articles import HOLE
from toolkit.corpus.wikitext import clean, tidy_extracted


@pytest.mark.parametrize(
    ("wikitext", "prose"),
    [
        ("The '''robin''' is a ''small'' '''''bird'''''.", "The robin is a small bird."),
        ("[[Bird]]s eat [[Earthworm|worms]].", "Birds eat worms."),
        ("See [[:Category:Birds|birds]] and [[wikt:beak]].", "See birds and beak."),
        ("She saw [[Alien: Covenant]] twice.", "She saw Alien: Covenant twice."),
        ("It is [https://example.org on record].[http://example.org]", "It is on record."),
        ('Red.<ref name="a/b">{{cite|x}} <i>y</i></ref> Blue.<REF name=a />', "Red. Blue."),
        ("Red<!-- {{ <ref> -->dish.", "Reddish."),
        ("Red.<!-- never closed\n\nBlue.", "Red."),
        ("[[File:A.jpg|thumb|A [[robin]] in [http://a.org snow]]]Text.", "Text."),
        ("[[Bild:A.JPG|mini|Caption]]\nText.", "Text."),
        ("Text.\n[[Category:Birds|Robin]] [[category : Red]]\n[[fr:Rouge-gorge]]", "Text."),
        ("One.\n{|\n| a\n{|\n| b\n|}\nstill a cell\n|}\nTwo.", "One.\nTwo."),
        ("One.\n{|\n| a\n{{end}}\n== Next ==\nTwo.", "One.\nTwo."),
        ("One.<table><tr><td>cell</td></tr></table>Two.", "One.\nTwo."),
        ("One.\n== Heading ==\n* item\n# item\n; term\n----\n code()\nTwo.", "One.\nTwo."),
        ("One\nline.\n\n__TOC__\nTwo.", "One line.\nTwo."),
        ("One.\n<gallery>\nA.jpg|Caption\n</gallery>\nTwo.", "One.\nTwo."),
        (":''For the band, see Robin.''\n:A quotation is prose.", "A quotation is prose."),
        ("H<sub>2</sub>O fills 10<sup>6</sup>&nbsp;cups &amp; jars.", "H2O fills 10⁶ cups & jars."),
        ("Type <nowiki>[[a]] {{b}}</nowiki> if x < y.", "Type [[a]] {{b}} if x < y."),
        ("{{Unheard of\n| a = {{b|{c}}}\n}}'''Robins''' sing.", "Robins sing."),
        ("{{Unheard of}}\nRobins sing.{{unheard of}} Wrens do.", "Robins sing. Wrens do."),
        ("Robins{{sfn|Lack|1943}} sing{{Citation needed|date=May}}.", "Robins sing."),
        ("Ayr ({{IPAc-en|ɛər}}) is a town.", "Ayr is a town."),
        ("Ayr {{IPAc-en|ɛər}} is a town.", "Ayr is a town."),
        ("Bach (German: {{IPA-de|bax}}; born 1685) played.", "Bach (born 1685) played."),
        ("Ayr (<ref>a</ref>; a town, {{efn|b}}) calls f().", "Ayr (a town) calls f()."),
    ],
)
def test_markup_goes_and_prose_stays(wikitext, prose):
    assert clean(wikitext) == prose


@pytest.mark.parametrize(
    ("template", "shown"),
    [
        ("{{convert|12|km|mi}}", "12 kilometres"),
        ("{{Convert|1|m|ft|sp=us}}", "1 meter"),
        ("{{convert|3|to|5|ft|m}}", "3 to 5 feet"),
        ("{{convert|6|ft|2|in|cm}}", "6 feet 2 inches"),
        ("{{convert|10|mi|km|adj=on}}", "10-mile"),
        ("{{convert|4|-|9|km2|abbr=on}}", "4–9 km²"),
        ("{{convert|-5|C|F}}", "-5 °C"),
        ("{{convert|2|e6acre|km2}}", "2 million acres"),
        ("{{lang|fr|''[[Rouge-gorge familier|rouge-gorge]]''}}", "rouge-gorge"),
        ("{{lang-de|Rotkehlchen}}", "Rotkehlchen"),
        ("{{nowrap|1=a = {{frac|2|1|4}}}}", "a = 2 1/4"),
        ("{{frac|3}}", "1/3"),
        ("{{val|6.02|e=23|u=mol}}", "6.02×10²³ mol"),
        ("{{chem|H|2|O}}", "H2O"),
        ("{{circa|1500}}", "c. 1500"),
        ("{{as of|2013|4|lc=y}}", "as of April 2013"),
        ("{{birth date|df=y|1809|02|07}}", "7 February 1809"),
        ("1{{ndash}}2{{snd}}3", "1–2 – 3"),
        ("''Jaws''{{'s}}", "Jaws's"),
        ("{{nihongo|judo|柔道|jūdō}}", "judo"),
        ("{{USS|Hornet|CV-12|6}}", "USS Hornet"),
        ("{{formatnum:3003}}", "3003"),
        ("<math>x</math>", "x"),
        ("{{unheard of|1}}", HOLE),
        ("{{convert|12}}", HOLE),
        ("{{birth date|1809|13|1}}", HOLE),
        ("{{IPA-de|bax}}", HOLE),
        ("<math>\\frac{a}{b^{2}}</math>", HOLE),
        ("{{", HOLE),
    ],
)
def test_inside_a_sentence(template, shown):
    assert clean(f"It is {template} here.") == f"It is {shown} here."


@pytest.mark.parametrize("gap", [":<math>a+b</math>", "* a list", "{{quote|words}}"])
def test_a_sentence_around_a_dropped_block_has_a_hole(gap):
    assert clean(f"It reads\n\n{gap}\n\nand so on.") == f"It reads {HOLE} and so on."


def test_the_wikis_own_namespaces_are_hidden():
    assert clean("Tekst. [[Categorie:Vogel]]", ("Bestand", "Categorie")) == "Tekst."


def test_leftovers_of_other_extractors():
    extracted = 'Ayr (; born 1950) () saw formula_12 &amp; left.<templatestyles src="a" />'
    assert tidy_extracted(extracted) == f"Ayr (born 1950) saw {HOLE} & left."


@pytest.mark.parametrize(
    "mark",
    ["{{", "{{nowrap|", "[[", "[[File:a|", "<ref>", "<ref/ a>", "<ref ", "<!--", "{|\n", "'"],
)
def test_unclosed_marks_do_not_stall(mark):
    # In quadratic time, each of these would take minutes.
    assert clean("Before.\n\n" + mark * 100_000).startswith("Before.")


def test_deep_nesting():
    assert clean("Before.\n\n" + "{{nowrap|" * 5000 + "}}" * 5000).startswith("Before.")


MARKS = st.sampled_from(
    [
        *"{}[]|=:*'<>()&;,. \n\x01a1",
        *("{{", "}}", "[[", "]]", "''", "{|", "|}", "<ref>", "</ref>", "<!--", "-->", "<nowiki>"),
        *("</nowiki>", "<math>", "</math>", "File:", "&#0;", "&#xD800;", "&#10;", "|to|", "|²"),
        *(f"{{{{{name}|" for name in ("convert", "frac", "val", "as of", "transl", "zh", "IPA")),
    ]
)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(MARKS | st.text(max_size=3), max_size=30).map("".join))
def test_any_input_gives_storable_paragraphs(wikitext):
    prose = clean(wikitext)
    prose.encode()
    assert "\x01" not in prose
    assert not prose or all(line and line == line.strip() for line in prose.split("\n"))
