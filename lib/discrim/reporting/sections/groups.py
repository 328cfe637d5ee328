"""The report on how the groups differ: the tests, and Fisher's discriminants."""

from functools import partial

import pandas as pd

from ... import plot
from ...canonical import discriminants_of
from ...inference import box_m, manova, one_at_a_time
from ..document import Pieces, figure
from ..result import Report
from ..words import number, p_value, percent

MOST_VARIABLES, MOST_COEFFICIENTS = 30, 100
SIGNIFICANT = 0.05


def means_test(report: Report) -> Pieces:
    yield from report.caveats
    result = manova(report.fit)
    wilks, p = result.tests["value"]["Wilks"], result.tests["p_value"]["Wilks"]
    verdict = "differ significantly" if p < SIGNIFICANT else "may differ by chance alone"
    yield f"The group means {verdict} (Wilks' lambda {number(wilks)}, p {p_value(p, '= ')})."
    yield "Lambda runs from 1 for equal means to 0 for complete separation."
    yield "The tests assume independent cases from normal groups with one covariance matrix."
    yield "MANOVA", _readable(result.tests)
    yield "Each discriminant, together with those after it", _readable(result.bartlett)


def each_variable(report: Report) -> Pieces:
    table = one_at_a_time(report.given)
    title = "Each variable alone"
    if len(table) > MOST_VARIABLES:
        title += f" (the best {MOST_VARIABLES} of {len(table):,}; some may be so by chance)"
        table = table.nlargest(MOST_VARIABLES, "F")
    yield title, _readable(table)


def covariances_test(report: Report) -> Pieces:
    test = box_m(report.fit)
    p = p_value(test.p_value, "= ")
    result = f"Box's M = {test.m:.2f}, χ² = {test.chi2:.2f}, df = {test.df:,}, p {p}"
    if test.p_value >= SIGNIFICANT:
        yield f"The data are consistent with one covariance matrix for all groups ({result})."
        yield "A small sample can hide a real difference, though."
    else:
        yield f"The groups' covariance matrices appear to differ ({result})."
        yield (
            "That favors a quadratic rule over a linear one, but the test also reacts to long "
            "tails, categories, repeated measurements and differences too small to matter."
        )
        yield "Let cross-validated errors decide."


def discriminants(report: Report) -> Pieces:
    fit, fisher = report.fit, discriminants_of(report.fit)
    if not (count := len(fisher.eigenvalues)):
        yield "No direction separates the group means, so there is no discriminant."
        return
    share = "all" if count == 1 else percent(fisher.proportions.iloc[0])
    yield f"The best direction, LD1, carries {share} of the separation of the group means."
    if fisher.shrinkage:
        yield "The covariance is shrunk, and the picture flatters the rule."
    separation = pd.concat([fisher.eigenvalues, fisher.proportions, fisher.correlations], axis=1)
    yield "Separation", separation.round(4)
    if len(fisher.variables) > MOST_COEFFICIENTS:
        yield "The coefficients would fill many pages. In Python, lda and fisher give them."
    else:
        constants = fisher.canonical_constants.round(9).to_frame().T  # 0 for centered variables
        yield "Raw coefficients", pd.concat([constants, fisher.discriminants])
        yield "Each is a variable's weight, given the others."
        yield "Standardizing multiplies it by the variable's standard deviation within groups."
        yield "Standardized coefficients", fisher.standardized.round(3)
        yield "Structure is a variable's own correlation with the discriminant, within groups."
        yield "Structure coefficients", fisher.structure.round(3)
    # Shade only where the regions in the picture are those of the rule itself.
    shaded = fisher is fit and fisher.dimensions <= 2
    caption = f"The cases along {'LD1 and LD2' if count > 1 else 'LD1'}, with a cross at each mean."
    caption += " Shading shows the rule's regions. Rings mark its apparent errors." * shaded
    yield figure(partial(plot.canonical, fisher, regions=shaded), fit.groups, caption)


def _readable(tests: pd.DataFrame) -> pd.DataFrame:
    shown = tests.drop(columns="p_value").round({"F": 2, "chi2": 2, "df2": 1})
    statistic = tests.columns[0]  # Wilks' lambda can be far below any fixed number of decimals.
    shown[statistic] = [number(value, 4) for value in tests[statistic]]
    return shown.assign(p=tests["p_value"].map(p_value))
