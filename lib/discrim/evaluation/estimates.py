"""Four estimates of a rule's error rate, and the one loop that refits any model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .._numerics.blocks import side_by_side, take_rows, with_progress
from .._numerics.whitening import SingularError
from .._text.messages import listed, quoted
from .._text.options import check_count, check_seed
from .._types import Array, DataOrY, Missing, Table
from ..classifier import Classifier, sample_of
from ..classifier.model import Model
from ..classifier.singular import constant_columns
from ..logit import LogisticFit
from ..neighbors import NeighborsFit
from ..rule import Decision
from ..sample import Sample
from ..sample.columns import Columns
from ..sample.reading import read_labeled
from .folds import clusters_of, deal, read_clusters
from .result import Evaluation


def apparent(fit: Classifier) -> Evaluation:
    """Classify the cases that the rule was fitted to. This flatters the rule.

    Example:
        >>> import discrim as da
        >>> da.apparent(da.lda("group ~ income + lot_size", da.load("riding_mowers"))).error_rate
        0.125
    """
    X = sample_of(fit).X
    return _of_sample("Apparent error", fit, fit.decide(X))


def leave_one_out(fit: Classifier) -> Evaluation:
    """Classify each case by the rule fitted to all the others.

    Scaling, components, selected variables and automatic shrinkage are learned again each time.
    Plain :func:`lda` and :func:`qda`, :func:`logistic` and :func:`knn` get the same answer without
    starting afresh for each case.

    Priors that you gave are given to each refit. Default priors stay at the full sample's shares
    where they multiply a density, as in R's MASS, while :func:`logistic` learns its intercept anew.
    Only :func:`knn` differs from a refit with the same priors. It weighs votes by the full sample's
    group sizes, or else every tied vote would go to the held-out case's own group.

    Example:
        >>> import discrim as da
        >>> da.leave_one_out(da.lda("group ~ freshwater + marine", da.load("salmon"))).confusion
        assigned  Alaskan  Canadian
        true
        Alaskan        44         6
        Canadian        1        49
    """
    sample = sample_to_split(fit)

    def decide(rows: slice) -> Decision:
        if sample.has_learned_variables or not (evidence := fit.model.held_out(sample, rows)):
            return _undecided(len(sample.groups), rows.stop - rows.start)
        if fit.priors_given and isinstance(fit, LogisticFit):
            # As in _refit, the shares to divide out are those without the case.
            own, counts = sample.codes[rows], sample.scatter.counts
            evidence.log_densities[own, np.arange(len(own))] += np.log(counts / (counts - 1))[own]
        return fit.rule.decide(evidence)

    return complete_leave_one_out(fit, Decision(*side_by_side(decide, len(sample.X), fit.width)))


def has_shortcut(fit: Classifier) -> bool:
    """Whether leave-one-out can do without a refit for every case."""
    sample = sample_to_split(fit)
    return not sample.has_learned_variables and fit.model.held_out(sample, slice(0, 1)) is not None


def complete_leave_one_out(fit: Classifier, decision: Decision) -> Evaluation:
    """Refit for each case that a shortcut left undecided, or coded as no refit would."""
    undecided = np.isnan(decision.posterior.sum(axis=0))
    if expansion := fit.design.expansion:
        undecided[expansion.lone_rows] = True
    if undecided.any():
        _refit(fit, list(np.argwhere(undecided)), decision)
    return _of_sample("Leave-one-out", fit, decision)


def cross_validate(
    fit: Classifier, folds: int | None = 10, seed: int = 0, clusters: ArrayLike | None = None
) -> Evaluation:
    """Deal the cases into folds, and classify each fold by the rule fitted to the rest.

    Each group is spread evenly over the folds. The deal depends only on ``seed`` and on which
    cases share a group or a cluster, so fits to the same cases meet the same folds. Each fold is
    fitted as in :func:`leave_one_out`. A variable that is constant without a fold, as a rare
    category may be, is left out of that fold's rule.

    Args:
        folds: How many. None holds out each case, or each cluster, alone.
        clusters: A label for each row, such as ``data["speaker"]``, where rows are repeated
            measurements of one subject. A cluster is never split, and the intervals allow for
            clusters. With no more clusters than ``folds``, each is held out alone.

    Example:
        >>> import discrim as da
        >>> da.cross_validate(da.lda("species ~ .", da.load("iris")), folds=5).cases
        150
    """
    if folds is None and clusters is None:
        return leave_one_out(fit)
    sample = sample_to_split(fit)
    numbers = clusters_of(sample, clusters)
    folds = len(sample.X) if folds is None else folds
    check_count("folds", folds, 2, len(sample.X), "the number of cases")
    check_seed(seed, "the deal")
    hands = deal(sample.codes, folds, seed, numbers)
    decision = _undecided(len(sample.groups), len(sample.X))
    as_read = numbers is None and sample.design.is_linear and not sample.has_learned_variables
    if as_read and isinstance(fit, NeighborsFit) and (votes := fit.model.by_folds(sample, hands)):
        decision = fit.rule.decide(votes)
    else:
        _refit(fit, hands, decision, drop_constants=True)
    method = f"{len(hands)}-fold cross-validation"
    if numbers is not None:
        method += f" of {numbers.max() + 1:,} clusters"
    return replace(_of_sample(method, fit, decision), clusters=numbers)


def validate(
    fit: Classifier,
    data: Table,
    y: DataOrY = None,
    *,
    missing: Missing = "raise",
    clusters: ArrayLike | None = None,
) -> Evaluation:
    """Classify cases that the rule has not seen, and compare with their true groups.

    Args:
        data: The new cases, with the column of groups among their columns.
        y: Their true groups, if ``data`` does not hold them.
        missing: ``"drop"`` leaves out incomplete rows.
        clusters: As in :func:`cross_validate`, for the intervals.

    Example:
        >>> import discrim as da
        >>> salmon = da.load("salmon")
        >>> fit = da.lda("group ~ freshwater + marine", salmon[0::2])
        >>> da.validate(fit, salmon[1::2]).cases
        50
    """
    cases, codes = read_labeled(sample_of(fit), data, y, missing)
    X, index, _, dropped = cases
    if not len(X):
        raise ValueError("The validation data have 0 rows. Pass at least one case.")
    numbers = read_clusters(clusters, cases, Columns.of(data).named)
    return Evaluation("Validation sample", fit, index, codes, fit.decide(X), dropped, numbers)


def sample_to_split(fit: Classifier) -> Sample:
    sample = sample_of(fit)
    for k in np.flatnonzero(sample.scatter.counts == 1).tolist():
        raise ValueError(
            f"Row {listed(sample.index[sample.scatter.members[k]])} is the only case of group "
            f"{quoted(sample.groups[k])}, so holding it out empties the group. Leave that row out "
            "of the data, merge its group with another, or use validate()."
        )
    return sample


def _refit(
    fit: Classifier, folds: Sequence[Array], decision: Decision, drop_constants: bool = False
) -> None:
    """Fill in ``decision`` for the rows of each fold, from a model that has not seen them."""
    for held in with_progress(folds, len(folds), "refitting"):
        try:
            model, X_held = _fit_without(fit, held, drop_constants)
        except ValueError as error:
            rows = listed(fit.sample.index[held], 5)
            message = f"The rule cannot be refitted without row {rows}. {error}"
            if isinstance(error, SingularError) and not drop_constants:
                message += " If a column varies in that row alone, cross_validate() can drop it."
            raise ValueError(message) from None
        for whole, part in zip(decision, fit.decide(X_held, model), strict=True):
            whole[..., held] = part


def _fit_without(fit: Classifier, held: Array, drop_constants: bool) -> tuple[Model, Array]:
    """The model of the other rows, and the ``held`` rows in its variables."""
    sample = fit.sample
    left = sample.scatter.counts - np.bincount(sample.codes[held], minlength=len(sample.groups))
    if not left.all():
        raise ValueError(
            f"Those rows are all of group {listed(sample.groups[left == 0])}. Every group needs "
            "cases in at least 2 clusters, and in different folds."
        )
    X_held, codes = take_rows(sample.X, held), sample.codes[held]
    if not sample.has_learned_variables and (model := fit.model.without(sample, X_held, codes)):
        return model, X_held
    training, X_held = sample.split(held)
    if drop_constants and (idle := constant_columns(training.X)).any():
        training, X_held = training.keep(np.flatnonzero(~idle)), X_held[:, ~idle]
    if fit.priors_given and not isinstance(fit, NeighborsFit):
        # A model of P(group | x) must divide out the shares that it was fitted to.
        training = replace(training, shares=left / left.sum())
    return fit.model.refit(fit.learn, training), X_held


def _undecided(g: int, n: int) -> Decision:
    return Decision(np.full((g, n), np.nan), np.zeros(n, int), np.zeros(n, bool))


def _of_sample(method: str, fit: Classifier, decision: Decision) -> Evaluation:
    return Evaluation(method, fit, fit.sample.index, fit.sample.codes, decision, fit.dropped)
