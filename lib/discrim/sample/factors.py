"""One factor of a formula: a column, or Python code that computes something from columns."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._types import Array
from .columns import Names
from .missing import gaps_in

State = dict[Hashable, Any]  # what a factor learned from the sample: means, knots, levels

LEARNED = ("center", "scale", "standardize", "poly", "bs", "cr", "cs", "cc")
CONTRASTS = ("Treatment", "Sum", "Helmert", "Diff", "Poly", "contr")
FUNCTIONS = {
    "np": np,
    "I": lambda x: x,
    "log": lambda x, base=np.e: np.log(x) / np.log(base),
    "exp10": lambda x: 10.0**x,
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "exp", "exp2", "sqrt")},
}


class Value(NamedTuple):
    cells: pd.Series | Array  # A basis, such as poly() gives, is a matrix.
    undefined: Array  # the rows that went through something like log(0) or 0/0

    def agrees(self, rows: Array, part: "Value") -> bool:
        """Whether ``part``, which was computed from these rows alone, is the same in them."""
        if (self.undefined[rows] != part.undefined).any():
            return False
        ours = np.asarray(self.cells.take(rows, axis=0))[~part.undefined]
        theirs = np.asarray(part.cells)[~part.undefined]
        if ours.dtype.kind == "f" and ours.shape == theirs.shape:
            return np.allclose(ours, theirs, rtol=1e-12, atol=1e-14 * abs(ours).max(initial=0))
        return np.array_equal(ours, theirs)


@dataclass(frozen=True)
class Factor:
    name: Hashable = field(compare=False)
    columns: Names
    code: str | None = None  # in which the columns are _0, _1, ...; None for a column itself
    learns: bool = False  # whether it calls scale() or another of the LEARNED functions
    declares: bool = False  # whether it is C(column)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """The user's code may raise anything, and so may what it has made."""
        try:
            yield
        except Exception as error:
            raise ValueError(f"The term {self.name} does not fit these data: {error}") from None

    @np.errstate(all="ignore")
    def evaluate(self, columns: Sequence[pd.Series], state: State) -> Value:
        """The factor's value. An empty ``state`` is filled in, and a full one is used."""
        from formulaic.transforms import TRANSFORMS

        index = columns[0].index
        run = _Run(state, np.zeros(len(index), bool))
        scope = FUNCTIONS | {"C": run.categories, "_noted": run.noted}
        scope |= {name: partial(run.learned, name, TRANSFORMS[name]) for name in LEARNED}
        scope |= {name: TRANSFORMS[name] for name in CONTRASTS}
        scope |= {f"_{j}": column for j, column in enumerate(columns)}
        with self.blamed():
            cells = eval(self.code or "_0", scope)
            if np.ndim(cells) == 2:
                cells = np.asarray(cells, float)
            else:
                cells = pd.Series(cells, index).infer_objects()
            if len(cells) != len(index) or not cells.size:
                raise ValueError("it must give at least one column, with a value for each row")
            gaps = gaps_in(np.asarray(cells)) if cells.dtype.kind == "f" else pd.isna(cells)
            run.undefined |= np.asarray(gaps).reshape(len(index), -1).any(axis=1)
        return Value(cells, run.undefined)

    def tried(self, columns: Sequence[pd.Series], learn: bool) -> Value:
        """The factor's value, once parts of the sample have shown that they get the same alone."""
        state: State = {}
        whole = self.evaluate(columns, state)
        if state.get("contrasts") is not None and not learn:
            raise ValueError("A response has no contrasts. C(y, levels=[...]) orders the groups.")
        # A mean, a rank or a quantile of other rows shows at the extremes, or in a sorted half.
        first = pd.DataFrame(whole.cells).iloc[:, 0]
        with self.blamed():
            keys = first.to_numpy() if first.dtype.kind == "f" else first.factorize()[0]
        order = np.argsort(keys)
        for rows in [order[:1], order[-1:], *np.array_split(order, min(len(order), 2))]:
            with suppress(ValueError):
                alone = [x.iloc[rows].reset_index(drop=True) for x in columns]
                if whole.agrees(rows, self.evaluate(alone, state if learn else {})):
                    continue
            raise ValueError(
                f"The term {self.name} depends on the other rows, so it would change its meaning "
                "for new cases. Compute it as a column beforehand or, in a predictor, use center() "
                "or scale()."
            )
        return whole


@dataclass
class _Run:
    """The functions that take notes while a factor's code runs."""

    state: State
    undefined: Array
    calls: int = 0

    def learned(self, name: str, transform: Any, x: Any, *args: Any, **options: Any) -> Array:
        """Call one of formulaic's transforms. ``_state`` lies below its public interface."""
        if name == "bs":  # as R does
            options.setdefault("extrapolation", "extend")
            if options.get("knots") is not None:
                options["knots"] = sorted(options["knots"])
        x = np.asarray(x, float)
        finite = np.isfinite(x)
        self.undefined |= ~finite
        self.calls += 1
        x = np.where(finite, x, x[finite][:1].sum())  # One gap would spoil every row.
        is_new, state = self.calls not in self.state, self.state.setdefault(self.calls, {})
        result = transform(x, *args, _state=state, **options)
        # A higher degree would be rounding error, scaled up. Raw powers have no state.
        if name == "poly" and is_new and state and (count := len(pd.unique(x))) <= result.shape[1]:
            raise ValueError(f"the degree must be below the number of different values, {count}")
        return np.column_stack([*result.values()]) if isinstance(result, dict) else np.array(result)

    def categories(self, x: Any, contrasts: Any = None, *, levels: Any = None) -> pd.Categorical:
        if contrasts is not None and not hasattr(contrasts, "get_coding_matrix"):
            raise TypeError('give a baseline as Treatment("m"), or an order as levels=[...]')
        self.state["contrasts"] = contrasts() if isinstance(contrasts, type) else contrasts
        return pd.Categorical(x) if levels is None else pd.Categorical(x).set_categories(levels)

    def noted(self, x: Any) -> Any:
        """Note the gaps in one side of a comparison, which would pass for False."""
        if np.shape(x) == self.undefined.shape:
            self.undefined |= np.asarray(pd.isna(x))
        return x
