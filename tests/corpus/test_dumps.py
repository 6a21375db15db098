import hashlib
import json
import shutil
import time
from types import SimpleNamespace

import pytest
from loopback import closed_port, corrupt, drop, refuse, serve

from toolkit import console
from toolkit.corpus import dumps
from toolkit.corpus.dumps import fetch_dump, find_dump
from toolkit.errors import ToolkitError
from toolkit.files import web

STEM = "xxwiki-20240601-pages-articles-multistream"
PARTS = [
    f"{STEM}1.xml-p1p40.bz2",
    f"{STEM}2.xml-p41p99.bz2",
    f"{STEM}2.xml-p100p500.bz2",
    f"{STEM}3.xml-p501p900.bz2",
    f"{STEM}10.xml-p901p1000.bz2",
]
COMBINED = f"{STEM}.xml.bz2"
INDEXES = [f"{STEM}-index.txt.bz2", f"{STEM}-index1.txt-p1p40.bz2"]
FOLDER = "/mirror/xxwiki/20240601"


def body(name):
    return name.encode() * 50


def listing(*folders):
    return "".join(f'<a href="{name}/">{name}/</a>\n' for name in ["..", *folders]).encode()


def status(names, state="done"):
    files = {
        name: {
            "size": len(body(name)),
            "url": f"/xxwiki/20240601/{name}",
            "sha1": hashlib.sha1(body(name)).hexdigest(),
        }
        for name in names
    }
    job = {"status": state, "files": files}
    return json.dumps({"jobs": {"articlesmultistreamdump": job}}).encode()


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(web, "FIRST_WAIT", 0.001)
    monkeypatch.setenv("TK_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = {
        "/mirror/xxwiki/": listing("20240520", "20240601", "20240620", "20240701", "latest"),
        "/mirror/xxwiki/20240520/dumpstatus.json": status([COMBINED, *INDEXES]),
        f"{FOLDER}/dumpstatus.json": status(sorted([*PARTS, COMBINED, *INDEXES, f"../{PARTS[0]}"])),
        "/mirror/xxwiki/20240620/dumpstatus.json": status(PARTS[:1], "in-progress"),
        **{f"{FOLDER}/{name}": body(name) for name in PARTS},
    }
    with serve(files) as server:
        yield server


def find(server, wiki="xxwiki", **options):
    return find_dump(wiki, mirror=f"{server.url}/mirror/", **options)


def n_downloads(server):
    return sum(request.path.endswith(".bz2") for request in server.requests)


def test_the_newest_complete_dump_has_its_parts_in_page_order(server):
    dump = find(server)
    assert (dump.date, [file.name for file in dump.files]) == ("20240601", PARTS)
    assert dump.size == 50 * len("".join(PARTS))


def test_a_dump_with_no_parts_is_its_combined_file(server):
    assert [file.name for file in find(server, date="2024-05-20").files] == [COMBINED]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"date": "20240620"}, "no complete dump of xxwiki for 20240620(.|\n)*20240601"),
        ({"date": "June"}, "not a date"),
        ({"wiki": "xxwikki"}, "Check the wiki's name"),
        ({"wiki": "../xxwiki"}, "not the name of a wiki"),
        ({"source": "export"}, 'Did you mean "exports"'),
    ],
)
def test_a_dump_that_is_not_there(server, options, message):
    with pytest.raises(ToolkitError, match=message):
        find(server, **options)


def test_a_list_of_files_in_another_form(server):
    server.files[f"{FOLDER}/dumpstatus.json"] = b"<html>Sign in to the network</html>"
    with pytest.raises(ToolkitError, match="not in the expected form"):
        find(server)


def test_no_network(server):
    with closed_port() as url, pytest.raises(ToolkitError, match="Cannot reach"):
        find_dump("xxwiki", mirror=url)


def test_an_export_is_complete_once_it_has_checksums(server):
    root = "/mirror/other/mediawiki_content_current/xxwiki"
    folder = f"{root}/2026-03-01/xml/bzip2"
    names = ["xxwiki-2026-03-01-p9p99.xml.bz2", "xxwiki-2026-03-01-p100p200.xml.bz2"]
    sums = "".join(f"{hashlib.sha256(body(n)).hexdigest()}  {n}\n" for n in reversed(names))
    server.files[f"{root}/"] = listing("2026-03-01", "2026-04-01")
    server.files[f"{folder}/SHA256SUMS"] = sums.encode()
    server.files |= {f"{folder}/{name}": body(name) for name in names}
    dump = find(server, source="exports")
    assert (dump.date, dump.size) == ("20260301", 50 * len("".join(names)))
    assert [path.read_bytes() for path in fetch_dump(dump)] == list(map(body, names))


def test_the_pinned_parquet_files(server):
    revision, name = "b04c8d1ceb2f5cd4588862100d08de323dccfbaa", "train-00000-of-00001.parquet"
    dataset, folder = "datasets/wikimedia/wikipedia", "20231101.zh-yue"
    sha256 = hashlib.sha256(b"rows").hexdigest()
    tree = [{"type": "file", "path": f"{folder}/{name}", "size": 4, "lfs": {"oid": sha256}}]
    server.files[f"/mirror/api/{dataset}/tree/{revision}/{folder}"] = json.dumps(tree).encode()
    server.files[f"/mirror/{dataset}/resolve/{revision}/{folder}/{name}"] = b"rows"
    dump = find(server, "zh_yuewiki", source="huggingface")
    assert (dump.date, dump.files[0].sha256) == ("20231101", sha256)
    assert [path.read_bytes() for path in fetch_dump(dump)] == [b"rows"]


def test_files_arrive_in_order_through_faults_on_three_connections(server):
    server.fail(f"{FOLDER}/dumpstatus.json", refuse(429, "0"))
    server.fail(f"{FOLDER}/{PARTS[0]}", refuse(429, "0"), drop(after=100))
    server.fail(f"{FOLDER}/{PARTS[3]}", corrupt)
    dump = find(server)
    server.delay = 0.1
    assert [path.read_bytes() for path in fetch_dump(dump)] == list(map(body, PARTS))
    assert 1 < server.most_at_once <= 3
    server.requests.clear()
    assert len(list(fetch_dump(dump))) == 5
    assert not server.requests


def test_lazily_nothing_is_fetched_ahead(server):
    assert next(fetch_dump(find(server), lazily=True)).name == PARTS[0]
    assert n_downloads(server) == 1


def test_closing_ends_downloads_that_are_waiting(server):
    server.fail(f"{FOLDER}/{PARTS[1]}", refuse(429, "60"))
    files = fetch_dump(find(server))
    next(files)
    started = time.monotonic()
    files.close()
    assert time.monotonic() - started < 20


def test_a_large_download_can_be_declined(server, monkeypatch):
    monkeypatch.setattr(dumps, "LARGE", 1000)
    monkeypatch.setattr(console, "confirm", lambda _: False)
    with pytest.raises(ToolkitError, match="declined"):
        next(fetch_dump(find(server)))
    assert n_downloads(server) == 0


def test_the_disk_must_hold_all_the_parts(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5000))
    with pytest.raises(ToolkitError, match="Free some space"):
        next(fetch_dump(find(server)))
    assert n_downloads(server) == 0
