"""The recipe that turns a user's columns into the matrix X, for the sample and for new cases."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from .._numerics.blocks import product
from .._text.messages import listed
from .._text.options import check_choice
from .._types import Array, Missing, NewCases
from .columns import Columns, Levels, Names
from .formula import Formula
from .missing import Cases, gaps_in, has_gaps
from .suspicious import Limits, check_gap_codes, limits_of
from .terms import Expansion, Source


@dataclass(frozen=True)
class Projection:
    """The change of variables ``(X - center) @ directions``."""

    center: Array
    directions: Array
    # Whether the center lies so far from 0 that subtracting it late would lose digits.
    is_far: bool = field(default=False, kw_only=True)

    def __call__(self, X: Array) -> Array:
        if self.is_far:
            return product(self.directions, X - self.center).T
        Y = product(self.directions, X).T  # Each new variable is contiguous.
        Y -= self._shift  # Centering X first would take as long again.
        return Y

    @cached_property
    def _shift(self) -> Array:
        return self.center @ self.directions


@dataclass(frozen=True)
class Subset:
    """Keeps some of the variables."""

    kept: Array

    def __call__(self, X: Array) -> Array:
        return X[:, self.kept]


Change = Projection | Subset
Variables = list[Any] | tuple[Any, ...] | pd.Index  # An Index is made only when one is needed.


@dataclass(frozen=True)
class Design:
    """Columns are expanded (dummies, formula terms), and then pass through ``changes``."""

    formula: Formula
    names: Variables  # of the columns of X
    named: bool = True  # False when fitted to a bare array
    levels: Levels = field(default_factory=dict)
    usual: Array | None = None  # the least and greatest values in a named sample
    expansion: Expansion | None = None  # None if the columns are the variables
    widths: Sequence[int] = ()  # how many variables each term gives
    changes: tuple[Change, ...] = ()

    def learn(self, values: Array) -> tuple["Design", Array]:
        """The design as these ``values`` of the columns would make it, and their X."""
        if self.is_linear:
            return self, values
        expansion = Expansion(self.formula, self.levels)
        terms, X = expansion(values)
        names, widths = [name for term in terms for name in term], [len(term) for term in terms]
        return replace(self, names=names, expansion=expansion, widths=widths, changes=()), X

    @cached_property
    def variables(self) -> pd.Index:
        return self.names if isinstance(self.names, pd.Index) else pd.Index(list(self.names))

    @property
    def columns(self) -> Names:
        return self.formula.columns

    @property
    def sources(self) -> dict[Hashable, Source]:
        """The column and level of each variable that stands for a category, by its name."""
        return self.expansion.sources if self.expansion else {}

    @property
    def is_linear(self) -> bool:
        return not self.formula.is_computed and not self.levels

    @cached_property
    def needed_columns(self) -> list[int]:
        """Positions of the columns that X still depends on, once variables have been dropped."""
        sources = np.arange(len(self.columns))
        if not self.formula.is_computed:
            sources = sources.repeat(self.widths or 1)
            for change in takewhile(lambda change: isinstance(change, Subset), self.changes):
                sources = change(sources[None])[0]
        return np.unique(sources).tolist()

    @cached_property
    def needed_names(self) -> Names:
        return tuple(self.columns[j] for j in self.needed_columns)

    def then(self, change: Change, variables: Variables) -> "Design":
        return replace(self, changes=(*self.changes, change), names=variables)

    def matrix(self, values: Array, held_out: bool = False) -> Array:
        """X, from the values of the columns."""
        if not len(values):
            return np.empty((0, len(self.names)))
        X = self.expansion(values, held_out)[1] if self.expansion else values
        for change in self.changes:
            X = change(X)
        return X

    def table(self, values: Array, index: pd.Index | None = None) -> pd.DataFrame:
        """The values as a DataFrame, with levels in place of their codes."""
        table = pd.DataFrame(values, index, list(self.columns), copy=False)
        for name, levels in self.levels.items():
            table[name] = levels.array.take(table[name].to_numpy(int))
        return table

    def read(
        self, new: NewCases, missing: Missing = "raise", labeled: Array | None = None
    ) -> Cases:
        """X for new cases, of which those ``labeled`` have a known group."""
        check_choice("missing", missing, "raise", "drop")
        table, names, needed = self._matched(new), self.needed_names, self.needed_columns
        cases = Cases(table.select(names).numbers(self.levels), table.index, slice(None))
        if has_gaps(cases.X):
            # Only a sheet of several columns has blank lines. Elsewhere an empty row is a gap.
            real = (not table.named or len(table.names) == 1) if labeled is None else labeled
            cases = cases.without(gaps_in(cases.X), names, table, missing, real)
        if self.usual is not None and table.named and len(cases.X):
            check_gap_codes(cases.X, names, cases.row_names, self.usual[:, needed])
        values = cases.X
        if len(names) < len(self.columns):
            values = np.zeros((len(values), len(self.columns)), order="F")
            values[:, needed] = cases.X
        cases = Cases(self.matrix(values), *cases[1:])
        if self.formula.is_computed and has_gaps(cases.X):  # log(0), for one
            return cases.without(gaps_in(cases.X), self.names, table, missing)
        return cases

    def glance(self, new: NewCases) -> tuple[Array, pd.Index, Limits | None] | None:
        """New cases unchecked, if they are plain numbers: their X, index and limits.

        Whoever takes them must ``read`` them after all if they have a gap, or pass the limits.
        """
        if not self.is_linear or self.changes:
            return None
        # Cases that are laid out as the sample was need no matching.
        if self.named and isinstance(new, pd.DataFrame) and new.columns.equals(self.variables):
            return Columns(new, self.columns, new.index).numbers({}), new.index, self._limits
        if type(new) is np.ndarray and new.dtype == float and new.shape[1:] == (len(self.names),):
            return new, pd.RangeIndex.from_range(range(len(new))), None
        table = self._matched(new)
        limits = self._limits if table.named else None
        return table.select(self.columns).numbers({}), table.index, limits

    @cached_property
    def _limits(self) -> Limits | None:
        return None if self.usual is None else limits_of(self.usual)

    def _matched(self, new: Any) -> Columns:
        """New cases under the fit's column names. Only unnamed data are matched by position."""
        p = len(self.columns)
        if isinstance(new, pd.Series):
            if p > 1 or (isinstance(self.columns[0], str) and self.columns[0] in new.index):
                new = new.to_frame().T  # one row of a table
        elif np.isscalar(new):
            new = [new]
        table = Columns.of(new)
        if not table.named and p > 1 and len(table.names) == 1 and np.ndim(new) == 1:
            table = Columns.of(new[None] if isinstance(new, np.ndarray) else [list(new)])
        if table.named and (self.named or set(self.columns) <= set(table.names)):
            return table
        if table.named and p > 1 and table.names != tuple(range(len(table.names))):
            raise ValueError(
                f"The new cases have columns named {listed(table.names)}, but the fit's have no "
                "names to match them by. Fit to a DataFrame, or pass an array in the fit's order."
            )
        if len(table.names) != p:
            raise ValueError(
                f"The new cases have {len(table.names)} columns, but the fit was made from "
                f"{p}. Give these, in this order: {listed(self.columns, 20)}."
            )
        return Columns(table.cells, self.columns, table.index, named=False)
