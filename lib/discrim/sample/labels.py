"""Turn group labels, and the levels of a categorical predictor, into the codes 0, 1, 2, ..."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .._text.messages import listed, quoted
from .._types import Array
from .suspicious import check_labels

Values = pd.Series | Array

MOST_LEVELS = 1000
NOT_A_CATEGORY = (
    "If it is a measurement it cannot be the response, and if it is an identifier, leave it out."
)


def encode(values: Values, name: Hashable) -> tuple[Array, pd.Index]:
    """Each row's code (-1 if missing or blank), and the labels, sorted or in a Categorical's order.

    The labels of a Categorical are a CategoricalIndex, and so remember its type.
    """
    positions, found = _factorize(values, name)
    seen = [label for label in dict.fromkeys(found) if label is not None]
    if isinstance(dtype := values.dtype, pd.CategoricalDtype):
        order = [label for label in dict.fromkeys(map(tidy, dtype.categories)) if label != ""]
        labels: pd.Index = pd.CategoricalIndex(seen, order, dtype.ordered).sort_values()
    else:
        check_labels(name, seen, getattr(values, "attrs", {}).get("gaps", ()))
        labels = pd.Index(sorted(seen), tupleize_cols=False)
    return recode(name, positions, found, labels.tolist()), labels


def encode_like(values: Values, name: Hashable, known: pd.Index) -> Array:
    """Codes of new ``values`` among the ``known`` labels, -1 if missing or blank."""
    return recode(name, *_factorize(values, name), known.tolist())


def recode(
    name: Hashable, positions: Array, found: list, known: list, unseen_code: int | None = None
) -> Array:
    """Positions among the labels ``found`` (None is a gap), as codes among those ``known``."""
    code = {label: k for k, label in enumerate(known)} | {None: -1}
    if unseen_code is None and (unseen := [label for label in found if label not in code]):
        raise ValueError(
            f"Column {quoted(name)} holds {listed(unseen)}, which the fit has never seen. "
            f"Use one of {listed(known)}, or leave those rows out."
        )
    # A missing value has position -1, which lands on the extra -1 at the end.
    codes = [*(code.get(label, unseen_code) for label in found), -1]
    return np.array(codes, np.int16).take(positions)


def check_repeated(name: Hashable, cases: int, labels: int, categorical: bool) -> None:
    """Refuse a column whose values seldom repeat. A Categorical need only repeat one."""
    most = cases - 1 if categorical else min(cases - 1, max(cases // 2, 20))
    if labels > max(most, 1):
        raise ValueError(
            f"Column {quoted(name)} has {labels:,} different values in {cases:,} rows, but "
            f"groups and levels must repeat: the limit here is {most:,}. {NOT_A_CATEGORY}"
        )


def holds_text(column: pd.Series) -> bool:
    kind = pd.api.types.infer_dtype(column)
    mixed = kind in ("mixed", "mixed-integer") and any(isinstance(v, str) for v in column)
    return mixed or kind in ("string", "bytes")


def is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def without_blanks(column: pd.Series) -> pd.Series:
    """Empty text among numbers is a missing value."""
    if column.dtype != object or not holds_text(column):
        return column
    return column.mask(column.isin([value for value in column.unique() if is_blank(value)]))


def tidy(label: Hashable) -> Hashable:
    return label.strip() if isinstance(label, str) else label


def _factorize(values: Values, name: Hashable) -> tuple[Array, list]:
    """Each row's position in a list of the labels as they are met, with None for a blank."""
    cells: Any = values
    if isinstance(values, pd.Series) and isinstance(values.dtype, pd.StringDtype):
        cells = values.array  # The Series would take as long again to make an Index.
    positions, found = pd.factorize(cells, size_hint=64)  # Without a hint it makes room for n.
    if len(found) > MOST_LEVELS:
        raise ValueError(
            f"Column {quoted(name)} has {len(found):,} different values; the limit is "
            f"{MOST_LEVELS:,} groups or levels. {NOT_A_CATEGORY}"
        )
    labels = [None if is_blank(label) else tidy(label) for label in found.tolist()]
    if undecoded := [label for label in labels if isinstance(label, bytes)]:
        raise ValueError(
            f"Column {quoted(name)} holds bytes, such as {undecoded[0]!r}, in place of text. Read "
            'the file with encoding=, or convert the column with .str.decode("utf-8").'
        )
    return positions, labels
