"""Known distributions: how they are read, and fixed points that stand for each."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy

from .._text.messages import listed, quoted
from .._types import Array

POINTS = 2**18


class Normal(NamedTuple):
    mean: Array
    root: Array  # R, with R′R the covariance


def points_of(member: Any) -> Array:
    """Points that stand for a Normal, or for a frozen distribution from scipy.stats."""
    if isinstance(member, Normal):
        return member.mean + _standard_normal_points(len(member.mean)) @ member.root
    if hasattr(member, "ppf"):
        return member.ppf(_even_fractions())
    return member.rvs(size=4 * POINTS, random_state=0).reshape(4 * POINTS, -1)


def log_density_of(frozen: Any) -> Callable[[Array], Array]:
    discrete = hasattr(getattr(frozen, "dist", frozen), "pmf")
    return frozen.logpmf if discrete else frozen.logpdf


def dimension_of(members: list[Any]) -> int:
    if not all(hasattr(member, "rvs") for member in members):
        raise ValueError(
            "The populations have no covariance. Pass covariances as well, or give a distribution "
            "such as scipy.stats.norm(0, 1) in place of each mean."
        )
    p, *others = {np.size(member.rvs(random_state=0)) for member in members}
    if others:
        raise ValueError("The distributions must all have the same number of variables.")
    return p


def read_normals(means: Any, covariances: Any) -> tuple[pd.Index, list | None, list[Normal]]:
    """The labels, the variables' names if they have any, and each group's distribution."""
    if not isinstance(means, pd.DataFrame):
        named = all(isinstance(mean, Mapping | pd.Series) for mean in means.values())
        rows = [pd.Series(mean if named else np.ravel(mean)) for mean in means.values()]
        means = pd.DataFrame(rows, list(means))
    names = None if means.columns.equals(pd.RangeIndex(means.shape[1])) else means.columns.tolist()
    M = means.to_numpy(float)
    if not np.isfinite(M).all():
        raise ValueError("Every mean must give a finite number for each of the same variables.")
    if not isinstance(covariances, Mapping):
        one_each = np.ndim(covariances) == 3 or (M.shape[1] == 1 and np.size(covariances) == len(M))
        matrices = covariances if one_each else [covariances] * len(M)
        covariances = dict(zip(means.index, matrices, strict=False))
    if set(covariances) != set(means.index):
        raise ValueError(f"Give one covariance matrix, or one for each of {listed(means.index)}.")
    roots = [_root(label, covariances[label], names, M.shape[1]) for label in means.index]
    return means.index.rename(None), names, list(map(Normal, M, roots))


def _root(label: Any, S: Any, names: list | None, p: int) -> Array:
    if isinstance(S, pd.DataFrame) and names and not isinstance(S.columns, pd.RangeIndex):
        S = S.reindex(index=names, columns=names)
    S = np.atleast_2d(np.asarray(S, float))
    if S.shape == (p, p) and np.allclose(S, S.T, rtol=1e-6, atol=1e-12 * abs(S).max()):
        with suppress(np.linalg.LinAlgError):
            return np.linalg.cholesky(S, upper=True)
    raise ValueError(
        f"The covariance of {quoted(label)} must be a symmetric, positive definite {p} × {p} "
        "matrix over the same variables as the means. Check its entries and labels."
    )


def _even_fractions() -> Array:
    return (np.arange(POINTS)[:, None] + 0.5) / POINTS


@lru_cache(maxsize=2)
def _standard_normal_points(p: int) -> Array:
    """Points spread more evenly than random draws are, so that averages converge faster."""
    if p == 1:
        return scipy.special.ndtri(_even_fractions())
    return scipy.special.ndtri(scipy.stats.qmc.Sobol(p, rng=0).random(POINTS) + 2**-31)
