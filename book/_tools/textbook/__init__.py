"""The Sphinx extension that gives this book's own markup its meaning."""

import gc
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata
from sphinx_proof.proof_type import PROOF_TYPES

from .anchors import anchor_cells
from .cell_tags import translate_tags
from .downloads import link_downloads
from .errata import fold_errata
from .exercises import set_grades_apart
from .gather import LISTS, FillPlaceholders, LeavePlaceholder
from .proof import Proof, Statement
from .search import list_passage_files, write_passages
from .sidebar import name_first_page


def configure(app: Sphinx, config: Config) -> None:
    config.templates_path.append(str(Path(__file__).with_name("templates")))
    # Of an example with prompts, copy only what would be typed. Output has no button.
    config.copybutton_prompt_text = r">>> |\.\.\. |\$ "
    config.copybutton_prompt_is_regexp = True
    config.copybutton_copy_empty_lines = False
    config.copybutton_selector = "div:not(.output) > div.highlight pre"


def setup(app: Sphinx) -> ExtensionMetadata:
    # Sphinx unpickles a whole page for each numbered reference; collect the garbage less often.
    gc.set_threshold(100_000)
    app.setup_extension("sphinx_proof")
    for name in PROOF_TYPES:
        app.add_directive_to_domain("prf", name, Statement, override=True)
    app.add_directive_to_domain("prf", "proof", Proof, override=True)
    for name in LISTS:
        app.add_directive(name, LeavePlaceholder)
    app.add_post_transform(FillPlaceholders)
    app.connect("source-read", translate_tags)
    app.connect("doctree-read", anchor_cells)
    app.connect("doctree-read", fold_errata)
    app.connect("doctree-resolved", link_downloads)
    app.connect("doctree-resolved", set_grades_apart)
    app.connect("doctree-resolved", write_passages, priority=900)  # After references are numbered.
    app.connect("html-page-context", list_passage_files)
    app.connect("config-inited", configure, priority=400)  # Before sphinx-copybutton reads it.
    app.add_js_file("reading.js", loading_method="defer")
    app.add_css_file("reading.css", priority=900)
    app.connect("html-page-context", name_first_page, priority=600)  # After the theme sets it.
    # Collected goals bring mathematics to a page whose source has none.
    app.set_html_assets_policy("always")
    return {"parallel_read_safe": True, "env_version": 2}
