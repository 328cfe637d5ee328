"""A model and a rule, with labeled input and output: what every fit can do."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from .._numerics.blocks import side_by_side
from .._text.messages import counted
from .._text.summary import Part, Summary
from .._types import Array, Costs, DataOrY, FormulaOrX, Missing, NewCases, Priors
from ..rule import Decision, Evidence, Rule
from ..sample import Sample
from ..sample.design import Design
from ..sample.reading import read_sample
from .model import Model
from .priors_and_costs import read_costs, read_priors
from .shortcuts import InDoubt, if_clean, with_priors_in_model
from .singular import learn_without_redundancy


@dataclass(frozen=True, eq=False, repr=False)
class Allocator(Summary):
    """Allocates new cases to groups.

    ``new`` is a DataFrame, a mapping or an array. Columns are matched by name where they have
    names, and the index carries over. Without ``new``, a fit classifies its own sample.
    ``missing="drop"`` leaves incomplete cases out of the result.
    """

    design: Design
    labels: pd.Index
    model: Model
    rule: Rule

    @property
    def groups(self) -> list[Any]:
        """The group labels, sorted or in a Categorical's order."""
        return self.labels.tolist()

    @property
    def variables(self) -> list[Any]:
        """The names of the variables that the model uses."""
        return self.design.variables.tolist()

    @property
    def priors(self) -> pd.Series:
        """The prior probability of each group."""
        return pd.Series(self.rule.priors, self.labels, name="prior")

    @property
    def costs(self) -> pd.DataFrame:
        """The cost of each decision. Rows are the true group."""
        return true_by_assigned(self.rule.costs, self.labels)

    def predict(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.Series:
        """The group with the least expected cost, for each case."""
        return self.labeled(*self._ask(Rule.assign, new, missing), "assigned")

    def posterior(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.DataFrame:
        """P(group | x), with a row for each case and a column for each group."""
        P, index = self._ask(lambda rule, said: rule.posterior(said.log_densities), new, missing)
        return pd.DataFrame(P.T, index, self.labels, copy=False)

    def scores(self, new: NewCases = None, *, missing: Missing = "raise") -> pd.DataFrame:
        """Each group's classification function at each case. It includes ln prior, not costs."""
        X, index = self.read(new, missing)
        scores = self.by_blocks(self.model.scores, X)
        return pd.DataFrame(self.rule.scores(scores).T, index, self.labels, copy=False)

    def with_rule(self, priors: Priors = None, costs: Costs = None) -> Self:
        """The same model under new priors, new costs or both, without refitting.

        New ``costs`` replace the whole table, so an error that they do not list costs 1.
        """
        shares = self.sample.shares if isinstance(self, Classifier) else None
        p = self.rule.priors if priors is None else read_priors(priors, self.labels, shares)
        c = self.rule.costs if costs is None else read_costs(costs, self.labels)
        return replace(self, rule=Rule(p, c))

    # The library's other modules use these, which work on arrays and codes.

    def read(self, new: NewCases, missing: Missing) -> tuple[Array, pd.Index]:
        # The X of the usable cases, and their index.
        if new is None:
            raise ValueError("Known populations have no sample. Pass the cases to classify.")
        cases = self.design.read(new, missing)
        return cases.X, cases.row_names

    def decide(self, X: Array, model: Model | None = None) -> Decision:
        # This rule's decisions on the evidence of its own model, or of one refitted to a fold.
        evidence = (model or self.model).evidence
        parts = side_by_side(lambda rows: self.rule.decide(evidence(X[rows])), len(X), self.width)
        return Decision(*parts)

    def by_blocks(self, work: Callable[[Array], Array], X: Array) -> Array:
        return side_by_side(lambda rows: (work(X[rows]),), len(X), self.width)[0]

    def labeled(self, codes: Array, index: pd.Index, name: str) -> pd.Series:
        labels = self._label_values  # For one case, a slice is much the quicker.
        chosen = labels[codes[0] : codes[0] + 1].copy() if len(codes) == 1 else labels.take(codes)
        return pd.Series(chosen, index, name=name, copy=False)

    def by_variable(self, values: Array, columns: pd.Index | None = None) -> pd.DataFrame:
        # A variables × groups table, or one with other columns.
        columns = self.labels if columns is None else columns
        return pd.DataFrame(values, self.design.variables, columns)

    @cached_property
    def width(self) -> int:
        # How many numbers a case takes up, which sets the size of a block of cases.
        return max(len(self.design.names), 2 * len(self.labels), self.model.width)

    def _ask(
        self, question: Callable[[Rule, Evidence], Array], new: NewCases, missing: Missing
    ) -> tuple[Array, pd.Index]:
        """Put a question to the evidence on each case. Clean cases are read from memory once."""
        model, rule = self._combined
        answer = partial(question, rule)
        if new is not None and missing == "raise" and (glance := self.design.glance(new)):
            X, index, limits = glance
            with suppress(InDoubt):
                return self.by_blocks(lambda X: answer(if_clean(model, X, limits)), X), index
        X, index = self.read(new, missing)
        return self.by_blocks(lambda X: answer(model.evidence(X)), X), index

    @cached_property
    def _combined(self) -> tuple[Model, Rule]:
        return with_priors_in_model(self.model, self.rule)

    @cached_property
    def _label_values(self) -> Array | ExtensionArray:
        labels = self._typed_labels()
        return labels.to_numpy() if isinstance(labels.dtype, np.dtype) else labels.array

    def _typed_labels(self) -> pd.Index:
        return self.labels

    def _cost_parts(self) -> list[Part]:
        return [("Costs", self.costs)] if self.rule.has_costs else []


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Allocator):
    """A rule fitted to a sample. It remembers how, so that it can be refitted to a part."""

    sample: Sample
    learn: Callable[[Sample], Model]

    title: ClassVar[str] = "Classifier"
    is_slow: ClassVar[bool] = False  # whether even a small sample may take long to fit

    @classmethod
    def fit(
        cls,
        learn: Callable[[Sample], Model],
        x: FormulaOrX | Sample,
        data: DataOrY,
        priors: Priors = None,
        costs: Costs = None,
        missing: Missing = "raise",
    ) -> Self:
        """Read ``(formula, data)`` or ``(X, y)``, and apply ``learn`` to the checked sample."""
        sample = read_sample(x, data, missing)
        groups = sample.groups
        rule = Rule(read_priors(priors, groups, sample.shares), read_costs(costs, groups))
        sample, model = learn_without_redundancy(sample, learn)
        return cls(sample.design, groups, model, rule, sample, learn)

    @property
    def counts(self) -> pd.Series:
        """The number of cases in each group."""
        return pd.Series(self.sample.scatter.counts, self.labels, name="cases")

    @property
    def dropped(self) -> int:
        """How many incomplete rows ``missing="drop"`` left out."""
        return self.sample.dropped

    @property
    def priors_given(self) -> bool:
        """Whether the priors were chosen, rather than taken from the sample's shares."""
        return self.rule.priors is not self.sample.shares

    def read(self, new: NewCases, missing: Missing) -> tuple[Array, pd.Index]:
        if new is None:
            return self.sample.verified().X, self.sample.index
        return super().read(new, missing)

    def printed_rule(self) -> list[Part]:
        # The tables and sentences that state the rule, for the summary and the report.
        return []

    def _typed_labels(self) -> pd.Index:
        return self.labels.astype(self.sample.label_dtype)

    def _parts(self) -> list[Part]:
        n, p = self.sample.X.shape
        size = f"{counted(n, 'case')}, {counted(p, 'variable')}, {len(self.labels)} groups"
        heading = f"{self.title}: {size}."
        if self.dropped:
            heading += f" Dropped {counted(self.dropped, 'row')} with missing values."
        groups = pd.concat([self.counts, self.priors], axis=1)
        return [heading, ("Groups", groups), *self._cost_parts(), *self._details()]

    def _details(self) -> list[Part]:
        """What the summary shows of this kind of model."""
        return self.printed_rule()


def sample_of(fit: object) -> Sample:
    if not isinstance(fit, Classifier):
        raise ValueError(
            f"This needs a fit to a sample, such as lda(formula, data), not {type(fit).__name__}. "
            "After pca or stepwise, call .then(lda). An evaluation has its .fit, and an estimator "
            "its .fit_. Known populations have their own tpm() and ecm()."
        )
    return fit.sample.verified()


def true_by_assigned(values: Array, labels: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(values, labels.rename("true"), labels.rename("assigned"))
