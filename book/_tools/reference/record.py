"""The directives that join the ledger to the chapters' outputs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from discrim.sources.printed import LECTURES, TEXTBOOK, Entry, cite, ledger

from .comparisons import Comparison, comparisons
from .precision import float32_bound

SUBJECTS = yaml.safe_load(Path(__file__).with_name("subjects.yaml").read_text("utf-8"))
KINDS = {
    "digits": "to the digit",
    "label": "exactly",
    "sign": "up to sign",
    "single": "in single precision",
    "single and sign": "in single precision, up to sign",
    "not_reproducible": "by a stand-in",
    "input": "of input data",
}


class Reproduced(SphinxDirective):
    """A chapter's closing table."""

    def run(self) -> list[nodes.Node]:
        places: dict[tuple[str, str], list[Comparison]] = {}
        for passed in comparisons([Path(self.env.doc2path(self.env.docname))]):
            places.setdefault((passed.entry.source, passed.entry.place), []).append(passed)
        rows = [
            [SUBJECTS[source][place] + stand_in(some), cite([some[0].entry]), links(some)]
            for (source, place), some in places.items()
        ]
        heads = {"Reproduced here": ":--", "Printed in": ":--", "Section": ":--"}
        written = self.parse_text_to_nodes(table(heads, rows)) if rows else []
        return [nodes.container("", *written, classes=["reproduced"])]


class Generated(SphinxDirective):
    """A part of the reproduction record: parses the Markdown that a subclass writes."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # Any chapter may have changed.
        self.passed: dict[str, Comparison] = {}
        for comparison in comparisons():
            self.passed.setdefault(comparison.id, comparison)
        if missing := ledger().keys() - self.passed.keys():
            raise self.error(f"No chapter compares {', '.join(sorted(missing))}.")
        return self.parse_text_to_nodes(self.markdown())

    def markdown(self) -> str:
        raise NotImplementedError


class Totals(Generated):
    def markdown(self) -> str:
        groups = {
            name: [entry for entry in ledger().values() if kind(entry) == key]
            for key, name in KINDS.items()
        }
        inputs = groups.pop(KINDS["input"])
        groups = {f"Results compared {name}": entries for name, entries in groups.items()}
        groups["**All results**"] = [entry for entry in ledger().values() if not entry.is_input]
        groups["Listings of input data"] = inputs
        rows = [
            [name, len(entries), sum(entry.count for entry in entries)]
            for name, entries in groups.items()
        ]
        return table({"What": ":--", "Entries": "--:", "Values": "--:"}, rows)


class Lecture(Generated):
    """The argument is a key of LECTURES."""

    required_arguments = 1

    def markdown(self) -> str:
        (source,) = self.arguments
        printed = [passed for passed in self.passed.values() if passed.entry.source == source]
        if unlisted := {passed.entry.place for passed in printed} - SUBJECTS[source].keys():
            raise self.error(f"subjects.yaml lacks {', '.join(sorted(unlisted))}.")
        rows = []
        for place, subject in SUBJECTS[source].items():
            if some := [passed for passed in printed if passed.entry.place == place]:
                cells = [subject, tally(some), links(some)]
            else:
                cells = [subject[0], "None printed", f"{{prf:ref}}`{subject[1]}`"]
            if number := TEXTBOOK.get((source, place)):
                cells[0] += f" (Johnson and Wichern’s Example {number})"
            rows.append([f"**{place}.** {cells[0]}", *cells[1:]])
        return table({"In the lecture": ":--", "Values compared": ":--", "Section": ":--"}, rows)


class Tolerances(Generated):
    def markdown(self) -> str:
        rows = [
            [
                f"{{ref}}`{entry.place}: {entry.title} <{self.passed[entry.id].label}>`",
                *(
                    f"{size:.1e}".replace("e-0", "e−")
                    for size in (entry.atol, float32_bound(entry))
                ),
            ]
            for entry in ledger().values()
            if entry.match == "single"
        ]
        return table({"Result": ":--", "Tolerance": "--:", "Bound": "--:"}, rows)


class NotReproducible(Generated):
    def markdown(self) -> str:
        entries = [entry for entry in ledger().values() if entry.match == "not_reproducible"]
        return "\n".join(map(self.describe, entries))

    def describe(self, entry: Entry) -> str:
        passed = self.passed[entry.id]
        rows = [" and ".join(f"`{cell}`" for cell in row) for row in entry.cells]
        printed = rows[0] if len(rows) == 1 else "a table with the rows " + ", then ".join(rows)
        return (
            f"{LECTURES[entry.source]}, {entry.where}\n"
            f": *Printed:* {printed}. {entry.what}\n\n"
            f"  *Why it cannot be reproduced.* {entry.note}\n\n"
            f"  *What stands in.* Section {links([passed])} checks that {passed.claim}\n"
        )


def kind(entry: Entry) -> str:
    """The entry's key in KINDS."""
    if entry.is_input:
        return "input"
    return f"{entry.match} and sign" if entry.any_sign else entry.match


def tally(some: Iterable[Comparison]) -> str:
    counts: Counter[str] = Counter()
    for entry in {passed.id: passed.entry for passed in some}.values():
        counts[kind(entry)] += entry.count
    return "; ".join(f"{counts[key]} {name}" for key, name in KINDS.items() if counts[key])


def stand_in(some: Iterable[Comparison]) -> str:
    if any(passed.entry.match == "not_reproducible" for passed in some):
        return ", except {ref}`one result that no one can reproduce <sec-not-reproducible>`"
    return ""


def links(some: Iterable[Comparison]) -> str:
    """A link to the first of the comparisons in each section."""
    labels: dict[str, str] = {}
    for passed in some:
        labels.setdefault(passed.section, passed.label)
    return ", ".join(f"{{ref}}`{section} <{label}>`" for section, label in labels.items())


def table(alignments: dict[str, str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(alignments), list(alignments.values()), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
