"""Stepwise selection of variables by Wilks' lambda."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import scipy

from ._numerics.sweep import Wilks
from ._text.messages import listed
from ._text.options import check_choice, check_count, check_fraction
from ._text.summary import Part
from ._types import Array, DataOrY, FormulaOrX, Missing
from .classifier.singular import constant_columns, learn_without_redundancy, pooled_whitener
from .sample import Sample
from .sample.design import Subset
from .sample.learned import LearnedVariables
from .sample.reading import read_sample

Move = tuple[str, Hashable, float, float, float]  # a row of Selection.steps


def partial_f(ratio: Array, n: int, g: int, q: Array) -> tuple[Array, Array]:
    """F = (n − g − q)/(g − 1) × (ratio − 1), and its p-value, for a variable beside q others.

    The ratio is Wilks' Λ = |W| / |W + B| without the variable, over Λ with it.
    """
    F = (n - g - q) / (g - 1) * np.maximum(ratio - 1, 0)
    return F, scipy.special.fdtrc(g - 1, n - g - q, F)


@dataclass(frozen=True)
class Search:
    """At each step, of the variables that may move, move the one that leaves Λ least."""

    direction: str
    enter: float
    remove: float
    most: float
    include: list[Hashable]

    def run(self, sample: Sample) -> tuple[Array, list[Move]]:
        (n, p), g = sample.X.shape, len(sample.groups)
        fixed = np.isin(np.arange(p), _named(sample, self.include))
        start = fixed | (self.direction == "backward")
        if start.any():
            pooled_whitener(sample.keep(np.flatnonzero(start)))  # W must have an inverse.
        wilks = Wilks(sample.scatter.pooled(), sample.scatter.between_root, start)
        moves: list[Move] = []
        while len(moves) <= 10 * p:
            chosen, q, factors = wilks.chosen, wilks.chosen.sum(), wilks.factors
            F, p_value = partial_f(np.where(chosen, factors, 1 / factors), n, g, q - chosen)
            may_leave = chosen & ~fixed & ((p_value > self.remove) | (q > self.most))
            may_enter = ~chosen & (p_value <= self.enter) & (q < self.most)
            if may_leave.any() and self.direction != "forward":
                action, j = "remove", _first_least(factors, may_leave)
            elif may_enter.any() and self.direction != "backward":
                action, j = "enter", _first_least(factors, may_enter)
            else:
                break
            wilks.move(j)
            moves.append((action, sample.variables[j], wilks.value, F[j], p_value[j]))
        return np.flatnonzero(wilks.chosen), moves

    def in_fold(self, sample: Sample) -> tuple[Subset, pd.Index]:
        """Without some of the cases, a rare category may have become a constant."""
        varying = np.flatnonzero(~constant_columns(sample.X))
        chosen = varying[self.run(sample.keep(varying))[0]]
        return Subset(chosen), sample.variables[chosen]


def stepwise(
    x: FormulaOrX,
    data: DataOrY = None,
    *,
    direction: Literal["forward", "backward", "both"] = "both",
    enter: float = 0.05,
    remove: float | None = None,
    most: int | None = None,
    include: Iterable[Hashable] | str = (),
    missing: Missing = "raise",
) -> Selection:
    r"""Add or remove one variable at a time, by what it does to :math:`\Lambda = |W| / |W + B|`.

    A variable that takes :math:`\Lambda_q` on q others to :math:`\Lambda_{q+1}` has

    .. math:: F = \frac{n - g - q}{g - 1} \left(\frac{\Lambda_q}{\Lambda_{q+1}} - 1\right).

    The p-values steer the search; they are not tests, as each is the best of several. Each 0/1
    column of a categorical predictor is a variable of its own. Among very many variables, one will
    pass at every step by chance, so a search that ends only for lack of cases is refused.

    Args:
        direction: ``"forward"`` from no variables, ``"backward"`` from all, or ``"both"``,
            which goes forward but removes any variable that later ones have made needless.
        enter: The best candidate enters if its p-value is at most this.
        remove: The weakest variable leaves if its p-value is above this. The default is 0.10,
            or ``enter`` if that is larger.
        most: The most variables to end with.
        include: Variables that are in from the start and never leave. The name of a categorical
            column stands for all its 0/1 columns.

    Example:
        >>> import discrim as da
        >>> selection = da.stepwise("group ~ .", da.load("salmon"))
        >>> selection.selected
        ['freshwater', 'marine']
        >>> da.leave_one_out(selection.then(da.lda)).error_rate
        0.07
    """
    check_choice("direction", direction, "forward", "backward", "both")
    check_fraction("enter", enter)
    remove = max(enter, 0.10) if remove is None else remove
    check_fraction("remove", remove)
    if most is not None:
        check_count("most", most, 1, 10_000, "the limit on variables")
    if direction == "both" and enter > remove:
        raise ValueError(
            f"With enter={enter} above remove={remove}, a variable could enter and leave forever. "
            'Lower enter, raise remove, or use direction="forward".'
        )
    sample = read_sample(x, data, missing)
    names: list[Hashable] = [include] if isinstance(include, str) else list(include)
    if unknown := [name for name in names if not _named(sample, [name])]:
        raise ValueError(
            f"include= names {listed(unknown)}, which is not a variable. "
            f"Choose from {listed(sample.variables, 20)}."
        )
    if most is not None and len(_named(sample, names)) > most:
        raise ValueError(f"include= has more variables than most={most}. Raise most.")
    search = Search(direction, enter, remove, most or np.inf, names)
    sample, (chosen, moves) = learn_without_redundancy(sample, search.run)
    (n, p), g = sample.X.shape, len(sample.groups)
    if len(chosen) == n - g < min(p, search.most):
        raise ValueError(
            f"The search took {n - g:,} variables, all that {n:,} cases can support. Among {p:,}, "
            f"some pass enter={enter} by chance. Set most=, or lower enter to {0.05 / p:.1g}."
        )
    return Selection(sample, search.in_fold, Subset(chosen), sample.variables[chosen], moves)


def _named(sample: Sample, names: list[Hashable]) -> list[int]:
    """The positions of the variables with these names, and of the 0/1 columns made from them."""
    sources = sample.design.sources.items()
    wanted = names + [name for name, (term, column, _) in sources if {term, column} & {*names}]
    return [j for j, name in enumerate(sample.variables if names else []) if name in wanted]


def _first_least(values: Array, allowed: Array) -> int:
    """The position of the least allowed value; among those equal but for rounding, the first."""
    return int(np.argmax(allowed & (values <= values[allowed].min() * (1 + 1e-10))))


@dataclass(frozen=True, eq=False, repr=False)
class Selection(LearnedVariables):
    """The result of :func:`stepwise`. If nothing is selected, a fit goes by the priors alone."""

    _moves: list[Move]

    @property
    def selected(self) -> list[Any]:
        """The chosen variables, in their original order."""
        return self.sample.variables.tolist()

    @property
    def steps(self) -> pd.DataFrame:
        """Each step's ``action`` and ``variable``, ``wilks`` after it, ``F`` and ``p_value``."""
        numbers = pd.RangeIndex(1, len(self._moves) + 1, name="step")
        return pd.DataFrame(self._moves, numbers, ["action", "variable", "wilks", "F", "p_value"])

    def _parts(self) -> list[Part]:
        names = f": {listed(self.selected, 20)}" if self.selected else ""
        p = len(self.original.variables)
        heading = f"Selected {len(self.selected)} of {p} variables{names}."
        return [heading, ("Steps", self.steps)] if self._moves else [heading]
