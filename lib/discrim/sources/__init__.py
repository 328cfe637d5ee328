"""Compare computed results with the numbers that the two lectures print.

The ledger, ``printed_values.yaml``, holds each printed result and says how closely it can match.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from html import escape
from traceback import extract_tb
from typing import Any

import numpy as np

from .._text.summary import Part, as_html
from .._types import Array
from .matching import Match, match
from .printed import Entry, cite, ledger

_differences_allowed = False


@dataclass(frozen=True, repr=False)
class Agreement:
    """The outcome of a comparison. A notebook's stored output records which entries agreed.

    Attributes:
        ids: The entries that agreed.
        parts: The published and computed tables, each under its title.
        line: The outcome in one sentence.
        claim: What :func:`compare_instead` checked.
    """

    ids: tuple[str, ...]
    parts: list[Part]
    line: str
    claim: str = ""

    def __repr__(self) -> str:
        return self.line

    def _repr_html_(self) -> str:
        claim = f' data-claim="{escape(self.claim)}"' if self.claim else ""
        tag = f'details class="agreement" data-compared="{" ".join(self.ids)}"{claim}'
        summary = escape(self.line, quote=False)
        return f"<{tag}><summary>{summary}</summary>{as_html(self.parts)}</details>"


def compare(id: str, computed: Any) -> Agreement:
    """Confirm that a computed result is the published one; raise ``ValueError`` if it is not.

    In a notebook, the line that confirms it unfolds to show the two side by side.

    Args:
        id: The entry of the ledger.
        computed: A value, a sequence or a table. It is matched by label if it has the entry's
            labels, and otherwise by position.

    Example:
        >>> import discrim as da
        >>> fit = da.lda("group ~ freshwater + marine", da.load("salmon"))
        >>> da.sources.compare("salmon.linear.constants", fit.constants)
        ✓ Agrees with Module 7, Example 3 (Johnson and Wichern’s Example 11.8) in both values.
    """
    return compare_all({id: computed})


def compare_all(results: Mapping[str, Any]) -> Agreement:
    """Compare several results, each under its id, and confirm them in one line."""
    entries = list(map(_entry, results))
    count = sum(entry.count for entry in entries)
    extent = {1: "", 2: " in both values"}.get(count, f" in all {count} values")
    extent += _allowance("up to sign", [entry.up_to_sign for entry in entries])
    extent += _allowance("to single precision", [entry.match == "single" for entry in entries])
    matches = list(map(match, entries, results.values()))
    return _outcome(matches, f"✓ Agrees with {cite(entries)}{extent}.")


def compare_instead(id: str, claim: str, holds: Callable[[Array], Any]) -> Agreement:
    """For a result that no one can reproduce, check a ``claim`` about it in its place.

    ``holds`` takes the printed numbers, as an array of the printed shape, and tests the claim.
    """
    entry = _entry(id)
    if entry.match != "not_reproducible":
        raise ValueError(f"{id} can be reproduced. Use compare().")
    failure = f"prints {entry.printed}, and this fails: {claim}"
    outcome = Match(entry, None, "" if holds(np.array(entry.printed, float)) else failure)
    agreement = _outcome([outcome], f"✓ Consistent with {cite([entry])}: {claim}")
    return replace(agreement, parts=[*agreement.parts, str(entry.note)], claim=claim)


def allow_differences(allow: bool = True) -> None:
    """From now on, let a comparison that fails say so and go on, in place of raising an error.

    The reader's notebooks begin with this, so that you can change their inputs.
    """
    global _differences_allowed
    _differences_allowed = allow


@contextmanager
def guard(statement: str) -> Iterator[None]:
    """Name the ``statement`` of a chapter's prose that the assertions in a ``with`` block pin."""
    try:
        yield
    except AssertionError as error:
        _, failed, *_ = extract_tb(error.__traceback__)  # The first frame is the yield above.
        raise AssertionError(
            f"This check guards what the text says about {statement}, and it no longer holds:\n"
            f"    {failed.line}\n"
            "If you meant to change the result, rewrite that passage and then this check. "
            "If you are only experimenting, skip this cell: no other depends on it."
        ) from error


def _entry(id: str) -> Entry:
    if id not in ledger():
        raise ValueError(f"The ledger has no entry {id!r}. See sources.ledger() for the ids.")
    return ledger()[id]


def _allowance(allowance: str, needed: list[bool]) -> str:
    if not any(needed):
        return ""
    return f", {allowance}" if all(needed) else f", some {allowance}"


def _outcome(matches: list[Match], line: str) -> Agreement:
    """The ``line`` if every match agrees, and otherwise an error or a line that says so."""
    if failed := [m for m in matches if m.difference]:
        entry, _, difference = failed[0]
        if not _differences_allowed:
            raise ValueError(
                f"{entry.id}: {cite([entry])} {difference} If you changed the data, priors or "
                "costs on purpose, call sources.allow_differences() first."
            )
        cited = cite(m.entry for m in failed)
        line = f"≠ Differs from {cited}. That is to be expected if you changed an input."
    agreed = tuple(m.entry.id for m in matches if not m.difference)
    return Agreement(agreed, [m.side_by_side() for m in matches], line)
