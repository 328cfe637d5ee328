"""From ``(formula, data)`` or ``(X, y)`` to a checked sample."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._text.messages import counted, listed, quoted
from .._text.options import check_choice
from .._types import Array, DataOrY, FormulaOrX, Missing, NewCases
from . import Sample, checksum, suspicious
from .columns import Columns, Levels, from_arrow, positions
from .design import Design
from .factors import Factor
from .formula import Formula, parse
from .labels import Values, check_repeated, encode, encode_like, holds_text
from .missing import Cases, gaps_in, has_gaps
from .terms import Expansion

MOST_BYTES_COPIED = 2**20
ONE_GROUP = pd.Index([0])  # which holds all the cases if no groups are given


class Labels(NamedTuple):
    """The user's column of groups."""

    name: Hashable
    values: Values


def read_sample(
    x: FormulaOrX | Sample, data: DataOrY, missing: Missing, need_groups: bool = True
) -> Sample:
    """Check and encode ``(formula, data)`` or ``(X, y)``."""
    check_choice("missing", missing, "raise", "drop")
    if isinstance(x, Sample):
        return x
    formula, table, given = _separate(x, data)
    if given is None and need_groups:
        raise ValueError("The groups are not given. Pass ('group ~ x1 + x2', data) or (X, y).")
    if not len(table.index) or not formula.columns:
        raise ValueError(
            f"There is nothing to fit: the data have {counted(len(table.index), 'row')} and "
            f"{counted(len(formula.columns), 'predictor')}. Check how they were read or filtered."
        )
    y = given or Labels(None, np.zeros(len(table.index), np.int16))
    names, predictors = formula.columns, table.select(formula.columns)
    levels, values, codes, groups = _encode(formula, predictors, y)
    if table.named:
        suspicious.check_row_numbers(values, names, formula.asked_for)

    # Leave out the incomplete rows, or refuse them. A large table's checksum shows any gap.
    sums = checksum(values) if values.nbytes > MOST_BYTES_COPIED else None
    cases = Cases(values, table.index, slice(None))
    if has_gaps(values if sums is None else sums) or codes.min() < 0:
        gaps = np.column_stack([gaps_in(values), codes < 0])
        labeled = (codes >= 0) & (y.name is not None)
        cases = cases.without(gaps, [*names, y.name], table, missing, labeled)
    usual = suspicious.check_gap_codes(cases.X, names, cases.row_names) if table.named else None
    if formula.is_computed:
        gaps = Expansion(formula, levels, {}).undefined(cases.X)
        cases = cases.without(gaps, [factor.name for factor in formula.factors], table, missing)
    if len(cases.X) < len(values):  # A group or a level may have gone with those rows.
        rows = np.asarray(cases.rows)
        y = Labels(y.name, y.values.take(rows))
        levels, values, codes, groups = _encode(formula, predictors.take(rows), y)
        sums = None

    # Learn the variables from the rows that remain.
    if sums is None:
        values = values.copy("K")
    counts, categorical = np.bincount(codes), isinstance(groups, pd.CategoricalIndex)
    if given:
        _check_groups(y, groups, counts, codes, cases)
    shares = counts / len(codes)
    for name in levels:
        if name not in formula.asked_for:
            suspicious.check_nested(name, values[:, names.index(name)], codes, shares)
    design, X = Design(formula, names, table.named, levels, usual).learn(values)
    if formula.is_computed and has_gaps(X):
        cases.without(gaps_in(X), design.names, table, "raise")  # refuses them
    X = X.view()
    X.flags.writeable = False
    return Sample(
        X=X,
        codes=codes,
        groups=pd.Index(groups.tolist(), tupleize_cols=False) if categorical else groups,
        shares=shares,
        design=design,
        row_names=table.index,
        values=values,
        response=y.name,
        label_dtype=groups.dtype if y.values.dtype.kind in "OU" else y.values.dtype,
        rows=cases.rows,
        dropped=cases.dropped,
        source=None if sums is None else predictors.cells,
        checksum=sums,
    )


def read_labeled(
    sample: Sample, data: NewCases, y: DataOrY, missing: Missing
) -> tuple[Cases, Array]:
    """New cases with known groups, and their codes. The groups are ``y``, or else in ``data``."""
    table, response = Columns.of(data), sample.design.formula.response
    if y is not None:
        labels = _read_labels(y, data, table)
    elif response or sample.response in table.names:
        labels = _read_response(response or Factor(sample.response, (sample.response,)), table)
    else:
        raise ValueError("The true groups of the new cases are needed: call validate(fit, X, y).")
    codes = encode_like(labels.values, labels.name, sample.groups)
    cases = sample.design.read(data, missing, labeled=codes >= 0)
    if (unlabeled := codes[cases.rows] < 0).any():
        cases = cases.without(unlabeled[:, None], [labels.name], table, missing)
    return cases, codes[cases.rows]


def _separate(x: FormulaOrX, data: DataOrY) -> tuple[Formula, Columns, Labels | None]:
    if isinstance(data, str):
        raise ValueError("Pass the formula first, as in ('group ~ x1 + x2', data), or pass (X, y).")
    if not isinstance(x, str):
        table = Columns.of(x)
        return Formula(table.names), table, None if data is None else _read_labels(data, x, table)
    if data is None or not (table := Columns.of(data)).named:
        raise ValueError(f"The formula {x!r} needs a DataFrame as the second argument.")
    formula = parse(x, table.names)
    return formula, table, _read_response(formula.response, table) if formula.response else None


def _read_labels(given: DataOrY, x: object, table: Columns) -> Labels:
    """The labels, checked to belong row by row to ``table``, which was made from ``x``."""
    y, n = from_arrow(given), len(table.index)
    if isinstance(y, pd.DataFrame | np.ndarray) and y.shape[1:] == (1,):
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else y[:, 0]
    if not pd.api.types.is_list_like(y, allow_sets=False) or getattr(y, "ndim", 1) != 1:
        raise ValueError("y must hold one group label for each row of X, such as data['group'].")
    if len(y) != n:
        raise ValueError(f"X has {n} rows but y has {len(y)}. Give one label for each row.")
    if isinstance(given, pd.Series | pd.DataFrame) and not y.index.equals(table.index):
        parts = x.values() if isinstance(x, Mapping) else [x]
        if any(isinstance(part, pd.DataFrame | pd.Series) for part in parts):
            raise ValueError(
                f"X and y both have {n} rows, but their indexes differ, so pairs are unclear. Pass "
                "y.loc[X.index] to pair them by index, or y.to_numpy() to pair them by position."
            )
    if type(y) is np.ndarray:
        return Labels("y", y)
    y = y if isinstance(y, pd.Series) else pd.Series(y, table.index)
    return Labels("y" if y.name is None else y.name, y)


def _read_response(response: Factor, table: Columns) -> Labels:
    positions(response.columns, table.names)  # refuses a column that is absent or repeated
    columns = [from_arrow(table.frame[name]) for name in response.columns]
    if response.code is None:
        return Labels(response.name, columns[0])
    for j, column in enumerate(columns):
        if holds_text(column):
            codes, labels = encode(column, column.name)
            columns[j] = pd.Series(labels.array.take(codes, allow_fill=True))
        elif column.dtype.kind in "if" and (known := column.dropna()).size:
            suspicious.check_gap_codes(known.to_numpy(float)[:, None], [column.name], known.index)
    given = pd.concat([column.reset_index(drop=True) for column in columns], axis=1).dropna()
    if given.empty:
        return Labels(response.name, np.full(len(table.index), None))
    cells, undefined = response.tried([x for _, x in given.items()], learn=False)
    if not isinstance(cells, pd.Series):
        raise ValueError(f"The response {response.name} must be one column of labels.")
    cells = cells.astype(object) if cells.dtype.kind in "biu" else cells  # A gap makes 1 into 1.0.
    return Labels(response.name, cells[~undefined].reindex(range(len(table.index))))


def _encode(
    formula: Formula, predictors: Columns, y: Labels
) -> tuple[Levels, Array, Array, pd.Index]:
    """The levels and values of the predictors, and the codes and labels of the groups."""
    declared = {factor.columns[0] for factor in formula.factors if factor.declares}
    levels = predictors.levels(declared, booleans=formula.is_computed)
    if y.name is None:
        return levels, predictors.numbers(levels), np.asarray(y.values), ONE_GROUP
    return levels, predictors.numbers(levels), *encode(y.values, y.name)


def _check_groups(y: Labels, groups: pd.Index, counts: Array, codes: Array, cases: Cases) -> None:
    if len(groups) < 2:
        raise ValueError(
            f"Column {quoted(y.name)} has only 1 group, {listed(groups)}, in its "
            f"{counted(len(codes), 'row')}. At least 2 groups are needed."
        )
    categorical = isinstance(groups, pd.CategoricalIndex)
    check_repeated(y.name, len(codes), len(groups), categorical)
    if not categorical:
        suspicious.check_fractional(y.name, groups)
        for k in np.flatnonzero(counts == 1).tolist():
            suspicious.check_lone_case(
                y.name, groups[k], int((codes == k).argmax()), cases.row_names, cases.X
            )
