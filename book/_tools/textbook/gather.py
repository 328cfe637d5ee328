"""Directives whose content comes from every chapter, and so must wait until all have been read."""

from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from .goals import list_goals
from .terms import list_terms

LISTS = {"chapter-goals": list_goals, "index-of-terms": list_terms}


class Placeholder(nodes.General, nodes.Element):
    pass


class LeavePlaceholder(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # Any chapter may have changed.
        return [Placeholder(directive=self.name)]


class FillPlaceholders(SphinxPostTransform):
    default_priority = 4  # Before references are resolved, since goals may hold some.

    def run(self, **kwargs: Any) -> None:
        for placeholder in list(self.document.findall(Placeholder)):
            placeholder.replace_self(LISTS[placeholder["directive"]](self.app))
