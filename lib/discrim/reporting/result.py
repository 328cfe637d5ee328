"""The report as an object: its sections, its tables of cases, and the facts that sections share."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from .._text.messages import listed
from .._types import Array
from ..classifier import Classifier
from ..evaluation.result import Evaluation
from ..mahalanobis import distances, typicality
from ..sample import Sample
from ..sample.design import Change, Subset
from .document import Document, web_page

ATYPICAL = 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Report(Document):
    """The result of :func:`report`. It shows in a notebook, and prints as plain text.

    ``report["Error rates"]`` shows one of its ``sections``. The tables of cases are complete, keep
    the data's index and end in the data's columns. One that cannot be computed raises a
    ``ValueError`` that says why.

    Attributes:
        validation: How the rule did on the validation sample, if one was given.
    """

    title: str
    fit: Classifier
    certainty: float
    apparent: Evaluation
    result: Evaluation  # the cross-validation, or the apparent errors if that was refused
    refusal: str  # why it was refused
    validation: Evaluation | None
    shared_clusters: int  # how many of its clusters are in the fit's sample too
    sections: dict[str, Document] = field(default_factory=dict)

    def __getitem__(self, heading: str) -> Document:
        if heading not in self.sections:
            raise KeyError(f"No section is called {heading!r}. Use {listed(self.sections, 20)}.")
        return self.sections[heading]

    def __iter__(self) -> Iterator[str]:
        return iter(self.sections)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that holds its own figures and styles. For a PDF, print it."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"{file.name} must end in .html. For a PDF, print it from a browser.")
        file.write_text(web_page(self.title, self._repr_html_()), encoding="utf-8")

    @property
    def held_out(self) -> Evaluation:
        """The cross-validation behind the error rates."""
        if self.refusal:
            raise ValueError(self.refusal)
        return self.result

    @cached_property
    def misclassified(self) -> pd.DataFrame:
        """The cases assigned to a wrong group when held out, the most confident errors first."""
        posterior, assigned, _ = self.result.decision
        sure = posterior[assigned, np.arange(len(assigned))]
        numbers = {"posterior": sure} if self.fit.rule.has_probabilities else {}
        return self._cases(assigned != self.result.codes, -sure, {"assigned": assigned}, numbers)

    @cached_property
    def doubtful(self) -> pd.DataFrame:
        """The cases for which no group reaches ``certainty`` when held out, least sure first."""
        if not self.fit.rule.has_probabilities:
            raise ValueError("Doubt is measured by probabilities, and this rule gives none.")
        posterior, assigned, _ = self.result.decision
        best, groups = posterior.max(axis=0), {"assigned": assigned}
        if self.fit.rule.has_costs:
            groups["likeliest"] = posterior.argmax(axis=0)
        unsure = best < self.certainty - 1e-9  # Four votes of five are 0.8.
        return self._cases(unsure, best, groups, {"posterior": best})

    @cached_property
    def atypical(self) -> pd.DataFrame:
        """The cases whose ``typicality`` is below 1% for every group, farthest first.

        Clusters are ignored: each case is measured against the others, its own cluster included.
        """
        fit = _on_measurements(self.fit)
        D = np.sqrt(distances(fit).to_numpy()).round(9)
        far, nearest = typicality(fit).to_numpy().max(axis=1) < ATYPICAL, D.min(axis=1)
        return self._cases(far, -nearest, {"nearest": D.argmin(axis=1)}, {"distance": nearest})

    # The sections use the rest.

    @property
    def judged(self) -> str:
        method = self.result.method.lower()
        return "On the cases that it was fitted to" if self.refusal else f"Judged by {method}"

    @property
    def given(self) -> Sample:
        # The sample before any selection or components.
        sample = self.fit.sample
        while sample.origin:
            sample = sample.origin[0]
        return sample

    @property
    def learned(self) -> tuple[Change, ...]:
        # The selections and components that lead from the given variables to the fit's.
        return self.fit.design.changes[len(self.given.design.changes) :]

    @property
    def caveats(self) -> Iterator[str]:
        # Why the p-values cannot be taken as they stand, if they cannot.
        if self.result.clusters is not None:
            yield "The cases come in clusters, so the p-values are likely to be too small."
        if any(isinstance(change, Subset) for change in self.learned):
            yield "The variables were selected to separate, so the p-values are too small."

    def _cases(
        self, chosen: Array, key: Array, groups: dict[str, Array], numbers: dict[str, Array]
    ) -> pd.DataFrame:
        """The ``chosen`` cases in the order of ``key``, with these columns before the data's."""
        sample, rows = self.fit.sample.verified(), np.flatnonzero(chosen)
        rows = rows[np.argsort(key[rows].round(9), kind="stable")]  # Near ties keep their order.
        index, groups = sample.index[rows], {"true": sample.codes, **groups}
        columns = [self.fit.labeled(codes[rows], index, name) for name, codes in groups.items()]
        columns += [pd.Series(values[rows], index, name=name) for name, values in numbers.items()]
        data = sample.design.table(sample.values[rows], index)
        return pd.concat([*columns, data.iloc[:, sample.design.needed_columns]], axis=1)


def _on_measurements(fit: Classifier) -> Classifier:
    """Without the two-valued variables, by which every member of a rare category would be far."""
    X = fit.sample.X
    measured = ((X.min(axis=0) < X) & (X.max(axis=0) > X)).any(axis=0)
    if not measured.any():
        raise ValueError("Distances need a measurement, and no variable has more than two values.")
    if measured.all():
        return fit
    sample = fit.sample.keep(np.flatnonzero(measured))
    return replace(fit, sample=sample, design=sample.design, model=fit.learn(sample))
