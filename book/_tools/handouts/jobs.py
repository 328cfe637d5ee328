"""Make many files at once, a worker to each core."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import typst

# Each job under the name of what it makes. A worker imports the job's function, so a job is a
# `partial` of a function at the top of a module, and that module is not a `__main__.py`.
Jobs = dict[str, Callable[[], object]]


def run(jobs: Jobs) -> list[Any]:
    """Run every job and return their results, or exit with the failures if there were any."""
    # macOS and Windows spawn their workers. Doing so everywhere makes Linux a fair test of them.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        outcomes = list(pool.map(_attempt, jobs, jobs.values()))
    if failures := "".join(failure for _, failure in outcomes):
        sys.exit(failures)
    return [result for result, _ in outcomes]


def _attempt(name: str, job: Callable[[], object]) -> tuple[object, str]:
    """A job's result, or else the file that it lacks or what pandoc or Typst objected to."""
    try:
        return job(), ""
    except (FileNotFoundError, ValueError, typst.TypstError) as error:
        return None, f"Could not make {name}: {error}\n"
