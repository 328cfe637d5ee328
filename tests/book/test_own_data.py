"""Chapter 14 promises that a reader changes one cell, and the rest works on their data."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest

import discrim as da

CHAPTER = Path(__file__).parents[2] / "book" / "14-your-own-data.ipynb"


def run_a_copy(**inputs):
    """Run every cell of the reader's edition with other inputs, and read the saved decisions."""
    names = {}
    for cell in nbformat.read(CHAPTER, 4).cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and "check" not in tags:
            exec(cell.source.replace("%config", "#").replace("plt.show", "plt.close"), names)
        if "inputs" in tags:
            names.update(inputs)
    return pd.read_csv("results/classified.csv")


def saved_report():
    return Path("results/report.html").read_text("utf-8")


@pytest.fixture(autouse=True)
def own_style_and_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with plt.rc_context():
        yield


def test_two_groups_with_costs_and_awkward_names(capsys):
    names = {"marine": "sea ($)", "group": "born in", "freshwater": "posterior"}
    data = da.load("salmon").rename(columns=names)
    stakes = {"priors": {"Alaskan": 0.7, "Canadian": 0.3}, "costs": {"Canadian": {"Alaskan": 5}}}
    written = run_a_copy(data=data, new=data, formula="`born in` ~ posterior + `sea ($)`", **stakes)
    expected = da.lda(data[["posterior", "sea ($)"]], data["born in"], **stakes).predict()
    assert written["assigned"].tolist() == expected.tolist()
    # Costs overrule some posteriors, so a column beside `assigned` must say which one it holds.
    both = written[["p_Alaskan", "p_Canadian"]]
    assert written["top_posterior"].tolist() == both.max(axis=1).tolist()
    assert (both.idxmax(axis=1) != "p_" + written["assigned"]).any()
    assert "0.156" in saved_report()
    assert "Saved results/report.html" in capsys.readouterr().out


def test_more_variables_than_cases_with_numbered_groups_a_gap_and_a_stranger():
    y = np.arange(24) % 3
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(24, 40)) + 3 * y[:, None])
    X = X.add_prefix("gene")
    new = X[:4].copy()
    new.iloc[1, 0], new.iloc[3, 0] = np.nan, -40
    written = run_a_copy(data=X.assign(y=y), new=new, formula="y ~ .", options={"shrinkage": 0.5})
    assert written["assigned"][:3].fillna(-1).tolist() == [0, -1, 2]
    assert written["stranger"].dropna().tolist() == [False, False, True]


def test_clusters_reach_the_report_when_rows_are_dropped():
    data = da.load("penguins").loc[lambda birds: birds.index.repeat(2)].reset_index(names="bird")
    run_a_copy(data=data, clusters=data["bird"])
    assert "333 clusters" in saved_report()


def test_a_row_of_totals_is_named():
    data = da.load("iris")
    data.loc[150] = data.sum(numeric_only=True).to_dict() | {"species": "Total"}
    with pytest.raises(ValueError, match="Row 150.*row of totals"):
        run_a_copy(data=data, formula="species ~ .")


def test_a_wrong_separator_is_named():
    with pytest.raises(ValueError, match="no column 'species'.*sep="):
        run_a_copy(data=pd.DataFrame({"species;sex": ["Adelie;male"]}))
