"""The checks of this lab. Run this cell; you need not read it."""

import base64
import json
import zlib
from typing import Any

import numpy as np


class Checker:
    """`check(2)` compares your work on task 2 with the right result, and with the usual slips."""

    def __init__(self, work: dict[str, Any], key: str) -> None:
        self._work, self._key = work, key

    def __call__(self, task: int) -> None:
        fault = self.fault(task)
        print(f"✗ {fault}" if fault else f"✓ Task {task} is right.")

    def fault(self, task: int) -> str:
        """What is wrong with the first result that is wrong, if any is."""
        tasks = json.loads(zlib.decompress(base64.b64decode(self._key)))
        if str(task) not in tasks:
            return f"Give the number of a task, from check(1) to check({len(tasks)})."
        results, givens = tasks[str(task)]
        fault = next(filter(None, (self._fault(**result) for result in results)), "")
        for name, mark, value in givens if fault else []:
            if name in self._work and self._fault(mark, value, [], ""):
                return (
                    f"`{name}` has changed since it was given to you, and this task relies on it. "
                    "Put it back, use another name for yours, and run the cells again from the top."
                )
        return fault

    def _fault(self, expression: str, right: Any, slips: list[Any], hint: str) -> str:
        try:
            yours, right = as_array(eval(expression, self._work)), as_array(right)
        except Exception as error:
            if "ellipsis" in str(error).lower():
                return "Not done yet: replace each ... and run the cell again."
            return f"`{expression}` stops with {type(error).__name__}: {error}"
        if agree(yours, right):
            return ""
        for value, advice in slips:
            if agree(yours, as_array(value)):
                return advice
        if right.dtype == bool:  # A condition, which only its hint can put into words.
            return hint
        return f"`{expression}` {difference(yours, right)}. {hint}"


def as_array(value: Any) -> np.ndarray:
    """A number, a word, a list or a table, without its labels."""
    values = np.squeeze(np.array(value, dtype=object))
    if any(entry is ... for entry in values.flat):
        raise ValueError("An ellipsis is left in it.")
    values = np.array(values.tolist())
    return values if values.dtype.kind in "biuf" else np.char.lower(values.astype(str))


def agree(yours: np.ndarray, right: np.ndarray, within: float = 0.001) -> bool:
    if yours.shape != right.shape:
        return False
    if yours.dtype.kind == "U" or right.dtype.kind != "f":
        return yours.tolist() == right.tolist()
    return np.allclose(yours, right, rtol=within, atol=1e-9)


def difference(yours: np.ndarray, right: np.ndarray) -> str:
    if yours.tolist() == "none":
        return "is None, as when a function lacks its `return`"
    if yours.dtype.kind == "U" and right.dtype.kind != "U":
        return "should be made of numbers"
    if yours.shape != right.shape:
        wanted = f"have the shape {right.shape}" if right.ndim else "be a single value"
        return f"has the shape {yours.shape}, and should {wanted}"
    if right.dtype.kind == "f" and agree(yours, -right):
        return "has the wrong sign"
    if agree(yours, right, within=0.01):
        return "is close, but not close enough; keep more digits if you rounded"
    return "is not right"
