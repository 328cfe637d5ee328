"""Every guess about a table: what is in it that may not be the data that it seems to be.

A guess belongs here only if it stops a wrong result and lets ordinary data through. Each refusal
says how to insist.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from functools import reduce

import numpy as np
import pandas as pd

from .._numerics.blocks import in_blocks
from .._text.messages import listed, quoted, warn
from .._types import Array

Limits = tuple[Array, Array]

AS_CATEGORY = 'convert the column with .astype("category").'

# As pandas, readr and Parquet name it. polars leaves the name empty.
SAVED_INDEX = re.compile(r"Unnamed: \d+(\.\d+)?|\.\.\.\d+|__index_level_\d__|")
IDENTIFIER = re.compile(r"(?i:index|level_\d|row[ _.]?names?|(.*[ _.])?id)|.*[a-z]I[Dd]")
EDGE = 50  # Row numbers stand at the side of a table, so only this many columns there are read.
FEWEST_NUMBERED_ROWS = 30  # A shorter run of whole numbers may well be a designed variable.
TOTAL = re.compile(r"(?i)(.* |sub)?totals?:?|sum")
MEAN = re.compile(r"(?i)mean|average")  # Only in the last row, since it may also be a rating.

# pandas makes these NaN, so where it has left them they are meant. polars and Arrow leave them all.
GAPS_LEFT_AS_TEXT = ("NA", "N/A", "NaN", "NULL", "null")
PLACEHOLDER = re.compile(r"[?.]+|[-–—_]+|nan|<NA>|-99+(\.0)?|#[A-Z/0]+[!?]")
INVISIBLE = re.compile("[\x00\u00ad\u200b-\u200f\u2060\ufeff]")
WRITTEN_NUMBER = re.compile(
    r"""
    [\s~$€£¥('"+−–-]* [.,]?\d[\d.,'’\s]* ([eE][+-]?\d+)?  # 3,5 or $1,200, but not 18-24 or 35+
    ( (?!st|nd|rd|th|[a-f]$) [a-zµμ°%‰$€£¥][^\s\d-]*\d?   # 12cm, but not 1st or 2b
    | \s[^\s\d+-]+\d? )? [)'"*]*                          # 12 cm
    | [A-Z]{3}\s[\d,]+[.,]\d+ | \$?\d+\.\d+[A-Z]+         # USD 3.50 or 1.5M
    | (\d+-\d+-\d+ | \d+/\d+/\d+ | \d+:\d\d) .*           # 2020-01-05 or 12:30
    | .*[A-Za-z]{3}\.?[ /-]\d\d?[a-z]*[ ,/-]+\d{4}        # Jan 5, 2020
    | \d\d?[ -][A-Za-z]{3,9}[ -]\d\d+                     # 05-Jan-20
    """,
    re.VERBOSE,
)

NINES = 10.0 ** np.arange(3, 10) - 1
TYPED = [*NINES, *NINES - 1, *NINES - 2, 999.9, 9999.9]  # 998 and 997 are "don't know" and the like
LEAST_OF_TYPE = [-(2.0**15), -(2.0**31), -(2.0**63), np.finfo(np.float32).min]
GAP_CODES = np.array([*TYPED, *np.negative(TYPED), -99, -99.9, *LEAST_OF_TYPE])
GAP_CODES = np.append(GAP_CODES, GAP_CODES[GAP_CODES % 1 > 0].astype(np.float32))
FAR = 3  # A code is no measurement if it lies this many times farther from 0 than any on its side.


def check_row_numbers(values: Array, names: Sequence[Hashable], asked_for: Collection) -> None:
    """Rows are often sorted by group, so a row number among the predictors gives the group away."""
    remedy = "Drop it or, if it is a real predictor, name it in a formula."
    columns, counting = range(len(names)), _counting(values)
    for j in sorted({*columns[:EDGE], *columns[-EDGE:]}):
        if (name := names[j]) in asked_for:
            continue
        if SAVED_INDEX.fullmatch(str(name)):
            raise ValueError(
                f"Column {quoted(name)} had no header, so it is probably a saved index, which "
                f"index_col=0 reads as such, or the empty end of each line. {remedy}"
            )
        if IDENTIFIER.fullmatch(str(name)) and _all_different_and_whole(values[:, j]):
            raise ValueError(f"Column {quoted(name)} identifies the rows. {remedy}")
        if j in counting:
            warn(f"Column {quoted(name)} goes up by 1 in each row, like a row number. {remedy}")


def check_nested(name: Hashable, levels: Array, codes: Array, shares: Array) -> None:
    """A category such as the subject, with each level in one group only, gives the group away."""
    count, pairs = len(pd.unique(levels)), len(pd.unique(levels * len(shares) + codes))
    if pairs == count and shares.max() ** (len(codes) - count) < 1e-4:  # and not by chance
        raise ValueError(
            f"Each level of column {quoted(name)} occurs in one group only, so it gives the group "
            "away. Drop it or, if it is a real predictor, name it in a formula. If it marks "
            "repeated measurements, pass it to cross_validate or report as clusters=."
        )


def check_categories(column: pd.Series) -> None:
    """One stray word or unit turns a column of measurements into text, or into a Categorical."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        categories = column.dtype.categories
        words = [label for label in categories if isinstance(label, str)]
        # A scale from 0 to 10, with a label at either end, is ordinary.
        if words and len(categories) - len(words) > max(len(words), 10):
            raise ValueError(
                f"Column {quoted(column.name)} is a Categorical of numbers, some with labels such "
                f"as {quoted(words[0])}. If it is a measurement, convert it with "
                'pd.to_numeric(..., errors="coerce"); if not, with .cat.rename_categories(str).'
            )
    elif column.dtype.kind in "OU":
        few = column.array[:: len(column) // 1000 + 1].dropna().tolist()
        counts = Counter(str(value).strip() for value in few)
        numeric = [counts[text] for text in counts if WRITTEN_NUMBER.fullmatch(text)]
        mostly = 2 * len(numeric) >= len(counts) or 2 * sum(numeric) >= len(few)
        if mostly and any(isinstance(value, str) for value in few):
            raise ValueError(f"{numbers_as_text(column)} If these are categories, {AS_CATEGORY}")


def numbers_as_text(column: pd.Series) -> str:
    """The refusal of text in a column of numbers, with the value that is most likely at fault."""
    text = column[[isinstance(value, str) for value in column]]
    unreadable = text[pd.to_numeric(text, errors="coerce").isna()]
    culprits = next(found for found in (unreadable, text, column) if len(found))
    return (
        f"Column {quoted(column.name)} should hold numbers, but it holds text such as "
        f"{quoted(culprits.iloc[0])} (row {quoted(culprits.index[0])}). Correct the values, "
        "convert them with pd.to_numeric (dates to days since some start), or read the file with "
        "decimal=, thousands= or na_values=."
    )


def check_labels(name: Hashable, labels: Sequence[Hashable], marks: Collection) -> None:
    """A second spelling, or a mark for a gap, would become a group or a level of its own."""
    spelled: dict[Hashable, Hashable] = {}
    for label in labels:
        if isinstance(label, str) != isinstance(labels[0], str):
            raise ValueError(
                f"Column {quoted(name)} mixes text with other values, as in "
                f"{listed([labels[0], label])}. Make them all one kind, as .astype(str) does."
            )
        if (first := spelled.setdefault(_plain(label), label)) != label:
            raise ValueError(
                f"Column {quoted(name)} holds both {listed([first, label])}, which differ only in "
                "case, spacing, rounding or the like. Spell them alike or, if they are different, "
                + AS_CATEGORY
            )
        is_mark = PLACEHOLDER.fullmatch(str(label)) and "+" not in labels
        if is_mark or label in (*marks, np.inf, -np.inf):
            raise ValueError(
                f"Column {quoted(name)} holds {quoted(label)}, which looks like a mark for a "
                f"missing value. Read the file with na_values=[{quoted(label)}] or, if it is a "
                f"real label, {AS_CATEGORY}"
            )


def check_fractional(name: Hashable, groups: pd.Index) -> None:
    if len(groups) > 10 and groups.dtype.kind == "f" and (groups % 1 != 0).any():
        raise ValueError(
            f"Column {quoted(name)} looks like a measurement, with {len(groups)} values such as "
            f"{listed(groups, 3)}; the limit for fractional labels is 10 groups. Name the column "
            f"of groups as the response or, if this is it, {AS_CATEGORY}"
        )


def check_lone_case(name: Hashable, label: Hashable, row: int, index: pd.Index, X: Array) -> None:
    """A group of one may be a row of totals, or the header again."""
    is_footer = row == len(X) - 1 > 4 and (
        MEAN.fullmatch(str(label)) or np.allclose(X[-1], X[:-1].sum(axis=0), rtol=1e-4, atol=0)
    )
    if is_footer or label == name or TOTAL.fullmatch(str(label)):
        raise ValueError(
            f"Row {quoted(index[row])} is alone in its group in column {quoted(name)}, and looks "
            f"like a row of totals or a repeated header. Remove it or, if it is real, {AS_CATEGORY}"
        )


def check_gap_codes(
    values: Array, names: Sequence[Hashable], index: pd.Index, usual: Array | None = None
) -> Array:
    """Refuse −999 and its kin where they lie far outside a column's other values.

    Returns the least and greatest value of each column. A sample's are the ``usual`` values by
    which new cases are judged.
    """
    ends = reduce(_widest, in_blocks(lambda rows: _ends(values[rows]), *values.shape))
    least, most = limits_of(np.zeros(2) if usual is None else usual)
    if (suspects := (ends[0] < least) | (ends[1] > most)).any() and usual is None:
        suspects = np.isin(ends, GAP_CODES).any(axis=0)
    for j in np.flatnonzero(suspects).tolist():
        column = values[:, j]
        coded = np.isin(column, GAP_CODES)
        others = column[~coded] if usual is None else usual[:, j]
        low, high = (others.min(), others.max()) if len(others) else (-np.inf, np.inf)
        if (far := coded & np.where(column < 0, column < FAR * low, column > FAR * high)).any():
            code = column[far][0]
            raise ValueError(
                f"Column {quoted(names[j])} holds {code:.10g} in row {listed(index[far], 5)}, far "
                f"outside its other values ({low:g} to {high:g}), so it looks like a code for a "
                f"missing value. Read the file with na_values=[{code:.10g}] or, if it is a real "
                f"measurement, write it as {code + 0.001:.13g}."
            )
    return ends


def limits_of(usual: Array) -> Limits:
    """For each column, the values between which a new case can hold no code for a gap."""
    return np.minimum(FAR * usual[0], -98), np.maximum(FAR * usual[1], 996)


def lies_beyond(block: Array, low: Array, high: Array) -> bool:
    least, greatest = (block, block) if len(block) < 50 else _ends(block)
    within = (least >= low) & (greatest <= high)  # NaN is neither.
    return int(np.count_nonzero(within)) < within.size


def _widest(one: Array, other: Array) -> Array:
    return _ends(np.vstack([one, other]))


def _ends(block: Array) -> Array:
    if block.flags.c_contiguous and len(block) > 100 * block.shape[1]:
        block = np.asfortranarray(block)  # NumPy is slow down the columns of many short rows.
    return np.array([block.min(axis=0), block.max(axis=0)])


def _plain(label: Hashable) -> Hashable:
    if isinstance(label, str):
        text = INVISIBLE.sub("", unicodedata.normalize("NFKC", label))
        return " ".join(text.casefold().split()).removesuffix(".0").removesuffix(".")
    return f"{label:.14g}" if isinstance(label, float) else label


def _all_different_and_whole(column: Array) -> bool:
    known = column[np.isfinite(column)]
    return len(np.unique(known)) == len(known) and not (known % 1).any()


def _counting(values: Array) -> list[int]:
    """The columns that go up by 1 in each row, unless there is no other column."""
    if len(values) < FEWEST_NUMBERED_ROWS or values.shape[1] < 2:
        return []
    suspects = np.flatnonzero(values[1] == values[0] + 1).tolist()
    return [j for j in suspects if (np.diff(values[np.isfinite(values[:, j]), j]) == 1).all()]
