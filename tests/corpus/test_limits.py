"""Input past the real limits is refused or skipped, by a process with little memory and time."""

import bz2
import gzip
import io
import lzma
import os
import resource
import sys
import zipfile
from functools import partial

import dumps
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from dumps import Page
from running import start

from toolkit import Workspace

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

MB = 1_000_000
MAX_MEMORY, MAX_CPU_SECONDS = 1500 * MB, 30
ONE_WORKER = {"LOKY_MAX_CPU_COUNT": "1"}
ROBIN = Page(1, "Robin", "The robin sings.")
OPEN_DUMP = (dumps.header() + dumps.page_xml(ROBIN)).encode()
LAUGHS = b'<!DOCTYPE m [<!ENTITY e0 "ha"><!ENTITY outer SYSTEM "secret.txt">%s]>' % b"".join(
    b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9)
)
xz = partial(lzma.compress, preset=0)


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    # Unlike the time on the clock, this does not grow on a busy machine.
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    # Each thread's stack counts as memory, and libraries start one for every core.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


@pytest.fixture
def ingest(tmp_path):
    """Returns what `tk ingest` said, once it has ended with the expected status."""

    def run(kind, content, status):
        (tmp_path / "input").write_bytes(content)
        line = ["ingest", kind, tmp_path / "input"]
        process = start(tmp_path / "ws", *line, preexec_fn=cap, env=os.environ | ONE_WORKER)
        said = process.communicate(timeout=600)[1]
        assert process.returncode == status and "Traceback" not in said, said
        return said

    return run


def texts(tmp_path, condition="true"):
    query = f"SELECT text FROM sentences WHERE {condition} ORDER BY sentence_id"
    return [text for (text,) in Workspace(tmp_path / "ws").sql(query).fetchall()]


def bomb(pack, head, unit):
    """Five gigabytes. All three formats let streams follow each other."""
    return pack(head) + pack(unit * (MB // len(unit))) * 5000


def test_pages_that_are_too_long_or_too_deep_cost_only_themselves(ingest, tmp_path):
    written = [
        ROBIN,
        Page(2, "Long", "word " * 4 * MB),
        Page(3, "Templates", "A " + "{{nowrap|" * 100_000 + "bird" + "}}" * 100_000),
        Page(4, "Links", "A " + "[[File:a|" * 100_000 + "bird" + "]]" * 100_000),
        Page(5, "Endless sentence", "on and " * 500_000),
        Page(6, "Entities", "Say ENTITIES aloud."),
    ]
    (tmp_path / "secret.txt").write_text("a secret")
    xml = LAUGHS + dumps.xml(written).replace(b"ENTITIES", b"&e9; &outer;")
    assert "too long: 1" in ingest("wikipedia", xml, 0)
    assert texts(tmp_path, "intact AND length(text) < 1000") == [
        ROBIN.text,
        "Say &e9; &outer; aloud.",
    ]
    assert len(texts(tmp_path, "intact")) == 3


def test_records_that_are_too_long_or_too_deep_cost_only_themselves(ingest, tmp_path):
    values = [b'"The robin sings."', b'"%s"' % (b"word " * 20 * MB), b"[" * MB]
    said = ingest("text", b"".join(b'{"text": %s}\n' % value for value in values), 0)
    assert "malformed: 1, too long: 1" in said and texts(tmp_path) == [ROBIN.text]


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, xz], ids=["gz", "bz2", "xz"])
def test_an_endless_page_is_refused_and_those_before_it_are_kept(ingest, tmp_path, pack):
    assert "record of over 128 MB" in ingest(
        "wikipedia", bomb(pack, OPEN_DUMP + b"<page>", b"a"), 1
    )
    assert texts(tmp_path) == [ROBIN.text]


def test_an_endless_line_is_refused(ingest):
    assert "record of over 128 MB" in ingest("text", bomb(gzip.compress, b'{"text": "', b"a "), 1)


@pytest.mark.parametrize(
    ("head", "unit"),
    [
        (b"", b"word "),
        (dumps.header().encode(), dumps.page_xml(Page(1, "A", "word " * 150_000)).encode()),
    ],
    ids=["plain text", "multistream"],
)
def test_a_bomb_of_sound_records_is_refused(ingest, head, unit):
    assert "over 250 times its size" in ingest("text", bomb(bz2.compress, head, unit), 1)


@pytest.mark.parametrize(("n_rows", "n_words"), [(1, 10 * MB), (5000, MB)])
def test_a_parquet_bomb_is_refused(ingest, n_rows, n_words):
    column, file = pa.DictionaryArray.from_arrays([0] * n_rows, ["word " * n_words]), io.BytesIO()
    pq.write_table(pa.table({"text": column}), file, compression="zstd", store_schema=False)
    assert "over 250 times its size" in ingest("text", file.getvalue(), 1)


def test_a_compressed_table_is_refused_past_its_limit(ingest):
    content = bomb(gzip.compress, b"word,count\n", b"a,1\n")
    assert "over the limit for a table" in ingest("counts", content, 1)


def test_a_zip_bomb_is_refused_and_nothing_is_unpacked(ingest, tmp_path):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("../outside.txt", "written")
        with archive.open("xl/sharedStrings.xml", "w") as member:
            member.writelines([b" " * MB] * 510)
    assert "over the limit for a table" in ingest("text", file.getvalue(), 1)
    assert not list(tmp_path.rglob("outside.txt"))


def test_a_workbooks_entities_are_not_expanded(ingest):
    import xlsxwriter

    plain, laughing = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as book:
        book.add_worksheet().write_column(0, 0, ["text", "Say ENTITIES aloud."])
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(laughing, "w") as target:
        for name in source.namelist():
            xml = source.read(name).replace(b"<sst", LAUGHS + b"<sst")
            target.writestr(name, xml.replace(b"ENTITIES", b"&e9;"))
    assert "cannot be read as a table" in ingest("text", laughing.getvalue(), 1)


def test_a_workbook_that_repeats_a_long_string_is_refused(ingest):
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write_column(0, 0, ["word " * 6000] * 30_000)
    assert "over the limit for a table" in ingest("counts", file.getvalue(), 1)


def test_a_zip_that_understates_its_size_is_refused(ingest):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("xl/sharedStrings.xml", "w") as member:
            member.writelines([b" " * MB] * 1600)
        archive.infolist()[0].file_size = 1000
    assert "cannot be read as a table" in ingest("counts", file.getvalue(), 1)


def test_an_endless_cell_is_refused(ingest):
    content = gzip.compress(b"word,count\n" + b"a " * 50 * MB + b",1\n", 1)
    assert "characters in a line" in ingest("counts", content, 1)


def test_a_parquet_table_that_repeats_a_long_string_is_refused(ingest):
    words, file = pa.DictionaryArray.from_arrays([0] * 5000, ["word " * MB]), io.BytesIO()
    pq.write_table(pa.table({"word": words}), file, compression="zstd", store_schema=False)
    assert "over the limit for a table" in ingest("counts", file.getvalue(), 1)
