"""Make the handouts from the built site.

site  adds to the site the files it links to: student PDFs, the formula sheet, and the labs with
      their archive
pack  copies those to _build/handouts, and adds the instructor PDFs, the slides, the worksheets,
      the solved labs and the whole book, with and without solutions
"""

import argparse
import shutil
from functools import partial

from ..papers.worksheets import write_worksheet
from .contents import SITE, chapters
from .jobs import Jobs, run
from .notebooks.archive import write_archive
from .notebooks.lab import write_lab, write_solved_lab
from .pdf import PAPERS, write_book, write_formula_sheet, write_handout
from .saving import write_saving_scripts
from .slides import write_slides

DOWNLOADS = SITE / "handouts"
PACK = SITE.parent / "handouts"


def make_downloads(paper: str) -> None:
    shutil.rmtree(DOWNLOADS, ignore_errors=True)
    DOWNLOADS.mkdir()
    sheet = DOWNLOADS / "formula-sheet.pdf"
    jobs: Jobs = {sheet.stem: partial(write_formula_sheet, sheet, paper)}
    for page in chapters():
        handout = DOWNLOADS / f"{page.name}-student.pdf"
        jobs[handout.stem] = partial(write_handout, page, handout, paper, solutions=False)
        jobs[f"{page.name}-lab"] = partial(write_lab, page, DOWNLOADS)
    run(jobs)
    write_archive(DOWNLOADS)
    write_saving_scripts(DOWNLOADS)


def make_pack(paper: str) -> None:
    shutil.rmtree(PACK, ignore_errors=True)
    shutil.copytree(DOWNLOADS, PACK, ignore=shutil.ignore_patterns("*.js"))
    jobs: Jobs = {
        "book": partial(write_book, PACK / "book.pdf", paper, solutions=True),
        "book-student": partial(write_book, PACK / "book-student.pdf", paper, solutions=False),
    }
    for page in chapters():
        handout = PACK / f"{page.name}-instructor.pdf"
        jobs[handout.stem] = partial(write_handout, page, handout, paper, solutions=True)
        jobs[f"{page.name}-slides"] = partial(write_slides, page, PACK)
        jobs[f"{page.name}-worksheet"] = partial(write_worksheet, page, PACK, paper)
        jobs[f"{page.name}-lab-solved"] = partial(write_solved_lab, page, PACK)
    run(jobs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["site", "pack"])
    parser.add_argument("--paper", choices=list(PAPERS), default="a4")
    arguments = parser.parse_args()
    {"site": make_downloads, "pack": make_pack}[arguments.what](arguments.paper)


if __name__ == "__main__":
    main()
