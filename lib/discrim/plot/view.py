"""Which one or two of the user's columns a figure shows, and where the others are held."""

from collections.abc import Hashable, Sequence

import numpy as np
import scipy
from matplotlib.axes import Axes

from .._text.messages import listed
from .._types import Array
from ..classifier import Allocator, sample_of
from ..known import Populations
from ..known.distributions import points_of
from ..sample import Sample
from ..sample.missing import has_gaps
from .layers import frame, thinned
from .style import literal

Variables = Sequence[Hashable] | None
AXIS = 36  # characters in a line of an axis label
MOST_CANDIDATES, MOST_GROUPS_COMPARED = 40, 30


class View:
    """The cases in the user's columns, or typical points of known populations."""

    def __init__(self, source: Allocator | Sample, variables: Variables, under: Axes | None = None):
        if isinstance(source, Populations):
            points = [points_of(member)[30::61] for member in source.members]
            self.values = np.vstack(points)
            self.codes = np.repeat(np.arange(len(points)), [len(part) for part in points])
        else:
            sample = source if isinstance(source, Sample) else sample_of(source)
            self.values, self.codes = sample.values, sample.codes
        self.design = source.design
        self.pair = self._choose(variables, under)  # positions of the columns on the axes
        self.points = self.values[:, self.pair]
        tails = 0.002 if isinstance(source, Populations) else 0
        self.limits = frame(np.quantile(self.points, [tails, 1 - tails], axis=0))

    def center(self) -> Array:
        """Each measurement's median, and each categorical column's commonest level."""
        few = self.values[:: len(self.values) // 10_000 + 1]
        center = np.median(few, axis=0)
        for j in map(self.design.columns.index, self.design.levels):
            center[j] = np.bincount(few[:, j].astype(int)).argmax()
        return center

    def matrix(self, points: Array) -> Array:
        """X at these points of the figure."""
        grid = np.tile(self.center(), (len(points), 1))
        grid[:, self.pair] = points[:, : len(self.pair)]
        X = self.design.matrix(grid)
        if has_gaps(X):  # The margins can reach past where a term such as log(x) is defined.
            X = self.design.matrix(grid.clip(self.values.min(axis=0), self.values.max(axis=0)))
        return np.nan_to_num(X, posinf=0, neginf=0)

    def name_axes(self, ax: Axes) -> None:
        for axis, j in zip([ax.xaxis, ax.yaxis], self.pair, strict=False):
            axis.set_label_text(literal(self.design.columns[j], AXIS))

    def _choose(self, variables: Variables, under: Axes | None) -> list[int]:
        """The columns asked for, or those that the figure ``under`` names, or else the best two."""
        design, instead = self.design, "plot.canonical(), which draws every variable at once"
        measured = {name: j for j, name in enumerate(design.columns) if name not in design.levels}
        if not measured:
            raise ValueError(f"An axis needs a measurement, and there is none. Use {instead}.")
        if variables is not None:
            names = [variables] if np.isscalar(variables) else list(variables)
            if not 1 <= len(measured.keys() & names) == len(names) <= 2:
                raise ValueError(f"Choose one or two of {listed(measured)}; or use {instead}.")
            return [measured[name] for name in names]
        by_label = {literal(name, AXIS): j for name, j in measured.items()}
        if under and under.get_xlabel() in by_label and under.get_ylabel() in {*by_label, ""}:
            return [by_label[label] for label in (under.get_xlabel(), under.get_ylabel()) if label]
        used = sorted({*measured.values()} & {*design.needed_columns}) or [*measured.values()]
        if len(used) <= 2:
            return used
        rows = thinned(self.codes)
        return [used[j] for j in _best_pair(self.values[rows][:, used], self.codes[rows])]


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
