"""Variables that are learned from the data before a classifier is fitted to them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from .._text.summary import Summary
from . import Sample, Step
from .design import Change, Variables

Fit = TypeVar("Fit")


@dataclass(frozen=True, eq=False, repr=False)
class LearnedVariables(Summary):
    """What :func:`pca` and :func:`stepwise` have in common."""

    original: Sample
    step: Step
    change: Change
    names: Variables

    @cached_property
    def sample(self) -> Sample:
        # In the new variables. A table that is only described is never projected.
        return self.original.verified().changed(self.change, self.names)

    def then(self, method: Callable[..., Fit], **options: Any) -> Fit:
        """Fit ``method``, such as :func:`lda`, to the new variables.

        The fit takes new cases in the original columns. Cross-validating it repeats this step
        inside each fold, so the held-out cases have no say in the variables.
        """
        if len(self.sample.groups) < 2:
            raise ValueError("A classifier needs groups. Start from ('group ~ .', data) or (X, y).")
        sample = replace(self.sample.verified(), origin=(self.original, self.step))
        return method(sample, **options)
