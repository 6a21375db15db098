"""Downloads that resume, and that take their name only when they are whole."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files import web
from toolkit.files.digests import checksum

if TYPE_CHECKING:
    import httpx

Report = Callable[[int], None]


@dataclass(frozen=True)
class _Expected:
    checksums: dict[str, str]
    size: int | None

    def fits(self, path: Path) -> bool:
        if not path.is_file() or self.size not in (None, path.stat().st_size):
            return False
        return all(checksum(path, name) == wanted for name, wanted in self.checksums.items())


def download(
    url: str,
    target: Path,
    *,
    sha256: str | None = None,
    sha1: str | None = None,
    size: int | None = None,
    report: Report | None = None,
) -> Path:
    """Fetch `url` unless `target` is whole.

    `report` is told of new bytes, in place of a progress bar, and may raise to stop the download.
    """
    checksums = {name: x.lower() for name, x in {"sha256": sha256, "sha1": sha1}.items() if x}
    expected = _Expected(checksums, size)
    if expected.fits(target):
        return target
    try:
        with _locked(target):
            if not expected.fits(target):  # Another process may have held the lock to fetch it.
                _fetch(url, target, expected, report)
    except OSError as error:
        raise ToolkitError(
            f"Cannot write {target}: {error.strerror or error}.\n"
            "Free some space, or set TK_CACHE to another folder, and run the command again."
        ) from error
    return target


def bytes_held(target: Path) -> int:
    """How much of a download is on the disk, finished or not."""
    return _size(target) or _size(_part(target))


def check_free_disk(folder: Path, n_bytes: int) -> None:
    existing = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if n_bytes > (free := shutil.disk_usage(existing).free):
        raise ToolkitError(
            f"The download needs {console.size(n_bytes)} in {folder}, which has "
            f"{console.size(free)} free.\nFree some space, or set TK_CACHE to a larger disk."
        )


def _part(target: Path) -> Path:
    return target.with_name(f"{target.name}.part")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    target.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(target.with_name(f"{target.name}.lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        console.say(f"Waiting for another process that is downloading {target.name}.")
        held = lock.acquire()
    with held:
        yield


def _fetch(url: str, target: Path, expected: _Expected, report: Report | None) -> None:
    target.unlink(missing_ok=True)
    part = _part(target)

    def progress() -> int:
        if report:
            report(0)
        return _size(part)

    # The second try starts afresh, since the fault may lie in what an earlier run left.
    for _ in range(2):
        web.retrying(url, lambda: _append(url, part, expected.size, report), progress)
        if expected.fits(part):
            part.replace(target)
            return
        part.unlink(missing_ok=True)
    raise ToolkitError(
        f"{url} came twice with the wrong size or checksum, and was deleted.\n"
        "It is damaged or has been replaced. Try again later, or from another source."
    )


def _append(url: str, part: Path, size: int | None, report: Report | None) -> None:
    if size is not None and part.exists() and _size(part) >= size:
        return
    with web.respond(url, start=_size(part)) as response:
        status, sent = response.status_code, response.headers.get("Content-Range", "")
        if status == 416 and sent == f"bytes */{_size(part)}":
            return
        if status != 206 or not sent.startswith(f"bytes {_size(part)}-"):
            part.unlink(missing_ok=True)  # A server that ignores Range sends the whole file.
            if status in (206, 416):
                raise web.PassingError("the server could not resume", wait=0)
        _receive(response, part, size, report)


def _receive(
    response: "httpx.Response", part: Path, size: int | None, report: Report | None
) -> None:
    to_come = size - _size(part) if size is not None else web.content_length(response)
    check_free_disk(part.parent, to_come or 0)
    with ExitStack() as stack, part.open("ab") as file:
        description = f"Downloading {part.stem}"
        advance = report or stack.enter_context(console.progress(description, to_come or 0))
        for chunk in response.iter_bytes():
            advance(file.write(chunk))
            if size is not None and file.tell() > size:
                return
    # With no Content-Length, a dropped connection looks like the end of the file.
    if size is not None and _size(part) < size and web.content_length(response) is None:
        raise web.PassingError("the connection broke")
