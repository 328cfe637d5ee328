"""The report on how often the rule is wrong."""

from functools import partial

import numpy as np
import pandas as pd

from ... import plot
from ..._text.messages import counted, joined
from ...evaluation.result import Evaluation
from ..document import Pieces, crossed, figure
from ..result import Report
from ..words import between, named, number, percent

MOST_TABULATED_GROUPS = 4


def in_brief(report: Report) -> Pieces:
    result, rule = report.result, report.fit.rule
    yield from _record(report.judged, result)
    if report.refusal:
        yield "That is likely to flatter it, but it could not be cross-validated."
    blind = (rule.priors @ rule.costs).round(12)  # the expected cost of always giving one answer
    loss = f"cost {number(blind.min())}" if rule.has_costs else f"miss {percent(blind.min())}"
    loss += ", weighted by the priors" * _is_weighted(result)
    verdict = ", so the rule did no better" * bool(result.expected_cost > blind.min() - 1e-9)
    yield f"Calling every case {named(report.fit.groups[blind.argmin()])} would {loss}{verdict}."
    if unused := result.confusion.columns[result.confusion.sum() == 0].tolist():
        yield f"No case is assigned to {joined(map(named, unused), word='or')}."


def on_validation(report: Report) -> Pieces:
    if result := report.validation:
        yield from _record("In the validation sample", result)
        if result.dropped:
            yield f"This leaves out {counted(result.dropped, 'row')} with missing values."
        if report.result.clusters is not None and result.clusters is None:
            yield "If these cases come in clusters too, the interval is too narrow."
        if report.shared_clusters:
            shared = counted(report.shared_clusters, "cluster")
            yield f"The rule has seen cases from {shared} of this sample, which may flatter it."


def overall(report: Report) -> Pieces:
    yield "The apparent error, on the cases that the rule was fitted to, tends to be too low."
    if report.refusal:
        yield f"It could not be cross-validated. {report.refusal}"
    else:
        anew = ", with the variables chosen anew" if report.learned else ""
        yield f"{report.result.method} classifies each case by a rule fitted without it{anew}."
    if ties := report.result.decision.tied.sum():
        yield f"A tie decided {counted(ties, 'case')}."
    yield "Kappa is 1 for no errors, and 0 for as many as chance would give."
    is_clustered = report.result.clusters is not None
    units = "clusters" if is_clustered else "cases"
    if is_clustered and report.validation and report.validation.clusters is None:
        units += ", and the cases of the validation sample,"
    yield f"The intervals are a rough guide, and treat the {units} as independent."
    rows = {}
    for result in filter(None, [report.apparent, report.result, report.validation]):
        rows[result.method] = row = {"errors": f"{result.errors:,} of {result.cases:,}"}
        row |= {"rate": percent(result.error_rate), "95% interval": between(*result.interval)}
        row["kappa"] = number(round(result.kappa, 3))
        if _is_weighted(result):
            row["weighted by priors"] = percent(result.weighted_error_rate)
        if report.fit.rule.has_costs:
            row["expected cost"] = number(result.expected_cost)
    yield "Overall", pd.DataFrame(rows).T.fillna("")


def by_group(report: Report) -> Pieces:
    for result in filter(None, [report.result, report.validation]):
        table, method = result.by_group.query("cases > 0"), result.method.lower()
        shown = table[["cases", "errors"]].assign(rate=table["rate"].map(percent))
        shown["95% interval"] = list(map(between, table["lower"], table["upper"]))
        yield f"By true group ({method})", shown
        if len(report.fit.groups) <= MOST_TABULATED_GROUPS:
            yield crossed("Counts", result.confusion)
        else:
            caption = f"Counts ({method}). A darker cell holds more of its true group."
            yield figure(partial(plot.confusion, result), report.fit.groups, caption)


def _record(opening: str, result: Evaluation) -> Pieces:
    count = f"{result.errors:,} of {counted(result.cases, 'case')}"
    rate = f"{percent(result.error_rate)} (95% interval {between(*result.interval)})"
    yield f"{opening}, it misclassifies {count}, or {rate}."
    if _is_weighted(result):
        rate = f"{percent(result.weighted_error_rate)} ({between(*result.weighted_interval)})"
        yield f"Weighted by the priors, the rate is {rate}."
    if result.fit.rule.has_costs and result.expected_cost >= 0:  # NaN if a group is absent
        yield f"The expected cost is {number(result.expected_cost)} a case."


def _is_weighted(result: Evaluation) -> bool:
    """Whether the priors give these cases other weights than equal ones, and can."""
    differ = not np.allclose(result.fit.priors, result.confusion.sum(axis=1) / result.cases)
    return differ and not np.isnan(result.weighted_error_rate)
