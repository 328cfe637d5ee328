"""The plane of the salmon's two measurements, on equal scales, which two figures share."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

import discrim as da

from .live import tag
from .panel import LEFT, RIGHT, Axis, Panel, marked

FORMULA = "group ~ freshwater + marine"
SALMON = da.load("salmon")
GROUPS = {str(group): rows for group, rows in SALMON.groupby("group")}

PIXELS_PER_UNIT = (RIGHT - LEFT) / 240
PLANE = Panel(
    Axis("freshwater ring (0.01 inch)", (0, 240), range(0, 201, 50)),
    Axis("marine ring (0.01 inch)", (235, 535), range(250, 501, 50)),
    300 * PIXELS_PER_UNIT,
)
# The filled circle and the hollow triangle of discrim.plot.
SHAPES = {
    "fish-0": tag("circle", r=2.9, class_="group-0 solid"),
    "fish-1": tag("path", d="M0-3.6l3.3 6h-6.6z", class_="group-1 hollow"),
}


def fish(figure: str) -> str:
    return "".join(
        marked(figure, f"fish-{k}", d=PLANE.path(rows.freshwater, rows.marine))
        for k, rows in enumerate(GROUPS.values())
    )


def legend(figure: str, top: float, others: Sequence[tuple[str, str]] = ()) -> str:
    """The groups, then `others` as (shape, words), down the right side from `top`."""
    entries = [*((f"fish-{k}", group) for k, group in enumerate(GROUPS)), *others]
    return "".join(
        marked(figure, shape, d=f"M{RIGHT - 78} {top + 18 * row:.0f}h0")
        + tag("text", words, x=RIGHT - 68, y=top + 4 + 18 * row, class_="start")
        for row, (shape, words) in enumerate(entries)
    )


def finish_stills(figure: FigureBase, planes: Sequence[Axes]) -> None:
    """Give a row of planes from discrim.plot equal scales, and one set of labels."""
    for ax in planes:
        ax.set(xlim=PLANE.across.ends, ylim=PLANE.up.ends, aspect="equal", xlabel="", ylabel="")
        ax.legend().remove()
    planes[0].set_ylabel(PLANE.up.label)
    planes[len(planes) // 2].set_xlabel(PLANE.across.label)
    handles, labels = planes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=3, frameon=False)
