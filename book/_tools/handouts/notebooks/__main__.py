"""Open the book in JupyterLab. Any other option, such as --no-browser, is passed to JupyterLab.

read   opens the reader's edition and the labs, in the folder `notebooks`
write  brings that folder up to date, and opens nothing
edit   opens the source notebooks, for authors
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path

from ..contents import ROOT, chapters
from ..jobs import run
from .edition import write_edition
from .lab import write_lab
from .shelf import deliver, trust

BOOK = ROOT / "book"
MADE = ROOT / "_build" / "notebooks"


def make() -> None:
    """Make the edition and the labs, unless nothing has changed since they were last made."""
    stamp = MADE / "finished"
    sources = [*ROOT.glob("_*.yml"), *BOOK.rglob("*.*"), *ROOT.glob("lib/**/*.py")]
    newest = max(path.stat().st_mtime for path in sources if path.suffix != ".pyc")
    if stamp.exists() and stamp.stat().st_mtime > newest:
        return
    print("Making the notebooks. The first time, this takes about a minute.", flush=True)
    jupyter_book = Path(sysconfig.get_path("scripts"), "jupyter-book")
    if subprocess.run([jupyter_book, "build", ROOT, "-q"], stdout=subprocess.DEVNULL).returncode:
        sys.exit("The site, which gives the notebooks their numbering, could not be built.")
    shutil.rmtree(MADE, ignore_errors=True)
    (MADE / "labs").mkdir(parents=True)
    run(
        {"the reader's edition": partial(write_edition, MADE)}
        | {f"{page.name}-lab": partial(write_lab, page, MADE / "labs") for page in chapters()}
    )
    stamp.touch()


def write(folder: Path) -> None:
    make()
    if kept := deliver(MADE, folder):
        names = "".join(f"\n  {path.relative_to(folder)}" for path in kept)
        print(f"You have changed these, so they stay as they are:{names}")
        print("For a fresh copy of one, rename or delete it and run this again.")
    print(f"Your notebooks are in {folder}", flush=True)


def dress_jupyterlab(settings: Path) -> None:
    """Give JupyterLab the book's type and boxes, apart from the reader's usual settings."""
    shutil.copytree(Path(__file__).with_name("jupyter"), settings, dirs_exist_ok=True)
    shutil.copytree(BOOK / "_static" / "fonts", settings / "custom" / "fonts", dirs_exist_ok=True)
    os.environ["JUPYTER_CONFIG_DIR"] = str(settings)


def open_jupyterlab(notebook: Path, *options: str) -> None:
    from jupyterlab.labapp import LabApp  # On import it reads JUPYTER_CONFIG_DIR.

    # In a container, everyone is root.
    LabApp.launch_instance([str(notebook), "--allow-root", *options])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["read", "write", "edit"])
    parser.add_argument(
        "--folder", type=Path, default=ROOT / "notebooks", help="where to keep your notebooks"
    )
    arguments, options = parser.parse_known_args()
    if arguments.what == "edit":
        for source in BOOK.glob("*.ipynb"):
            trust(source)
        open_jupyterlab(BOOK / "index.ipynb", *options)
        return
    folder = arguments.folder.resolve()
    write(folder)
    if arguments.what == "read":
        dress_jupyterlab(folder / ".jupyter")
        open_jupyterlab(folder / "index.ipynb", "--custom-css", *options)


if __name__ == "__main__":
    main()
