"""Every page of the site, opened from file:// in Chromium."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from handouts.contents import pages

from discrim.sources import ledger

NAMES = [page.name for page in pages()]
CHAPTERS = [page.name for page in pages() if page.is_chapter]

OPEN_FOLDS = """() => {
  document.querySelectorAll("details").forEach(fold => fold.open = true);
  document.querySelectorAll(".toggle-hidden").forEach(box => box.classList.remove("toggle-hidden"));
}"""
# MathJax marks a syntax error with mjx-merror, and sets an unknown command in red.
FAILED_MATH = """() => [...MathJax.startup.document.math]
  .filter(math => math.typesetRoot.querySelector('mjx-merror, [style*="color: red"]'))
  .map(math => math.math)"""
RAW_MARKUP = r"""() => {
  const prose = document.querySelector("article").cloneNode(true);
  prose.querySelectorAll("pre, code, script, style, mjx-container").forEach(part => part.remove());
  return prose.textContent.match(/.{0,30}(\$\$|\\[a-z(\[]|:::|\{[a-z:]+\}).{0,30}/g) ?? [];
}"""
SCROLLING_CODE = """() => [...document.querySelectorAll("article pre")]
  .filter(code => code.scrollWidth > code.clientWidth + 1).map(code => code.textContent)"""
BAD_IMAGES = """() => [...document.querySelectorAll("article img")]
  .filter(image => !image.naturalWidth || !image.alt || image.alt.includes("_images/"))
  .map(image => image.src)"""


@pytest.mark.parametrize("name", NAMES)
def test_page_renders(open_page, name):
    page = open_page(name)
    page.evaluate(OPEN_FOLDS)
    assert page.locator("article .math:not(:has(mjx-container))").all_text_contents() == []
    assert page.evaluate(FAILED_MATH) == []
    assert page.evaluate(RAW_MARKUP) == []
    assert page.evaluate(BAD_IMAGES) == [], "These images are broken or have no alt text."

    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.evaluate(SCROLLING_CODE) == [], "This code is wider than a laptop's column."

    page.set_viewport_size({"width": 390, "height": 800})
    overflow = """() => { const text = document.querySelector("article");
      return Math.max(text.scrollWidth, document.documentElement.scrollWidth) - innerWidth }"""
    assert page.evaluate(overflow) <= 0, "The page is wider than a phone."


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@cache
def anchors(path):
    if path.suffix != ".html":
        return {""}
    return {""} | {element["id"] for element in parsed(path).select("[id]")}


def test_no_internal_link_is_dead(site):
    dead = []
    for path in [*site.glob("book/*.html"), *site.glob("_modules/**/*.html")]:
        for link in parsed(path).select("a[href]"):
            url = urlsplit(link["href"])
            if url.scheme:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if not target.is_file() or unquote(url.fragment) not in anchors(target):
                dead.append(f"{path.name}: {link['href']}")
    assert dead == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_is_numbered_like_its_file_and_links_its_downloads(site, name):
    article = parsed(site / "book" / f"{name}.html").article
    number = int(name.split("-")[0])
    assert article.h1.get_text().split()[0] == str(number)
    assert article.select(".exercise .caption-number")[0].get_text() == f"Exercise {number}.1 "
    assert [link["href"] for link in article.select(".downloads a")] == [
        f"../handouts/{name}-student.pdf",
        f"../handouts/{name}-lab.ipynb",
        "../handouts/student-labs.zip",
    ]
    assert not article.select(".tag_check")


def test_instructors_page_lists_the_goals_of_every_chapter(site):
    listed = parsed(site / "book" / "instructors.html").select("article li")
    for name in CHAPTERS:
        goals = parsed(site / "book" / f"{name}.html").select(".goals li")
        assert goals, f"{name} states no goals."
        assert {goal.get_text() for goal in goals} <= {item.get_text() for item in listed}


@pytest.mark.parametrize("kind", ["solution", "argument"])
def test_solutions_and_long_proofs_are_folded_and_open_by_keyboard(open_page, site, kind):
    fold = f".{kind}.dropdown"
    name = next(name for name in CHAPTERS if parsed(site / "book" / f"{name}.html").select(fold))
    box = open_page(name).locator(fold).first
    text = box.locator("p:not(.admonition-title)").first
    assert text.is_hidden()
    box.locator("button.toggle-button").press("Enter")
    assert text.is_visible()


def test_comparison_is_one_line_that_unfolds_and_shows_no_code_or_ledger_id(open_page):
    cell = open_page("03-salmon").locator(".tag_tick").first
    assert re.fullmatch(r"✓ Agrees with Module 7, [^\n]+", cell.inner_text().strip())
    cell.locator("summary").press("Enter")
    assert "published" in cell.inner_text()
    assert [id for id in ledger() if id in cell.inner_text()] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_folds_its_errata_and_closes_with_what_it_reproduced(site, name):
    article = parsed(site / "book" / f"{name}.html").article
    assert not article.select(".erratum:not(.dropdown)")
    assert bool(article.select(".reproduced table")) == bool(article.select(".agreement"))


def test_record_links_to_the_comparisons_under_their_sections_numbers(site):
    record = parsed(site / "book" / "reproduction-record.html").article
    assert "Example 11.10" in record.get_text()
    links = [link for link in record.select("td a") if re.fullmatch(r"\d+\.\d+", link.get_text())]
    assert len(links) > 15
    for link in links:
        file, anchor = link["href"].split("#")
        cell = parsed(site / "book" / file).find(id=anchor)
        assert cell.select(".agreement")
        assert cell.find_previous("h2").get_text().split()[0] == link.get_text()


def test_errata_link_to_passages_and_not_to_the_tops_of_chapters(site):
    links = [link["href"] for link in parsed(site / "book" / "errata.html").select("article p a")]
    assert [link for link in links if re.fullmatch(r"\d\d-[^#]*(#ch-.*)?", link)] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_figure_stands_between_a_statement_and_its_proof(site, name):
    for proof in parsed(site / "book" / f"{name}.html").select("div.argument"):
        before = proof.find_previous(
            lambda tag: tag.name == "figure" or "proof" in tag.get("class", [])
        )
        assert before.name != "figure", before["id"]
