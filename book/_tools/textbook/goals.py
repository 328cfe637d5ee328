"""The `chapter-goals` directive lists the goals that each chapter states in its `goals` box."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode


def list_goals(app: Sphinx) -> list[nodes.Element]:
    """Each chapter's linked title, then its list of goals."""
    env = app.env
    entries: list[nodes.Element] = []
    for chapter, numbers in env.toc_secnumbers.items():  # The numbered pages, in the book's order.
        title = nodes.Text(f"{numbers[''][0]}. {env.titles[chapter].astext()}")
        link = make_refnode(app.builder, env.docname, chapter, None, title)
        entries.append(nodes.rubric("", "", link))
        for box in env.get_doctree(chapter).findall(nodes.admonition):
            if "goals" in box["classes"]:
                entries += [goals.deepcopy() for goals in box.findall(nodes.bullet_list)]
    for entry in entries:
        for reference in entry.findall(addnodes.pending_xref):
            reference["refdoc"] = env.docname
    return entries
