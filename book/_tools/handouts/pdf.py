"""Compile pages to PDF with Typst."""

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
    """Set the text a little closer if that saves a last page with only a few lines on it."""
    body = typeset(page, solutions=solutions)
    edition = "Instructor’s copy, with solutions" if solutions else "Student’s copy"

    def set_at(closeness: float) -> tuple[typst.Compiler, float]:
        document = compiler(_laid_out(body, "handout", paper, edition, closeness))
        return document, float(document.query("<length>", field="value", one=True))

    best, length = set_at(1)
    if length > 1 and length % 1 < 1 / 3:
        closer = (set_at(closeness) for closeness in (0.94, 0.88))
        best = next((document for document, shorter in closer if shorter <= int(length)), best)
    best.compile(output=target)


def write_formula_sheet(target: Path, paper: str) -> None:
    body = typeset(Page(SITE / "book" / "formula-sheet.html"), solutions=False)
    compiler(_laid_out(body, "sheet", paper)).compile(output=target)


def write_book(target: Path, paper: str, *, solutions: bool) -> None:
    kept = [page for page in pages() if solutions or page.is_chapter or page.name in FOR_STUDENTS]
    body, part = "", ""
    for page in kept:
        body += "#pagebreak(weak: true)\n"
        if page.part != part:
            part = page.part
            body += f"#part({literal(part)})\n"
        body += typeset(page, solutions=solutions, errata=solutions)
    edition = "With exercises and their solutions" if solutions else "Student’s edition"
    compiler(_laid_out(body, "book", paper, edition)).compile(output=target)


def _laid_out(body: str, layout: str, paper: str, *options: object) -> str:
    arguments = ", ".join(map(literal, [PAPERS[paper], TITLE, *options]))
    return f"#show: {layout}.with({arguments})\n{body}"


def compiler(source: str) -> typst.Compiler:
    # Typst's own fonts only, so that the pages break the same way on every machine.
    return typst.Compiler(f"{STYLE}\n{source}".encode(), root=SITE, ignore_system_fonts=True)
