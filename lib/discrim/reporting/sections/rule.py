"""The report on the rule: its method, its priors and costs, and its weights."""

import numpy as np
import pandas as pd

from ..._text.messages import counted, joined
from ..._text.summary import rounded
from ...canonical import CommonCovarianceFit
from ...logit import LogisticFit
from ...neighbors import NeighborsFit
from ...quadratic import QuadraticFit
from ...regression import RegressionFit
from ...rule import zero_one_costs
from ...sample.design import Projection
from ..document import Pieces, crossed
from ..result import Report
from ..words import named, percent

METHODS = {
    CommonCovarianceFit: "It treats the groups as normal with one covariance matrix. A group's "
    "score is the constant plus each coefficient times its variable, and the highest score marks "
    "the most probable group.",
    QuadraticFit: "It treats the groups as normal, with covariance matrices that may differ. A "
    "group's score is the constant, plus the linear terms, plus x′Qx for its matrix Q.",
    LogisticFit: "It models the log odds of each group against the first as linear in the "
    "variables, and assumes nothing about their distribution.",
    RegressionFit: "It regresses each group's 0/1 indicator on the variables, and picks the "
    "largest fitted value. These values are not probabilities.",
    NeighborsFit: "The cases nearest to a new one vote on its group, so there are no coefficients.",
}


def method(report: Report) -> Pieces:
    fit, given = report.fit, report.given.variables
    yield f"{fit.title}."
    yield from (text for kind, text in METHODS.items() if isinstance(fit, kind))
    for change in report.learned:
        if isinstance(change, Projection):
            names = pd.Index([f"PC{j + 1}" for j in range(change.directions.shape[1])])
            yield "It uses principal components: weighted sums of the variables less their means."
            table = pd.DataFrame(change.directions, given, names).assign(mean=change.center)
            yield "Weights", rounded(table, more_digits=3)  # The rule magnifies any rounding.
        else:
            names = given[change.kept]
            yield f"Of {counted(len(given), 'variable')}, selection kept {joined(names) or 'none'}."
        given = names


def stakes(report: Report) -> Pieces:
    fit, costs = report.fit, report.fit.rule.costs
    if not fit.rule.has_probabilities:
        return
    if np.array_equal(costs, costs.max() * zero_one_costs(len(costs))):
        yield "Every error costs the same, so a case goes to its most probable group."
        return
    yield "A case goes to the group with the least expected cost."
    miss, alarm = costs[1, 0] - costs[1, 1], costs[0, 1] - costs[0, 0]
    if len(costs) == 2 and min(miss, alarm) > 0:
        threshold = percent(alarm / (alarm + miss))
        yield f"That is {named(fit.groups[1])} when its probability exceeds {threshold}."
    yield crossed("Costs", fit.costs)


def weights(report: Report) -> Pieces:
    fit = report.fit
    yield from fit.printed_rule()
    if isinstance(fit, LogisticFit) and not fit.model.penalty:  # Then the rule comes with tests.
        yield from report.caveats
