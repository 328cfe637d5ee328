"""Which one or two of the user's columns a figure shows, and where the others are held."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import scipy
from matplotlib.axes import Axes

from .._text.messages import listed
from .._types import Array
from ..classifier import Allocator, sample_of
from ..known import Populations
from ..known.distributions import points_of
from ..sample import Sample
from ..sample.design import Design
from ..sample.missing import has_gaps
from .style import Limits, in_rows, literal, name_rows, padded, thinned

Variables = Sequence[Hashable] | None
AXIS = 36  # characters in a line of an axis label
MOST_CANDIDATES, MOST_GROUPS_COMPARED = 40, 30


@dataclass(frozen=True)
class View:
    design: Design
    values: Array  # the cases in the user's columns, or typical points of known populations
    codes: Array
    pair: list[int]  # positions of the columns on the axes

    @classmethod
    def of(
        cls, source: Allocator | Sample, variables: Variables, under: Axes | None = None
    ) -> Self:
        """By default, the columns that the figure ``under`` names, or else the best two."""
        if isinstance(source, Populations):
            points = [points_of(member)[30::61] for member in source.members]
            values = np.vstack(points)
            codes = np.repeat(np.arange(len(points)), [len(part) for part in points])
        else:
            sample = source if isinstance(source, Sample) else sample_of(source)
            values, codes = sample.values, sample.codes
        design = source.design
        measured = [j for j, name in enumerate(design.columns) if name not in design.levels]
        if variables is not None or not measured:
            return cls(design, values, codes, _positions(design, measured, variables))
        used = sorted(set(measured) & set(design.needed_columns)) or measured
        if isinstance(under, Axes):
            by_label = {literal(design.columns[j], AXIS): j for j in measured}
            if under.get_xlabel() in by_label and under.get_ylabel() in {*by_label, ""}:
                labels = filter(None, [under.get_xlabel(), under.get_ylabel()])
                return cls(design, values, codes, [by_label[label] for label in labels])
        if len(used) > 2:
            rows = thinned(codes)
            used = [used[j] for j in _best_pair(values[rows][:, used], codes[rows])]
        return cls(design, values, codes, used)

    @property
    def held(self) -> list[int]:
        """The columns that the rule uses and the figure does not show."""
        return [j for j in self.design.needed_columns if j not in self.pair]

    @property
    def points(self) -> Array:
        """Where each case is drawn."""
        shown = self.values[:, self.pair]
        return shown if len(self.pair) == 2 else in_rows(shown[:, 0], self.codes)

    @cached_property
    def center(self) -> Array:
        """Each measurement's median, and each categorical column's commonest level."""
        few = self.values[:: len(self.values) // 10_000 + 1]
        center = np.median(few, axis=0)
        for name in self.design.levels:
            j = self.design.columns.index(name)
            center[j] = np.bincount(few[:, j].astype(int)).argmax()
        return center

    def limits(self, tails: float = 0) -> Limits:
        """Room for the values, less a share ``tails`` at each end."""
        shown = self.values[:, self.pair]
        ends = np.quantile(shown, [tails, 1 - tails], axis=0) if tails else shown
        return [padded(column) for column in ends.T]

    def matrix(self, points: Array) -> Array:
        """X at these points of the figure."""
        grid = np.tile(self.center, (len(points), 1))
        grid[:, self.pair] = points[:, : len(self.pair)]
        X = self.design.matrix(grid)
        if has_gaps(X):  # The margins can reach past where a term such as log(x) is defined.
            X = self.design.matrix(grid.clip(self.values.min(axis=0), self.values.max(axis=0)))
        return np.nan_to_num(X, posinf=0, neginf=0)

    def name_axes(self, ax: Axes, groups: Sequence[Any]) -> None:
        ax.set_xlabel(literal(self.design.columns[self.pair[0]], AXIS))
        if len(self.pair) == 2:
            ax.set_ylabel(literal(self.design.columns[self.pair[1]], AXIS))
        else:
            name_rows(ax, groups)


def _positions(design: Design, measured: list[int], variables: Any) -> list[int]:
    position = {design.columns[j]: j for j in measured}
    if not position:
        raise ValueError(
            "Every predictor is categorical, so there is no measurement to put on an axis. "
            "Use plot.canonical(), which draws every variable at once."
        )
    names = [variables] if np.isscalar(variables) else list(variables)
    if not 1 <= len(set(names)) == len(names) <= 2 or not set(names) <= set(position):
        raise ValueError(
            f"Choose one or two measurements to draw, from {listed(position)}; or "
            "use plot.canonical(), which draws every variable at once."
        )
    return [position[name] for name in names]


def _best_pair(X: Array, codes: Array) -> list[int]:
    """The two columns in whose plane the groups overlap least, in their own order.

    Wilks' lambda would be content with one group far off and the others on top of each other.
    """
    X = X - X[0]  # A constant becomes exactly zero.
    means = np.array([X[codes == k].mean(axis=0) for k in range(codes.max() + 1)])
    within = X - means[codes]
    spread = within.std(axis=0) + 1e-9 * X.std(axis=0) + 1e-150
    first, second = np.triu_indices(min(len(means), MOST_GROUPS_COMPARED), 1)
    gaps = (means[first] - means[second]) / spread

    best = np.sort(_overlap(gaps**2).argsort(kind="stable")[:MOST_CANDIDATES])
    Z, d = within[:, best] / spread[best], gaps[:, best]
    i, j = np.triu_indices(len(best), 1)
    r = (Z.T @ Z / len(Z))[i, j]
    D2 = d[:, i] ** 2 + (d[:, j] - r * d[:, i]) ** 2 / np.maximum(1 - r**2, 1e-6)
    winner = _overlap(D2).argmin()
    return [int(best[i[winner]]), int(best[j[winner]])]


def _overlap(D2: Array) -> Array:
    """ln Σ Φ(−D/2) over pairs of groups (rows), rounded so that ties fall alike everywhere."""
    return scipy.special.logsumexp(scipy.special.log_ndtr(-np.sqrt(D2) / 2), axis=0).round(7)
