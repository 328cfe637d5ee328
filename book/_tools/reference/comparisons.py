"""Which ledger entries the chapters compare, and where, read from the notebooks' stored outputs."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from discrim.sources import Entry, ledger

CHAPTERS = sorted(Path(__file__).resolve().parents[2].glob("[0-9]*.ipynb"))


@dataclass(frozen=True)
class Comparison:
    """A comparison that passed: an output lists no other."""

    id: str
    section: str
    label: str
    claim: str  # what was checked in place of a result that cannot be reproduced

    @property
    def entry(self) -> Entry:
        return ledger()[self.id]


def comparisons(chapters: list[Path] = CHAPTERS) -> Iterator[Comparison]:
    for path in chapters:
        number, headings = int(path.stem.split("-")[0]), 0
        for index, cell in enumerate(json.loads(path.read_text("utf-8"))["cells"]):
            if cell["cell_type"] == "markdown":
                headings += len(re.findall("^## ", "".join(cell["source"]), re.MULTILINE))
            section = f"{number}.{headings}".removesuffix(".0")
            if "ledger" in cell["metadata"].get("tags", []):
                section = f"end of {number}"
            for output in cell.get("outputs", []):
                html = "".join(output.get("data", {}).get("text/html", ""))
                claim = unescape("".join(re.findall(r'data-claim="([^"]*)"', html)))
                for id in compared_ids(html):
                    yield Comparison(id, section, cell_label(path.stem, index), claim)


def compared_ids(html: str) -> list[str]:
    return " ".join(re.findall(r'data-compared="([^"]*)"', html)).split()


def cell_label(chapter: str, index: int) -> str:
    """What `{ref}` calls a cell that holds a comparison (see textbook/anchors.py)."""
    return f"tick-{chapter}-{index}"
