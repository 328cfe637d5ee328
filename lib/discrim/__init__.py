"""Discriminant analysis that gives the textbook's answers."""

import importlib
from typing import TYPE_CHECKING

# "x as x" tells editors and type checkers that the name is public.
from .canonical import fisher as fisher
from .classifier import Classifier as Classifier
from .classifier.from_density import from_density as from_density
from .classifier.model import Model as Model
from .components import pca as pca
from .datasets import load as load
from .evaluation.compare import compare as compare
from .evaluation.compare import leave_one_out_by_k as leave_one_out_by_k
from .evaluation.estimates import apparent as apparent
from .evaluation.estimates import cross_validate as cross_validate
from .evaluation.estimates import leave_one_out as leave_one_out
from .evaluation.estimates import validate as validate
from .evaluation.result import Evaluation as Evaluation
from .inference import box_m as box_m
from .inference import hotelling as hotelling
from .inference import manova as manova
from .known import populations as populations
from .linear import lda as lda
from .logit import logistic as logistic
from .mahalanobis import distances as distances
from .mahalanobis import typicality as typicality
from .mixture import composition as composition
from .neighbors import knn as knn
from .quadratic import qda as qda
from .regression import indicator_regression as indicator_regression
from .selection import stepwise as stepwise

__version__ = "0.2.0"

if TYPE_CHECKING:  # A type checker that saw __getattr__ would accept any misspelled name.
    from . import plot, sklearn, sources  # noqa: F401
    from .reporting import report as report
else:
    __all__ = [name for name in dir() if callable(globals()[name])] + ["report"]

    def __getattr__(name):
        # These modules have heavy imports, so each loads on first use.
        if name in ("plot", "sklearn", "sources"):
            return importlib.import_module(f".{name}", __name__)
        if name == "report":
            return importlib.import_module(".reporting", __name__).report
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "plot", "sklearn", "sources", "__version__"]
