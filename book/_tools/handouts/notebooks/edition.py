"""The reader's edition: the built pages' prose and numbering, around the source's code cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..article import new_tag
from ..contents import ROOT, Page, pages
from .code import moving_cell, readers_cell
from .files import notebook_of, save
from .prose import read_prose, title_of, to_markdown

SITE_ONLY = ("api", "terms")
PAGE_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\]]*\])*)\]\((?:([\w./-]+)\.html)?(?:#([^)\s]*))?\)")
NOTE = """\
<div class="note">

Choose **Run > Run All Cells** once, and then change anything you like. The text and captions \
quote the results for the book’s own inputs; the outputs follow yours.{lab}

</div>"""


@dataclass
class Part:
    """What becomes one cell: either prose, or a finished code cell."""

    prose: list[Tag] = field(default_factory=list)
    code: NotebookNode | None = None
    anchors: list[str] = field(default_factory=list)
    folds_what_follows: bool = False


@dataclass
class Draft:
    """A page whose links still lead to the site's pages."""

    name: str
    title: str
    notebook: NotebookNode
    cell_ids: dict[str, str]  # The cell that holds each of the page's anchors.


def write_edition(folder: Path) -> None:
    included = [page for page in pages() if page.name not in SITE_ONLY]
    drafts = {page.name: _draft(page) for page in included}
    ordered = list(drafts.values())
    ordered[0].notebook.cells.append(_contents(included[1:], drafts))
    for place, draft in enumerate(ordered):
        if place:
            draft.notebook.cells.append(_way_on(ordered, place))
        for cell in draft.notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _relinked(cell.source, draft, drafts)
        save(draft.notebook, folder / f"{draft.name}.ipynb")


def _draft(page: Page) -> Draft:
    article, code = read_prose(page), _shown_code(page)
    title = article.select("h1")[0].get_text()
    parts = _joined(_parts(article, iter(code)))
    texts = to_markdown([part.prose for part in parts])
    cells = [part.code or new_markdown_cell(text) for part, text in zip(parts, texts, strict=True)]
    if code:
        lab = f" Afterward, try [the lab](labs/{page.name}-lab.ipynb)." if page.is_chapter else ""
        heading, _, rest = cells[0].source.partition("\n")
        cells[0].source = f"{heading}\n\n{NOTE.format(lab=lab)}\n{rest}"
    notebook = notebook_of(cells)
    cell_ids: dict[str, str] = {}
    for part, cell in zip(parts, notebook.cells, strict=True):
        cell_ids |= dict.fromkeys(part.anchors, cell.id)
        if part.folds_what_follows:
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
    return Draft(page.name, title, notebook, cell_ids)


def _shown_code(page: Page) -> list[NotebookNode]:
    """The source's code cells that the site has too, in order."""
    source = ROOT / "book" / f"{page.name}.ipynb"
    cells = nbformat.read(source, as_version=4).cells if source.exists() else []
    code = [cell for cell in cells if cell.cell_type == "code"]
    return [cell for cell in code if "check" not in cell.metadata.get("tags", [])]


def _parts(parent: Tag, code: Iterator[NotebookNode]) -> Iterator[Part]:
    for element in parent.find_all(recursive=False):
        classes = element.get_attribute_list("class")
        anchors = _anchors(element)
        if element.name in ("article", "section"):
            yield Part(anchors=[str(element.get("id", ""))])
            yield from _parts(element, code)
        elif "exercise" in classes:
            heading = _exercise_heading(title_of(element))
            yield Part(prose=[heading, element], anchors=anchors)
            if "(computer" in heading.get_text():
                yield Part(code=new_code_cell())
        elif "solution" in classes:
            # JupyterLab can fold several cells together only under a heading.
            title_of(element)
            yield Part(prose=[new_tag("h4", "Solution")], folds_what_follows=True)
            yield from _parts(element, code)
        elif "cell" in classes or element.select_one(".moving-live"):
            number = "".join(n.get_text().strip() for n in element.select(".caption-number"))
            live = element.select_one(".moving-live")
            cell = moving_cell(live, number) if live else readers_cell(next(code), number)
            yield Part(code=cell, anchors=anchors)
            yield Part(prose=element.select("figcaption"))
        else:
            is_empty = element.name == "span" and not element.get_text()
            yield Part(prose=[] if is_empty else [element], anchors=anchors)


def _anchors(element: Tag) -> list[str]:
    """What a link may name in the element. Only the site's search names a passage."""
    ids = (str(tag["id"]) for tag in [element, *element.select("[id]")] if tag.get("id"))
    return [id for id in ids if not id.startswith("passage-")]


def _exercise_heading(title: Tag) -> Tag:
    """From "Exercise 3.1 (A fish) pencil, easy", "Exercise 3.1. A fish (pencil, easy)"."""
    html = re.sub(r"\s*</span>\s*\((.*)\)", r".</span> \1", title.decode_contents(), count=1)
    html = re.sub(r'<span class="grade">(.*?)</span>', r"(\1)", html)
    return new_tag("h3", BeautifulSoup(html, "html.parser"))


def _joined(parts: Iterator[Part]) -> list[Part]:
    """Run prose together, but start a cell at each anchor, since a link can lead only to a cell."""
    joined: list[Part] = []
    waiting: list[str] = []
    for part in parts:
        waiting += part.anchors
        if not (part.prose or part.code):
            continue
        if waiting or not joined or _stands_alone(part) or _stands_alone(joined[-1]):
            part.anchors, waiting = waiting, []
            joined.append(part)
        else:
            joined[-1].prose += part.prose
    return joined


def _stands_alone(part: Part) -> bool:
    return bool(part.code) or part.folds_what_follows


def _relinked(markdown: str, here: Draft, drafts: dict[str, Draft]) -> str:
    def relink(link: re.Match[str]) -> str:
        words, name, anchor = link.groups()
        if not (target := drafts.get(name or here.name)):
            return words
        cell = f"#cell-id={target.cell_ids[anchor]}" if anchor in target.cell_ids else ""
        return f"[{words}]({target.name}.ipynb{cell})"

    return PAGE_LINK.sub(relink, markdown)


def _link(draft: Draft) -> str:
    return f"[{draft.title}]({draft.name}.ipynb)"


def _contents(listed: list[Page], drafts: dict[str, Draft]) -> NotebookNode:
    text, part = "## Contents\n\n", ""
    for page in listed:
        if page.part != part:
            part = page.part
            text += f"\n**{part}**\n\n"
        text += f"- {_link(drafts[page.name])}\n"
    return new_markdown_cell(text, id="contents")


def _way_on(drafts: list[Draft], place: int) -> NotebookNode:
    links = [f"← {_link(drafts[place - 1])}", "[Contents](index.ipynb#cell-id=contents)"]
    links += [f"{_link(following)} →" for following in drafts[place + 1 : place + 2]]
    return new_markdown_cell(f"---\n\n{' · '.join(links)}", id="way-on")
