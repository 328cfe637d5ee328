"""`make problems`, as an instructor runs it."""

import csv
import re
import subprocess
import sys

import pypdfium2
import pytest
from book._tools.handouts.contents import ROOT, chapters
from book._tools.papers import __main__ as command
from book._tools.papers import bank
from book._tools.papers.fill import fill
from book._tools.papers.printing import paper_and_key

UNSET_MARKUP = re.compile(r"[$\\]|<<|\*\*|:::")


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


@pytest.fixture
def make_problems(tmp_path, monkeypatch):
    def make_problems(arguments):
        monkeypatch.setattr(command, "OUTPUT", tmp_path / "problems")
        monkeypatch.setattr(sys, "argv", ["problems", *arguments.split()])
        command.main()
        files = [path for path in command.OUTPUT.rglob("*") if path.is_file()]
        return {path.relative_to(command.OUTPUT).as_posix(): path.read_bytes() for path in files}

    return make_problems


def test_more_copies_leave_the_earlier_ones_as_they_were(make_problems):
    three = make_problems("--copies 3 --seed 2741 --chapters 1")
    two = make_problems("--copies 2 --seed 2741 --chapters 1")
    pdfs = [f"{kind}s/{kind}-00{n}.pdf" for kind in ("key", "paper") for n in (1, 2)]
    assert sorted(two) == ["answers.csv", *pdfs]
    assert all(two[name] == three[name] for name in pdfs)
    assert three["answers.csv"].startswith(two["answers.csv"])
    rows = list(csv.DictReader(three["answers.csv"].decode("utf-8-sig").splitlines()))
    answers = {tuple(row["answer"] for row in rows if row["paper"] == n) for n in "123"}
    assert len(answers) == 3
    assert not any("2741" in page for name in pdfs for page in texts(two[name]))


def test_another_seed_gives_another_paper():
    exam = bank.of_set("exam")
    assert bank.draw_paper(exam, 1, 1) != bank.draw_paper(exam, 2, 1)
    assert bank.draw_paper(exam, 1, 2) != bank.draw_paper(exam, 2, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--copies 2", "Give SEED"),
        ("--copies 2 --seed=-1", "Give SEED"),
        ("--seed 1", "Give COPIES"),
        ("--seed 1 --copies 0", "Give COPIES"),
        ("--seed 1 --copies sixty", "Give COPIES"),
        ("--seed 1 --copies 2 --set quiz", "no set 'quiz'. Choose from homework-1"),
        ("--seed 1 --copies 2 --chapters 3,99", "is for chapter 99"),
        ("--seed 1 --copies 2 --problems salmon", "no problem 'salmon'"),
        ("--seed 1 --copies 2 --set exam --chapters 3", "only one of SET and CHAPTERS"),
    ],
)
def test_a_bad_argument_is_explained(make_problems, capsys, arguments, message):
    with pytest.raises(SystemExit):
        make_problems(arguments)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["problems CHAPTER=3", "refresh NOTEBOOK=x", "book PAGE=letter"])
def test_make_refuses_a_mistyped_setting(typed):
    made = subprocess.run(["make", "-n", *typed.split()], cwd=ROOT, capture_output=True, text=True)
    assert made.returncode and f"There is no setting {re.split('[ =]', typed)[1]}." in made.stderr


@pytest.mark.parametrize(("copy", "size"), [(1, "a4"), (2, "letter")])
def test_each_problem_fills_one_page_and_keeps_its_solution_to_the_key(copy, size):
    questions = bank.draw_paper(list(bank.bank().values()), 0, copy)
    paper, key = map(texts, paper_and_key(questions, "All", size, marked=True))
    assert len(paper) == len(questions)
    assert [page for page in paper + key if UNSET_MARKUP.search(page)] == []
    assert "Usual mistake" not in "".join(paper)
    assert "".join(key).count("Usual mistake") >= len(questions)


def test_blanks_are_filled_as_by_hand():
    text = "<<-x>>; <<x / 16>>; <<linear([1, -1])>>; <<dot([-2, 1], [3, -4])>>"
    assert fill(text, {"x": 1}) == "-1; 0.063; x_1 -x_2; - 2(3) + 1(-4)"


def test_every_worksheet_has_two_pages_and_a_key(pack):
    for chapter in (page.name for page in chapters()):
        sheet, key = (texts(pack / f"{chapter}-worksheet{end}.pdf") for end in ("", "-key"))
        assert len(sheet) == 2, chapter
        assert not UNSET_MARKUP.search("".join(sheet + key)), chapter
        assert len("".join(key)) > len("".join(sheet)), chapter


def test_no_key_reaches_the_site(site):
    assert [
        path for path in site.rglob("*") if re.search(r"\bkey\b|answers|solved", path.name)
    ] == []
