"""The two layers of a figure: the cases, and a rule's regions under them.

Each takes one or two coordinates. With one, each group has a row.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._types import Array
from ..classifier import Allocator
from ..rule import Decision
from .style import INK, MARKER_AREA, MARKERS, color, literal, tint

Assign = Callable[[Array], Array]  # from rows of the sample to their assigned groups
MARGIN = 0.08
MOST_POINTS = 5000
MOST_GRID_LINES, MOST_GRID_VALUES = 300, 5_000_000  # Many groups or variables get a coarser grid.
BORDER: dict[str, Any] = {"linestyle": "-", "linewidth": 0.9}


def frame(points: Array) -> Array:
    """The low and high ends of each axis, with a margin around these points."""
    ranges = np.ptp(points, axis=0)
    margin = np.where(ranges > 0, MARGIN * ranges, 1)
    return np.column_stack([points.min(axis=0) - margin, points.max(axis=0) + margin])


def thinned(codes: Array) -> Array:
    """The rows of a small sample, or an evenly spaced part of each group of a large one."""
    stride = (len(codes) - 1) // MOST_POINTS + 1
    groups = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
    return np.concatenate([rows[:: min(stride, len(rows) // 50 + 1)] for rows in groups])


def draw_cases(
    ax: Axes, points: Array, codes: Array, groups: list[Any], assign: Assign | None = None
) -> None:
    """Each group in its color and marker, with rings on the rows that ``assign`` gets wrong."""
    if points.shape[1] == 1:  # The golden ratio spreads a row evenly, so that copies show.
        offsets = np.arange(len(codes)) * 0.618034 % 1 - 0.5
        points = np.column_stack([points, codes + 0.3 * offsets])
        ax.set_yticks(range(len(groups)), [literal(group) for group in groups])
        ax.set_ylim(len(groups) - 0.5, -0.5)
    drawn = thinned(codes)
    shown, notes = points[drawn], []
    if len(drawn) < len(points):
        notes.append(f"{len(drawn):,} of {len(points):,} cases shown")
    # Ratings and counts put most cases under others, and only the last group would show.
    if len(np.unique(shown.round(9), axis=0)) < len(shown) / 2:
        shown = _jittered(shown)
        notes.append("points jittered")
    if notes:
        ax.set_title(", ".join(notes), loc="right", fontsize="small")
    crowded, shares = len(points) > 500, np.bincount(codes) / len(codes)
    size = 8 if crowded else MARKER_AREA
    for k, group in enumerate(groups):
        x, y = shown[codes[drawn] == k].T
        marks = ax.scatter(x, y, size, marker=MARKERS[k % len(MARKERS)], label=literal(group))
        # Every other group is hollow, so that neighbors differ in gray as well.
        marks.set(fc="white" if k % 2 else color(k), ec=color(k), lw=size / MARKER_AREA)
        marks.set_zorder(3 + crowded * (1 - shares[k]))  # A rare group lies on top.
    if assign and (wrong := assign(drawn) != codes[drawn]).any():
        x, y = shown[wrong].T
        width = 0.3 if crowded else 0.7
        ax.scatter(x, y, 5 * size, fc="none", ec=INK, lw=width, label="misclassified", zorder=4)


def _jittered(points: Array) -> Array:
    """Each point moved by up to a third of the usual step between values, the same every time."""
    steps = [np.diff(np.unique(column.round(9))) for column in points.T]
    reach = np.array([np.median(step) / 3 if len(step) else 0 for step in steps])
    reach = np.minimum(reach, MARGIN * np.ptp(points, axis=0))  # so as to stay in the frame
    return points + reach * np.random.default_rng(0).uniform(-1, 1, points.shape)


def draw_regions(
    ax: Axes,
    fit: Allocator,
    decide: Callable[[Array], Decision],
    limits: Sequence[tuple[float, float]] | Array,
    line: dict[str, Any] | None = None,
) -> None:
    """Shade and outline the regions of ``decide``; given a ``line`` style, only outline them."""
    (left, right), (bottom, top) = [*limits, (len(fit.groups) - 0.5, -0.5)][:2]
    width = max(len(fit.groups), len(fit.design.columns), len(fit.variables))
    side = min(MOST_GRID_LINES, int(np.sqrt(MOST_GRID_VALUES / width)))
    u, v = np.meshgrid(np.linspace(left, right, side), np.linspace(bottom, top, side))
    posterior, assigned, _ = decide(np.column_stack([u.ravel(), v.ravel()]))
    loss, assigned = (fit.rule.costs.T @ posterior).reshape(-1, *u.shape), assigned.reshape(u.shape)
    least, second = np.partition(loss, 1, axis=0)[:2]
    for k in np.unique(assigned):
        # The margin by which group k wins crosses zero smoothly, so the border has no steps.
        margin = np.where(assigned == k, second - least + 1e-9, least - loss[k] - 1e-9)
        if line is None:
            ax.contourf(u, v, margin, [0, np.inf], colors=[tint(k)], zorder=0)
        if k < assigned.max():  # A border with an earlier group has been drawn already.
            border = ax.contour(u, v, np.ma.masked_where(assigned < k, margin), [0], colors=INK)
            border.set(**(line or BORDER), facecolor="none")
    ax.set(xlim=(left, right), ylim=(bottom, top))
