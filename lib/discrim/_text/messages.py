"""Warnings, and the phrases that messages share."""

import sys
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

MOST_NAMES = 8


def warn(message: str) -> None:
    """Warn about the user's line, however deep in the library this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] == "discrim":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def listed(items: Iterable[Any], most: int = MOST_NAMES) -> str:
    """The first few items, quoted as Python would, for a message."""
    first = [quoted(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most]) + (" and more" if len(first) > most else "")


def joined(names: Iterable[object], word: str = "and") -> str:
    """'a, b and c', or the first few and how many more."""
    words = [str(name) for name in names]
    if len(words) > MOST_NAMES:
        words[MOST_NAMES - 1 :] = [f"{len(words) - MOST_NAMES + 1:,} more"]
    return f" {word} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(item: Any) -> str:
    return repr(str(item)) if isinstance(item, str) else str(item)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
