"""Headings, sentences, tables and figures, laid out as text and as HTML."""

import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from io import BytesIO

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .._text.summary import Part, as_html, as_text, rounded
from ..plot.style import height_for

MOST_CELLS = 2000
LINE = 85  # characters of a table that fit across a printed page, beside the names of its rows
STYLE = f"<style>\n{files(__package__).joinpath('report.css').read_text('utf-8')}</style>\n"


@dataclass(frozen=True)
class Markup:
    """A heading or a figure, in both its forms."""

    text: str
    html: str


Piece = Part | Markup
Pieces = Iterator[Piece]


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    pieces: list[Piece]

    def __repr__(self) -> str:
        texts = (part.text if isinstance(part, Markup) else as_text(part) for part in self.pieces)
        return "\n\n".join(texts)

    def _repr_html_(self) -> str:
        body = "\n".join(map(_html, self.pieces))
        return f'{STYLE}<div class="discrim-report tex2jax_ignore mathjax_ignore">\n{body}\n</div>'


def heading(text: str, level: int) -> Markup:
    return Markup(f"{text}\n{'=-'[level - 1] * len(text)}", f"<h{level}>{escape(text)}</h{level}>")


def figure(draw: Callable[..., object], groups: Sequence[object], caption: str) -> Markup:
    """Run ``draw(ax=...)`` in the book's style, on a figure that pyplot never sees."""
    # Text stays text, so that the browser draws it, in any alphabet.
    with matplotlib.style.context(["default", "discrim.book", {"svg.fonttype": "none"}]):
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        canvas, svg = Figure((6.4, max(3.8, height_for(groups)))), BytesIO()
        draw(ax=canvas.subplots())
        canvas.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    source, words = b64encode(svg.getvalue()).decode(), escape(caption)
    image = f'<img alt="{words}" src="data:image/svg+xml;base64,{source}">'
    html = f"<figure>{image}<figcaption>{words}</figcaption></figure>"
    return Markup(f"[Figure: {caption}]", html)


def crossed(title: str, table: pd.DataFrame) -> Part:
    """A table of true by assigned groups, with that said in its title."""
    plain = table.rename_axis(index=None, columns=None)
    return f"{title}: true group in rows, assigned group in columns", plain


def attempt(step: Pieces) -> list[Piece]:
    """A step's pieces, with its sentences run into paragraphs, and then any refusal or warning."""
    pieces: list[Piece] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            for piece in step:
                if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
                    pieces[-1] += f" {piece}"
                else:
                    pieces += _panels(*piece) if isinstance(piece, tuple) else [piece]
        except ValueError as refusal:
            # A singular matrix gives a cause and then a remedy, which is no use to a reader.
            pieces.append(f"This cannot be computed. {refusal.args[0]}")
    notes = (str(note.message) for note in caught if issubclass(note.category, UserWarning))
    return pieces + [f"Note: {note}" for note in list(dict.fromkeys(notes))[:3]]


def _panels(title: str, table: pd.DataFrame) -> list[Piece]:
    """The whole table, in panels that each fit across a page. Part of one could mislead."""
    if table.size > MOST_CELLS:
        return [f"{title}: too large to print, at {len(table):,} × {table.shape[1]:,}."]
    text = rounded(table)
    text.attrs["whole"] = True
    # A heading may wrap between words, and so may a long name in a cell.
    cells = [[*re.split("[ _-]", str(name)), *map(str, cells)] for name, cells in text.items()]
    ends = np.cumsum([3 + min(max(map(len, column)), 16) for column in cells])
    panels = np.array_split(np.arange(len(ends)), ends[-1] // LINE + 1)
    return [(title + ", continued" * bool(j[0]), text.iloc[:, j]) for j in panels]


def web_page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en" class="discrim-page">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>@page {{ margin: 18mm }}</style>\n"
        f"{body}\n</html>\n"
    )


def _html(piece: Piece) -> str:
    if isinstance(piece, Markup):
        return piece.html
    # A long name may wrap, at a space or after an underscore. A number may not.
    html = re.sub("<td>(?=[^<]{24})", '<td class="long">', as_html([piece]))
    return re.sub("(?s)<thead>.*</tbody>", lambda m: m[0].replace("_", "_<wbr>"), html)
