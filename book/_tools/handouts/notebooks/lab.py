"""Make a lab notebook, for students or with its solutions, from its file in book/labs."""

import inspect
import textwrap
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..contents import ROOT, TITLE, Page
from . import checker
from .files import FOLDED, execute, notebook_of, save
from .tasks import IMPORTS, Block, key, read_lab

LABS = ROOT / "book" / "labs"
HOW = f"""\
*A lab for {TITLE}.* Run the cells in order with **Shift+Enter**, the folded one too. In each \
task, replace every `...` with your own code, and then run the check below it."""


def lab(source: Path, solved: bool = False) -> NotebookNode:
    opening, *blocks = read_lab(source)
    packed = "\n".join(f'    "{line}"' for line in textwrap.wrap(key(blocks), 90))
    checks = f"{inspect.getsource(checker)}\n\ncheck = Checker(\n    globals(),\n{packed},\n)"
    return notebook_of(
        [
            new_markdown_cell(f"{opening.text}\n\n{HOW}"),
            new_code_cell(f'{IMPORTS}\n%config InlineBackend.figure_formats = ["svg"]'),
            new_code_cell(checks, metadata=FOLDED),
            *(cell for block in blocks for cell in _cells(block, solved)),
        ]
    )


def write_lab(page: Page, folder: Path) -> None:
    save(lab(LABS / f"{page.name}.md"), folder / f"{page.name}-lab.ipynb")


def write_solved_lab(page: Page, folder: Path) -> None:
    solved = execute(lab(LABS / f"{page.name}.md", solved=True))
    save(solved, folder / f"{page.name}-lab-solved.ipynb")


def _cells(block: Block, solved: bool) -> Iterator[NotebookNode]:
    if block.role == "prose":
        yield new_markdown_cell(block.text)
    elif block.role in ("given", "solution" if solved else "starter"):
        yield new_code_cell(block.text)
    elif block.role == "check":
        yield new_code_cell(f"check({block.task})")
    elif block.role == "answer":
        answer = block.text if solved else "*Double-click here to write yours.*"
        yield new_markdown_cell(f"**Answer.** {answer}")
    elif block.role == "mistake" and solved:
        yield new_markdown_cell(f"A likely mistake:\n\n```python\n{block.text}\n```")
