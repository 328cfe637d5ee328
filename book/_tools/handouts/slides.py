"""Make a chapter's slides from its outline in book/slides, and from the built chapter."""

import copy
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from .article import new_tag, read_article, remove, site_path
from .contents import ROOT, TITLE, Page
from .pandoc import convert
from .pdf import compiler
from .typeset import NOT_PRINTED, call, literal, translate

OUTLINES = ROOT / "book" / "slides"
LAYOUT = Path(__file__).with_name("slides.typ").read_text("utf-8")
TAKE = re.compile(r"\{\{ *([\w-]+)( +with code)? *\}\}")
OWN_NUMBERS = "<!-- own numbers -->"
NUMBER = re.compile(r"\d+(?:\.\d+)?")


def write_slides(page: Page, folder: Path) -> None:
    outline = (OUTLINES / f"{page.name}.md").read_text("utf-8")
    make_slides(outline, page, folder / f"{page.name}-slides.pdf")


def make_slides(outline: str, page: Page, target: Path) -> None:
    chapter = read_article(page)
    _check_numbers(outline, chapter)
    html = convert(outline, "html", "tex.lua", source="markdown")
    deck = new_tag("div", copy.copy(chapter.select("h1")[0]))
    for heading in BeautifulSoup(html, "html.parser").select("h2"):
        deck.append(_slide(heading, chapter))
    source = f"{LAYOUT}\n#show: deck.with({literal(TITLE)})\n{translate(deck, page)}"
    compiler(source).compile(output=target)


def _check_numbers(outline: str, chapter: Tag) -> None:
    """A result that was typed into the outline must not outlive a change to the chapter."""
    printed = copy.copy(chapter)
    remove(printed, NOT_PRINTED)
    formulas = (str(formula["data-tex"]) for formula in printed.select("[data-tex]"))
    known = set(NUMBER.findall(" ".join([printed.get_text(" "), *formulas])))
    faults = [
        f"\n  {', '.join(strays)} on the slide {slide.splitlines()[0]!r}"
        for slide in re.split("^## ", outline, flags=re.MULTILINE)
        if OWN_NUMBERS not in slide and (strays := sorted(set(NUMBER.findall(slide)) - known))
    ]
    if faults:
        raise ValueError(
            "The chapter does not print these numbers. Correct them, or if a slide has an "
            f"example of its own, give it the line {OWN_NUMBERS}.{''.join(faults)}"
        )


def _slide(heading: Tag, chapter: Tag) -> Tag:
    """The heading, with everything as far as the next one."""
    title = call(new_tag("div", *copy.copy(heading).contents), "slide-title")
    body = new_tag("div")
    for element in heading.find_next_siblings():
        if element.name == "h2":
            break
        taken = TAKE.fullmatch(element.get_text().strip())
        body.append(_take(chapter, taken[1], bool(taken[2])) if taken else copy.copy(element))
    name = heading.get_text()
    if "{{" in body.get_text():
        raise ValueError(
            f"On the slide {name!r}, put a blank line on each side of {{{{ label }}}}."
        )
    for cell in body.select("th[style], td[style]"):  # Say its alignment as the site does.
        cell["class"] = "text-" + str(cell["style"]).removeprefix("text-align: ").rstrip(";")
    images = body.select("img")
    if len(images) > 1:
        raise ValueError(f"The slide {name!r} has {len(images)} figures. Give each its own slide.")
    picture = [site_path(images[0]), images[0].get("alt", "")] if images else ["", ""]
    remove(body, "figure, img, caption")
    return call(new_tag("div", title, body), "slide", name, *picture)


def _take(chapter: Tag, label: str, with_code: bool) -> Tag:
    """The chapter's figure, equation, box, table or cell that has this label."""
    found = chapter.select_one(f"#{label}, #equation-{label}")
    if found is None:
        raise ValueError(f"The chapter has no label {label!r}.")
    piece = new_tag("div", copy.copy(found))
    if not with_code:
        remove(piece, ".cell_input")
    for element in piece.select("[id]"):  # A piece may be shown twice, and an anchor may not.
        del element["id"]
    return piece
