"""Re-execute notebooks in place, so that unchanged results leave unchanged bytes.

Usage: python book/_tools/refresh.py [NOTEBOOK ...]   (default: every notebook of the book)
"""

import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import nbformat
from claims import reporting_all
from handouts.notebooks.files import METADATA, execute, save

BOOK = Path(__file__).resolve().parents[1]

SVG = "image/svg+xml"
HASHED_ID = re.compile(r"\b[a-zA-Z_]+[0-9a-f]{10}\b")
DECIMAL = re.compile(r"(-?\d+(?:\.\d+)?)")
COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")
CHECKS = {"check", "tick", "ledger"}


def on_one_line(svg: str) -> str:
    """The same drawing without its line breaks, so that it takes one line of a diff."""
    return re.sub(r" *\n *", " ", re.sub(r"> *\n *<", "><", svg.strip()))


def same_drawing(old: str, new: str) -> bool:
    """Whether two SVGs differ only by rounding, which also changes the ids hashed from it."""
    first, second = (DECIMAL.split(HASHED_ID.sub("", svg)) for svg in (old, new))
    return first[::2] == second[::2] and all(
        abs(float(a) - float(b)) < 1e-4 for a, b in zip(first[1::2], second[1::2], strict=True)
    )


def figures(cell: nbformat.NotebookNode) -> list[dict[str, str]]:
    return [output.data for output in cell.get("outputs", []) if SVG in output.get("data", {})]


def run(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Run every cell, so that an author learns at once of all that a change has made untrue."""
    checks = [(c, c.source) for c in notebook.cells if "check" in c.metadata.get("tags", [])]
    for cell, source in checks:
        cell.source = reporting_all(source)
    execute(notebook, past_errors=True)
    for cell, source in checks:
        cell.source = source
    return notebook


def faults(notebook: nbformat.NotebookNode) -> Iterator[str]:
    """Each check that failed, as far as the first other error, which spoils all that follows."""
    for cell in notebook.cells:
        for error in (out for out in cell.get("outputs", []) if out.output_type == "error"):
            is_check = CHECKS.intersection(cell.metadata.get("tags", []))
            reason = f"{error.ename}: {error.evalue}" if is_check else "\n".join(error.traceback)
            yield f"{'-' * 79}\n{cell.source}\n\n{COLOR_CODE.sub('', reason)}\n"
            if not is_check:
                return


def refresh(path: Path) -> str:
    """Run the notebook and save it. If a cell fails, leave the file alone and say why."""
    notebook = nbformat.read(path, as_version=4)
    stored = {cell.id: [figure[SVG] for figure in figures(cell)] for cell in notebook.cells}
    if failed := "".join(faults(run(notebook))):
        return (
            f"{failed}\n{path.name} was not refreshed. "
            'See "When a change makes a cell fail" in book/instructors.md.\n'
        )
    for cell in notebook.cells:
        for figure in figures(cell):
            new = on_one_line(figure[SVG])
            olds = map(on_one_line, stored[cell.id])
            figure[SVG] = next((old for old in olds if same_drawing(old, new)), new)
    notebook.metadata = nbformat.from_dict(METADATA)
    save(notebook, path)
    print(f"refreshed {path.name}")
    return ""


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = "0"  # Matplotlib stamps each SVG with this date.
    os.environ["TQDM_DISABLE"] = "1"
    paths = [Path(name) for name in sys.argv[1:]] or sorted(BOOK.glob("*.ipynb"))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        if failures := "".join(pool.map(refresh, paths)):
            sys.exit(failures)
