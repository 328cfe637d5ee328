"""The report on what went in."""

from functools import partial

import pandas as pd

from ... import plot
from ..._text.messages import counted
from ..analysis import Analysis
from ..document import Pieces, figure
from ..words import joined, percent


def sample(analysis: Analysis) -> Pieces:
    fit, given = analysis.fit, analysis.given
    text = f"The {len(given.X):,} cases fall in {len(fit.groups)} groups."
    if fit.dropped:
        text += f" This leaves out {counted(fit.dropped, 'row')} with missing values."
    if len(unused := pd.Index(given.design.columns).delete(given.design.needed_columns)):
        text += f" Left out as constant, or as a combination of other columns: {joined(unused)}."
    for name, (term, _, level) in given.design.sources.items():
        if level is not None and name != term and name in given.variables:
            text += f" A variable such as {name} is 1 at the level in brackets, and otherwise 0."
            break
    yield text
    shares = {"share": fit.counts / len(given.X), "prior": fit.priors}
    yield "Groups", fit.counts.to_frame().join(pd.DataFrame(shares).map(percent))
    yield "Group means", pd.DataFrame(given.scatter.means.T, given.variables, given.groups)


def picture(analysis: Analysis) -> Pieces:
    fit, used = analysis.fit, analysis.fit.design.needed_names
    measured = [name for name in used if name not in fit.design.levels]
    if 0 < len(measured) == len(used) <= 2:
        caption = f"The cases by {joined(used)}, over the region that the rule gives each group."
        yield figure(partial(plot.regions, fit), fit.groups, caption)
    elif measured:
        shown = "the two measurements that separate best" if len(measured) > 2 else joined(measured)
        yield figure(partial(plot.scatter, fit), fit.groups, f"The cases by {shown}.")
