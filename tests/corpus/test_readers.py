import bz2
import gzip
import json
import lzma
import pickle
import random
import textwrap
from collections import Counter

import dumps
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from dumps import Page
from shared_data import shared

from toolkit.corpus.articles import Article, CutOff
from toolkit.corpus.readers import batches, chunks, corpus_files, multistream, pages, parquet
from toolkit.errors import ToolkitError

DIGEST = "0123456789abcdef" * 4
ROBIN = Page(12, "Robin", "The '''robin''' sings & flies.\n\nIt is [[red]].", revision=7)
PROSE = "The robin sings & flies.\nIt is red."
URL = "https://en.wikipedia.org/wiki?curid=12"
RECORD = {"id": "12", "url": URL, "title": "Robin", "text": "Robin\n\n" + PROSE}


class Reading:
    """All that a file gives, with each batch sent through pickle as it is to a worker."""

    def __init__(self, path, content=None, wikipedia=True, **options):
        if content is not None:
            path.write_bytes(content)
        self.articles, self.skipped, self.batches, self.cut_off = [], Counter(), [], None
        try:
            for batch in batches(path, DIGEST, wikipedia=wikipedia, **options):
                self.batches.append(batch)
                for article in pickle.loads(pickle.dumps(batch)).articles(self.skipped):
                    self.articles.append(article)
        except CutOff as error:
            self.cut_off = str(error)
        self.ids = [article.article_id for article in self.articles]
        self.texts = [article.text for article in self.articles]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(chunks, "BATCH_BYTES", 20_000)
    monkeypatch.setattr(chunks, "WINDOW_BYTES", 2_000)
    monkeypatch.setattr(multistream, "_COMPRESSED_BATCH_BYTES", 5_000)


def many_pages(n=300):
    rng = random.Random(0)
    return [Page(i, f"Page {i}", f"Été {rng.randbytes(200).hex()}.") for i in range(1, n + 1)]


def ids(pages):
    return [f"enwiki/{page.id}" for page in pages]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def url(page):
    return f"https://en.wikipedia.org/wiki?curid={page.id}"


def as_docs(pages):
    return "".join(
        f'<doc id="{p.id}" url="{url(p)}" title="{p.title}">\n{p.title}\n\n{p.text}\n\n</doc>\n'
        for p in pages
    ).encode()


def as_json(pages):
    return lines(*({"id": p.id, "url": url(p), "title": p.title, "text": p.text} for p in pages))


def as_cirrus(pages):
    return b"".join(
        lines(
            {"index": {"_type": "_doc", "_id": str(p.id)}},
            {"namespace": p.ns, "wiki": "enwiki", "language": "en", "title": p.title}
            | {"version": p.revision, "text": "flattened", "source_text": p.text},
        )
        for p in pages
    )


def utf16(data):
    return data.decode().encode("utf-16")


def bz2_in_pieces(data):
    """As a parallel compressor does it, with no regard for records."""
    return b"".join(bz2.compress(data[i : i + 9_001]) for i in range(0, len(data), 9_001))


FORMATS = [dumps.xml, as_docs, as_json, as_cirrus]


@pytest.mark.parametrize("write", FORMATS)
@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, bz2.compress, lzma.compress, bz2_in_pieces, utf16]
)
def test_every_page_is_in_one_batch(path, small_batches, write, pack):
    written = many_pages()
    reading = Reading(path, pack(write(written)))
    assert (reading.ids, reading.cut_off) == (ids(written), None)
    assert reading.texts == [page.text for page in written]
    assert len(reading.batches) > 3
    assert sum(batch.n_bytes for batch in reading.batches) == path.stat().st_size


@pytest.mark.parametrize("write", FORMATS)
def test_a_cut_off_file_keeps_its_whole_pages(path, small_batches, write):
    written = many_pages()
    reading = Reading(path, write(written)[:-150])
    assert reading.ids == ids(written[:-1])
    assert str(path) in reading.cut_off


def test_a_cut_off_gz_file_keeps_its_whole_pages(path):
    written = many_pages()
    packed = gzip.compress(dumps.xml(written))
    reading = Reading(path, packed[: len(packed) // 2])
    assert reading.cut_off
    assert len(reading.ids) > 140
    assert reading.ids == ids(written)[: len(reading.ids)]


@pytest.mark.parametrize("write", [dumps.xml, as_cirrus])
def test_wikitext_formats_give_the_same_article(path, write):
    reading = Reading(path, write([ROBIN, Page(13, "Talk:Robin", "Chat.", ns=1)]))
    assert reading.articles == [Article("enwiki/12", 7, "Robin", PROSE, "en")]
    assert reading.skipped == {"not an article": 1}


def test_extracted_formats_give_the_same_article(path):
    expected = [Article("enwiki/12", 0, "Robin", PROSE, "en")]
    assert Reading(path, lines(RECORD)).articles == expected
    assert Reading(path, as_docs([ROBIN._replace(text=PROSE)])).articles == expected
    pq.write_table(pa.Table.from_pylist([RECORD]), path)
    assert Reading(path).articles == expected


def test_cirrus_pages_with_no_id_lines(path):
    page = {"page_id": 12, "wiki": "enwiki", "title": "Robin", "source_text": ROBIN.text}
    assert Reading(path, lines(page)).articles == [Article("enwiki/12", 0, "Robin", PROSE, None)]


def test_pages_left_out_are_counted(path, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGE_CHARS", 100)
    written = [
        Page(1, "A", "#REDIRECT [[Robin]]", redirect="Robin"),
        Page(2, "B", "#DOORVERWIJZING [[Robin]]"),
        Page(3, "C", "* only a list"),
        Page(4, "D", "long " * 100),
        Page(5, "E", "BROKEN"),
        ROBIN,
    ]
    reading = Reading(path, dumps.xml(written).replace(b"BROKEN", b"\xff\xfe"))
    assert reading.ids == ["enwiki/12"]
    assert reading.skipped == {"redirect": 2, "no prose": 1, "too long": 1, "malformed": 1}


def test_an_old_schema_with_several_revisions(path):
    xml = b"""<?xml version="1.0"?><!-- note --><mediawiki version="0.3" xml:lang="nl">
      <page><title>Talk:A</title><id>1</id><revision><id>1</id><text>Chat.</text></revision></page>
      <page><title>A: B</title><id>2</id>
        <revision><id>9</id><text>It&#039;s n&#xE9;w.</text></revision>
        <revision><id>5</id><text>Old.</text></revision></page></mediawiki>"""
    assert Reading(path, xml).articles == [Article("nlwiki/2", 9, "A: B", "It's néw.", "nl")]


def test_declared_entities_are_not_expanded(path):
    xml = dumps.xml([Page(1, "A", "Say WORD.")]).replace(b"WORD", b"&boom;")
    assert Reading(path, b'<!DOCTYPE m [<!ENTITY boom "bang">]>' + xml).texts == ["Say &boom;."]


def test_multistream_needs_no_index(path, small_batches):
    written = many_pages()
    dumps.write_multistream(path, written, pages_per_stream=10).unlink()
    reading = Reading(path)
    assert (reading.ids, reading.cut_off) == (ids(written), None)
    assert len(reading.batches) > 3
    assert all(len(pickle.dumps(batch)) < 1000 for batch in reading.batches)


def test_a_damaged_stream_costs_only_its_own_pages(path):
    written = many_pages()
    index = bz2.decompress(dumps.write_multistream(path, written).read_bytes()).splitlines()
    second = int(index[100].split(b":")[0])
    data = bytearray(path.read_bytes())
    data[second + 5_000] ^= 0xFF
    reading = Reading(path, data)
    assert reading.ids == ids(written[:100] + written[200:])
    assert f"at byte {second:,}" in reading.cut_off


def test_multistream_cut_between_streams(path):
    dumps.write_multistream(path, [ROBIN])
    reading = Reading(path, path.read_bytes()[: -len(bz2.compress(dumps.FOOTER.encode()))])
    assert reading.ids == ["enwiki/12"]
    assert reading.cut_off


def test_a_header_stream_before_one_huge_stream(path, small_batches, monkeypatch):
    monkeypatch.setattr(multistream, "_LONGEST_SHARED_STREAM", 1_000)
    monkeypatch.setattr(multistream, "WINDOW_BYTES", 2_000)
    written = many_pages()
    dumps.write_multistream(path, written, pages_per_stream=300)
    reading = Reading(path)
    assert (reading.ids, reading.cut_off) == (ids(written), None)
    assert len(reading.batches) > 3


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_an_endless_record_is_refused(path, small_batches, monkeypatch, pack):
    monkeypatch.setattr(chunks, "MAX_RECORD_BYTES", 100_000)
    monkeypatch.setattr(multistream, "MAX_RECORD_BYTES", 100_000)
    parts = [dumps.header(), dumps.page_xml(ROBIN), "<page>" + "a" * 500_000]
    reading = Reading(path, b"".join(pack(part.encode()) for part in parts))
    assert reading.ids == ["enwiki/12"]
    assert "holds a record of over" in reading.cut_off


def test_a_bomb_of_many_small_streams_is_refused(path, monkeypatch):
    monkeypatch.setattr(multistream, "MAX_EXPANDED_BATCH_BYTES", 100_000)
    bomb = bz2.compress(dumps.header().encode()) + bz2.compress(b" " * 10_000) * 1000
    assert "holds a record of over" in Reading(path, bomb).cut_off


def test_bad_json_lines_are_counted(path):
    reading = Reading(path, lines({"text": "A \ud800."}, [1], {"text": None}) + b"{oops\n")
    assert reading.texts == ["A ?."]
    assert reading.skipped == {"malformed": 2, "no prose": 1}


@pytest.mark.parametrize("rows_per_group", [10, 1000])
def test_parquet_rows_are_numbered_through_the_file(path, monkeypatch, rows_per_group):
    monkeypatch.setattr(parquet, "BATCH_BYTES", 20_000)
    monkeypatch.setattr(parquet, "_LARGEST_SHARED_GROUP", 80_000)
    texts = [page.text for page in many_pages()]
    pq.write_table(pa.table({"id": [1] * 300, "story": texts}), path, rows_per_group)
    reading = Reading(path, wikipedia=False, text_column="story")
    assert reading.ids == [f"0123456789ab/{row}" for row in range(1, 301)]
    assert reading.texts == texts
    assert len(reading.batches) > 2
    with pytest.raises(ToolkitError, match="--text-column: id, story"):
        Reading(path)
    assert Reading(path, path.read_bytes()[:-20]).cut_off


@pytest.mark.parametrize("content", [b"", b"Just words.", b"<html></html>"])
def test_an_unknown_format_names_the_known_ones(path, content):
    with pytest.raises(ToolkitError, match="MediaWiki XML"):
        Reading(path, content)


STORY = [
    "The café stood at the end of a long lane, where a robin sang from the well-kept hedge every "
    "morning. Nobody who came there could say why it chose that hedge and no other in the village.",
    "In winter the owner put out crumbs, and the bird came to the door to wait for them, though "
    "it never once came inside. “Tame,” she called it.",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [45, 72, 1000])
def test_plain_text_has_one_paragraph_a_line(path, encoding, newline, width):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in STORY)
    reading = Reading(path, text.replace("\n", newline).encode(encoding), wikipedia=False)
    assert [(a.title, a.text) for a in reading.articles] == [("corpus", "\n".join(STORY))]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Well, text, and more text, is what we want.", "The wren, however, sang on the gate."],
        ["no", "i never said that to anyone in the house", "why not", "it was late", "go home"],
    ],
)
@pytest.mark.parametrize("form", ["{1}\n", "{0}\t{1}\n"])
def test_one_sentence_a_line_is_not_joined(path, sentences, form):
    text = "".join(form.format(*numbered) for numbered in enumerate(sentences, 1))
    assert Reading(path, text.encode(), wikipedia=False).texts == ["\n".join(sentences)]


@pytest.mark.parametrize("joint", ["\n\n", " "])
def test_a_large_text_is_cut_between_sentences(path, monkeypatch, joint):
    monkeypatch.setattr(chunks, "BATCH_BYTES", 300_000)
    sentences = [f"Sentence {i} is about a café." for i in range(20_000)]
    reading = Reading(path, joint.join(sentences).encode(), wikipedia=False)
    assert len(set(reading.ids)) == len(reading.ids) > 5
    assert all(len(text) < 150_000 and text.endswith(".") for text in reading.texts)
    assert " ".join(reading.texts).replace("\n", " ") == " ".join(sentences)


@pytest.mark.parametrize(
    "table",
    [
        'id,Text\n1,"Well, it sang."\n1,It flew.\n',
        "My corpus\n\nsentence;id\nWell, it sang.;1\nIt flew.;2\n",
        "id\ttext\n1\tWell, it sang.\n2\tIt flew.\n",
        'text\n"Well, it sang."\nIt flew.\n',
        '[{"text": "Well, it sang."}, {"text": "It flew."}]',
    ],
)
def test_tables_with_a_text_column(path, table):
    reading = Reading(path, table.encode(), wikipedia=False)
    assert reading.texts == ["Well, it sang.", "It flew."]
    assert reading.ids == ["0123456789ab/1", "0123456789ab/2"]


def test_a_table_with_other_columns_asks_for_one(path):
    with pytest.raises(ToolkitError, match="--text-column: speaker, said"):
        Reading(path, b"speaker,said\nAnn,It sang.\nBo,It flew.\n", wikipedia=False)
    assert Reading(path, wikipedia=False, text_column="said").texts == ["It sang.", "It flew."]


def test_a_workbook(path):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_row(0, 0, ["Notes on the corpus"])
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Title", "Text"])
        sheet.write_row(1, 0, ["Robin", "It sang."])
    reading = Reading(path, wikipedia=False)
    assert [(a.title, a.text) for a in reading.articles] == [("Robin", "It sang.")]


@pytest.mark.parametrize("title", ["Interviews, spring", "Text"])
def test_the_columns_offered_are_those_under_the_title(path, title):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([[title], ["speaker", "said"], ["Ann", "It sang."]]):
            sheet.write_row(index, 0, row)
    with pytest.raises(ToolkitError, match="--text-column: speaker, said"):
        Reading(path, wikipedia=False)
    assert Reading(path, wikipedia=False, text_column="said").texts == ["It sang."]


@pytest.mark.parametrize("content", [b"%PDF-1.7", b"\x89PNG\r\n\x1a\n\0", b"<html></html>"])
def test_other_files_are_not_taken_for_text(path, content):
    with pytest.raises(ToolkitError, match="no known format"):
        Reading(path, content, wikipedia=False)


def test_folders_are_expanded_without_companions(tmp_path):
    wanted = ["AA/wiki_00", "b.xml.bz2"]
    others = [".git/config", ".DS_Store", "dumpstatus.json", "SHA256SUMS", "enwiki-md5sums.txt"]
    for name in [*wanted, *others, "enwiki-multistream-index1.txt-p1p41242.bz2"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert corpus_files([tmp_path / "b.xml.bz2", tmp_path]) == [tmp_path / n for n in wanted]


def test_missing_paths_and_empty_folders(tmp_path):
    with pytest.raises(ToolkitError, match="no file or folder"):
        corpus_files([tmp_path / "nothing"])
    with pytest.raises(ToolkitError, match="holds no files"):
        corpus_files([tmp_path])


@pytest.mark.parametrize(
    ("name", "n_pages", "first"),
    [
        ("bgwiki-latest-pages-articles-shortened.xml.bz2", 3, ["bgwiki/558"]),
        ("enwiki-table-markup.xml.bz2", 5, ["enwiki/217916"]),
        ("enwiktionary-20150224-pages-articles-multistream.xml.bz2", 300, ["enwiktionary/16"]),
        ("itwiki-small.xml.gz", 747, ["itwiki/2"]),
        ("jawiki-cut-off.xml.bz2", 262, ["jawiki/5"]),
        ("nlwiki-20140927-pages-articles-sample.xml", 21, ["nlwiki/1"]),
        ("simplewiki-content-export.xml", 2, []),
        ("special-export.xml", 99, ["enwiki/10954022"]),
        ("wikiextractor-doc-wiki_00", 37, ["enwiki/12"]),
        ("wikiextractor-json-wiki_00", 35, ["enwiki/12"]),
    ],
)
def test_real_dumps(name, n_pages, first):
    reading = Reading(shared(f"wikipedia-dumps/{name}"))
    assert reading.ids[:1] == first
    assert len(reading.ids) + reading.skipped.total() == n_pages
    assert "malformed" not in reading.skipped
    assert bool(reading.cut_off) == ("cut-off" in name)


@pytest.mark.parametrize("damaged_byte", [0, 5])
def test_a_stream_with_a_damaged_header_is_not_passed_over(damaged_byte):
    from toolkit.corpus.readers.multistream import _decompress

    first, second = bz2.compress(b"first"), bytearray(bz2.compress(b"second"))
    second[damaged_byte] ^= 0xFF
    assert _decompress(first, 100) == (b"first", True)
    assert _decompress(first + second, 100) == (b"first", False)
