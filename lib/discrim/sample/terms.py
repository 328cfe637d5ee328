"""Expand a formula's terms into variables: 0/1 columns for categories, and products for ``a:b``.

formulaic could build this matrix, but a sum of columns must not wait for it to load, and it would
give a held-out case with a new level the first level.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, product
from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._numerics.wide import MOST_VARIABLES
from .._text.messages import listed
from .._types import Array
from .columns import BOOLEANS, Levels
from .factors import Factor, State
from .formula import Formula
from .labels import encode, recode

AVERAGE = -2  # Two more levels follow the sample's: this one, and -1 for an undefined value.


class Variable(NamedTuple):
    """A variable of one factor. A category's has a value for each level, which ``codes`` pick."""

    name: Hashable
    values: Array
    codes: Array | slice = slice(None)


class Source(NamedTuple):
    """Where a category's variable came from."""

    term: Hashable
    column: Hashable  # the term again, if that is computed
    level: Hashable  # at which it is 1; None under contrasts


@dataclass(frozen=True)
class Expansion:
    """Turns the values of a formula's columns into X. Its first use learns from the sample."""

    formula: Formula
    levels: Levels
    states: dict[Factor, State] = field(default_factory=dict)
    sources: dict[Hashable, Source] = field(default_factory=dict)  # by the variable's name
    lone_rows: list[int] = field(default_factory=list)  # each is the only case of some level

    def __call__(self, values: Array, held_out: bool = False) -> tuple[list[list], Array]:
        """The names of each term's variables, and X, with NaN where a term is undefined.

        A ``held_out`` case may have a level that the sample lacks, and is then an average case.
        """
        formula = self.formula
        columns = dict(zip(formula.columns, values.T, strict=True))
        terms = formula.terms or [(Factor(c, (c,)),) for c in columns if c in self.levels]
        present = {frozenset(), *map(frozenset, terms)}
        # A category loses its first level if the term without it is there to stand in.
        coded = [
            [self._variables(f, columns, frozenset(term) - {f} in present, held_out) for f in term]
            for term in terms
        ]
        self._check_width(sum(prod(map(len, term)) for term in coded))
        # As in R, the first factor of a product varies fastest.
        crossed = [[parts[::-1] for parts in product(*term[::-1])] for term in coded]
        names = [[_product_name(parts) for parts in term] for term in crossed]
        X = np.empty((len(values), sum(map(len, names))), order="F")
        for j, parts in enumerate(chain(*crossed)):
            X[:, j] = reduce(np.multiply, (part.values[part.codes] for part in parts))
        return (names, X) if formula.is_computed else self._among_numbers(names, X, values)

    def undefined(self, values: Array) -> Array:
        """Rows × factors: where each is undefined. Those that look at other rows are refused."""
        columns = dict(zip(self.formula.columns, values.T, strict=True))
        gaps = np.zeros((len(values), len(self.formula.factors)), bool)
        for j, factor in enumerate(self.formula.factors):
            if factor.code and len(values):
                gaps[:, j] = factor.tried(self._inputs(factor, columns), learn=True).undefined
        return gaps

    def _among_numbers(self, coded: list[list], X: Array, values: Array) -> tuple[list, Array]:
        """Put the categories' variables in place. The other columns stay as they are."""
        columns, each = self.formula.columns, iter(coded)
        names = [next(each) if name in self.levels else [name] for name in columns]
        widths = [len(term) for term in names]
        variables = values.T.repeat(widths, axis=0)
        variables[np.repeat([name in self.levels for name in columns], widths)] = X.T
        return names, variables.T

    def _variables(
        self, factor: Factor, columns: dict[Hashable, Array], reduced: bool, held_out: bool
    ) -> list[Variable]:
        name, state = factor.name, self.states.setdefault(factor, {})
        if not factor.code and name not in self.levels:
            return [Variable(name, columns[name])]
        # C(dose) in another term leaves dose a number in this one.
        if not factor.code and self.levels[name].dtype.kind not in "iuf":
            codes, labels = columns[name].astype(int), self.levels[name]
        else:
            cells, undefined = factor.evaluate(self._inputs(factor, columns), state)
            if isinstance(cells, np.ndarray) or cells.dtype.kind in "iuf":
                x = np.where(undefined, np.nan, np.asarray(cells, float).T)
                if x.ndim == 1:
                    return [Variable(name, x)]
                return [Variable(f"{name}[{j + 1}]", x[j]) for j in range(len(x))]
            if cells.dtype == bool:
                codes, labels = np.where(undefined, -1, cells), BOOLEANS
            else:
                codes, labels = encode(cells.astype("category").mask(undefined), name)
        codes = self._recoded(factor, codes, labels, held_out).astype(int)
        return self._indicators(factor, codes, reduced, is_flag=labels.dtype == bool)

    def _recoded(self, factor: Factor, codes: Array, labels: pd.Index, held_out: bool) -> Array:
        """Codes among the ``labels`` that these cases have, as codes among the sample's levels."""
        state, counts = self.states[factor], np.bincount(codes + 1, minlength=len(labels) + 1)[1:]
        met = (counts > 0) | (labels.dtype == bool)
        if "levels" not in state:
            state["levels"], state["shares"] = labels[met].tolist(), counts[met] / counts.sum()
            self.lone_rows.extend(np.flatnonzero((counts == 1)[codes]).tolist())
        found = [label if is_met else None for label, is_met in zip(labels, met, strict=True)]
        return recode(factor.name, codes, found, state["levels"], AVERAGE if held_out else None)

    def _indicators(
        self, factor: Factor, codes: Array, reduced: bool, is_flag: bool
    ) -> list[Variable]:
        """A 0/1 variable for each level or, if ``reduced``, one fewer."""
        name, state = factor.name, self.states[factor]
        levels, contrasts = state["levels"], state.get("contrasts")
        table = np.eye(len(levels), dtype=bool)  # variables × levels
        if (codes < 0).any():
            table = np.column_stack([table, state["shares"], np.full(len(levels), np.nan)])
        if not reduced or len(levels) == 1:  # A lone level stays, to be reported as constant.
            names: list[Hashable] = [f"{name}[{level}]" for level in levels]
        elif contrasts is None:
            levels, table = levels[1:], table[1:]
            names = [name] if is_flag else [f"{name}[T.{level}]" for level in levels]
        else:
            with factor.blamed():
                coding = contrasts.get_coding_matrix(levels)
            pattern = contrasts.FACTOR_FORMAT_REDUCED
            names = [pattern.format(name=name, field=label) for label in coding]
            levels, table = [None] * len(names), coding.to_numpy().T @ table
        column = factor.columns[0] if factor.declares else name
        self.sources.update(zip(names, (Source(name, column, k) for k in levels), strict=True))
        return [Variable(name, values, codes) for name, values in zip(names, table, strict=True)]

    def _inputs(self, factor: Factor, columns: dict[Hashable, Array]) -> list[pd.Series]:
        """The factor's columns, each in its own type. Integers could overflow, except as labels."""
        inputs = []
        for name in factor.columns:
            levels = self.levels.get(name)
            x = pd.Series(columns[name] if levels is None else levels[columns[name].astype(int)])
            inputs.append(x.astype(float) if x.dtype.kind in "iu" and not factor.declares else x)
        return inputs

    def _check_width(self, width: int) -> None:
        if width > max(MOST_VARIABLES, len(self.formula.columns)):
            widest = sorted(self.levels, key=lambda name: -len(self.levels[name]))
            raise ValueError(
                f"The columns {listed(widest or self.formula.columns, 3)} would expand to "
                f"{width:,} variables, and the limit is {MOST_VARIABLES:,}. Merge some levels, or "
                "use fewer terms."
            )


def _product_name(parts: tuple[Variable, ...]) -> Hashable:
    return parts[0].name if len(parts) == 1 else ":".join(str(part.name) for part in parts)
