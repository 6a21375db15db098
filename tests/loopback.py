"""A web server on the loopback interface that misbehaves on request.

with serve({"/a.bin": b"..."}) as server:
    server.fail("/a.bin", refuse(429, retry_after="1"), drop(after=100), corrupt)
    download(server.url + "/a.bin", ...)
"""

import socket
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    time: float


@dataclass
class Reply:
    status: int
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None


def drop(after):
    """Promise the whole body, and hang up after this many bytes of it."""
    return lambda reply: Reply(reply.status, reply.body, reply.headers, cut_at=after)


def refuse(status, retry_after=None):
    return lambda _: Reply(status, headers={"Retry-After": retry_after} if retry_after else {})


def redirect(path):
    return lambda _: Reply(302, headers={"Location": path})


def corrupt(reply):
    return Reply(reply.status, bytes([reply.body[0] ^ 1]) + reply.body[1:], reply.headers)


class Server(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = dict(files)
        self.honours_range = True
        self.delay = 0.0
        self.requests = []
        self.most_at_once = 0
        self._at_once = 0
        self._faults = defaultdict(list)
        self._lock = threading.Lock()

    def fail(self, path, *faults):
        """Each fault spoils one request for this path, in turn."""
        self._faults[path] += faults

    def gets(self, path):
        return [r for r in self.requests if (r.method, r.path) == ("GET", path)]

    def reply(self, request):
        with self._lock:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            faults = self._faults[request.path]
            fault = faults.pop(0) if faults and request.method == "GET" else None
        time.sleep(self.delay)
        with self._lock:
            self._at_once -= 1
        reply = self._sound_reply(request)
        return fault(reply) if fault else reply

    def _sound_reply(self, request):
        if (body := self.files.get(request.path)) is None:
            return Reply(404)
        if "Range" not in request.headers or not self.honours_range:
            return Reply(200, body)
        start, size = int(request.headers["Range"].removeprefix("bytes=").rstrip("-")), len(body)
        if start >= size:
            return Reply(416, headers={"Content-Range": f"bytes */{size}"})
        return Reply(206, body[start:], {"Content-Range": f"bytes {start}-{size - 1}/{size}"})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        request = Request(self.command, self.path, dict(self.headers), time.time())
        reply = self.server.reply(request)
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(reply.body[: reply.cut_at])

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serve(files=()):
    """Serve `files`, a mapping from path to bytes."""
    with Server(files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """The URL of a port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
