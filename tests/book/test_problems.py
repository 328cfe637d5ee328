"""The problem bank and the worksheets: their keys against the library, and their numbers."""

import re
from collections import Counter
from functools import cache
from unittest.mock import MagicMock, patch

import numpy as np
import pytest
from book._tools.papers import bank
from book._tools.papers.fill import fill_plainly
from book._tools.papers.question import load, make_question, suitable
from book._tools.papers.worksheets import WORKSHEETS

PROBLEMS = list(bank.bank().values())
SHEETS = sorted(WORKSHEETS.glob("*.py"))
SEEDS = range(25)


def name(path):
    return f"{path.parent.name}/{path.stem}"


@cache
def draws(path):
    """The values of each key, worked out with the library taken away."""
    draw = load(path)["draw"]
    # Pictures are slow, and have no part in an answer.
    with patch.dict(draw.__globals__, da=None, graph_paper=MagicMock()):
        seeds = SEEDS if path in PROBLEMS else [0]
        return [suitable(draw, np.random.default_rng(seed)) for seed in seeds]


@pytest.mark.parametrize("path", PROBLEMS + SHEETS, ids=name)
def test_key_agrees_with_the_library(path):
    for values in draws(path):
        results = load(path)["by_library"](**values)
        assert results
        for key, result in results.items():
            ours, theirs = np.squeeze(values[key]), np.squeeze(np.asarray(result))
            if ours.dtype.kind in "UOb":
                assert ours.tolist() == theirs.tolist(), key
            else:
                np.testing.assert_allclose(ours, theirs.astype(float), 1e-6, 1e-8, err_msg=key)


@pytest.mark.parametrize("path", PROBLEMS, ids=name)
def test_no_answer_can_be_guessed_or_copied(path):
    every = draws(path)
    for letter, part in zip("abcdefgh", load(path)["PARTS"], strict=False):
        answers = Counter(fill_plainly(part.answer, values) for values in every)
        assert max(answers.values()) <= 0.8 * len(every), letter
    # Nor can a decision, which is a word among the results that the library confirms.
    for key, result in load(path)["by_library"](**every[0]).items():
        if np.size(result) == 1 and isinstance(every[0][key], str | bool | np.bool_):
            assert max(Counter(values[key] for values in every).values()) <= 0.85 * len(every), key


@pytest.mark.parametrize("path", PROBLEMS, ids=name)
def test_each_part_has_points_steps_and_an_answer(path):
    question = make_question(path, np.random.default_rng(0))
    assert all(part.points > 0 and part.work and part.answer for part in question.parts)
    assert any(part.mistake for part in question.parts)
    assert not re.search(r"\bnan\b|\binf\b|np\.", " ".join(part.answer for part in question.parts))


def test_every_chapter_has_two_problems_and_a_worksheet():
    chapters = sorted(path.stem for path in WORKSHEETS.parent.glob("[0-9]*.ipynb"))
    counts = Counter(path.stem[:2] for path in PROBLEMS)
    assert [chapter for chapter in chapters if counts[chapter[:2]] < 2] == []
    assert [path.stem for path in SHEETS] == chapters


def test_the_exam_repeats_no_homework():
    chosen = {name: set(bank.of_set(name)) for name in bank.sets()}
    exam = chosen.pop("exam")
    assert not exam & set().union(*(chosen[f"homework-{week}"] for week in (1, 2, 3, 4)))


def test_a_draw_that_returns_nothing_is_named(tmp_path):
    path = tmp_path / "03-forgetful.py"
    path.write_text('TITLE, TEXT, PARTS = "A", "<<x>>", []\ndef draw(rng):\n    x = 1\n', "utf-8")
    with pytest.raises(ValueError, match=r"In 03-forgetful.py: .*return locals\(\)"):
        make_question(path, np.random.default_rng(0))
