"""The whole analysis of a fit, as one document."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import pandas as pd
from numpy.typing import ArrayLike

from .._text.options import check_count, check_fraction, check_seed
from .._types import DataOrY, Missing, NewCases
from ..classifier import Classifier, sample_of
from ..evaluation.estimates import apparent, cross_validate, has_shortcut, leave_one_out, validate
from ..evaluation.folds import clusters_of
from ..evaluation.result import Evaluation
from ..logit import LogisticFit
from ..sample.columns import from_arrow
from .document import Document, Piece, attempt, heading
from .result import Report
from .sections import CONTENTS

# Limits on size, not on time, so that the same data give the same report on every machine.
MOST_REFITS, MOST_REFITTED_VARIABLES = 200, 20


def report(
    fit: Classifier,
    *,
    title: str | None = None,
    folds: int | Literal["auto"] | None = "auto",
    seed: int = 0,
    certainty: float = 0.8,
    clusters: ArrayLike | None = None,
    validation: NewCases | tuple[NewCases, DataOrY] = None,
    missing: Missing = "raise",
) -> Report:
    """Write up any fit for a colleague: the data, the rule, its errors, tests, figures and cases.

    Args:
        title: The heading. The default names the response.
        folds: As in :func:`~discrim.cross_validate`, or None for leave-one-out. ``"auto"`` takes
            leave-one-out when it needs no refitting or the problem is small, and otherwise, or
            with clusters, 10 folds. The report says which.
        seed: Fixes the folds.
        certainty: A case is doubtful if no group has at least this posterior probability.
        clusters: A label for each row, as in :func:`~discrim.cross_validate`.
        validation: Cases that the fit has not seen, as a table that holds their groups or as
            ``(X, y)``. Their errors are reported too. If ``clusters`` is a column of the data, the
            column of that name in this table gives their clusters.
        missing: ``"drop"`` leaves out incomplete rows of ``validation``.

    Example:
        >>> import discrim as da
        >>> report = da.report(da.lda("species ~ .", da.load("iris")))
        >>> report.misclassified.index.tolist()
        [83, 70, 133]
    """
    sample = sample_of(fit)
    check_fraction("certainty", certainty)
    check_seed(seed, "the deal")
    if folds not in ("auto", None):
        check_count("folds", folds, 2, len(sample.X), 'the number of cases; or None, or "auto"')
    numbers = clusters_of(sample, clusters)
    X, y = validation if isinstance(validation, tuple) else (validation, None)
    theirs, shared = _validation_clusters(X, clusters, sample.index)
    checked = None if X is None else validate(fit, X, y, missing=missing, clusters=theirs)
    on_sample = replace(apparent(fit), clusters=numbers)
    try:
        result, refusal = _held_out(fit, folds, seed, numbers), ""
    except ValueError as error:
        result, refusal = on_sample, str(error)
    title = f"Discriminant analysis of {sample.response}" if title is None else str(title)
    top: list[Piece] = [heading(title, 1)]
    whole = Report(top, title, fit, certainty, on_sample, result, refusal, checked, shared)
    for name, steps in CONTENTS.items():
        pieces = [piece for step in steps for piece in attempt(step(whole))]
        whole.sections[name] = Document(pieces)
        whole.pieces.extend([heading(name, 2), *pieces])
    return whole


def _validation_clusters(table: Any, clusters: Any, fitted: pd.Index) -> tuple[Any, int]:
    """The table's column of clusters, if it has one, and how many of them the fit has seen."""
    if (name := getattr(clusters, "name", None)) is None:
        return None, 0
    table = from_arrow(table)
    if not isinstance(table, pd.DataFrame | Mapping) or name not in table:
        return None, 0
    theirs, ours = pd.Series(table[name]), pd.Series(clusters)
    shared = theirs[theirs.isin(ours[ours.index.isin(fitted)])].nunique()
    return theirs if theirs.nunique() > 1 else None, shared


def _held_out(
    fit: Classifier, folds: int | Literal["auto"] | None, seed: int, clusters: ArrayLike | None
) -> Evaluation:
    n = len(fit.sample.X)
    small = n <= MOST_REFITS and len(fit.design.columns) <= MOST_REFITTED_VARIABLES
    if folds == "auto" and clusters is None:
        with suppress(ValueError):  # A column that varies in one row stops it, but not the folds.
            # Logistic regression has a shortcut too, but its time grows as n².
            quick = not isinstance(fit, LogisticFit) and has_shortcut(fit)
            if quick or (small and not fit.is_slow):
                return leave_one_out(fit)
    return cross_validate(fit, min(n, 10) if folds == "auto" else folds, seed, clusters)
