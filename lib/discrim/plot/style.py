"""What all the figures share: colors, markers, legends and the drawing of users' text."""

import textwrap
import unicodedata
from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text

# Readers with any common color blindness can tell these apart.
OKABE_AND_ITO = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
TOL = ("#882255", "#999933", "#332288")
COLORS = OKABE_AND_ITO + TOL
# There is one more marker, so that a color comes back with another shape.
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*", "<", ">", "p")
# Matplotlib's own font lacks Chinese, Japanese and Korean.
FONTS = {
    *("Hiragino Sans", "Arial Unicode MS"),  # macOS
    *("Yu Gothic", "Microsoft YaHei", "Malgun Gothic"),  # Windows
    "Noto Sans CJK JP",  # Linux
}
INK = "#222222"
MARKER_AREA = 24
MOST_LEGEND_ENTRIES = 20


def axes(ax: Axes | None, groups: Sequence[object] = ()) -> Axes:
    width, height = plt.rcParams["figure.figsize"]
    size = (width, max(height, height_for(groups)))
    return plt.subplots(figsize=size, layout="constrained")[1] if ax is None else ax


def height_for(groups: Sequence[object]) -> float:
    """The inches that a figure needs to name these groups, one below another."""
    names = map(literal, groups[:MOST_LEGEND_ENTRIES])
    return 0.7 + sum(0.24 + 0.16 * name.count("\n") for name in names)


def legible(ax: Axes) -> Axes:
    """Give text in other alphabets the installed fonts to fall back on."""
    for text in ax.findobj(Text):
        if any(ord(letter) > 0x2E7F for letter in text.get_text()):
            text.set_fontfamily([*text.get_fontfamily(), *sorted(FONTS & {*get_font_names()})])
    return ax


def color(k: int) -> str:
    return COLORS[k % len(COLORS)]


def tint(k: int, strength: float | None = None) -> tuple[float, ...]:
    strength = strength or (0.17, 0.08, 0.26)[k % 3]  # Unequal, so that regions differ in gray.
    return tuple(1 - strength * (1 - channel) for channel in to_rgb(color(k)))


def literal(label: object, width: int = 28) -> str:
    """Wrapped text, which Matplotlib will not read as mathematics or hide for an underscore."""
    text = str(label)
    length = sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
    text = textwrap.fill(text, width * len(text) // length) if length > width else text
    text = text.replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def draw_legend(ax: Axes) -> None:
    _, labels = ax.get_legend_handles_labels()
    if 0 < len(labels) <= MOST_LEGEND_ENTRIES:
        # Beside the plot, where it can hide no case. A long one may be taller than the plot.
        key = ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, handletextpad=0.4)
        if height_for(labels) > 3:
            key.set(loc="center left", bbox_to_anchor=(1, 0.5))
        for marker in key.legend_handles:
            if isinstance(marker, PathCollection):  # The specks of a crowd are too small for a key.
                marker.set_sizes(np.maximum(marker.get_sizes(), MARKER_AREA))
