"""Refreshing changes no more of a notebook than its results have changed."""

import json
from contextlib import nullcontext

import nbformat
import numpy as np
import pytest
from claims import reporting_all
from nbformat.v4 import new_code_cell, new_notebook
from refresh import on_one_line, refresh, same_drawing

DRAWING = '<path d="M 351.465457 20" clip-path="url(#p57efa60a98)" style="fill: #0072b2"/>'


def test_rounding_and_hashed_ids_make_no_difference():
    redrawn = DRAWING.replace("465457", "465458").replace("57efa60a98", "91926ab364")
    assert same_drawing(DRAWING, redrawn)


@pytest.mark.parametrize(("old", "new"), [("351.46", "351.47"), ("0072b2", "0073b2"), ("M", "L")])
def test_a_moved_or_recolored_shape_is_another_drawing(old, new):
    assert not same_drawing(DRAWING, DRAWING.replace(old, new))


def test_one_line_keeps_the_spaces_that_a_drawing_needs():
    svg = '<g>\n <path d="M 1 2 \nL 3 4\nz\n"/>\n <text>a  b<tspan> </tspan></text>\n</g>\n'
    assert on_one_line(svg) == '<g><path d="M 1 2 L 3 4 z "/><text>a  b<tspan> </tspan></text></g>'


def test_refresh_keeps_ids_and_stores_a_figure_on_one_line(tmp_path):
    path = tmp_path / "chapter.ipynb"
    draw = "from IPython.display import SVG\nSVG('<svg>\\n<text>μ</text>\\n</svg>')"
    nbformat.write(new_notebook(cells=[new_code_cell(draw, id="drawing")]), path)
    assert refresh(path) == ""
    [cell] = json.loads(path.read_text("utf-8"))["cells"]
    assert cell["id"] == "drawing"
    assert cell["outputs"][0]["data"]["image/svg+xml"] == ["<svg><text>μ</text></svg>"]


def test_failing_cell_is_named_in_plain_text_and_the_file_is_left_alone(tmp_path):
    path = tmp_path / "chapter.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("odds = 1 / 0")]), path)
    before, message = path.read_bytes(), refresh(path)
    assert "odds = 1 / 0" in message and "ZeroDivisionError" in message and "\x1b" not in message
    assert path.read_bytes() == before


def test_every_failing_check_is_listed_as_far_as_the_first_other_error(tmp_path):
    path, check = tmp_path / "chapter.ipynb", {"tags": ["check"]}
    cells = [new_code_cell(f"assert 0 == {n}", metadata=check) for n in (1, 2, 3)]
    cells.insert(2, new_code_cell("1 / 0"))
    nbformat.write(new_notebook(cells=cells), path)
    message = refresh(path)
    assert [f"  0 == {n}" in message for n in (1, 2, 3)] == [True, True, False]


def test_a_check_names_each_false_claim_with_its_new_value():
    check = """with nullcontext():
        assert round(odds, 1) == 2.5 and odds > 0 and 1 < 2 * odds < 3
        for k in [1, 2]:
            assert np.allclose(k * odds, 4.0)"""
    with pytest.raises(AssertionError) as failure:
        exec(reporting_all(check), {"odds": 4.0, "np": np, "nullcontext": nullcontext})
    assert [line.strip() for line in str(failure.value).splitlines()[1:]] == [
        "round(odds, 1) == 2.5",
        "round(odds, 1) is now 4.0",
        "1 < 2 * odds < 3",
        "2 * odds is now 8.0",
        "np.allclose(k * odds, 4.0)",
        "k * odds is now 8.0",
    ]


def test_a_check_that_holds_is_stored_as_it_was_written(tmp_path):
    path, check = tmp_path / "chapter.ipynb", "assert 2 > 1 and 1 > 0  # why"
    nbformat.write(new_notebook(cells=[new_code_cell(check, metadata={"tags": ["check"]})]), path)
    assert refresh(path) == ""
    assert nbformat.read(path, as_version=4).cells[0].source == check
