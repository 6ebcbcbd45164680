"""Working on several pieces at once. NumPy, SciPy and polars let go of Python's lock, so threads are enough."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import polars as pl

T = TypeVar("T")
R = TypeVar("R")

_MAX_WORKERS = 16


def cores() -> int:
    """Return how many threads to use. `POLARS_MAX_THREADS` limits this too."""
    return min(pl.thread_pool_size(), _MAX_WORKERS)


def ordered_map(function: Callable[[T], R], items: Iterable[T], workers: int | None = None) -> Iterator[R]:
    """Map in threads, in order. Only a few items are taken ahead, so memory stays bounded."""
    workers = workers or cores()
    pool = ThreadPoolExecutor(workers)
    running: deque[Future[R]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
