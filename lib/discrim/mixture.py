"""The share of each group in a mixture of unlabeled cases."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from ._numerics.blocks import with_progress
from ._text.messages import listed, quoted
from ._text.options import check_seed
from ._types import Array, Missing, NewCases
from .classifier import Classifier, sample_of
from .evaluation.estimates import cross_validate
from .evaluation.intervals import binomial_interval
from .mahalanobis import typicality
from .neighbors import NeighborsFit
from .regression import RegressionFit
from .rule import softmax

RESAMPLES, MOST_STEPS = 400, 20_000
STRANGE = 0.001  # A stranger's typicality is below this for every group.


def most_likely_shares(log_densities: Array, tolerance: float) -> Array:
    """EM: with the shares as priors, the mean of the posteriors gives better shares."""
    f = softmax(log_densities)  # A factor that is common to a case's densities changes nothing.
    shares = np.full(len(f), 1 / len(f))
    for _ in range(MOST_STEPS):
        growth = f @ (1 / (shares @ f)) / f.shape[1]  # the mean posterior ÷ the share
        shares *= growth
        if growth.max() < 1 + tolerance:  # ln L is then within cases × tolerance of its maximum.
            break
    return shares


def composition(
    fit: Classifier, mixture: NewCases, seed: int = 0, *, missing: Missing = "raise"
) -> pd.DataFrame:
    r"""Estimate what share of a mixture belongs to each group.

    Counting assignments is biased, because the errors do not cancel. The ``share`` is the
    :math:`\pi` that maximizes the likelihood of the mixture, whatever the fit's priors and costs:

    .. math:: L(\pi) = \prod_i \sum_k \pi_k f_k(x_i).

    ``lower`` and ``upper`` bound a 95% interval, from 400 bootstrap resamples of both the fit's
    sample (the baseline) and the mixture. It is never narrower than the exact binomial interval
    would be if every case's group were known. ``counted`` is the share that the rule assigns.

    It refuses two groups that held-out cases do not tell apart, a mixture with more strangers than
    the baseline explains, and the two methods without densities, :func:`knn` and
    :func:`indicator_regression`.

    Args:
        mixture: The unlabeled cases, in any form that ``predict`` takes.
        seed: Fixes the resamples.

    Example:
        >>> import discrim as da
        >>> salmon = da.load("salmon")
        >>> fit = da.lda("group ~ freshwater + marine", salmon[0::2])
        >>> da.composition(fit, salmon[1:60:2]).round(2)
                  share  lower  upper  counted
        Alaskan    0.76   0.57   0.95      0.7
        Canadian   0.24   0.05   0.43      0.3
    """
    groups = sample_of(fit).groups
    check_seed(seed, "the resamples")
    if isinstance(fit, NeighborsFit | RegressionFit):
        raise ValueError("A likelihood needs densities. Fit with lda, qda or logistic.")
    X, _ = fit.read(mixture, missing)
    if mixture is None or not len(X):
        raise ValueError("The mixture has no cases. Pass the table of unlabeled cases.")
    _check_groups_differ(fit)
    _check_strangers(fit, mixture, missing)
    share = most_likely_shares(fit.model.log_densities(X), 1e-10)
    shares = _resampled_shares(fit, X, np.random.default_rng(seed))
    lower, upper = _interval(share, shares, len(X))
    counted = np.bincount(fit.decide(X).assigned, minlength=len(share)) / len(X)
    table = {"share": share, "lower": lower, "upper": upper, "counted": counted}
    return pd.DataFrame(table, groups)


def _resampled_shares(fit: Classifier, X: Array, rng: np.random.Generator) -> Array:
    sample = fit.sample
    shares: list[Array] = []
    rows = np.empty(len(sample.X), int)
    for done in with_progress(range(RESAMPLES), RESAMPLES, "resampling"):
        for group in sample.scatter.members:
            rows[group] = rng.choice(group, len(group))
        try:
            model = fit.learn(replace(sample, X=sample.X[rows]))
        except ValueError as error:
            if done - len(shares) >= RESAMPLES / 10:
                raise ValueError(f"Too many resamples of the baseline fail. {error}") from None
            continue
        cases = X[rng.integers(len(X), size=len(X))]
        shares.append(most_likely_shares(model.log_densities(cases), 1e-6))
    return np.array(shares)


def _interval(share: Array, resampled: Array, cases: int) -> tuple[Array, Array]:
    # Estimated densities bias the share, and resampling repeats that bias. So the longer arm of
    # the percentile interval is taken on both sides.
    margin = abs(np.quantile(resampled, [0.025, 0.975], axis=0) - share).max(axis=0)
    # No resample holds a group that a small mixture missed, though the exact interval allows it.
    lower, upper = np.transpose([binomial_interval(count, cases) for count in share * cases])
    return np.clip(share - margin, 0, lower), np.clip(share + margin, upper, 1)


def _check_groups_differ(fit: Classifier) -> None:
    """Held out, j's cases must favor j over k more than k's cases do, by 3 standard errors."""
    codes = fit.sample.codes
    P = cross_validate(fit.with_rule("equal"), min(10, len(codes))).decision.posterior
    lead = pd.DataFrame((P[codes, np.arange(len(codes))] - P).T).groupby(codes)  # of the true group
    mean, error = lead.mean().to_numpy(), lead.sem().to_numpy()
    for j, k in np.argwhere(np.triu(mean + mean.T <= 3 * np.hypot(error, error.T), 1)):
        raise ValueError(
            f"The rule cannot tell {quoted(fit.groups[j])} from {quoted(fit.groups[k])} clearly "
            "better than chance, so their shares cannot be estimated. Merge the two groups, or use "
            "more cases or better variables."
        )


def _check_strangers(fit: Classifier, mixture: NewCases, missing: Missing) -> None:
    strange = typicality(fit, mixture, missing=missing).max(axis=1) < STRANGE
    in_baseline = (typicality(fit).max(axis=1) < STRANGE).groupby(fit.sample.codes).mean().max()
    # Real groups have long tails, so allow what the baseline has, and 1% more.
    chance = scipy.special.bdtrc(strange.sum() - 1, len(strange), min(in_baseline + 0.01, 1))
    if chance < 0.02:
        raise ValueError(
            f"In the mixture, {strange.sum():,} of {len(strange):,} cases resemble no group (row "
            f"{listed(strange.index[strange], 5)}), and would be shared out among the wrong ones. "
            "Check the units, add their group to the baseline, or find them with typicality() and "
            "leave them out."
        )
