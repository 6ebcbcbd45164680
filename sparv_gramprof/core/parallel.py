"""Working on several pieces at once. NumPy, SciPy and polars let go of Python's lock, so threads are enough."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import polars as pl

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[int, int], None]
"""Told how much of some work is done, of how much."""

_MAX_WORKERS = 16
_busy: set[int] = set()
"""The threads that are working on an item of an outer map."""


def cores() -> int:
    """Return how many threads to use. `POLARS_MAX_THREADS` limits this too."""
    return min(pl.thread_pool_size(), _MAX_WORKERS)


def grouped(items: Iterable[T], size: Callable[[T], int], least: int) -> Iterator[list[T]]:
    """Yield runs of items whose sizes add up to at least `least`, and then the rest."""
    group, total = [], 0
    for item in items:
        group.append(item)
        if (total := total + size(item)) >= least:
            yield group
            group, total = [], 0
    if group:
        yield group


def ordered_map(function: Callable[[T], R], items: Iterable[T], workers: int | None = None) -> Iterator[R]:
    """Map in threads, in order. Only a few items are taken ahead, so memory stays bounded.

    A map within another uses no threads while the outer one fills the cores: more would just fight for the lock.
    """
    workers = workers or cores()
    pool = ThreadPoolExecutor(workers)
    is_inner = threading.get_ident() in _busy
    work = function if is_inner else partial(_outer, function)
    running: deque[Future[R]] = deque()
    try:
        for item in items:
            if is_inner and len(_busy) >= cores():
                running.append(Future())
                running[-1].set_result(function(item))
            else:
                running.append(pool.submit(work, item))
            if len(running) > workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _outer(function: Callable[[T], R], item: T) -> R:
    _busy.add(threading.get_ident())
    try:
        return function(item)
    finally:
        _busy.discard(threading.get_ident())
