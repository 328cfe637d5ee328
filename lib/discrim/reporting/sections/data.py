"""The report on what went in."""

from functools import partial

import pandas as pd

from ... import plot
from ..._text.messages import counted, joined
from ..document import MOST_CELLS, Pieces, figure
from ..result import Report
from ..words import named, percent


def task(report: Report) -> Pieces:
    fit, design = report.fit, report.fit.design
    used = joined(fit.variables if design.formula.is_computed else design.needed_names)
    groups = joined(map(named, fit.groups))
    yield f"{fit.title}, fitted to {counted(report.result.cases, 'case')}."
    yield f"Its task is to tell {groups} apart by {used or 'the priors alone'}."


def sample(report: Report) -> Pieces:
    fit, given = report.fit, report.given
    yield f"The {len(given.X):,} cases fall in {len(fit.groups)} groups."
    if fit.dropped:
        yield f"This leaves out {counted(fit.dropped, 'row')} with missing values."
    if len(unused := pd.Index(given.design.columns).delete(given.design.needed_columns)):
        yield f"Left out as constant, or as a combination of other columns: {joined(unused)}."
    for name, (term, _, level) in given.design.sources.items():
        if level is not None and name != term and name in given.variables:
            yield f"A variable such as {name} is 1 at the level in brackets, and otherwise 0."
            break
    shares = {"share": fit.counts / len(given.X), "prior": fit.priors}
    yield "Groups", fit.counts.to_frame().join(pd.DataFrame(shares).map(percent))
    shown = given if given.scatter.means.size <= MOST_CELLS else fit.sample
    yield "Group means", pd.DataFrame(shown.scatter.means.T, shown.variables, shown.groups)


def picture(report: Report) -> Pieces:
    fit, used = report.fit, report.fit.design.needed_names
    measured = [name for name in used if name not in fit.design.levels]
    if 0 < len(measured) == len(used) <= 2:
        caption = f"The cases by {joined(used)}, over the region that the rule gives each group."
        yield figure(partial(plot.regions, fit), fit.groups, caption)
    elif measured:
        shown = "the two measurements that separate best" if len(measured) > 2 else joined(measured)
        yield figure(partial(plot.scatter, fit), fit.groups, f"The cases by {shown}.")
