"""The notebooks as they are stored, which is how the site shows them."""

import ast
import re
import symtable
from functools import cache
from pathlib import Path

import nbformat
import pytest
from handouts.contents import chapters
from refresh import refresh

BOOK = Path(__file__).parents[2] / "book"
NOTEBOOKS = sorted(path.stem for path in BOOK.glob("*.ipynb"))
CHAPTERS = [name for name in NOTEBOOKS if name[0].isdigit()]

# Each blemish: its pattern, a text that has it, and a like one that does not.
BLEMISHES = {
    "negative zero": (r"(?<![\w.])[-−]0\.0*(?![\d.])", "[-0.  1.]", "-0.001"),
    "absolute path": (
        r"(?<![\w./:<])/[a-zA-Z][\w.-]+/[\w.-]+|\b[A-Z]:\\",
        "Saved /home/me/report.html",
        "data/salmon.csv, 1/2/3",
    ),
    "truncated table": (
        r"(?m)(?:^|\s)\.\.\.?(?:\s|$)|\w\.\.\.(?: {2}|$)",
        "0  1.5  ...  2.5",
        "k = 1, 3, ..., 49",
    ),
}


@cache
def cells(name, kind):
    """The cells of one kind, by their position in the notebook."""
    every = nbformat.read(BOOK / f"{name}.ipynb", as_version=4).cells
    return {i: cell for i, cell in enumerate(every, 1) if cell.cell_type == kind}


def outputs(name):
    return [(i, output) for i, cell in cells(name, "code").items() for output in cell.outputs]


def text_of(output):
    data = output.get("data", {})
    return "\n".join([output.get("text", ""), data.get("text/plain", "")])


def test_every_chapter_is_found():
    assert [page.name for page in chapters()] == CHAPTERS
    assert [int(name[:2]) for name in CHAPTERS] == list(range(1, len(CHAPTERS) + 1))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_cells_ran_once_in_order_without_complaint(name):
    counts = [cell.execution_count for cell in cells(name, "code").values()]
    assert counts == list(range(1, len(counts) + 1))
    complaints = [
        i for i, out in outputs(name) if out.output_type == "error" or out.get("name") == "stderr"
    ]
    assert complaints == []


@pytest.mark.parametrize("blemish", BLEMISHES)
def test_pattern_tells_a_blemish_from_clean_text(blemish):
    pattern, bad, good = BLEMISHES[blemish]
    assert re.search(pattern, bad) and not re.search(pattern, good)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_outputs_have_no_blemish(name):
    found = [
        f"{blemish} in cell {i}: {match[0]!r}"
        for i, output in outputs(name)
        for blemish, (pattern, *_) in BLEMISHES.items()
        if (match := re.search(pattern, text_of(output)))
    ]
    assert found == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_figure_has_a_caption_and_alt_text(name):
    bare = []
    for i, output in outputs(name):
        if any(kind.startswith("image/") for kind in output.get("data", {})):
            options = cells(name, "code")[i].metadata.get("mystnb", {})
            if not (
                options.get("figure", {}).get("caption") and options.get("image", {}).get("alt")
            ):
                bare.append(i)
    assert bare == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_each_figure_is_stored_on_one_line(name):
    drawings = [(i, out.get("data", {}).get("image/svg+xml", "")) for i, out in outputs(name)]
    assert [i for i, svg in drawings if "\n" in svg] == []


def prose(name):
    return "\n".join(cell.source for cell in cells(name, "markdown").values())


def exercise_titles(name):
    return re.findall(r"\{exercise(?:-start)?\} *(.*)", prose(name))


@pytest.mark.parametrize("name", CHAPTERS)
def test_exercises_go_from_easy_to_hard_and_two_are_for_pencil(name):
    pattern = r".+ \((pencil|theory|computer|judgment), (easy|medium|hard)\)"
    titles = exercise_titles(name)
    assert [title for title in titles if not re.fullmatch(pattern, title)] == []
    kinds, levels = zip(*(re.fullmatch(pattern, title).groups() for title in titles), strict=True)
    assert len(titles) >= 4 and kinds.count("pencil") >= 2
    assert list(levels) == sorted(levels, key=["easy", "medium", "hard"].index)


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_exercise_has_a_solution(name):
    labels = re.findall(r"\{exercise(?:-start)?\}.*\n:label: (\S+)", prose(name))
    assert len(labels) == len(exercise_titles(name))
    assert re.findall(r"\{solution(?:-start)?\} (\S+)", prose(name)) == labels


def test_book_has_a_hundred_exercises():
    assert sum(len(exercise_titles(name)) for name in CHAPTERS) >= 100


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_ends_with_summary_exercises_and_further_reading(name):
    assert re.findall(r"(?m)^## (.+)", prose(name))[-3:] == [
        "Summary",
        "Exercises",
        "Further reading",
    ]
    summary = prose(name).partition("## Summary")[2].partition("## Exercises")[0]
    assert ("{reproduced}" in summary) == bool(tagged(name, "tick") or tagged(name, "ledger"))


def tagged(name, tag):
    return {i: c for i, c in cells(name, "code").items() if tag in c.metadata.get("tags", [])}


def parsed(source):
    return ast.parse(re.sub(r"(?m)^%.*", "", source))


def assigned(source):
    """The names that a cell sets for later cells."""
    table = symtable.symtable(re.sub(r"(?m)^%.*", "", source), "cell", "exec")
    return {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}


def is_call_of(node, *functions):
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in functions


@pytest.mark.parametrize("name", CHAPTERS)
def test_inputs_are_plain_assignments_with_other_values_to_try(name):
    assert tagged(name, "inputs")
    for i, cell in tagged(name, "inputs").items():
        assert all(isinstance(line, ast.Assign) for line in parsed(cell.source).body), f"cell {i}"
        assert not {"hide-input", "hide-cell"} & set(cell.metadata.tags), f"cell {i}"
        assert cell.metadata.get("try"), f"cell {i}"
        for other in cell.metadata["try"]:
            assert other != cell.source and assigned(other) == assigned(cell.source), f"cell {i}"


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_later_cell_sets_an_input_again(name):
    again = [
        (j, assigned(inputs.source) & assigned(cell.source))
        for i, inputs in tagged(name, "inputs").items()
        for j, cell in cells(name, "code").items()
        if j > i and j not in tagged(name, "inputs")
    ]
    assert [(j, names) for j, names in again if names] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_assertions_stand_in_check_cells_that_say_what_they_guard(name):
    assert tagged(name, "check")
    for i, cell in cells(name, "code").items():
        for statement in parsed(cell.source).body:
            if any(isinstance(node, ast.Assert) for node in ast.walk(statement)):
                assert i in tagged(name, "check"), f"cell {i}"
                assert isinstance(statement, ast.With), f"cell {i}"
                assert is_call_of(statement.items[0].context_expr, "guard"), f"cell {i}"


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_comparison_ends_a_tick_cell(name):
    for i, cell in cells(name, "code").items():
        tree = parsed(cell.source)
        comparing = ("compare", "compare_all", "compare_instead")
        calls = [
            node
            for node in ast.walk(tree)
            if is_call_of(node, *comparing) and ast.unparse(node.func.value).endswith("sources")
        ]
        if i in tagged(name, "tick"):
            assert calls == [tree.body[-1].value], f"cell {i}"
        elif calls:
            assert i in tagged(name, "ledger"), f"cell {i}"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_no_source_notebook_allows_differences(name):
    assert not any("allow_differences" in cell.source for cell in cells(name, "code").values())


@pytest.mark.parametrize(
    ("left_out", "words"),
    [("check", "ValueError.*salmon"), ("tick", "This check guards what the text says")],
)
def test_another_fish_stops_the_source_notebook(tmp_path, left_out, words):
    notebook = nbformat.read(BOOK / "03-salmon.ipynb", as_version=4)
    notebook.cells = [c for c in notebook.cells if left_out not in c.metadata.get("tags", [])]
    inputs = next(cell for cell in notebook.cells if "try" in cell.metadata)
    inputs.source = inputs.metadata["try"][0]
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    assert re.search(words, refresh(tmp_path / "changed.ipynb"))
