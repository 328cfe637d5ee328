"""Numbers and names as they read in a sentence, the same on every machine."""

import numpy as np


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, as in 0.156, 1500 or 2.5e-07."""
    rounded = float(f"{value:.{digits}g}") + 0.0  # Adding 0 turns −0 into 0.
    return "" if np.isnan(value) else f"{rounded:g}"


def percent(share: float, negligible: float = 0) -> str:
    """One decimal, or as many as tell the share from 0% and 100%, if the gap matters."""
    value = round(100 * share, 9)
    gap = min(value, 100 - value)
    decimals = int(np.ceil(-np.log10(gap))) if 100 * negligible < gap < 0.1 else 1
    return f"{value:.{decimals}f}%"


def between(lower: float, upper: float) -> str:
    return " to ".join(percent(end, (upper - lower) / 1000) for end in (lower, upper))


def p_value(p: float, equals: str = "") -> str:
    return "< 0.001" if p < 0.001 else "" if np.isnan(p) else f"{equals}{p:.3f}"


def named(group: object) -> str:
    """A label such as 3 or True becomes 'group 3', so that it is not read as a count or a word."""
    is_word = isinstance(group, str) and any(map(str.isalpha, group))
    return str(group) if is_word else f"group {group}"
