"""The optimal rule for populations whose distributions are known, and any rule's true error."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from .._numerics.whitening import Whitener
from .._text.messages import counted, listed
from .._text.summary import Part
from .._types import Array, Costs, Priors
from ..classifier import Allocator, true_by_assigned
from ..classifier.from_density import Densities
from ..classifier.model import LinearModel, Model
from ..classifier.priors_and_costs import read_costs, read_priors
from ..linear import CenteredFunctions
from ..quadratic import SeparateCovariances
from ..rule import Rule, zero_one_costs
from ..sample.columns import array_names
from ..sample.design import Design
from ..sample.formula import Formula
from .distributions import Normal, dimension_of, log_density_of, points_of, read_normals

Means: TypeAlias = pd.DataFrame | Mapping[Any, Any] | Iterable[Any]
Covariances: TypeAlias = pd.DataFrame | Mapping[Any, Any] | ArrayLike | None
AnyRule: TypeAlias = Allocator | Callable[[pd.DataFrame], ArrayLike]


def populations(
    means: Means, covariances: Covariances = None, *, priors: Priors = None, costs: Costs = None
) -> Populations:
    """Build the minimum-cost rule from known parameters or published summaries.

    Args:
        means: A DataFrame (groups × variables) or a mapping from each label to its mean vector.
            Or, with no ``covariances``, a mapping from labels to ``scipy.stats`` distributions.
            Groups keep the order given, and those in a list are labeled 1, 2, ...
        covariances: One matrix for all groups, or each group's own, in a mapping or a list.
        priors: As in :func:`lda`, but equal by default.
        costs: As in :func:`lda`.

    Example:
        >>> import discrim as da
        >>> known = da.populations({"a": [0, 0], "b": [2, 0]}, [[1, 0], [0, 1]])
        >>> round(known.tpm(), 4)
        0.1587
    """
    if not isinstance(means, Mapping | pd.DataFrame):
        means = dict(enumerate(means, start=1))
    if len(means) < 2:
        raise ValueError(f"There is {counted(len(means), 'population')}. Give at least 2.")
    members: list[Any]
    if covariances is None:
        labels, names, members = pd.Index(list(means)), None, [means[label] for label in means]
        p = dimension_of(members)
        model: Model = Densities(list(map(log_density_of, members)))
    else:
        labels, names, members = read_normals(means, covariances)
        p, model = len(members[0].mean), _normal_model(members)
    columns = tuple(names) if names else array_names(p)
    design = Design(Formula(columns), columns, named=names is not None)
    rule = Rule(read_priors(priors, labels), read_costs(costs, labels))
    return Populations(design, labels, model, rule, members)


def _normal_model(members: list[Normal]) -> Model:
    means = np.array([member.mean for member in members])
    if all(np.array_equal(member.root, members[0].root) for member in members):
        return CenteredFunctions.of(means, Whitener.of(members[0].root))
    return SeparateCovariances(means, [Whitener.of(member.root) for member in members], 0)


@dataclass(frozen=True, eq=False, repr=False)
class Populations(Allocator):
    """The result of :func:`populations`.

    Its error probabilities are for its own optimal rule, or for a ``rule`` that you pass: a fit,
    other populations, or a function from a DataFrame of cases to their labels. They are exact for
    a linear rule for two groups, if the populations are normal. Otherwise they are averages over
    fixed points: good to about five decimals for one variable, to four for a few normal ones, and
    to three for other multivariate distributions.
    """

    members: list[Any]

    def misclassification(self, rule: AnyRule | None = None) -> pd.DataFrame:
        """P(k|i), with the true group i in rows and the assigned group k in columns."""
        return true_by_assigned(self._probabilities(rule), self.labels)

    def tpm(self, rule: AnyRule | None = None) -> float:
        """The total probability of misclassification, under these populations' priors."""
        return self._average(zero_one_costs(len(self.labels)), rule)

    def ecm(self, rule: AnyRule | None = None) -> float:
        """The expected cost of misclassification, under these populations' priors and costs."""
        return self._average(self.rule.costs, rule)

    def _average(self, costs: Array, rule: AnyRule | None) -> float:
        return float(self.rule.priors @ (costs * self._probabilities(rule)).sum(axis=1))

    def _probabilities(self, rule: AnyRule | None) -> Array:
        rows = [self._chances(self if rule is None else rule, member) for member in self.members]
        if unknown := {label for row in rows for label in row} - set(self.groups):
            raise ValueError(
                f"The rule assigns cases to {listed(sorted(unknown, key=str))}, but the "
                f"populations are {listed(self.labels)}. Give both the same labels."
            )
        return np.array([[row.get(label, 0.0) for label in self.groups] for row in rows])

    def _chances(self, rule: AnyRule, member: Any) -> dict[Any, float]:
        """The chance that a member is given each label."""
        if not isinstance(rule, Allocator):
            assigned = pd.Series(np.asarray(rule(self.design.table(points_of(member)))))
            return assigned.value_counts(normalize=True, dropna=False).to_dict()
        linear = isinstance(rule.model, LinearModel) and rule.design.is_linear
        two_densities = len(rule.labels) == 2 and rule.rule.has_probabilities
        if linear and two_densities and isinstance(member, Normal):
            chances = self._exact_chances(rule, member)
        else:
            codes = rule.decide(self._as_input(rule, points_of(member))).assigned
            chances = np.bincount(codes, minlength=len(rule.labels)) / len(codes)
        return dict(zip(rule.groups, chances, strict=True))

    def _exact_chances(self, rule: Allocator, member: Normal) -> Array:
        """For two groups, from y = ln f₁ − ln f₂, which is linear and so normal."""
        points = np.vstack([member.mean, member.mean + member.root])
        f1, f2 = rule.model.log_densities(self._as_input(rule, points))
        y = f1 - f2
        mean, deviation = y[0], np.linalg.norm(y[1:] - y[0])
        (p1, p2), c = rule.rule.priors, rule.rule.costs
        regret1, regret2 = p1 * (c[0, 1] - c[0, 0]), p2 * (c[1, 0] - c[1, 1])
        if deviation == 0 or regret1 * regret2 <= 0:  # The decision is the same everywhere.
            return np.eye(2)[rule.decide(self._as_input(rule, member.mean[None])).assigned[0]]
        z = np.sign(regret1) * (mean - np.log(regret2 / regret1)) / deviation
        return scipy.special.ndtr([z, -z])

    def _as_input(self, rule: Allocator, points: Array) -> Array:
        by_name = self.design.named and rule.design.named
        return rule.design.read(self.design.table(points) if by_name else points).X

    def _parts(self) -> list[Part]:
        variables = counted(len(self.variables), "variable")
        heading = f"{len(self.labels)} known populations in {variables}."
        probabilities = ("Probability of each decision", self.misclassification().round(4))
        return [heading, ("Priors", self.priors.to_frame()), *self._cost_parts(), probabilities]
