"""Figures in the plane of two of the user's columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D

from .._text.options import check_fraction
from .._types import DataOrY, FormulaOrX, Missing
from ..classifier import Allocator, Classifier, sample_of
from ..known import Populations
from ..known.distributions import Normal
from ..quadratic import QuadraticFit
from ..sample.reading import read_sample
from ..scatter import Scatter
from .layers import draw_cases, draw_regions
from .style import INK, axes, color, draw_legend, legible, literal, tint
from .view import Variables, View


def scatter(
    x: Allocator | FormulaOrX,
    data: DataOrY = None,
    *,
    variables: Variables = None,
    missing: Missing = "raise",
    ax: Axes | None = None,
) -> Axes:
    """Plot the cases of a fit, of ``(formula, data)`` or of ``(X, y)``, by group.

    Args:
        variables: The two columns to draw. Of more than two measurements, the default is the pair
            in which the groups overlap least.
        missing: ``"drop"`` leaves out incomplete rows.

    Example:
        >>> import discrim as da
        >>> da.plot.scatter("group ~ freshwater + marine", da.load("salmon")).get_xlabel()
        'freshwater'
    """
    if isinstance(x, Allocator) and data is not None:
        raise ValueError("A fit is drawn with its own cases. Choose its columns with variables=.")
    sample = sample_of(x) if isinstance(x, Allocator) else read_sample(x, data, missing)
    view, groups = View(sample, variables), sample.groups.tolist()
    ax = axes(ax, groups)
    draw_cases(ax, view.points, view.codes, groups)
    view.name_axes(ax)
    draw_legend(ax)
    return legible(ax)


def regions(
    fit: Allocator,
    *,
    variables: Variables = None,
    limits: Sequence[tuple[float, float]] | None = None,
    cases: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Shade the region that each group is given, under the data, and ring the apparent errors.

    With one measurement the groups are drawn in rows. With more than two this is a slice: the
    other columns are held at their medians, as the title says, and no errors are ringed.

    Args:
        fit: Any fit, or known populations.
        variables: The two columns to draw. The default is that of :func:`scatter`.
        limits: ``[(left, right), (bottom, top)]``. The default covers the data.
        cases: Whether to draw the sample.
    """
    view = View(fit, variables)
    if limits is not None and np.shape(limits) != view.limits.shape:
        raise ValueError("Give limits as [(left, right), (bottom, top)], one pair for each column.")
    ax, held = axes(ax, fit.groups), [j for j in fit.design.needed_columns if j not in view.pair]
    ends = view.limits if limits is None else limits
    draw_regions(ax, fit, lambda points: fit.decide(view.matrix(points)), ends)
    if isinstance(fit, Classifier) and cases:
        assign = None if held else lambda rows: fit.decide(fit.sample.X[rows]).assigned
        draw_cases(ax, view.points, view.codes, fit.groups, assign)
    else:
        for k, group in enumerate(fit.groups):  # Empty shapes, for the legend.
            ax.fill([], [], facecolor=tint(k), edgecolor=color(k), label=literal(group))
        if len(view.pair) == 1:
            ax.set_yticks([])
    if held:
        typical = fit.design.table(view.center()[None]).iloc[0, held[:3]]
        typical = typical.map(lambda value: f"{value:g}" if isinstance(value, float) else value)
        settings = ", ".join(f"{name} = {value}" for name, value in typical.items())
        title = literal(f"Slice at {settings}{', ...' * (len(held) > 3)}", 75)
        # A note on the cases, at the right, needs a line to itself.
        ax.set_title(title + "\n" * bool(ax.get_title("right")), fontsize="small")
    view.name_axes(ax)
    draw_legend(ax)
    return legible(ax)


def boundary(
    fit: Allocator,
    *,
    variables: Variables = None,
    label: str | None = None,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """Draw only the borders between the regions, to lay one rule over another's figure.

    Args:
        variables: The default is the columns that ``ax`` names, or else that of :func:`scatter`.
        label: The line's entry in the legend.
        **line: ``color``, ``linestyle``, ``linewidth`` and ``alpha``.
    """
    usual: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 1.3}
    line = usual | normalize_kwargs(line, Line2D)
    view = View(fit, variables, under=ax)
    ax = axes(ax)
    limits = [ax.get_xlim(), ax.get_ylim()] if ax.has_data() else view.limits
    if not ax.has_data() and not ax.get_xlabel():
        view.name_axes(ax)
    draw_regions(ax, fit, lambda points: fit.decide(view.matrix(points)), limits, line)
    if label:
        ax.plot([], [], label=literal(label, 60), **line)
        draw_legend(ax)
    return legible(ax)


def ellipses(
    fit: Allocator,
    *,
    variables: Variables = None,
    level: float = 0.95,
    pooled: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each group's mean, and the ellipse that holds a share ``level`` of a normal group.

    Args:
        fit: Any fit, or known normal populations.
        variables: As in :func:`boundary`.
        pooled: Use the pooled sample covariance, or each group's own. The default is each
            group's own for :func:`~discrim.qda`, and the pooled one otherwise.
    """
    check_fraction("level", level)
    view = View(fit, variables, under=ax)
    pair = view.pair
    if len(pair) < 2 or level == 1:
        raise ValueError("An ellipse needs two measurements and a level below 1.")
    if isinstance(fit, Populations) and isinstance(fit.members[0], Normal):
        shapes = [(m.mean[pair], m.root[:, pair].T @ m.root[:, pair]) for m in fit.members]
    else:
        sample = sample_of(fit)
        summary = Scatter(sample.values[:, pair], sample.codes, len(sample.groups))
        own = isinstance(fit, QuadraticFit) if pooled is None else not pooled
        shapes = [
            (mean, summary.group(k)[1].S if own else summary.pooled().S)
            for k, mean in enumerate(summary.means)
        ]
    alone, ax, angle = ax is None, axes(ax), np.linspace(0, 2 * np.pi, 121)
    circle = np.sqrt(-2 * np.log1p(-level)) * np.array([np.cos(angle), np.sin(angle)])
    for k, (mean, S) in enumerate(shapes):
        # The symmetric L with LL′ = S exists if S is singular, and is the same on every machine.
        variances, V = np.linalg.eigh(S)
        L = V * np.sqrt(variances.clip(0)) @ V.T
        label = literal(fit.groups[k]) if alone else None
        ax.plot(*(mean[:, None] + L @ circle), "-", color=color(k), linewidth=1.2, label=label)
        ax.plot(*mean, "+", color=INK, markersize=10, markeredgewidth=1.6, zorder=5)
    if not ax.get_xlabel():
        view.name_axes(ax)
    if alone:
        draw_legend(ax)
    return legible(ax)
