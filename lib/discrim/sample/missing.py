"""Decide which rows can be used."""

from collections.abc import Hashable, Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._numerics.blocks import one_thread
from .._text.messages import counted, listed
from .._types import Array, Missing
from .columns import Columns
from .labels import is_blank

LARGEST = 1e100  # Sums of squares of anything much larger overflow.


def has_gaps(X: Array) -> bool:
    """Whether any value is missing, infinite or too large. One product clears a clean table."""
    values = X.ravel("K")
    with one_thread(X.size > 10_000):
        return not np.vdot(values, values) < LARGEST**2 and bool(gaps_in(X).any())


def gaps_in(X: Array) -> Array:
    return ~(abs(X) < LARGEST)


class Cases(NamedTuple):
    """The usable rows of a table."""

    X: Array
    row_names: pd.Index
    rows: Array | slice  # where they stand in the table
    dropped: int = 0

    def without(
        self,
        gaps: Array,
        names: Iterable[Hashable],
        table: Columns,
        missing: Missing,
        real: Array | bool = True,
    ) -> "Cases":
        """The cases that have no ``gaps``, whose columns have these ``names``, or a refusal.

        A wholly empty row is no case, and is not counted, unless it is known to be ``real``.
        """
        rows, usable = np.arange(len(table.index))[self.rows], ~np.asarray(gaps.any(axis=1))
        suspects = np.flatnonzero(np.isnan(self.X).all(axis=1) & np.logical_not(real))
        if usable.any() and len(suspects):
            cells = table.take(rows[suspects]).frame.astype(object)
            empty = (cells.isna() | cells.map(is_blank)).to_numpy(bool).all(axis=1)
            gaps[suspects[empty]] = False
        incomplete = np.flatnonzero(gaps.any(axis=1))
        if len(incomplete) and (missing == "raise" or not usable.any()):
            # A wholly empty column spoils every row by itself, so the others need no mention.
            at_fault = gaps.all(axis=0) if gaps.all(axis=0).any() else gaps.any(axis=0)
            remedy = 'Fill them in, or pass missing="drop" to leave those rows out.'
            if missing == "drop":
                remedy = "No complete row remains: fill them in, or leave out the emptiest columns."
            huge = " (or beyond 1e100)" if np.isfinite(self.X[gaps_in(self.X)]).any() else ""
            raise ValueError(
                f"Values are missing or infinite{huge} in column "
                f"{listed(compress(names, np.ravel(at_fault)))}, in "
                f"{counted(len(incomplete), 'row')}: {listed(self.row_names[incomplete], 5)}. "
                + remedy
            )
        dropped = self.dropped + len(incomplete)
        return Cases(self.X[usable], self.row_names[usable], rows[usable], dropped)
