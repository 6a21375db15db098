import hashlib
import random
import shutil
import subprocess
import sys
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from loopback import closed_port, corrupt, drop, redirect, refuse, serve

from toolkit.errors import ToolkitError
from toolkit.files import web
from toolkit.files.download import download

BODY = random.Random(0).randbytes(50_000)
SHA256 = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(web, "FIRST_WAIT", 0.001)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serve({"/f": BODY}) as server:
        yield server


@pytest.fixture
def target(tmp_path):
    return tmp_path / "the cache" / "f.bin"


def fetch(server, target, **expected):
    return download(f"{server.url}/f", target, **(expected or {"sha256": SHA256})).read_bytes()


def ranges(server):
    return [request.headers.get("Range") for request in server.gets("/f")]


def test_a_whole_file_is_not_fetched_again(server, target):
    assert fetch(server, target) == fetch(server, target) == BODY
    [request] = server.requests
    assert "lexical-toolkit" in request.headers["User-Agent"]


def test_a_damaged_copy_in_the_cache_is_replaced(server, target):
    fetch(server, target)
    target.write_bytes(BODY[::-1])
    assert fetch(server, target, sha1=hashlib.sha1(BODY).hexdigest().upper()) == BODY


def test_drops_are_resumed_for_as_long_as_each_brings_something(server, target):
    server.fail("/f", *[drop(after=5000)] * 8)
    assert fetch(server, target) == BODY
    assert ranges(server) == [None, *(f"bytes={n}-" for n in range(5000, 45_000, 5000))]


def test_a_server_that_ignores_range_starts_the_file_again(server, target):
    server.honours_range = False
    server.fail("/f", drop(after=5000))
    assert fetch(server, target, size=len(BODY)) == BODY
    assert ranges(server) == [None, "bytes=5000-"]


def test_a_later_run_resumes_what_an_earlier_one_gave_up(server, target):
    server.fail("/f", drop(after=700), *[refuse(503)] * (web.MAX_FAILURES - 1))
    with pytest.raises(ToolkitError, match=r"Gave up .* 503"):
        fetch(server, target)
    assert not target.exists()
    assert fetch(server, target) == BODY
    assert ranges(server)[-1] == "bytes=700-"


@pytest.mark.parametrize("left", [BODY, BODY + b"more", b"of another file"], ids=len)
def test_whatever_an_earlier_run_left_ends_as_the_right_file(server, target, left):
    target.parent.mkdir()
    target.with_name("f.bin.part").write_bytes(left)
    assert fetch(server, target) == BODY


def test_a_corrupt_file_is_fetched_once_more_and_never_kept(server, target):
    server.fail("/f", corrupt, corrupt, corrupt)
    with pytest.raises(ToolkitError, match="checksum"):
        fetch(server, target)
    assert {path.suffix for path in target.parent.iterdir()} <= {".lock"}
    assert fetch(server, target) == BODY


def test_retry_after_in_seconds(server, target):
    server.fail("/f", refuse(429, retry_after="1"))
    assert fetch(server, target) == BODY
    assert server.requests[1].time - server.requests[0].time >= 1


def test_retry_after_as_a_date(server, target):
    until = int(time.time() + 1.3)
    server.fail("/f", refuse(403, retry_after=formatdate(until, usegmt=True)))
    assert fetch(server, target) == BODY
    assert server.requests[1].time >= until - 0.01


@pytest.mark.parametrize(
    ("fault", "message"),
    [(refuse(403), "403"), (refuse(404), "404"), (refuse(503, "7200"), "again in 2.0 h")],
)
def test_a_lasting_refusal_is_reported_at_once(server, target, fault, message):
    server.fail("/f", fault)
    with pytest.raises(ToolkitError, match=message):
        fetch(server, target)
    assert len(server.requests) == 1


def test_redirects_are_followed(server, target):
    server.files["/elsewhere"] = server.files.pop("/f")
    server.fail("/f", redirect("/elsewhere"))
    assert fetch(server, target) == BODY


def test_no_network_is_reported_without_retries(server, target, capsys):
    with closed_port() as url, pytest.raises(ToolkitError, match="Cannot reach"):
        download(f"{url}/f", target)
    assert "Trying again" not in capsys.readouterr().err


def test_a_full_disk_is_noticed_first(server, target, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(ToolkitError, match="TK_CACHE"):
        fetch(server, target)


def test_two_processes_fetch_a_file_once(server, target):
    server.delay = 0.4
    code = (
        "import sys, pathlib; from toolkit.files.download import download;"
        "download(sys.argv[1], pathlib.Path(sys.argv[2]), sha256=sys.argv[3])"
    )
    command = [sys.executable, "-c", code, f"{server.url}/f", str(target), SHA256]
    processes = [subprocess.Popen(command) for _ in range(2)]
    assert [process.wait(60) for process in processes] == [0, 0]
    assert target.read_bytes() == BODY
    assert len(server.requests) == 1
