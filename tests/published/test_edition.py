"""The reader's edition and the students' archive, as files."""

import re
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import nbformat
import pytest
from handouts.contents import ROOT, pages
from handouts.notebooks.edition import SITE_ONLY
from handouts.notebooks.files import execute
from handouts.notebooks.lab import LABS

EDITION = ROOT / "_build" / "notebooks"
NAMES = [page.name for page in pages() if page.name not in SITE_ONLY]
CHAPTERS = [page.name for page in pages() if page.is_chapter]
SOURCES = [LABS / f"{name}.md" for name in CHAPTERS]
MATH = re.compile(r"\$\$.+?\$\$|(?<!\\)\$.+?\$", re.DOTALL)


def read(name, folder=EDITION):
    return nbformat.read(folder / f"{name}.ipynb", as_version=4)


def cells_of(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def tagged(cell, *tags):
    return any(tag in tags for tag in cell.metadata.get("tags", []))


@pytest.mark.parametrize("name", NAMES)
def test_prose_is_plain_markdown(name):
    markup = r":::|\{[a-z:]+\}`|^\([\w-]+\)=|\(eq-|\[TABLE\]|\\\(|CELLBREAK|\.html[#)]|!\["
    for cell in cells_of(read(name), "markdown"):
        prose = re.sub(r"`.+?`(?<!\}`)|\]\(http\S+", "", MATH.sub("", cell.source))
        assert re.findall(markup, prose, flags=re.MULTILINE) == [], cell.source


def test_every_link_leads_to_the_cell_that_it_names():
    notebooks = {name: read(name) for name in NAMES}
    prose = "\n".join(c.source for n in notebooks.values() for c in cells_of(n, "markdown"))
    links = re.findall(r"\[([^\[\]]+)\]\((?!http)([\w/-]+)\.ipynb(?:#cell-id=([\w-]+))?\)", prose)
    assert len(links) > 200
    for words, name, id in links:
        assert (EDITION / f"{name}.ipynb").exists()
        numbered = re.fullmatch(r"(?:Figure|Theorem|Definition|Exercise) [\d.]+|\([\d.]+\)", words)
        if id or numbered:
            cells = notebooks[name].cells
            place = [cell.id for cell in cells].index(id)
            # A figure whose code is shown has its number only in the caption below.
            there = "".join(cell.source for cell in cells[place : place + 2])
            assert not numbered or words.strip("()") in there, (words, name)


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_has_its_code_and_figures_and_no_check(name):
    source = [c for c in cells_of(read(name, ROOT / "book"), "code") if not tagged(c, "check")]
    code = [c for c in cells_of(read(name), "code") if c.source and "moving-live" not in c.source]
    for readers, authors in zip(code, source, strict=True):
        assert authors.source in readers.source
        assert [o.get("data") for o in readers.outputs] == [o.get("data") for o in authors.outputs]
        is_folded = readers.metadata.get("jupyter", {}).get("source_hidden", False)
        assert is_folded == tagged(authors, "setup", "hide-input", "hide-cell", "tick", "ledger")


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_solution_is_folded_under_its_exercise(name):
    source = "".join(cell.source for cell in read(name, ROOT / "book").cells)
    cells = cells_of(read(name), "markdown")
    folded = [cell.source for cell in cells if "jp-MarkdownHeadingCollapsed" in cell.metadata]
    exercises = [cell for cell in cells if cell.source.startswith("### Exercise ")]
    assert folded == ["#### Solution"] * len(exercises)
    assert len(exercises) == len(re.findall(r"\{exercise(?:-start)?\}", source))


def results(notebook):
    """What the cells print and tabulate. A figure's bytes would differ from run to run."""
    return [
        "".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)
        for cell in cells_of(notebook, "code")
        if "moving-live" not in cell.source
    ]


def inputs_of(notebook):
    return [cell for cell in notebook.cells if tagged(cell, "inputs")]


TRIALS = [
    pytest.param(name, place, other, id=f"{name}-inputs{place}-try{number}")
    for name in CHAPTERS
    for place, cell in enumerate(inputs_of(read(name, ROOT / "book")))
    for number, other in enumerate(cell.metadata.get("try", []))
]


@pytest.mark.parametrize(("name", "place", "other"), TRIALS)
def test_other_inputs_change_the_results_and_stop_nothing(name, place, other):
    notebook = read(name)
    before = results(notebook)
    inputs_of(notebook)[place].source = other
    execute(notebook)
    assert results(notebook) != before
    outputs = [output for cell in cells_of(notebook, "code") for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_the_same_inputs_change_nothing():
    assert results(execute(read("03-salmon"))) == results(read("03-salmon"))


@pytest.fixture
def archive(site):
    with zipfile.ZipFile(site / "handouts" / "student-labs.zip") as archive:
        yield zipfile.Path(archive, "student-labs/")


def test_archive_holds_the_unsolved_labs_the_wheel_and_the_set_up(archive, site):
    wheel = (archive / "requirements.txt").read_text("utf-8").splitlines()[0].removeprefix("./")
    labs = [f"{source.stem}-lab.ipynb" for source in SOURCES]
    assert {f.name for f in archive.iterdir()} == {*labs, wheel, "README.txt", "requirements.txt"}
    for name in labs:
        assert (archive / name).read_bytes() == (site / "handouts" / name).read_bytes()
    with zipfile.ZipFile((archive / wheel).open("rb")) as packed:
        library = ROOT / "lib"
        modules = {path.relative_to(library).as_posix() for path in library.rglob("*.py")}
        assert modules | {"discrim/data/salmon.csv"} <= set(packed.namelist())
        assert all(name.startswith("discrim") for name in packed.namelist())


def test_archive_installs_every_package_that_a_lab_imports(archive):
    text = "\n".join(source.read_text("utf-8") for source in SOURCES)
    modules = set(re.findall(r"^(?:from (\w+)[\w.]* )?import (\w+)", text, flags=re.MULTILINE))
    modules = {package or module for package, module in modules} - sys.stdlib_module_names
    packages = packages_distributions()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    installed = {requirement.split(">")[0] for requirement in project["dependencies"]}
    installed |= {"discrim", "ipython", *(archive / "requirements.txt").read_text("utf-8").split()}
    assert {packages[module][0] for module in modules} <= installed


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_instructors_lab_is_solved_and_is_not_on_the_site(pack, site, source):
    name = f"{source.stem}-lab-solved"
    checks = [c for c in read(name, pack).cells if re.fullmatch(r"check\(\d+\)", c.source)]
    assert checks and all(cell.outputs[0].text.startswith("✓") for cell in checks)
    assert list(site.rglob(f"{name}*")) == []
