"""Doing one step of a stage in a thread, while the next step is done outside it."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def overlapped(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, with each item worked on while the next is drawn and the last result is used.

    If drawing fails, the item in hand is still finished.
    """
    with ThreadPoolExecutor(1) as thread:
        running = []
        for item in items:
            running.append(thread.submit(work, item))
            if len(running) > 1:
                yield running.pop(0).result()
        yield from (future.result() for future in running)
