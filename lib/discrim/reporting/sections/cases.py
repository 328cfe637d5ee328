"""The report on single cases that deserve a second look."""

import pandas as pd

from ..._text.messages import counted
from ..document import Pieces
from ..result import ATYPICAL, Report
from ..words import number

MOST_CASES, MOST_COLUMNS = 15, 9


def misclassified(report: Report) -> Pieces:
    cases, (posterior, assigned, _) = report.misclassified, report.result.decision
    yield f"{report.judged}, the rule gets {counted(len(cases), 'case')} wrong."
    if len(cases) and report.fit.rule.has_probabilities:
        yield "The posterior is the probability of the assigned group; the highest comes first."
        if (posterior[assigned, range(len(assigned))] < posterior.max(axis=0) - 1e-9).any():
            yield "The costs send some cases to a group that is not their likeliest."
    yield from _listing(cases, "misclassified")


def doubtful(report: Report) -> Pieces:
    cases, enough = report.doubtful, 100 * report.certainty
    yield f"A case is doubtful if no group has a probability of {enough:g}% or more."
    yield f"{report.judged}, that is true of {len(cases):,} in {report.result.cases:,}."
    if len(cases):
        yield f"The rule gets {(cases.iloc[:, 0] != cases.iloc[:, 1]).sum():,} of these wrong."
        yield "The posterior is the probability of the likeliest group; the lowest comes first."
    yield from _listing(cases, "doubtful")


def atypical(report: Report) -> Pieces:
    cases, n = report.atypical, report.result.cases
    yield (
        f"A case is atypical if it lies farther from each group than {1 - ATYPICAL:.0%} of that "
        f"group's members should. Here that is true of {len(cases):,} in {n:,}; chance alone "
        f"would give at most {number(ATYPICAL * n, 2)} on average."
    )
    if report.result.clusters is not None:
        yield "That ignores the clusters: a case is held out, but the rest of its cluster is not."
        yield "So a cluster that strays as a whole may pass as typical."
    if len(cases) > max(3 * ATYPICAL * n, MOST_CASES):
        yield "So many suggest long tails, or spreads that differ more than the model allows."
    elif len(cases):
        yield "An atypical case may be mistyped or belong to no group, however sure the rule is."
    if len(cases):
        yield "The distance from the nearest group is in standard deviations (Mahalanobis)."
        yield "It leaves out the case itself and any two-valued variable. The farthest comes first."
    yield from _listing(cases, "atypical")


def _listing(cases: pd.DataFrame, name: str) -> Pieces:
    shown = cases.iloc[:MOST_CASES, :MOST_COLUMNS].round({"posterior": 3, "distance": 2})
    if len(cases):
        # A spreadsheet shows the first case in row 2, and the reader may have only that.
        numbering = ", which counts from 0 unless it was set" * (cases.index.dtype.kind == "i")
        yield f"Cases are named by the data's index{numbering}."
        yield f"{name.capitalize()} cases", shown
    if shown.size < cases.size:
        yield f"The list is cut short. In Python, report.{name} has every case and column."
