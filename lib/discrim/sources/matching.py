"""Lay computed values over a printed result, cell by cell."""

from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._text.summary import Part
from .._types import Array
from .printed import MATCHES, Entry


class Match(NamedTuple):
    entry: Entry
    shown: Array | None  # the computed values, written as the source wrote its own
    difference: str  # the first way in which they differ, if there is one

    def side_by_side(self) -> Part:
        entry = self.entry
        sides = {"published": np.where(pd.isna(entry.cells), "", entry.cells)}
        if self.shown is not None:
            sides["computed"] = self.shown
        columns = entry.columns or ["value"]
        tables = {side: pd.DataFrame(cells, entry.rows, columns) for side, cells in sides.items()}
        table = pd.concat(tables, axis=1) if entry.rows else pd.concat(tables).droplevel(1)
        verdict = "differs" if self.difference else f"compared {MATCHES[entry.match]}"
        return f"{entry.title}: {verdict}{', up to sign' * entry.any_sign}", table


def match(entry: Entry, computed: Any) -> Match:
    if entry.match == "not_reproducible":
        raise ValueError(f"{entry.id} cannot be reproduced. Use compare_instead(). {entry.note}")
    cells, values = entry.cells, _in_printed_order(entry, computed)
    if np.squeeze(values).shape != np.squeeze(cells).shape:
        shapes = f"has shape {cells.shape}, but the computed value has {values.shape}"
        return Match(entry, None, f"{shapes}. It should be: {entry.what}")
    values = values.reshape(cells.shape)
    if entry.up_to_sign:
        alike = (cells.astype(float) * values.astype(float)).sum(axis=0) >= 0
        values = values * np.where(alike, 1, -1)
    shown, difference = np.full(cells.shape, "", object), ""
    for i, j in np.argwhere(pd.notna(cells)):
        shown[i, j], agrees = _match_cell(entry, cells[i, j], values[i, j])
        if not agrees and not difference:
            printed = f"prints {cells[i, j]} in cell ({i + 1}, {j + 1})"
            difference = f"{printed}, but the computed value is {values[i, j]}."
    return Match(entry, shown, difference)


def _match_cell(entry: Entry, printed: str, value: Any) -> tuple[str, bool]:
    if entry.match == "label":
        text = str(value).upper() if isinstance(value, bool | np.bool_) else str(value)
        return text, text == printed
    number, value = Decimal(printed).as_tuple(), float(f"{float(value):.13e}")
    place = int(number.exponent)
    text = f"{value:.{len(number.digits) - 1}e}" if "e" in printed else f"{value:z.{-place}f}"
    if entry.match == "single":
        return text, abs(value - float(printed)) <= (entry.atol or 0)
    return text, Decimal(text) == Decimal(printed)


def _in_printed_order(entry: Entry, computed: Any) -> Array:
    values = np.array(computed, dtype=object)
    if isinstance(computed, pd.Series | pd.DataFrame):
        wanted = [entry.rows, entry.columns][-computed.ndim :]
        for axis, labels in enumerate(wanted):
            own = [str(label) for label in computed.axes[axis]]
            if labels and sorted(own) == sorted(labels):
                values = values.take([own.index(label) for label in labels], axis=axis)
    return values
