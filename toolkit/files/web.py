"""HTTP requests that wait when they are told to, and give up with a clear message."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING, TypeVar

from toolkit import console
from toolkit.errors import ToolkitError

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

USER_AGENT = (
    "lexical-toolkit/0.1 (a research tool for psycholinguistics; resumable downloads) httpx"
)
MAX_FAILURES = 6
FIRST_WAIT = 1.0
LONGEST_WAIT = 900.0

_PASSING = {408, 429, 500, 502, 503, 504}


class NotFoundError(ToolkitError):
    """The server has no such file."""


class PassingError(Exception):
    """A failure that the next attempt may well escape."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class UnreachableError(PassingError):
    """No connection could be made."""


@contextmanager
def respond(url: str, method: str = "GET", start: int = 0) -> Iterator["httpx.Response"]:
    """One attempt, with the body still to be read, from byte `start` if the server can."""
    import httpx

    # Offsets and checksums are those of the file itself, so it must not be packed on the way.
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
    headers |= {"Range": f"bytes={start}-"} if start else {}
    timeout = httpx.Timeout(60, connect=10)
    try:
        with httpx.stream(
            method, url, headers=headers, timeout=timeout, follow_redirects=True
        ) as r:
            _check_status(url, r)
            yield r
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
        raise ToolkitError(f"Cannot download {url}: {error} Check the address.") from error
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        raise UnreachableError(str(error) or "no answer") from error
    except httpx.RequestError as error:
        raise PassingError("the connection broke") from error


def retrying(url: str, attempt: Callable[[], T], progress: Callable[[], int] = lambda: 0) -> T:
    """Only failures in a row count: one that took `progress` further starts the count again.

    `progress` is also called during a wait, and may raise to end it.
    """
    failures, furthest, reached = 0, progress(), False
    while True:
        try:
            return attempt()
        except PassingError as error:
            reached = reached or not isinstance(error, UnreachableError)
            failures = 1 if progress() > furthest else failures + 1
            furthest = max(furthest, progress())
            if not reached:
                raise ToolkitError(
                    f"Cannot reach {url} ({error}).\nCheck the network and any proxy, "
                    "or download the file elsewhere and give its path."
                ) from error
            until = time.monotonic() + _announce_wait(url, error, failures)
            while (left := until - time.monotonic()) > 0:
                time.sleep(min(left, 0.2))
                progress()


def get_text(url: str) -> str:
    def attempt() -> str:
        with respond(url) as response:
            return response.read().decode(errors="replace")

    return retrying(url, attempt)


def get_size(url: str) -> int | None:
    def attempt() -> int | None:
        with respond(url, "HEAD") as response:
            return content_length(response)

    return retrying(url, attempt)


def content_length(response: "httpx.Response") -> int | None:
    length = response.headers.get("Content-Length", "")
    return int(length) if length.isdigit() and "Content-Encoding" not in response.headers else None


def _check_status(url: str, response: "httpx.Response") -> None:
    status, wait = response.status_code, _retry_after(response.headers.get("Retry-After", ""))
    answer = f"the server answered {status} {response.reason_phrase}"
    if status in _PASSING or (status == 403 and wait is not None):
        raise PassingError(answer, wait)
    if not response.is_success and not (status == 416 and "Range" in response.request.headers):
        kind = NotFoundError if status in (404, 410) else ToolkitError
        raise kind(f"Cannot download {url}: {answer}. Check the address, or try another source.")


def _retry_after(header: str) -> float | None:
    if header.isdigit():
        return float(header)
    with suppress(OverflowError, ValueError):
        if date := parsedate_tz(header):
            return max(0.0, mktime_tz(date) - time.time())
    return None


def _announce_wait(url: str, error: PassingError, failures: int) -> float:
    wait = FIRST_WAIT * 2 ** (failures - 1) if error.wait is None else error.wait
    if failures >= MAX_FAILURES or wait > LONGEST_WAIT:
        when = f"in {console.duration(wait)}" if wait > LONGEST_WAIT else "later"
        raise ToolkitError(
            f"Gave up on {url}: {error}.\nRun the command again {when}; what has arrived is kept."
        ) from error
    console.say(f"{url}: {error}. Trying again in {console.duration(wait)}.")
    return wait
