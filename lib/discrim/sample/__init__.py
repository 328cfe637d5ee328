"""A sample as checked arrays, which is all the mathematics sees, and its training folds."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionDtype

from .._numerics.blocks import in_threads, one_thread, row_blocks, take_rows
from .._types import Array
from ..scatter import Scatter
from .design import Change, Design, Subset, Variables

Step = Callable[["Sample"], tuple[Change, Variables]]  # learns new variables, and names them

GOLDEN = np.uint32(0.6180339887 * 2**32)  # Its multiples overflow, which leaves their fractions.


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """Cases with known groups.

    Attributes:
        X: The measurements, cases × variables, in double precision. It is read-only.
        codes: Each case's group, as a position in ``groups``.
        groups: The group labels.
        shares: Each group's share of the full sample. A training fold keeps these.
    """

    X: Array
    codes: Array
    groups: pd.Index
    shares: Array
    design: Design
    row_names: pd.Index  # of the whole of the user's table
    values: Array  # the user's columns, before the design expanded them
    response: Hashable  # the name of the column of groups
    label_dtype: np.dtype | ExtensionDtype
    rows: Array | slice  # where the cases stand in the user's table
    dropped: int = 0  # incomplete rows left out
    origin: tuple["Sample", Step] | None = None  # where learned variables came from
    # A large X is not copied. While ``source`` lives, pandas copies before it edits, and the
    # checksum shows an edit that goes behind its back.
    source: pd.DataFrame | Array | None = None
    checksum: Array | None = None

    @property
    def variables(self) -> pd.Index:
        return self.design.variables

    @cached_property
    def index(self) -> pd.Index:
        return self.row_names if isinstance(self.rows, slice) else self.row_names[self.rows]

    @cached_property
    def scatter(self) -> Scatter:
        return Scatter(self.X, self.codes, len(self.groups))

    @property
    def shares_in_fit(self) -> Array:
        """The shares to divide out of a model of P(group | x), which leaves the densities.

        A fold's own shares would leak the held-out label. But with no variables those shares are
        the whole model, and dividing by them leaves the priors to decide.
        """
        return self.shares if self.X.shape[1] else self.scatter.counts / len(self.X)

    @cached_property
    def has_learned_variables(self) -> bool:
        """Whether X itself would change if a case were left out."""
        return self.origin is not None or any(f.learns for f in self.design.formula.factors)

    def changed(self, change: Change, variables: Variables) -> "Sample":
        return replace(self, X=change(self.X), design=self.design.then(change, variables))

    def keep(self, variables: Array) -> "Sample":
        return self.changed(Subset(variables), self.variables[variables])

    def split(self, held: Array) -> tuple["Sample", Array]:
        """The sample without the ``held`` rows, and their X.

        The variables are those that a fit to the other rows would have: whatever was learned is
        learned anew, and a level that those rows lack has no column.
        """
        if self.origin is not None:
            original, step = self.origin
            training, X_held = original.split(held)
            change, variables = step(training)
            return training.changed(change, variables), change(X_held)
        rest = np.delete(np.arange(len(self.X)), held)
        rows = rest if isinstance(self.rows, slice) else self.rows[rest]
        fold = partial(replace, self, codes=self.codes[rest], rows=rows, checksum=None)
        if self.design.is_linear:  # A model needs X alone.
            X, X_held = take_rows(self.X, rest), take_rows(self.X, held)
            return fold(X=X, values=self.values[:0]), X_held
        values = take_rows(self.values, rest)
        design, X = self.design.learn(values)
        training = fold(X=X, values=values, design=design)
        if self.design.changes:  # The fit left out variables that add nothing.
            training = training.keep(np.flatnonzero(training.variables.isin(self.variables)))
        return training, training.design.matrix(self.values[held], held_out=True)

    def verified(self) -> "Sample":
        """The sample itself, unless the array that it shares with the user has been edited."""
        if self.checksum is None:
            return self
        rounding = 1e-11 * abs(self.checksum).max(axis=0)
        if not (abs(checksum(self.values) - self.checksum) <= rounding).all():
            raise ValueError(
                "The array X was changed after the fit, which does not copy large arrays. "
                "Fit again, or fit to X.copy()."
            )
        return self


def checksum(X: Array) -> Array:
    """Weighted column sums of each block: one fast pass that a gap, edit or shuffle disturbs."""

    blocks = row_blocks(*X.shape)
    # The weights lie from 1 to 2. Steps of the golden ratio keep those of near rows far apart.
    weights = 1 + np.arange(blocks[0].stop + 1, dtype=np.uint32) * GOLDEN * 2.0**-32
    times = np.dot if X.flags.c_contiguous else np.matmul  # dot would copy a block of columns.

    @np.errstate(all="ignore")
    def sums(rows: slice) -> Array:
        return times(weights[: rows.stop - rows.start], X[rows])

    with one_thread(len(blocks) == 1):
        return np.array(in_threads(sums, blocks))
