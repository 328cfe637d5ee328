"""Work through the rows of a large table in blocks that fit the processor's cache."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import LibController, ThreadpoolController
from tqdm import tqdm

from .._types import Array

T = TypeVar("T")

VALUES_PER_BLOCK = 750_000  # With fewer, the threads spend their time waiting for Python's lock.
MOST_THREADS = 8
PATIENCE = 2  # seconds before a progress bar is shown

# One pool runs at a time. The limit on BLAS is process-wide, and of two that overlapped, the
# later would restore the earlier's limit for good.
_cores = Lock()
# Starting threads takes longer than many a job. A forked process has none of its parent's.
_pool = cache(lambda process: ThreadPoolExecutor(MOST_THREADS))


def row_blocks(rows: int, width: int, tallest: int = 4096) -> list[slice]:
    """Equal slices of ``rows`` rows of ``width`` numbers each: one, or an even number of them."""
    # A wide table gets larger blocks, because a matrix product needs many rows for its full speed.
    most = max(VALUES_PER_BLOCK // max(width, 1), min(6 * width, tallest))
    count = 1 if rows <= most else 2 * math.ceil(rows / (2 * most))
    return [slice(rows * i // count, rows * (i + 1) // count) for i in range(count)]


def in_blocks(work: Callable[[slice], T], rows: int, width: int) -> list[T]:
    """``work(block)`` for each of the :func:`row_blocks`."""
    return in_threads(work, row_blocks(rows, width))


@cache
def _blas() -> list[LibController]:
    import scipy.linalg  # noqa: F401 - Its own BLAS must be loaded before it can be limited.

    return ThreadpoolController().select(user_api="blas").lib_controllers


def thread_count() -> int:
    """No more than the cores that this process may use, nor than BLAS has been limited to."""
    affinity = getattr(os, "sched_getaffinity", None)  # macOS and Windows have none.
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, MOST_THREADS, *(blas.num_threads for blas in _blas()))


@contextmanager
def _the_cores() -> Iterator[int]:
    """Take the cores from BLAS, and say how many threads may run. If they are taken, it is 1."""
    libraries = _blas()  # The first call is slow, and an interrupt must not leave the lock held.
    if not _cores.acquire(blocking=False):
        yield 1
        return
    before = {blas: blas.num_threads for blas in libraries}
    try:
        threads = thread_count()
        for blas in before:
            blas.set_num_threads(1)
        yield threads
    finally:
        for blas, count in before.items():
            blas.set_num_threads(count)
        _cores.release()


def in_threads(work: Callable[[Any], T], blocks: Sequence[Any]) -> list[T]:
    """Map ``work`` over blocks on several threads. They come back in order, so sums are repeatable.

    In ``work``, use ``np.dot`` for a product with a small result: there ``@`` keeps Python's lock.
    """
    if len(blocks) < 2:
        return list(map(work, blocks))
    results: list[Any] = [None] * len(blocks)
    errors: dict[int, Exception] = {}
    queue = iter(list(enumerate(blocks)))

    def run(jobs: Iterable[tuple[int, Any]]) -> None:
        for place, block in jobs:
            try:
                results[place] = work(block)
            except Exception as error:
                errors[place] = error
                list(queue)  # so that no thread finds anything left to do

    with _the_cores() as threads:
        helpers = [_pool(os.getpid()).submit(run, queue) for _ in range(threads - 1)]
        try:
            run(with_progress(queue, math.ceil(len(blocks) / threads), "working"))
        finally:
            list(queue)  # likewise after an interrupt
            for helper in helpers:
                helper.result()
    if errors:
        raise errors[min(errors)]  # the one that a single thread would have met
    return results


def one_thread(wanted: bool) -> AbstractContextManager:
    """Keep BLAS from waking its threads, which spin on afterwards and halve the speed of ours."""
    return _the_cores() if wanted else nullcontext()


def lapack(routine: Callable[..., T], M: Array, **options: Any) -> T:
    """Call SciPy on one thread. It has its own BLAS, whose threads fight NumPy's for the cores."""
    with one_thread(32 < len(M) < 2000):
        return routine(M, **options)


def side_by_side(work: Callable[[slice], tuple[Array, ...]], rows: int, width: int) -> list[Array]:
    """Like :func:`in_blocks`, for work that returns arrays with one last-axis entry per row."""
    if rows * width <= VALUES_PER_BLOCK:
        return list(work(slice(0, rows)))
    results = [np.empty((*part.shape[:-1], rows), part.dtype) for part in work(slice(0, 1))]

    def fill(block: slice) -> None:
        for result, part in zip(results, work(block), strict=True):
            result[..., block] = part

    in_blocks(fill, rows, width)
    return results


def moments_in_one_pass(X: Array, codes: Array, counts: Array) -> tuple[Array, Array]:
    """The group means and W, from one reading of each block."""
    (n, p), g = X.shape, len(counts)
    groups = np.arange(g, dtype=codes.dtype)[:, None]
    # Squares are taken about rough centers, so that large values cannot swamp the spread.
    few = np.arange(0, n, n // (16 * g) + 1)
    for rare in np.flatnonzero(np.bincount(codes[few], minlength=g) < 4):
        few = np.append(few, np.flatnonzero(codes == rare)[:: counts[rare] // 16 + 1])
    centers = np.empty_like(X, shape=(g, p))  # in the same layout
    centers[:] = (codes[few] == groups) @ X[few] / np.bincount(codes[few])[:, None]

    def sums(rows: slice) -> tuple[Array, Array]:
        D = take_rows(centers, codes[rows])
        np.subtract(X[rows], D, out=D)
        return np.dot((codes[rows] == groups).astype(float), D), np.dot(D.T, D)

    blocks = row_blocks(n, max(p, min(g, 100)), tallest=n)  # Each leaves a p × p result.
    totals, W = np.zeros((g, p)), np.zeros((p, p))
    for total, squares in in_threads(sums, blocks):
        totals += total
        W += squares
    shifts = totals / counts[:, None]
    return centers + shifts, W - totals.T @ shifts


def product(w: Array, X: Array) -> Array:
    """w′X′. With few columns in w, BLAS is quicker with one at a time."""
    if X.size < 2**14 or w.shape[1] > min(2 + len(w) // 16, 6):
        return w.T @ X.T
    result = np.zeros((w.shape[1], len(X)))
    for k in range(0 if w[:, :1].any() else 1, w.shape[1]):  # A baseline group's are all 0.
        np.matmul(X, w[:, k].copy(), out=result[k])
    return result


def row_products(U: Array, Z: Array) -> Array:
    """UZ′. With few and long rows in U, BLAS is several times quicker with one at a time."""
    if U.shape[1] > 1000 * len(U):
        return np.array([Z.dot(u) for u in U])
    return Z.dot(U.T).T


def take_rows(X: Array, rows: Array) -> Array:
    """``X[rows]``, read along whichever axis is contiguous (a DataFrame stores columns)."""
    if X.flags.c_contiguous:
        return X.take(rows, axis=0)
    return X.T.take(rows, axis=1).T if X.flags.f_contiguous else X[rows]


def with_progress(steps: Iterable[T], total: int, what: str) -> Iterator[T]:
    """Show a progress bar once ``steps`` has run for a while. Making one slows a short job."""
    steps, deadline = iter(steps), time.monotonic() + PATIENCE
    for done, step in enumerate(steps, 1):
        yield step
        if time.monotonic() > deadline:
            yield from tqdm(steps, what, total, leave=False, initial=done)
