"""The book's title and its pages in order, from _config.yml and _toc.yml."""

from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[3]
SITE = ROOT / "_build" / "html"
TITLE: str = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))["title"]


@dataclass(frozen=True)
class Page:
    html: Path
    part: str = ""
    is_chapter: bool = False

    @property
    def name(self) -> str:
        return self.html.stem


def pages() -> list[Page]:
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    return [Page(SITE / f"{toc['root']}.html")] + [
        Page(SITE / f"{entry['file']}.html", part.get("caption", ""), "numbered" in part)
        for part in toc["parts"]
        for entry in part["chapters"]
    ]


def chapters() -> list[Page]:
    return [page for page in pages() if page.is_chapter]
