"""Read a lab's file, whose format book/labs/README.md describes, and work out its key."""

import base64
import contextlib
import io
import json
import re
import zlib
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd

from discrim.classifier import Classifier

from .checker import as_array

FENCE = re.compile(r"^```(?:python|text) ?(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ORDER = re.compile(r"(prose |given |answer |starter solution (mistake )+check )*")
IMPORTS = """\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import discrim as da

plt.style.use("discrim.book")"""


@dataclass(frozen=True)
class Block:
    role: str  # prose, given, starter, solution, mistake, check or answer
    text: str
    task: int  # How many tasks have begun.

    @property
    def advice(self) -> str:
        """The comment that a mistake begins with."""
        lines = takewhile(lambda line: line.startswith("#"), self.text.splitlines())
        return " ".join(line.lstrip("# ") for line in lines)

    @property
    def hints(self) -> dict[str, str]:
        """Each expression of a check, with the comment above it."""
        found = re.findall(r"((?:^#.*\n)+)(.+)", self.text, re.MULTILINE)
        return {line: " ".join(re.findall(r"# *(.*)", hint)) for hint, line in found}


def read_lab(path: Path) -> list[Block]:
    pieces = FENCE.split(path.read_text("utf-8"))
    blocks, task = [Block("prose", pieces[0].strip(), 0)], 0
    for role, text, prose in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        task += role == "starter"
        blocks.append(Block(role or "given", text.strip(), task))
        if prose.strip():
            blocks.append(Block("prose", prose.strip(), task))
    if not ORDER.fullmatch("".join(f"{block.role} " for block in blocks)):
        raise ValueError(
            f"In {path.name}, each task must be a starter, a solution, one or more mistakes and "
            "a check, in that order and with no text between them."
        )
    for block in blocks:
        lines = [line for line in block.text.splitlines() if line and not line.startswith("#")]
        if block.role == "check" and lines != list(block.hints):
            raise ValueError(f"In {path.name}, each line of check {block.task} needs a comment.")
        if block.role == "mistake" and not block.advice:
            raise ValueError(f"In {path.name}, a mistake of task {block.task} needs a comment.")
    return blocks


def of_task(blocks: list[Block], task: int, role: str) -> list[Block]:
    return [block for block in blocks if (block.task, block.role) == (task, role)]


def run(code: str, work: dict[str, Any]) -> None:
    """Run a cell's code here, which is quicker than starting a kernel, and show nothing."""
    matplotlib.use("agg")
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code.replace("plt.show()", "plt.close()"), work)


def key(blocks: list[Block]) -> str:
    """What the solutions and the mistakes give, packed so that the eye cannot read it."""
    work: dict[str, Any] = {}
    run(IMPORTS, work)
    given: dict[str, Any] = {}
    tasks = {}
    for block in blocks:
        if block.role == "given":
            run(block.text, work)
            given |= {name: work[name] for name in _assigned(block.text)}
        elif block.role == "solution":
            results = _results(blocks, block, work)
            [starter] = of_task(blocks, block.task, "starter")
            given |= {name: work[name] for name in _assigned(starter.text, also_in=block.text)}
            code = " ".join([block.text, *(result["expression"] for result in results)])
            tasks[block.task] = results, _premises(given, code, work)
    return base64.b64encode(zlib.compress(json.dumps(tasks).encode())).decode()


def _assigned(code: str, also_in: str | None = None) -> list[str]:
    """The names set by lines such as `a, b = 1, 2`, but for empty lists, which will be filled."""
    lines = re.finditer(r"(?m)^(\w+(?:, \w+)*) = (?![\[{][\]}]).*", code)
    kept = (also_in or code).splitlines()
    return [name for line in lines if line[0] in kept for name in line[1].split(", ")]


def _premises(given: dict[str, Any], code: str, work: dict[str, Any]) -> list[tuple[str, str, Any]]:
    """The givens that the code uses. With one of them changed, right work would fail."""
    return [
        (name, mark, as_array(eval(mark, work)).tolist())
        for name, value in given.items()
        if re.search(rf"\b{name}\b", code) and work[name] is value and (mark := _mark(name, value))
    ]


def _mark(name: str, value: Any) -> str:
    """An expression whose short value would show that the given was replaced, if there is one."""
    if isinstance(value, Classifier):
        return f"{name}.posterior()[:5]"
    if isinstance(value, pd.DataFrame):
        return f"len({name})"  # A student is free to add columns.
    if isinstance(value, int | float | str | list | np.ndarray) and np.size(value) <= 100:
        return name
    return ""


def _results(blocks: list[Block], solution: Block, work: dict[str, Any]) -> list[dict[str, Any]]:
    [check] = of_task(blocks, solution.task, "check")

    def values_after(code: str) -> dict[str, Any]:
        run(code, work)
        return {line: as_array(eval(line, work)).tolist() for line in check.hints}

    slips = [
        (values_after(f"{solution.text}\n{mistake.text}"), mistake.advice)
        for mistake in of_task(blocks, solution.task, "mistake")
    ]
    right = values_after(solution.text)
    return [
        {
            "expression": line,
            "right": right[line],
            "slips": [(values[line], advice) for values, advice in slips],
            "hint": hint,
        }
        for line, hint in check.hints.items()
    ]
