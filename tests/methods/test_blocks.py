"""Work on several threads gives the same answers, and leaves the process as it was."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event, current_thread

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import discrim as da
from discrim._numerics import blocks
from discrim._numerics.blocks import in_threads, row_blocks, thread_count, with_progress

PATIENCE = 60  # seconds, after which a wait that should end at once fails the test


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 1}, raising=False)
    with threadpool_limits(2, user_api="blas"):
        yield


def runs_two_at_once():
    meeting = Barrier(2, timeout=PATIENCE)
    return sorted(in_threads(lambda _: meeting.wait(), range(2))) == [0, 1]


def stays_on_this_thread():
    def dawdle(_):
        time.sleep(0.01)  # so that another thread would have its chance
        return current_thread()

    return set(in_threads(dawdle, range(5))) == {current_thread()}


@given(st.integers(0, 10**7), st.integers(1, 10**5))
def test_blocks_cover_every_row_once(rows, width):
    starts, stops = zip(*((b.start, b.stop) for b in row_blocks(rows, width)), strict=True)
    assert (*starts, rows) == (0, *stops)


def test_one_allowed_core_means_no_threads(monkeypatch):
    assert thread_count() == 2
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {1})
    assert stays_on_this_thread()


@pytest.mark.skipif(not threadpool_info(), reason="This BLAS has no thread count to limit.")
def test_a_limit_on_blas_is_a_limit_on_the_library():
    assert runs_two_at_once()
    with threadpool_limits(1):
        assert stays_on_this_thread()


def test_overlapping_calls_restore_the_blas_threads():
    before, first_began, second_began = threadpool_info(), Event(), Event()

    def first_work(_):
        first_began.set()
        return second_began.wait(PATIENCE)

    def second_work(_):
        second_began.set()
        return first.result(PATIENCE)

    with ThreadPoolExecutor(1) as other:
        first = other.submit(in_threads, first_work, range(2))
        assert first_began.wait(PATIENCE)
        assert in_threads(second_work, range(2)) == [[True, True]] * 2
    assert threadpool_info() == before


def test_a_call_inside_another_starts_no_threads():
    assert all(in_threads(lambda _: stays_on_this_thread(), range(5)))


def test_an_error_on_another_thread_reaches_the_caller():
    caller, meeting = current_thread(), Barrier(2, timeout=PATIENCE)

    def work(_):
        meeting.wait()
        return 1 / (current_thread() is caller)

    with pytest.raises(ZeroDivisionError):
        in_threads(work, range(2))
    assert runs_two_at_once()


def test_a_gap_in_a_late_block_is_found_and_frees_the_threads():
    X = np.random.default_rng(0).normal(size=(400_000, 4))
    assert len(row_blocks(*X.shape)) > 2
    fit = da.lda(X[:100], np.arange(100) % 2)
    X[390_000, 1] = np.nan
    with pytest.raises(ValueError, match="'x2', in 1 row: 390000"):
        fit.predict(X)
    assert runs_two_at_once()


@pytest.mark.parametrize("patience, bars", [(PATIENCE, 0), (-1, 1)])
def test_only_slow_work_shows_its_progress(patience, bars, monkeypatch):
    shown = []
    monkeypatch.setattr(blocks, "PATIENCE", patience)
    monkeypatch.setattr(blocks, "tqdm", lambda rest, *_, **__: shown.append(rest) or rest)
    assert list(with_progress("abc", 3, "spelling")) == list("abc")
    assert len(shown) == bars


def test_the_earliest_error_is_raised_and_no_later_block_begins():
    begun, second_failed = [], Event()

    def work(block):
        begun.append(block)
        if block:
            second_failed.set()
        second_failed.wait(PATIENCE)
        raise ValueError(f"block {block}")

    with pytest.raises(ValueError, match="block 0"):
        in_threads(work, range(100))
    assert sorted(begun) == [0, 1]
