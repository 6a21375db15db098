"""Running a stage's parts as Ray tasks. Ray itself repeats the task of a worker that dies."""

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from toolkit.errors import ToolkitError
from toolkit.store.workers import WORKER_DIED, Load, Pool


@contextmanager
def ray_pool(address: str, load: Load) -> Iterator[Pool]:
    ray = _connect(address)
    needs, size = _share([node["Resources"] for node in ray.nodes() if node["Alive"]], load)
    # max_calls=0 keeps a GPU worker, and so its model, from one part to the next.
    task = ray.remote(max_calls=0, **needs)(_call)
    submitted: set[Any] = set()

    def submit(work: Callable[[Any], Any], job: Any) -> "Future[Any]":
        reference = task.remote(work, job)
        submitted.add(reference)
        future = reference.future()
        future.add_done_callback(lambda _: submitted.discard(reference))
        return future

    try:
        yield submit, size
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, FileNotFoundError):
            raise ToolkitError(
                f"A Ray node cannot find {error.cause.filename}. The workspace and the corpus "
                "files must be on a shared filesystem, under the same path on every node."
            ) from None
        raise error.cause from None
    except ray.exceptions.RayError:
        raise ToolkitError(WORKER_DIED) from None
    finally:
        for reference in list(submitted):
            ray.cancel(reference)


def _call(work: Callable[[Any], Any], job: Any) -> Any:
    return work(job)


def _share(nodes: list[dict[str, float]], load: Load) -> tuple[dict[str, float], int]:
    """What one task reserves, and how many then run at once."""
    cores = [int(node["CPU"]) for node in nodes if node.get("CPU")] or [1]
    gpus = int(sum(node.get("GPU", 0) for node in nodes))
    if load != "model":
        return {"num_cpus": 1}, sum(cores)
    if gpus:
        return {"num_gpus": 1}, gpus
    return {"num_cpus": min(cores)}, sum(n // min(cores) for n in cores)


def _connect(address: str) -> Any:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError:
        raise ToolkitError("--ray needs the extra `ray`: pip install '.[ray]'") from None
    if not ray.is_initialized():
        try:
            _knock(address)
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError) as error:
            raise ToolkitError(
                f"Cannot reach a Ray cluster at {address}: {error}.\n"
                "Start one with `ray start --head`, and give the address that it prints."
            ) from None
    return ray


def _knock(address: str) -> None:
    """Ray waits for minutes at a wrong address before it gives up."""
    import socket

    host, _, port = address.removeprefix("ray://").rpartition(":")
    if host:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
