"""Two ways to classify new cases in fewer passes over the memory."""

import numpy as np

from .._types import Array
from ..rule import Evidence, Rule, ScoreRule
from ..sample.missing import has_gaps
from ..sample.suspicious import Limits, lies_beyond
from .model import LinearModel, Model


class InDoubt(Exception):
    """Some new cases may hold a gap, or a code for one, and must be read with full care."""


def if_clean(model: Model, X: Array, limits: Limits | None) -> Evidence:
    """The evidence on a block of unchecked cases, which are checked while they are in the cache."""
    # A gap shows in a linear model's scores, which spares a pass over a large block.
    if not limits and isinstance(model, LinearModel) and X.size > 10_000:
        with np.errstate(all="ignore"):
            evidence = model.evidence(X)
            if abs(evidence.log_densities[-1].sum()) < 1e30:
                return evidence
    elif not (lies_beyond(X, *limits) if limits else has_gaps(X)):
        return model.evidence(X)
    raise InDoubt


def with_priors_in_model(model: Model, rule: Rule) -> tuple[Model, Rule]:
    """A linear model takes ln pₖ into its constants, which spares a pass over the scores."""
    if isinstance(model, LinearModel) and rule.has_probabilities and rule.priors.all():
        return LinearModel(model.w, model.c + rule.log_priors), ScoreRule(rule.priors, rule.costs)
    return model, rule
