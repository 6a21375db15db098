import gzip
import io
import lzma
import resource
import tarfile

import miniature
import pytest
from running import one, start, tk
from shared_data import shared

from toolkit import ToolkitError, Workspace
from toolkit.lexicon import lmf_files
from toolkit.lexicon.lmf import read_lmf


@pytest.fixture
def xml(inputs):
    return (inputs / "mini.xml").read_text("utf-8")


def archive(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as tar:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def synsets_first(xml):
    entries, synsets = xml.index("<LexicalEntry"), xml.index("<Synset")
    end = xml.index("</Lexicon>")
    return (xml[:entries] + xml[synsets:end] + xml[entries:synsets] + xml[end:]).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda xml: xml.encode("utf-8-sig").replace(b"\n", b"\r\n"),
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: xml[xml.index("<LexicalResource") :].encode(),
        lambda xml: xml.replace("lexfile=", "dc:subject=").encode(),
        lambda xml: gzip.compress(xml.encode()),
        lambda xml: lzma.compress(xml.encode()),
        lambda xml: archive({"mini/LICENSE": b"", "mini/._mini.xml": b"\0", "m.xml": xml.encode()}),
        lambda xml: archive({"../outside.xml": xml.encode()}),
        synsets_first,
    ],
)
def test_a_wordnet_is_the_same_however_it_is_saved(inputs, tmp_path, xml, save, monkeypatch):
    expected = read_lmf(inputs / "mini.xml").tables()
    monkeypatch.setattr(lmf_files, "_BLOCK_BYTES", 37)
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in" / "wordnet").write_bytes(save(xml))
    assert read_lmf(path).tables() == expected
    assert list(tmp_path.rglob("*")) == [path.parent, path]


def test_a_real_wordnet_is_read_as_wn_reads_it(tmp_path):
    from wn import lmf

    path = shared("wordnets/omw-nl.xml.gz")
    (plain := tmp_path / "nl.xml").write_bytes(gzip.decompress(path.read_bytes()))
    (theirs,), ours = lmf.load(plain, progress_handler=None)["lexicons"], read_lmf(path)
    assert {(s.synset_id, s.pos, s.ili or "") for s in ours.synsets} == {
        (s["id"], s["partOfSpeech"], s["ili"]) for s in theirs["synsets"]
    }
    assert sorted((s.lemma, s.synset_id) for s in ours.senses) == sorted(
        (entry["lemma"]["writtenForm"].replace("_", " "), sense["synset"])
        for entry in theirs["entries"]
        for sense in entry["senses"]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('.dtd">', '.dtd" [<!ENTITY a "boom">]>', "entities are not expanded"),
        ('<Lemma writtenForm="robin"', "<Lemma", "mini-e3 lacks 'writtenForm'"),
        ('synset="mini-robin-n"', 'synset="mini-wren-n"', "lacks the synset mini-wren-n"),
        ("</Lexicon>", '</Lexicon><Lexicon id="b"><Synset/></Lexicon>', "b as well as mini:1"),
        ("<Lexicon id", "<LexiconExtension id", "mismatched tag: line"),
        (' version="1">', ">", "has no version"),
    ],
)
def test_what_is_wrong_is_named(tmp_path, xml, old, new, message):
    (path := tmp_path / "bad.xml").write_text(xml.replace(old, new), "utf-8")
    with pytest.raises(ToolkitError, match=rf"bad\.xml.*{message}"):
        read_lmf(path)


def test_a_damaged_wordnet_is_named_and_nothing_is_stored(tmp_path):
    path = miniature.write_wordnet(tmp_path / "cut.xml")
    path.write_bytes(path.read_bytes()[:900])
    assert "cut.xml" in tk(tmp_path / "ws", "ingest", "wordnet", path, ok=False).stderr
    assert "wn projects" in tk(tmp_path / "ws", "ingest", "wordnet", "oewm", ok=False).stderr
    assert one(Workspace(tmp_path / "ws"), "SELECT count(*) FROM runs") == 0


@pytest.mark.parametrize("filling", [b"a", b"<a>"])
def test_a_bomb_is_refused_under_a_memory_cap(tmp_path, xml, filling):
    head = xml[: xml.index("what people mean")].encode()
    (path := tmp_path / "bomb.xml.gz").write_bytes(
        gzip.compress(head) + gzip.compress(filling * 10**7) * 400
    )
    cap = lambda: resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9,) * 2)  # noqa: E731
    errors = start(tmp_path, "ingest", "wordnet", path, preexec_fn=cap).communicate(timeout=120)[1]
    assert "an element is over the limit" in errors and "Traceback" not in errors


def test_an_archive_is_refused_by_the_size_that_it_declares(tmp_path):
    member = tarfile.TarInfo("huge.bin")
    member.size = 2 * lmf_files.MAX_BYTES
    (path := tmp_path / "huge.tar").write_bytes(member.tobuf() + bytes(10_240))
    with pytest.raises(ToolkitError, match=r"over the limit of 1\.0 GB"):
        read_lmf(path)
