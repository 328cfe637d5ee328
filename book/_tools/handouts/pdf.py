"""Compile pages to PDF with Typst."""

from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path

import typst

from .contents import SITE, TITLE, Page, pages
from .typeset import literal, typeset

PAPERS = {"a4": "a4", "letter": "us-letter"}
# The student's book has these besides the chapters. Other pages could give answers away.
FOR_STUDENTS = ("index", "notation", "formula-sheet", "data", "bibliography", "terms")
STYLE = "".join(
    Path(__file__).with_name(name).read_text("utf-8") for name in ("elements.typ", "layouts.typ")
)


def write_handout(page: Page, target: Path, paper: str, *, solutions: bool) -> None:
    edition = "Instructor’s copy, with solutions" if solutions else "Student’s copy"
    body = _fitted(typeset(page, solutions=solutions), paper, edition)
    compiler(_laid_out(body, "handout", paper, edition)).compile(output=target)


def write_formula_sheet(target: Path, paper: str) -> None:
    body = typeset(Page(SITE / "book" / "formula-sheet.html"), solutions=False)
    compiler(_laid_out(body, "sheet", paper)).compile(output=target)


def write_book(target: Path, paper: str, *, solutions: bool) -> None:
    kept = [page for page in pages() if solutions or page.is_chapter or page.name in FOR_STUDENTS]
    texts = (typeset(page, solutions=solutions, errata=solutions) for page in kept)
    # Typst keeps all that it has laid out, which would double the memory that the book takes.
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        chapters = apart.map(_fitted, texts, repeat(paper))
    body, part = "", ""
    for page, chapter in zip(kept, chapters, strict=True):
        body += "#pagebreak(weak: true)\n"
        if page.part != part:
            part = page.part
            body += f"#part({literal(part)})\n"
        body += chapter
    edition = "With exercises and their solutions" if solutions else "Student’s edition"
    compiler(_laid_out(body, "book", paper, edition)).compile(output=target)


def _fitted(body: str, paper: str, edition: str = "") -> str:
    """Set a chapter a little closer if that saves a last page with only a few lines on it."""

    def set_at(closeness: float) -> str:
        return f"#chapter({closeness})[\n{body}]\n"

    def length(chapter: str) -> float:
        alone = compiler(_laid_out(chapter, "handout", paper, edition))
        return float(alone.query("<length>", field="value", one=True))

    whole, rest = divmod(length(set_at(1)), 1)
    closer = map(set_at, (0.94, 0.88) if whole and 0 < rest < 1 / 3 else ())
    return next((chapter for chapter in closer if length(chapter) <= whole), set_at(1))


def _laid_out(body: str, layout: str, paper: str, *options: object) -> str:
    arguments = ", ".join(map(literal, [PAPERS[paper], TITLE, *options]))
    return f"#show: {layout}.with({arguments})\n{body}"


@lru_cache(1)  # The trial that fits is usually the handout itself.
def compiler(source: str) -> typst.Compiler:
    # Typst's own fonts only, so that the pages break the same way on every machine.
    return typst.Compiler(f"{STYLE}\n{source}".encode(), root=SITE, ignore_system_fonts=True)
