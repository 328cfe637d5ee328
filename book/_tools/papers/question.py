"""A problem or a worksheet: one file's text, and the numbers drawn for it."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc
from pathlib import Path
from traceback import extract_tb
from typing import Any

import matplotlib.style
from jinja2 import TemplateError
from numpy.random import Generator

from .fill import fill, fill_plainly
from .neat import Unsuitable

MOST_DRAWS = 20_000


@dataclass(frozen=True)
class Part:
    """One thing to do. Only ``ask`` reaches the student."""

    ask: str
    work: str  # the steps of the solution
    points: int = 1  # also its share of the page's room to write
    answer: str = ""  # the result alone, for answers.csv
    mistake: str = ""  # the usual one
    new_page: bool = False


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    text: str
    parts: list[Part]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)


@cache
def load(path: Path) -> dict[str, Any]:
    names = runpy.run_path(str(path))
    if lacking := {"TITLE", "draw", "TEXT", "PARTS"} - names.keys():
        raise ValueError(f"{path.name} does not define {', '.join(sorted(lacking))}.")
    return names


def suitable(draw: Callable[[Generator], dict[str, Any]], rng: Generator) -> dict[str, Any]:
    """The first draw that meets its own requirements."""
    for _ in range(MOST_DRAWS):
        try:
            return draw(rng)
        except Unsuitable:
            continue
    raise ValueError(f"None of {MOST_DRAWS:,} draws met the conditions of require(). Relax them.")


def make_question(path: Path, rng: Generator) -> Question:
    source = load(path)
    try:
        with matplotlib.style.context("discrim.book"):
            if not isinstance(values := suitable(source["draw"], rng), dict):
                raise ValueError("draw() must end with return locals().")
            parts = [_filled(part, values) for part in source["PARTS"]]
            return Question(path.stem, source["TITLE"], fill(source["TEXT"], values), parts)
    except SyntaxError:
        raise ValueError(f"In {path.name}: a blank cannot hold A[:, 0]. Write A.T[0].") from None
    except (TemplateError, ValueError) as error:
        frames = extract_tb(error.__traceback__)
        where = "".join(f", line {f.lineno}" for f in frames if f.filename == str(path))
        raise ValueError(f"In {path.name}{where}: {error}") from None


def _filled(part: Part, values: dict[str, Any]) -> Part:
    ask, work, mistake = (fill(cleandoc(t), values) for t in (part.ask, part.work, part.mistake))
    return Part(ask, work, part.points, fill_plainly(part.answer, values), mistake, part.new_page)
