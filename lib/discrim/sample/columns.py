"""The columns of a user's table, whatever holds them, and their values as numbers."""

from collections.abc import Collection, Hashable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from .._text.messages import listed, quoted
from .._types import Array
from .labels import check_repeated, encode, encode_like, holds_text, without_blanks
from .suspicious import GAPS_LEFT_AS_TEXT, check_categories, numbers_as_text

Names = tuple[Hashable, ...]
Levels = Mapping[Hashable, pd.Index]  # the levels of each categorical column, in its own type

NUMERIC = "biuf"  # NumPy's letters for booleans, integers and floating point
BOOLEANS = pd.Index([False, True])


@dataclass
class Columns:
    """A table. Plain numbers stay in their array, as a DataFrame costs more than a small fit."""

    cells: pd.DataFrame | Array
    names: Names
    index: pd.Index
    named: bool = True  # False if the names are x1, x2, ... for want of any

    @classmethod
    def of(cls, x: Any) -> "Columns":
        if not isinstance(x, pd.DataFrame | np.ndarray):
            x = _as_record(from_arrow(x))
        if isinstance(x, pd.DataFrame):
            return cls(x, tuple(x.columns.tolist()), x.index)
        if isinstance(x, pd.Series):
            unnamed = x.name is None
            return cls(x.to_frame(), ("x1" if unnamed else x.name,), x.index, not unnamed)
        if isinstance(x, Mapping):
            if x and all(isinstance(value, int | float) for value in x.values()):
                return cls(np.array([list(x.values())]), tuple(x), pd.RangeIndex(1))
            one_case = not any(map(pd.api.types.is_list_like, x.values()))
            return cls.of(pd.DataFrame([dict(x)] if one_case else dict(x)))
        if isinstance(x, list | tuple) and x and isinstance(_as_record(x[0]), Mapping | pd.Series):
            return cls.of(pd.DataFrame([dict(_as_record(row)) for row in x]))
        if isinstance(x, np.ndarray) and x.dtype.names:
            return cls.of(pd.DataFrame(x))
        array = _as_matrix(x)
        cells = array if array.dtype.kind in NUMERIC else pd.DataFrame(array)
        return cls(cells, array_names(array.shape[1]), pd.RangeIndex(len(array)), named=False)

    @property
    def frame(self) -> pd.DataFrame:
        if isinstance(self.cells, pd.DataFrame) and self.named:
            return self.cells
        return pd.DataFrame(self.cells, copy=False).set_axis(list(self.names), axis=1)

    def select(self, names: Names) -> "Columns":
        """The named columns, in that order."""
        whole = len(names) == len(self.names)
        if whole and (not self.named or (names == self.names and len(set(names)) == len(names))):
            return self
        cells = self.cells.take(positions(names, self.names), axis=1)
        return Columns(cells, names, self.index, self.named)

    def take(self, rows: Array) -> "Columns":
        return Columns(self.cells.take(rows, axis=0), self.names, self.index[rows], self.named)

    def levels(self, declared: Collection[Hashable], booleans: bool) -> Levels:
        """Levels of the text and Categorical columns, those ``declared`` so, and ``booleans``."""
        levels: dict[Hashable, pd.Index] = {}
        for j in self._unusual("iuf" if booleans else NUMERIC, declared):
            name, column = self.names[j], from_arrow(self.frame.iloc[:, j])
            categorical = isinstance(column.dtype, pd.CategoricalDtype)
            if booleans and pd.api.types.infer_dtype(column) == "boolean":
                levels[name] = BOOLEANS
            elif categorical or name in declared or holds_text(without_blanks(column)):
                check_categories(column)
                codes, labels = encode(column, name)
                check_repeated(name, int((codes >= 0).sum()), len(labels), categorical)
                levels[name] = labels
        return levels

    def numbers(self, levels: Levels) -> Array:
        """The table in double precision, with codes for levels and NaN for what is missing."""
        if not levels and not isinstance(self.cells, pd.DataFrame):
            return np.asarray(self.cells, np.float64)
        # A few rows' common type is quicker to find than every column's.
        few = self.frame.to_numpy() if not levels and len(self.index) < 100 else None
        if few is not None and few.dtype.kind in NUMERIC:
            return np.asarray(few, np.float64)
        if not (unusual := self._unusual(NUMERIC, levels)):
            return self.frame.to_numpy(np.float64)
        values = np.empty(self.cells.shape, order="F")
        plain = np.delete(range(len(self.names)), unusual)
        values[:, plain] = self.frame.take(plain, axis=1).to_numpy(np.float64)
        for j in unusual:
            name, column = self.names[j], from_arrow(self.frame.iloc[:, j])
            if name in levels:
                codes = encode_like(column, name, levels[name])
                values[:, j] = np.where(codes < 0, np.nan, codes)
            else:
                values[:, j] = _measurements(column)
        return values

    def _unusual(self, kinds: str, names: Collection[Hashable]) -> list[int]:
        """The positions of the columns that are of none of these ``kinds``, or have these names."""
        if not names and all(dtype.kind in kinds for dtype in set(self._dtypes)):
            return []
        columns = enumerate(zip(self.names, self._dtypes, strict=True))
        return [j for j, (name, dtype) in columns if dtype.kind not in kinds or name in names]

    @cached_property
    def _dtypes(self) -> list:
        if isinstance(self.cells, pd.DataFrame):
            return self.cells.dtypes.tolist()
        return [self.cells.dtype] * len(self.names)


def from_arrow(x: Any) -> Any:
    """A table or column of polars, Arrow or their kin as pandas has it, and all else as it is."""
    if isinstance(x, pd.Series) and _is_dictionary(x.dtype):
        cells: Any = x.array
        return from_arrow(cells.__arrow_array__()).set_axis(x.index).rename(x.name)
    is_arrow = hasattr(x, "__arrow_c_stream__") or hasattr(x, "__arrow_c_array__")
    if not is_arrow or isinstance(x, pd.DataFrame | pd.Series):
        return x
    if not isinstance(x, Sized):
        raise ValueError("This stream can be read only once. Make it a table, as read_all() does.")
    is_table = hasattr(x, "columns") or hasattr(x, "schema")
    reader: Any = pd.DataFrame if is_table else pd.Series  # pandas-stubs lacks from_arrow.
    frame = pd.DataFrame(reader.from_arrow(x))
    frame.attrs["gaps"] = GAPS_LEFT_AS_TEXT
    for name, column in frame.select_dtypes("category").items():
        if not column.cat.ordered:  # Arrow then lists the categories as it happened to meet them.
            frame[name] = column.cat.reorder_categories(column.cat.categories.sort_values())
    return frame if is_table else frame.iloc[:, 0].rename(getattr(x, "name", "") or None)


@lru_cache(maxsize=32)
def array_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(count))


def positions(names: Collection[Hashable], present: Names) -> Sequence[int]:
    """Where each of the ``names`` stands among those ``present``. It must stand there once."""
    position = dict(zip(present, range(len(present)), strict=True))
    if absent := [name for name in names if name not in position]:
        raise ValueError(
            f"The data have no column {listed(absent)}; theirs are {listed(present, 20)}. Check "
            "the spelling, and the file's header row and separator, as in sep=';'."
        )
    if len(position) < len(present):
        repeated = {name for j, name in enumerate(present) if position[name] != j}
        if ambiguous := dict.fromkeys(name for name in names if name in repeated):
            raise ValueError(f"More than one column is named {listed(ambiguous)}. Rename them.")
    return [position[name] for name in names]


def _is_dictionary(dtype: object) -> bool:
    """Whether this is Arrow's kind of Categorical, which pandas does not take for one."""
    return isinstance(dtype, pd.ArrowDtype) and dtype.name.startswith("dictionary")


def _as_record(x: Any) -> Any:
    """A named tuple, such as ``itertuples`` or a database gives, as a mapping."""
    return x._asdict() if hasattr(type(x), "_asdict") else x


def _as_matrix(x: Any) -> Array:
    array = np.ma.filled(x.astype(float), np.nan) if np.ma.isMaskedArray(x) else np.asarray(x)
    if array.dtype.kind == "U":  # NumPy has turned any numbers beside the text into text.
        array = np.array(x, dtype=object)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"The data must be a table with a row for each case, but this {type(x).__name__} has "
            f"{array.ndim} dimensions. Pass a DataFrame, a mapping of columns or a dense 2-D array."
        )
    return array[:, None] if array.ndim == 1 else array


def _measurements(column: pd.Series) -> Array:
    column = without_blanks(column.astype(object))
    if holds_text(column):
        raise ValueError(numbers_as_text(column))
    kind = pd.api.types.infer_dtype(column)
    numeric = ("floating", "integer", "mixed-integer-float", "decimal", "boolean")
    if kind not in numeric and column.notna().any():
        raise ValueError(
            f"Column {quoted(column.name)} holds {kind} values, such as {column.dropna().iloc[0]}. "
            "Convert it to real numbers (a date to days since some start), or leave it out."
        )
    return column.to_numpy(np.float64, na_value=np.nan)
