"""The `index-of-terms` directive lists each term that an `{index}` role defines."""

from itertools import groupby

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode


def defined_terms(node: nodes.Element) -> list[tuple[str, str]]:
    """Each term that is defined within the node, and the id of the spot."""
    return [
        (" ".join(term.replace(";", ",").replace("'", "’").split()), id)
        for mark in node.findall(addnodes.index)
        for _, term, id, *_ in mark["entries"]
        if id.startswith("index-")  # The others are the library's names.
    ]


def list_terms(app: Sphinx) -> list[nodes.Element]:
    places = _places(app)
    index = nodes.container(classes=["terms"])
    in_order = sorted(places, key=lambda term: term.casefold().replace("-", " "))
    for letter, terms in groupby(in_order, _initial):
        index += nodes.rubric(text=letter)
        for term in terms:
            line = nodes.paragraph(text=term)
            for link in places[term].values():
                line += [nodes.Text(", "), link]
            index += line
    return [index]


def _initial(term: str) -> str:
    return term[0].upper() if term[0].isalpha() else "0–9"


def _places(app: Sphinx) -> dict[str, dict[str, nodes.reference]]:
    """Each term's links, one for each section that defines it, under the section's number."""
    places: dict[str, dict[str, nodes.reference]] = {}
    for page in sorted(app.env.found_docs):
        numbers = app.env.toc_secnumbers.get(page, {})
        found: dict[tuple[str, str], str] = {}
        for count, section in enumerate(app.env.get_doctree(page).findall(nodes.section)):
            number = numbers.get(f"#{section['ids'][0]}" if count else "") or ()
            if number or not count:  # An inner section comes after its outer one, and wins.
                text = ".".join(map(str, number)) or app.env.titles[page].astext()
                found |= dict.fromkeys(defined_terms(section), text)
        for (term, id), text in found.items():
            link = make_refnode(app.builder, app.env.docname, page, id, nodes.Text(text))
            places.setdefault(term, {}).setdefault(text, link)
    return places
