"""The ledger, ``printed_values.yaml``: each printed result, and how closely it can match."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import yaml

from .._text.messages import joined
from .._types import Array
from ..datasets import DATA

LECTURES = {"module7": "Module 7", "lecture4": "Lecture 4"}
MATCHES = {
    "digits": "to the last printed digit",
    "sign": "to the last printed digit, up to sign",
    "single": "within single-precision rounding",
    "label": "exactly",
    "not_reproducible": "by a check that stands in",
}
# The numbers that Module 7 gives its examples in Johnson and Wichern's textbook.
TEXTBOOK = {
    ("module7", "Example 3"): "11.8",
    ("module7", "Example 6"): "11.10",
    ("module7", "Example 8"): "11.13",
}


@dataclass(frozen=True)
class Entry:
    """One printed result.

    Attributes:
        id: Its name in the ledger.
        source: ``"module7"`` or ``"lecture4"``.
        where: Its place in that lecture.
        what: How it is computed.
        printed: The text as printed: one string, a list of them, or a list of rows.
        match: ``"digits"``, ``"sign"``, ``"single"``, ``"label"`` or ``"not_reproducible"``.
        rows: The labels of its rows, if it is a table.
        columns: The labels of its columns, if it is a list or a table.
        atol: The tolerance, for a result printed in single precision.
        note: A remark, or the reason that it cannot be reproduced.
        title: What it is, in a few words.
        is_input: Whether the lecture only lists its data here.
        any_sign: Whether a result in single precision is also compared up to sign.
    """

    id: str
    source: str
    where: str
    what: str
    printed: Any
    match: str
    rows: list[str] | None = None
    columns: list[str] | None = None
    atol: float | None = None
    note: str | None = None
    title: str = ""
    is_input: bool = False
    any_sign: bool = False

    @property
    def cells(self) -> Array:
        """The printed text as a table, with None where a cell is blank or illegible."""
        return np.atleast_2d(np.array(self.printed, dtype=object))

    @property
    def count(self) -> int:
        """How many values are compared."""
        return int(pd.notna(self.cells).sum())

    @property
    def place(self) -> str:
        """The example, table or output of the lecture that it belongs to."""
        return self.where.split(",")[0].removeprefix("Text after ")

    @property
    def up_to_sign(self) -> bool:
        """Whether a whole column may be the negative of the printed one."""
        return self.any_sign or self.match == "sign"


@cache
def ledger() -> Mapping[str, Entry]:
    """Every printed result, by its id."""
    text = (DATA / "printed_values.yaml").read_text(encoding="utf-8")
    return {fields["id"]: Entry(**fields) for fields in yaml.safe_load(text)}


def cite(entries: Iterable[Entry]) -> str:
    """As in "Module 7, Example 6 (Johnson and Wichern's Example 11.10)"."""
    places: dict[str, dict[str, None]] = {}
    for entry in entries:
        name = entry.place if entry.place[-1].isdigit() else f"“{entry.place}”"
        if number := TEXTBOOK.get((entry.source, entry.place)):
            name += f" (Johnson and Wichern’s Example {number})"
        places.setdefault(LECTURES[entry.source], {})[name] = None
    return ", and ".join(f"{lecture}, {joined(names)}" for lecture, names in places.items())
