"""Read priors and costs, matching them to the groups by label."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .._text.messages import listed, quoted
from .._types import Array, Costs, Priors
from ..rule import zero_one_costs
from ..sample.labels import tidy


def read_priors(priors: Priors, groups: pd.Index, shares: Array | None = None) -> Array:
    """The priors. By default they are the sample's ``shares`` or, with no sample, equal."""
    g = len(groups)
    if priors is None:
        priors = "equal" if shares is None else "proportional"
    if isinstance(priors, str) and priors == "equal":
        return np.full(g, 1 / g)
    if isinstance(priors, str) and priors == "proportional":
        if shares is None:
            raise ValueError("Known populations have no sample to be proportional to. Give priors.")
        return shares
    if isinstance(priors, pd.Series) and isinstance(priors.index, pd.CategoricalIndex):
        priors = priors[(priors != 0) | priors.index.isin(groups)]  # unused levels
    if not isinstance(priors, Mapping | pd.Series):
        if _shape(priors) != (g,):
            raise ValueError(
                f'priors={priors!r} is not understood. Give "equal", "proportional", or a '
                f"probability for each of the {g} groups {listed(groups)}, best as a mapping from "
                "label to probability."
            )
        priors = dict(zip(groups, priors, strict=True))
    given = _by_position("priors", priors, groups)
    if absent := [groups[k] for k in range(g) if k not in given]:
        raise ValueError(f"The priors leave out group {listed(absent)}. Give one for every group.")
    p = np.array([_amount(f"prior of {quoted(groups[k])}", given[k]) for k in range(g)])
    # Each prior may have been rounded to two decimals, as 1/3 to 0.33.
    if abs(p.sum() - 1) >= min(0.005 * g, 0.025) - 1e-9:
        raise ValueError(f"The priors sum to {p.sum():g}. Change them so that they sum to 1.")
    return p / p.sum()


def read_costs(costs: Costs, groups: pd.Index) -> Array:
    """The cost matrix, true groups in rows. What is not given is 1 if wrong and 0 if right."""
    g = len(groups)
    matrix = zero_one_costs(g)
    if costs is None:
        return matrix
    if isinstance(costs, list | tuple | np.ndarray) and _shape(costs) == (g, g):
        costs = pd.DataFrame(costs, groups, groups)
    if isinstance(costs, pd.DataFrame):
        turned = costs.index.name == "assigned" or costs.columns.name == "true"
        rows = costs.items() if turned else costs.iterrows()
        costs = {true: row.dropna().to_dict() for true, row in rows}
    if not isinstance(costs, Mapping) or not all(hasattr(row, "keys") for row in costs.values()):
        raise ValueError(
            "The costs are not understood. Give {true group: {assigned group: cost}}, or a "
            f"{g} × {g} table with the true groups {listed(groups)} as its rows."
        )
    names = list(map(quoted, groups))
    for i, row in _by_position("costs", costs, groups).items():
        for k, cost in _by_position("costs", row, groups).items():
            matrix[i, k] = _amount(f"cost of assigning {names[i]} to {names[k]}", cost)
    if (matrix == matrix[:, :1]).all():
        raise ValueError("Under these costs every decision is as good. Make some error cost more.")
    return matrix


def _shape(values: Any) -> tuple[int, ...]:
    return np.array(values, object).shape  # np.shape has an error of its own for uneven rows.


def _by_position(what: str, given: Mapping | pd.Series, groups: pd.Index) -> dict[int, Any]:
    position = {group: k for k, group in enumerate(groups)}
    if unknown := [label for label in map(tidy, given.keys()) if label not in position]:
        as_text = isinstance(unknown[0], str) and unknown[0] in map(str, groups)
        raise ValueError(
            f"The {what} name {listed(unknown)}, which is not a group. "
            f"Use {listed(groups, 20)}{', without quotes' * as_text}."
        )
    return {position[tidy(label)]: value for label, value in given.items()}


def _amount(what: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"The {what} is {quoted(value)}. Give a finite number, zero or more.")
    return float(value)
