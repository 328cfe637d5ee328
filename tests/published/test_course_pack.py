"""The PDFs, compared with the chapters' own notebooks."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, partial

import nbformat
import numpy as np
import pypdfium2
import pytest
import typst
from book._tools.handouts import pdf
from book._tools.handouts.article import read_article, remove
from book._tools.handouts.contents import ROOT, Page, pages
from book._tools.handouts.jobs import run
from book._tools.handouts.notebooks.lab import write_lab
from book._tools.handouts.pandoc import convert
from book._tools.handouts.slides import write_slides
from book._tools.papers.worksheets import write_worksheet

CHAPTERS = [page.name for page in pages() if page.is_chapter]
BOOKS = ["book", "book-student"]
HANDOUTS = [f"{name}-{edition}" for name in CHAPTERS for edition in ("student", "instructor")]
each_chapter = pytest.mark.parametrize("name", CHAPTERS)


@dataclass
class Chapter:
    """A notebook's cells, sorted by their source alone: the handouts are made from the HTML."""

    text: list = field(default_factory=list)
    solutions: list = field(default_factory=list)


def cut_at_solutions(cells):
    for cell in cells:
        for source in re.split(r"(?=\{solution-start\})|(?<=\{solution-end\})", cell.source):
            yield nbformat.from_dict({**cell, "source": source})


@cache
def chapter(name):
    found, solving = Chapter(), False
    for cell in cut_at_solutions(nbformat.read(ROOT / "book" / f"{name}.ipynb", 4).cells):
        if "{solution-start}" in cell.source:
            found.solutions.append([])
            solving = True
        (found.solutions[-1] if solving else found.text).append(cell)
        solving = solving and "{solution-end}" not in cell.source
    return found


def tagged(cell, *tags):
    return any(tag in tags for tag in cell.metadata.get("tags", []))


def letters(text):
    """Text without what typesetting changes: spaces, hyphens, quotes and ligatures."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKC", text).lower())


def phrases(cells, unless_in):
    """The cells' lines of code and runs of plain words, if long and not in the other cells."""
    # A cell's caption is in its metadata.
    shown = (f"{cell.source}{cell.metadata}{cell.get('outputs')}" for cell in unless_in)
    elsewhere = letters("".join(shown))
    pieces = []
    for cell in cells:
        is_code = cell.cell_type == "code"
        pieces += cell.source.splitlines() if is_code else re.findall("[A-Za-z ,]+", cell.source)
    return {piece for piece in map(letters, pieces) if len(piece) > 20 and piece not in elsewhere}


@cache
def pdf_pages(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


@cache
def pdf_letters(path):
    return letters("".join(pdf_pages(path)))


@each_chapter
def test_solutions_reach_the_instructor_and_no_student_file(pack, site, name):
    for_students = ""
    for folder in (pack, site / "handouts"):
        for_students += pdf_letters(folder / f"{name}-student.pdf")
    starts = list(first_pages(pack / "book-student.pdf").values())
    first, last = starts[CHAPTERS.index(name) + 2 :][:2]  # Welcome and Notation come before.
    in_the_book = "".join(pdf_pages(pack / "book-student.pdf")[first:last])
    assert f"Exercise {int(name[:2])}.1 " in in_the_book
    for_students += letters(in_the_book)
    for_instructors = pdf_letters(pack / f"{name}-instructor.pdf")
    assert len(chapter(name).solutions) >= 4
    for solution in chapter(name).solutions:
        secrets = phrases(solution, unless_in=chapter(name).text)
        assert any(secret in for_instructors for secret in secrets)
        assert [secret for secret in secrets if secret in for_students] == []


def test_site_holds_student_files_only(site):
    expected = {f"{name}-{end}" for name in CHAPTERS for end in ("student.pdf", "lab.ipynb")}
    published = {path.name for path in site.rglob("*") if path.suffix in (".pdf", ".ipynb")}
    assert published == expected | {"formula-sheet.pdf"}


@each_chapter
def test_handouts_have_every_exercise_and_no_setup_or_checking_cell(pack, name):
    cells = chapter(name).text + sum(chapter(name).solutions, [])
    hidden = [cell for cell in cells if tagged(cell, "setup", "check", "ledger")]
    code = phrases(hidden, unless_in=[cell for cell in cells if cell not in hidden])
    assert code
    for edition in ("student", "instructor"):
        path = pack / f"{name}-{edition}.pdf"
        printed = pdf_letters(path)
        assert [line for line in code if line in printed] == []
        for number in range(1, len(chapter(name).solutions) + 1):
            assert f"Exercise {int(name[:2])}.{number} (" in "".join(pdf_pages(path))


@each_chapter
def test_handouts_number_every_captioned_table(pack, name):
    tables = sum(cell.source.count("{table}") for cell in chapter(name).text)
    printed = "\n".join(pdf_pages(pack / f"{name}-student.pdf"))
    captions = re.findall(rf"^Table {int(name[:2])}\.(\d+) +[A-Z]", printed, re.MULTILINE)
    assert len(set(captions)) == tables


@cache
def inked(path):
    """For each page, which square millimeters have ink."""
    return [
        page.render(scale=25.4 / 72, grayscale=True).to_numpy().squeeze() < 250
        for page in pypdfium2.PdfDocument(path)
    ]


def first_pages(path):
    """The index of the page on which each chapter, or the like, begins."""
    marks = pypdfium2.PdfDocument(path).get_toc()
    return {m.get_title().strip(): m.get_dest().get_index() for m in marks if m.level == 0}


@pytest.mark.parametrize("file", [*BOOKS, *HANDOUTS])
def test_no_page_is_a_third_empty_unless_it_ends_a_chapter(pack, file):
    path, gaps = pack / f"{file}.pdf", {}
    ends = {first - 1 for first in first_pages(path).values()} | {len(inked(path)) - 1}
    for index, ink in enumerate(inked(path)):
        lines = ink[25:-22].any(axis=1)  # between the running head and the page's number
        if index not in ends and not (file in BOOKS and index == 0):
            gaps[index + 1] = np.argmax(lines[::-1]) / len(lines)
    assert {page: gap for page, gap in gaps.items() if gap >= 1 / 3} == {}


def test_chapter_is_set_closer_only_if_that_saves_a_nearly_empty_page():
    def pages_of(body):
        document = pdf.compiler(pdf._laid_out(body, "handout", "a4", "")).compile()
        return len(pypdfium2.PdfDocument(document))

    full = next(n for n in range(30, 80) if pages_of("A line.\n\n" * (n + 1)) == 2)
    for lines, expected in [(full, 1), (full + 2, 1), (full + 10, 2), (2 * full + 2, 2)]:
        fitted = pdf._fitted("A line.\n\n" * lines, "a4")
        assert pages_of(fitted) == expected
        assert fitted.startswith("#chapter(1)") == (lines in (full, full + 10))


@each_chapter
def test_figures_stand_where_the_text_puts_them(pack, site, name):
    """So none comes before the question that it answers, or inside a later theorem or proof."""
    article = read_article(Page(site / "book" / f"{name}.html"))
    remove(article, ".erratum, .reproduced, .cell_input, .output")
    printed, at = pdf_letters(pack / f"{name}-instructor.pdf"), 0
    for paragraph in article.select("p"):
        words = max(map(letters, paragraph.stripped_strings), key=len, default="")[:30]
        if len(words) == 30 and words in printed:  # unless a page's end interrupts them
            at = printed.find(words, at)
            assert at >= 0, words


@each_chapter
def test_handout_keeps_ticks_and_drops_errata_and_tables_of_comparison(pack, site, name):
    article = read_article(Page(site / "book" / f"{name}.html"))
    path = pack / f"{name}-instructor.pdf"
    assert "".join(pdf_pages(path)).count("✓") == article.get_text().count("✓")
    assert ("reproducedhere" in pdf_letters(path)) == bool(article.select(".reproduced"))
    assert "publishedcomputed" not in pdf_letters(path)
    notes = [letters(text) for box in article.select(".erratum") for text in box.stripped_strings]
    assert [note for note in notes if len(note) > 40 and note in pdf_letters(path)] == []


def test_students_book_has_notation_and_the_index_but_nothing_for_instructors(pack):
    titles = first_pages(pack / "book-student.pdf")
    assert {"Notation", "Index of terms"} <= titles.keys()
    assert not {"Errata", "For instructors"} & titles.keys()
    assert len(titles) == len(CHAPTERS) + len(pdf.FOR_STUDENTS)
    assert not re.search(r"^Solution\s*$", "\n".join(pdf_pages(pack / "book-student.pdf")), re.M)


@pytest.mark.parametrize("file", BOOKS)
def test_index_gives_the_page_that_defines_a_term(pack, file):
    printed = pdf_pages(pack / f"{file}.pdf")
    index = "\n".join(printed[first_pages(pack / f"{file}.pdf")["Index of terms"] :])
    for term in ("Mahalanobis distance", "likelihood ratio", "plug-in rule", "masking"):
        page = int(re.search(rf"^{term}, (\d+)", index, re.MULTILINE)[1])
        assert letters(term) in letters(printed[page - 1])


@pytest.mark.parametrize("file", [*BOOKS, "formula-sheet", *HANDOUTS])
def test_nothing_runs_into_the_margins(pack, file):
    side, foot = (12, 9) if file == "formula-sheet" else (19, 15)  # millimeters
    for number, ink in enumerate(inked(pack / f"{file}.pdf"), start=1):
        in_margin = any(map(np.any, (ink[:, :side], ink[:, -side:], ink[-foot:])))
        assert not in_margin, f"page {number}"


def test_book_has_every_page_in_order_under_a_table_of_contents(pack):
    book = pypdfium2.PdfDocument(pack / "book.pdf")
    titles = [mark for mark in book.get_toc() if mark.level == 0]
    assert len(titles) == len(pages())
    assert titles[0].get_title().strip() == "Welcome"
    contents = letters("".join(pdf_pages(pack / "book.pdf")[1 : titles[0].get_dest().get_index()]))
    for title in titles:
        assert letters(f"{title.get_title()}{title.get_dest().get_index() + 1}") in contents


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_formula_sheet_is_two_pages_on_either_paper(site, tmp_path, paper, size):
    pdf.write_formula_sheet(tmp_path / "formula-sheet.pdf", paper)
    sheet = pypdfium2.PdfDocument(tmp_path / "formula-sheet.pdf")
    assert [tuple(map(round, page.get_size())) for page in sheet] == [size, size]


@pytest.mark.parametrize(("room", "page", "height"), [(200, 0, 80), (70, 0, 70), (55, 1, 80)])
def test_figure_shrinks_into_the_room_left_or_else_moves_whole(tmp_path, room, page, height):
    square = '<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm">'
    (tmp_path / "square.svg").write_text(f'{square}<rect width="999" height="999"/></svg>', "utf-8")
    source = f"""{pdf.STYLE}
        #set page(paper: "a4", margin: margins)
        #block(height: 297mm - margins.top - margins.bottom - {room}mm - 1.3em)
        #plate(true, picture("square.svg", "A square", []))"""
    typst.compile(source.encode(), tmp_path / "figure.pdf", root=tmp_path)
    ink = inked(tmp_path / "figure.pdf")[page]
    assert (ink.any(axis=0).sum(), ink.any(axis=1).sum()) == pytest.approx((height, height), abs=2)


def test_small_fraction_stays_small_in_a_display():
    html = r'<span data-tex="\tfrac12 + \frac{a}{b}" data-setting="Display"></span>'
    assert convert(html, "typst", "spacing.lua").replace(" ", "") == "$inline(1/2)+a/b$\n"


@pytest.mark.parametrize("tex", [r"\|x\|^2", r"\left\|x\right\|^2"])
def test_norm_is_printed_between_delimiters(tex):
    html = f'<span data-tex="{tex}" data-setting="Inline"></span>'
    assert convert(html, "typst", "spacing.lua") == "$lr(bar.v.double x bar.v.double)^2$\n"


def test_formula_that_cannot_be_printed_is_refused():
    with pytest.raises(ValueError, match="nosuchcommand"):
        convert(
            r'<span data-tex="\nosuchcommand" data-setting="Inline"></span>', "typst", "spacing.lua"
        )


def test_a_chapter_that_lacks_its_lab_deck_or_worksheet_is_refused(tmp_path):
    page = Page(tmp_path / "99-wine.html")
    jobs = {
        "lab": partial(write_lab, page, tmp_path),
        "slides": partial(write_slides, page, tmp_path),
        "worksheet": partial(write_worksheet, page, tmp_path, "a4"),
    }
    with pytest.raises(SystemExit) as refusal:
        run(jobs)
    missing = re.findall(r"No such file.*?(\w+)\W+99-wine", str(refusal.value))
    assert missing == ["labs", "slides", "worksheets"]
