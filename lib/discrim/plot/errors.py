"""Figures of an evaluation."""

import numpy as np
from matplotlib.axes import Axes

from ..evaluation.result import Evaluation
from .style import INK, axes, legible, literal

MOST_NUMBERED_GROUPS, LONGEST_COLUMN_NAME = 20, 16
LINE = 40  # characters of the groups' names that fit under the table


def confusion(result: Evaluation, *, ax: Axes | None = None) -> Axes:
    """Draw a confusion table, with each cell shaded by its share of its true group.

    Example:
        >>> import discrim as da
        >>> da.plot.confusion(da.leave_one_out(da.lda("species ~ .", da.load("iris")))).get_ylabel()
        'true group'
    """
    if not isinstance(result, Evaluation):
        raise ValueError("Pass an evaluation, such as leave_one_out(fit), in place of the fit.")
    ax, counts = axes(ax, result.fit.groups), result.confusion.to_numpy()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    g = len(counts)
    ax.pcolormesh(range(g), range(g), shares, cmap="Blues", vmin=0, vmax=1.2, rasterized=g > 20)
    if g <= MOST_NUMBERED_GROUPS:
        for (i, k), count in np.ndenumerate(counts):
            ink = "white" if shares[i, k] > 0.65 else INK
            ax.text(k, i, f"{count:,}", ha="center", va="center", color=ink)
        rows = columns = [literal(group) for group in result.fit.groups]
        if max(map(len, rows)) > LONGEST_COLUMN_NAME:  # The rows then give the key to numbers.
            columns = [f"({k + 1})" for k in range(g)]
            rows = [f"{name} {number}" for name, number in zip(rows, columns, strict=True)]
        slanted = g * max(map(len, columns)) > LINE
        ax.set_xticks(range(g), columns, rotation=45 * slanted, ha="right" if slanted else "center")
        ax.set_yticks(range(g), rows)
    ax.set(xlabel="assigned group", ylabel="true group", ylim=(g - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return legible(ax)
