"""Each lab's checks, on its solutions, its starters and its likely mistakes."""

import base64
import json
import re
import zlib

import matplotlib
import pytest
from handouts.contents import chapters
from handouts.notebooks.checker import Checker
from handouts.notebooks.lab import LABS, lab
from handouts.notebooks.tasks import IMPORTS, key, of_task, read_lab, run

SOURCES = sorted(LABS.glob("[0-9]*.md"))
each_lab = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with matplotlib.rc_context():  # A lab sets the book's style.
        yield


def test_every_chapter_has_a_lab():
    assert [path.stem for path in SOURCES] == [page.name for page in chapters()]


@each_lab
def test_checks_pass_the_solution_and_fail_the_starter_and_each_mistake(source):
    blocks, work = read_lab(source), {}
    check = Checker(work, key(blocks))
    run(IMPORTS, work)
    for block in blocks:
        if block.role == "given":
            run(block.text, work)
        elif block.role == "starter":
            [solution] = of_task(blocks, block.task, "solution")
            run(block.text, work)
            print(f"\nTask {block.task}, starter: {check.fault(block.task)}")
            assert check.fault(block.task)
            for mistake in of_task(blocks, block.task, "mistake"):
                run(f"{solution.text}\n{mistake.text}", work)
                print(f"  mistake: {check.fault(block.task)}")
                assert check.fault(block.task) == mistake.advice
            run(solution.text, work)
            assert check.fault(block.task) == ""
    assert blocks[-1].task >= 3


@each_lab
def test_untouched_lab_runs_and_holds_no_solution(source):
    cells, work = lab(source).cells, {}
    for cell in cells:
        if cell.cell_type == "code":
            run(re.sub(r"(?m)^%.*", "", cell.source), work)
    blocks = read_lab(source)
    assert all(work["check"].fault(task) for task in range(1, blocks[-1].task + 1))

    public = "\n".join(b.text for b in blocks if b.role in ("prose", "given", "starter"))
    received = "\n".join(cell.source for cell in cells)
    for block in blocks:
        secrets = [line for line in block.text.splitlines() if len(line) > 25]
        assert [line for line in secrets if line in received and line not in public] == []


def said(yours, right):
    result = {"expression": "y", "right": right, "slips": [[7.0, "A slip."]], "hint": "A hint."}
    packed = base64.b64encode(zlib.compress(json.dumps({1: [[result], []]}).encode())).decode()
    return Checker({"y": yours}, packed).fault(1)


@pytest.mark.parametrize(
    ("yours", "right"),
    [(2.718, 2.71828), ([[3]], 3.0), (3.0, 3), ("alaskan", "Alaskan"), (1e-17, 0.0), (True, True)],
)
def test_check_accepts_a_right_result_in_another_form(yours, right):
    assert said(yours, right) == ""


@pytest.mark.parametrize(
    ("yours", "right", "words"),
    [
        (..., 2.5, "Not done yet"),
        ([1, ...], [2.5, 1.0], "Not done yet"),
        (7, 2.5, "A slip."),
        (-2.5, 2.5, "wrong sign"),
        (2.51, 2.5, "close"),
        ([1, 2], 2.5, "a single value"),
        (1, [2.5, 1.0], "shape (2,)"),
        ("2.5", 2.5, "numbers"),
        (None, 2.5, "`return`"),
        (float("nan"), 2.5, "not right"),
        (2501, 2500, "not right"),
        ("Canadian", "Alaskan", "not right"),
        (False, True, "A hint."),
    ],
)
def test_check_says_what_is_wrong_without_the_answer(yours, right, words):
    assert words in said(yours, right) and str(right) not in said(yours, right)


TASK = {
    "starter": "y = ...",
    "solution": "y = 2",
    "mistake": "# A slip.\ny = 3",
    "check": "# A hint.\ny",
}


@pytest.mark.parametrize(
    ("given", "in_starter", "use", "change"),
    [
        ("x = 1", "", "2 * x", "x = 5"),
        ("w, x = 1, 2", "", "w * x", "x = 5"),
        ("", "x = np.arange(4)", "x.sum()", "x = np.arange(5)"),
        ("x = da.load('iris')", "", "x['petal_width'].mean()", "x = x[:100]"),
        (
            "x = da.lda('group ~ marine', da.load('salmon'))",
            "",
            "da.apparent(x).errors",
            "x = da.lda('group ~ freshwater', da.load('salmon'))",
        ),
    ],
)
def test_check_blames_a_changed_given_only_for_a_wrong_result(
    tmp_path, given, in_starter, use, change
):
    cells = {"starter": f"{in_starter}\ny = ...", "solution": f"{in_starter}\ny = {use}"}
    fences = {"": given} | TASK | cells
    text = "".join(f"```python {role}\n{code}\n```\n" for role, code in fences.items())
    (tmp_path / "lab.md").write_text(text, encoding="utf-8")
    work = {}
    check = Checker(work, key(read_lab(tmp_path / "lab.md")))
    run(f"{IMPORTS}\n{given}\n{in_starter}\ny = 3", work)
    assert check.fault(1) == "A slip."
    run(f"y = {use}\n{change}", work)
    assert check.fault(1) == ""
    run(f"y = {use}", work)
    assert check.fault(1).startswith("`x` has changed")
    assert "to check(1)" in check.fault(2)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"solution": "```\nText.\n```python\n"}, "in that order"),
        ({"check": "# A hint.\ny\n2 * y"}, "check 1 needs a comment"),
        ({"mistake": "y = 3"}, "task 1 needs a comment"),
    ],
)
def test_malformed_lab_is_refused(tmp_path, change, words):
    text = "".join(f"```python {role}\n{code}\n```\n" for role, code in (TASK | change).items())
    (tmp_path / "lab.md").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        read_lab(tmp_path / "lab.md")
