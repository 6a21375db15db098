"""Where the parts of a stage run: in this process, on all its cores, or on a Ray cluster."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Literal, TypeVar

from toolkit.errors import ToolkitError

Job = TypeVar("Job")
Result = TypeVar("Result")
# "python" holds the GIL, "arrays" releases it, and "model" takes a whole GPU or machine.
Load = Literal["python", "arrays", "model"]
Pool = tuple[Callable[[Callable[[Any], Any], Any], "Future[Any]"], int]

WORKER_DIED = (
    "A worker process died, perhaps for lack of memory. Finished parts are kept: "
    "run the command again to go on, with fewer --workers if it happens again."
)


@dataclass(frozen=True)
class Workers:
    n: int | None = None  # all cores
    ray: str | None = None  # a cluster's address

    @property
    def cores(self) -> int:
        from loky import cpu_count

        return self.n or cpu_count()

    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], load: Load
    ) -> Iterator[Result]:
        """Results in the order of the jobs, which are drawn only a little ahead of them."""
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if not self.ray and (load == "model" or len(first) < 2 or self.cores == 1):
            yield from map(work, chain(first, jobs))
            return
        with self._pool(load) as (submit, size):
            running: deque[Future[Result]] = deque()
            for job in chain(first, jobs):
                running.append(submit(work, job))
                if len(running) > 2 * size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    def _pool(self, load: Load) -> AbstractContextManager[Pool]:
        if self.ray:
            from toolkit.store.cluster import ray_pool

            return ray_pool(self.ray, load)
        return _processes(self.cores) if load == "python" else _threads(self.cores)


@contextmanager
def _threads(size: int) -> Iterator[Pool]:
    pool = ThreadPoolExecutor(size)
    try:
        yield pool.submit, size
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(size: int) -> Iterator[Pool]:
    # loky spawns without importing the user's script, so scripts need no `__main__` guard.
    from loky import ProcessPoolExecutor

    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pool = ProcessPoolExecutor(size, initializer=_set_up_worker, env=one_thread)
    try:
        yield _deaf_to_ctrl_c()(pool.submit), size
    except BrokenExecutor:
        raise ToolkitError(WORKER_DIED) from None
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker started in here inherits the mask, so that Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # loky would start it in here, and that clears the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _NoPandas:
    """Where pandas is installed, pyarrow spends a third of a second importing it for nothing."""

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _set_up_worker() -> None:
    """Leave Ctrl-C to the parent, and stop when it is gone."""
    sys.meta_path.insert(0, _NoPandas())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    if sys.platform == "win32":  # There an orphan keeps its parent's id.
        parent.join()
    else:  # Here loky gives `join` nothing to wait on, but an orphan gets a new parent.
        while os.getppid() == parent.pid:
            time.sleep(0.1)
    os._exit(1)
