"""The report: right numbers, for any fit, in a page that is safe to send."""

import re
import subprocess
import sys
import tracemalloc
from base64 import b64decode
from dataclasses import dataclass

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup
from scipy import stats
from sklearn.naive_bayes import GaussianNB

import discrim as da
from discrim.reporting import document
from discrim.reporting.words import between

SALMON, IRIS = da.load("salmon"), da.load("iris")
RINGS = "group ~ freshwater + marine"
STAKES = {"priors": {"Alaskan": 0.7, "Canadian": 0.3}, "costs": {"Canadian": {"Alaskan": 5}}}
REFUSAL = "cannot be computed"


@pytest.fixture(autouse=True)
def figures_unsaved(request, monkeypatch):
    """Laying out a figure takes most of a report's time, and few tests look at one."""
    if "figures" not in request.node.name:
        monkeypatch.setattr(document.Figure, "savefig", lambda *_, **__: None)


def normal(n, p, g, gap=1.0):
    rng, y = np.random.default_rng(0), np.arange(n) % g
    return rng.normal(size=(n, p)) + gap * rng.normal(size=(g, p))[y], y


def saved(report, folder):
    report.save(folder / "report.html")
    return BeautifulSoup((folder / "report.html").read_bytes(), "html.parser")


def text_of(fit, section=None, **options):
    report = da.report(fit, **options)
    return str(report[section] if section else report)


def test_the_sentences_carry_the_numbers():
    text = text_of(da.stepwise("group ~ .", SALMON).then(da.lda, **STAKES))
    expected = [
        "Of 3 variables, selection kept freshwater and marine.",
        "misclassifies 10 of 100 cases, or 10.0% (95% interval 4.9% to 17.6%)",
        "the rate is 13.2%",  # 0.7 × 9/50 + 0.3 × 1/50
        "The expected cost is 0.156",  # 0.7 × 9/50 + 0.3 × 5/50
        "Calling every case Canadian would cost 0.7, weighted by the priors.",
        "That is Canadian when its probability exceeds 16.7%",  # 1 / (1 + 5)
        "differ significantly (Wilks' lambda 0.321",
        "appear to differ (Box's M = 10.94",
        "LD1, carries all of the separation",
    ]
    assert [phrase for phrase in expected if phrase not in text] == []


def test_noise_is_called_noise():
    text = text_of(da.logistic(*normal(200, 20, 2, gap=0), priors=[0.9, 0.1]))
    assert "the rule did no better" in text and "by chance alone" in text
    assert "consistent with one covariance" in text


@dataclass
class NearestMean(da.Model):
    means: np.ndarray

    def log_densities(self, X):
        return -0.5 * ((X - self.means[:, None]) ** 2).sum(axis=2)


class NearestMeanFit(da.Classifier):
    title = "Nearest mean"


def normal_density(X):
    return stats.multivariate_normal(X.mean(axis=0), np.cov(X.T)).logpdf


FITS = {
    "Q for virginica": lambda: da.qda("species ~ .", IRIS),
    "used to classify: 1 of 2": lambda: da.fisher("species ~ .", IRIS, dimensions=1),
    "odds ratios": lambda: da.logistic(RINGS, SALMON, **STAKES),
    "A tie decided": lambda: da.knn(RINGS, SALMON, k=4),
    "principal components": lambda: da.pca("species ~ .", IRIS, components=2).then(da.lda),
    "p-values are too small": lambda: da.stepwise("species ~ .", IRIS).then(da.knn),
    "Judged by leave-one-out": lambda: da.from_density(normal_density, RINGS, SALMON),
    "Estimator: GaussianNB()": lambda: da.sklearn.adopt(GaussianNB(), RINGS, SALMON),
    "Nearest mean, fitted": lambda: NearestMeanFit.fit(
        lambda sample: NearestMean(sample.scatter.means), "species ~ .", IRIS
    ),
    "apart by marine.": lambda: da.lda("group ~ marine", SALMON),
    "such as gender[T.male] is 1": lambda: da.lda("group ~ .", SALMON),
    "np.log(marine)": lambda: da.lda("group ~ np.log(marine) + freshwater", SALMON),
    "leaves out 11 rows": lambda: da.lda(
        "species ~ . - island", da.load("penguins"), missing="drop"
    ),
    "group 6 and 38 more apart": lambda: da.lda(*normal(900, 3, 45)),
    "group False and group True": lambda: da.lda(IRIS.iloc[:, :4], IRIS["species"] == "virginica"),
    "No case is assigned to setosa": lambda: da.lda("species ~ .", IRIS, priors=[0, 0.5, 0.5]),
}


@pytest.mark.parametrize("phrase", FITS)
def test_every_kind_of_fit_gets_every_part(phrase):
    report = da.report(FITS[phrase]())
    text = repr(report)
    assert phrase in text and REFUSAL not in text and not re.search(r"\bnan\b", text)
    assert all(isinstance(section.pieces[0], str) for section in report.sections.values())
    assert text.count("[Figure") >= 2


@pytest.mark.parametrize(
    "make, section, reason",
    [
        (lambda: da.indicator_regression(RINGS, SALMON), "Doubtful cases", "probabilities"),
        (lambda: da.lda(*normal(20, 30, 2), shrinkage=0.5), "Do the means differ?", "30 variables"),
        (lambda: da.lda("species ~ .", IRIS[:103]), "Do the covariances differ?", "'virginica'"),
        (lambda: da.lda("species ~ .", IRIS[:101]), "Error rates", "Row 100 is the only case"),
        (lambda: da.lda("group ~ gender", SALMON), "Atypical cases", "need a measurement"),
        (
            lambda: da.stepwise(*normal(40, 2, 2, 0), enter=1e-4).then(da.lda),
            "Do the means differ?",
            "no variables",
        ),
    ],
)
def test_a_part_that_cannot_be_computed_says_why(make, section, reason):
    report = da.report(make())
    assert reason in repr(report[section])
    assert "misclassifies" in repr(report["In brief"])


def test_a_warning_becomes_a_note():
    fit = da.knn("group ~ freshwater + marine + I(freshwater + marine)", SALMON)
    assert "Note: Column 'I(freshwater + marine)'" in repr(da.report(fit)["Do the means differ?"])


@pytest.mark.parametrize(
    "method, n, options, name",
    [
        (da.lda, 1000, {}, "Leave-one-out"),
        (da.logistic, 100, {}, "Leave-one-out"),
        (da.logistic, 1000, {}, "10-fold cross-validation"),
        (da.lda, 100, {"folds": 4}, "4-fold cross-validation"),
        (da.logistic, 210, {"folds": None}, "Leave-one-out"),
    ],
)
def test_it_says_how_it_cross_validated(method, n, options, name):
    report = da.report(method(*normal(n, 3, 2, gap=0.5)), **options)
    assert report.held_out.method == name and name.lower() in repr(report["In brief"])


def test_the_case_tables_agree_with_leave_one_out_and_keep_the_index():
    data = SALMON.set_axis([f"fish {i}" for i in range(100)])
    fit = da.lda(RINGS, data, **STAKES)
    report, held_out = da.report(fit, certainty=0.9), da.leave_one_out(fit)
    expected = held_out.misclassified.join(data[["freshwater", "marine"]].astype(float))
    pd.testing.assert_frame_equal(report.misclassified.sort_index(), expected.sort_index())
    best = held_out.posterior.max(axis=1)
    assert (
        report.doubtful.index.tolist() == best[best < 0.9].sort_values(kind="stable").index.tolist()
    )


def test_a_mistyped_value_heads_the_atypical_cases():
    data = IRIS.copy()
    data.loc[83, "sepal_length"] *= 10
    atypical = da.report(da.lda("species ~ .", data)).atypical
    assert atypical.index[0] == 83 and atypical["sepal_length"].iloc[0] == 60


@pytest.mark.parametrize("n, p, g", [(20_000, 3, 2), (3000, 100, 4)])
def test_one_percent_of_distant_normal_groups_is_atypical(n, p, g):
    count = len(da.report(da.lda(*normal(n, p, g, gap=20))).atypical)
    assert abs(count - n / 100) < 3 * np.sqrt(n / 100)


def test_a_million_rows_make_a_short_report_with_complete_tables():
    report = da.report(da.lda(*normal(1_000_000, 4, 3)))
    errors = report.held_out.errors
    assert "cut short" in repr(report) and len(report.misclassified) == errors
    assert len(repr(report)) < 20_000


def test_users_text_stays_text_in_tables_and_figures(tmp_path):
    markup = '<img src=x>"&amp;</title></style> $a$'
    data = pd.DataFrame({f"{markup} {j}": SALMON[name] for j, name in enumerate(SALMON)})
    data[f"{markup} 0"] = markup + data[f"{markup} 0"]
    data.index = pd.Index([f"{markup}{i}" for i in range(100)], name=markup)
    report = da.report(da.qda(data.iloc[:, 2:], data.iloc[:, 0]), title=markup)
    page = saved(report, tmp_path)
    assert page.title.text == page.h1.text == markup
    assert [image["src"][:15] for image in page("img")] == ["data:image/svg+"] * 2
    assert markup in page.img["alt"] and f"{markup}Alaskan" in [cell.text for cell in page("td")]


def test_the_file_stands_alone_and_its_styles_are_its_own(tmp_path):
    page = saved(da.report(da.lda(RINGS, SALMON)), tmp_path)
    assert not page.select("script, link, [href], [src]:not([src^='data:'])")
    css = re.sub(r"(?s)/\*.*?\*/|@media [^{]+\{", "", document.STYLE.removeprefix("<style>"))
    selectors = re.findall(r"([^{}]+)\{", css)
    assert selectors and all(s.strip().startswith(".discrim-") for s in selectors)
    assert "url(" not in css


def test_the_text_survives_rounding_error():
    jitter = 1 + 2e-16 * np.random.default_rng(0).integers(-2, 3, (150, 4))
    shaken = (IRIS.iloc[:, :4] * jitter).join(IRIS["species"])
    first, second = (da.report(da.qda("species ~ .", data)) for data in (IRIS, shaken))
    assert first._repr_html_() == second._repr_html_()


def test_the_figures_leave_matplotlib_as_it_was():
    before = plt.rcParams.copy(), plt.get_fignums()
    da.report(da.lda(RINGS, SALMON))
    assert (plt.rcParams, plt.get_fignums()) == before


def test_the_browser_draws_the_text_of_figures(tmp_path):
    labels = SALMON["group"].map({"Alaskan": "アラスカ産", "Canadian": "แคนาดา"})
    with plt.rc_context({"text.color": "white"}):
        page = saved(da.report(da.lda(SALMON[["freshwater", "marine"]], labels)), tmp_path)
    svg = BeautifulSoup(b64decode(page.img["src"].split(",")[1]).decode()[400:], "html.parser")
    styles = {text.text: text["style"] for text in svg("text")}
    assert "#ffffff" not in styles["アラスカ産"] + styles["แคนาดา"] and "Note:" not in page.text


def test_figures_of_ten_groups_keep_their_axis_labels(tmp_path):
    X, y = normal(400, 4, 10, gap=1.3)
    names = np.array([f"Dolly Varden of the coast {k}" for k in range(10)])
    source = saved(da.report(da.lda(X, names[y])), tmp_path)("img")[-1]["src"]
    svg = b64decode(source.split(",")[1]).decode()
    left = re.search(r"rotate\(-90 (\S+) [^>]*>LD2", svg)[1]
    assert float(left) > 8  # The letters stand to the left of their baseline.


def test_mistakes_are_refused_with_a_remedy(tmp_path):
    fit = da.lda(RINGS, SALMON)
    with pytest.raises(ValueError, match="folds=1 "):
        da.report(fit, folds=1)
    with pytest.raises(ValueError, match="certainty=80"):
        da.report(fit, certainty=80)
    with pytest.raises(ValueError, match="needs a fit"):
        da.report(da.leave_one_out(fit))
    with pytest.raises(ValueError, match="print it"):
        da.report(fit).save(tmp_path / "report.pdf")
    with pytest.raises(KeyError, match="Error rates"):
        da.report(fit)["errors"]


def test_importing_the_library_does_not_load_the_report():
    code = "import sys, discrim; sys.exit(bool({'matplotlib', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_numbers_as_labels_cannot_be_read_as_counts():
    X, y = normal(90, 2, 3)
    text = str(da.report(da.lda(X[1:], y[1:], priors=[0.2, 0.2, 0.6])))
    assert "tell group 0, group 1 and group 2 apart" in text
    assert "Calling every case group 2" in text


def test_the_summary_names_a_group_that_the_rule_never_chooses():
    X, y = normal(300, 2, 3, gap=0.5)
    report = da.report(da.lda(X, y, priors=[0.5, 0.499, 0.001]))
    assert 2 not in set(report.held_out.assigned)
    assert "No case is assigned to group 2." in str(report["In brief"])
    assert "No case is assigned" not in str(da.report(da.lda(X, y))["In brief"])


def test_errors_are_listed_in_the_order_of_the_posterior_that_is_shown():
    posterior = da.report(da.lda(*normal(200, 2, 5))).misclassified["posterior"]
    assert len(posterior) > 20 and posterior.is_monotonic_decreasing


def test_a_flood_of_odd_cases_is_not_blamed_on_the_records():
    X, y = normal(1000, 6, 2)
    assert "long tails" not in text_of(da.lda(X, y), "Atypical cases")
    long_tailed = text_of(da.lda(np.exp(X), y), "Atypical cases")
    assert "long tails" in long_tailed and "mistyped" not in long_tailed


def test_a_wide_group_raises_no_false_alarm_under_its_own_covariance():
    y = np.repeat([0, 1], [200, 60])
    X = np.random.default_rng(0).normal(size=(260, 8)) * (1 + 3 * y[:, None])
    assert len(da.report(da.qda(X, y)).atypical) <= 5
    assert "spreads that differ" in text_of(da.lda(X, y), "Atypical cases")


def test_atypical_cases_are_those_of_typicality_on_the_measurements():
    data = SALMON.assign(tagged=SALMON.index < 3, marine=SALMON["marine"].replace(368, 368_000))
    atypical, fit = da.report(da.qda("group ~ . - tagged", data)).atypical, da.qda(RINGS, data)
    assert set(atypical.index) == set(data.index[da.typicality(fit).max(axis=1) < 0.01])
    assert atypical["distance"].iloc[0] == pytest.approx(da.distances(fit).loc[0].min() ** 0.5)
    assert 1 not in da.report(da.lda("group ~ .", data)).atypical.index


def test_the_reader_is_told_what_was_left_out_and_how_rows_and_levels_are_coded():
    with pytest.warns(UserWarning, match="constant"):
        text = str(da.report(da.lda("group ~ . - marine", SALMON.assign(year=1990))))
    assert "combination of other columns: year." in text
    assert "counts from 0" in text_of(da.lda(RINGS, SALMON[1:]))
    text = str(da.report(da.stepwise("group ~ .", SALMON.rename(str)).then(da.lda)))
    assert "Left out" not in text and "counts from" not in text


def test_a_weighted_rate_says_so():
    weighted = text_of(da.lda(RINGS, SALMON[20:], priors="equal"), "In brief")
    assert "would miss 50.0%, weighted by the priors." in weighted
    assert re.search(r"the rate is [\d.]+% \([\d.]+% to [\d.]+%\)", weighted)
    plain = text_of(da.lda(RINGS, SALMON[20:]))
    assert "Canadian would miss 37.5%." in plain and "eighted by" not in plain


def test_equal_costs_of_three_are_equal_costs():
    text = text_of(da.lda(RINGS, SALMON, costs=[[0, 3], [3, 0]]))
    assert "Every error costs the same" in text and "costs send" not in text
    assert "costs the same" not in text_of(da.lda(RINGS, SALMON, costs=[[1, 3], [3, 0]]))


def test_doubtful_cases_under_costs_are_listed_by_the_probability_shown():
    report = da.report(da.lda(RINGS, SALMON, **STAKES))
    cases, posterior = report.doubtful, report.held_out.posterior
    assert (cases["assigned"] != cases["likeliest"]).any()
    assert cases["posterior"].is_monotonic_increasing
    assert cases["posterior"].tolist() == [posterior.loc[at] for at in cases["likeliest"].items()]
    assert "costs send some cases" in str(report["Misclassified cases"])
    wrong = len(cases.index.intersection(report.misclassified.index))
    assert f"gets {wrong} of these wrong" in str(report["Doubtful cases"])


def test_clusters_reach_the_errors_and_qualify_the_tests():
    data = SALMON.loc[SALMON.index.repeat(5)]
    fit, fish = da.logistic(RINGS, data), data.index.to_series()
    report, alone = da.report(fit, clusters=fish), da.cross_validate(fit, clusters=fish)
    assert report.held_out.interval == alone.interval and "in clusters" in str(report["The rule"])
    assert "of 100 clusters" in str(report["In brief"])
    assert "come in clusters" in str(report["Do the means differ?"])
    assert "the rest of its cluster is not" in str(report["Atypical cases"])
    assert report.atypical.equals(da.report(fit, folds=2).atypical)
    assert "cluster" not in text_of(fit, folds=2)
    with pytest.raises(ValueError, match="one label for each"):
        da.report(fit, clusters="fish")


def test_a_validation_sample_is_reported_even_if_it_lacks_a_group():
    fit, new = da.lda(RINGS, SALMON[::2], **STAKES), SALMON[1::2]
    for validation, table in ((new, new), ((new, new["group"]), new), (new[:25], new[:25])):
        report, errors = da.report(fit, validation=validation), da.validate(fit, table).errors
        assert report.validation.errors == errors and not re.search(r"(?i)\bnan\b", str(report))
        assert f"validation sample, it misclassifies {errors} of {len(table)}" in str(report)


def test_a_validation_sample_keeps_its_clusters_and_may_have_gaps():
    data = SALMON.assign(fish=SALMON.index).loc[SALMON.index.repeat(5)].reset_index(drop=True)
    old, new = data[data["fish"] % 2 == 0], data[data["fish"] % 2 == 1]
    fit, gaps = da.lda(RINGS, old), new.assign(marine=new["marine"].where(new["fish"] > 1))
    report = da.report(fit, clusters=old["fish"], validation=gaps, missing="drop")
    one_row_each = da.validate(fit, SALMON[3::2])
    assert report.validation.interval == pytest.approx(one_row_each.interval, abs=0.01)
    last = report["In brief"].pieces[-1]  # A sentence after it would seem to be about these cases.
    assert last.startswith("In the validation") and last.endswith("5 rows with missing values.")
    for unknown in (new.drop(columns="fish"), new[:5]):
        assert "too narrow" in text_of(fit, "In brief", clusters=old["fish"], validation=unknown)


def test_scoring_through_printed_components_gives_the_fits_decisions():
    X, y = normal(300, 3, 2, gap=0.3)
    X = X / 100 + 1500
    fit = da.pca(X, y, components=2, standardize=True).then(da.lda)
    pieces = da.report(fit, folds=2)["The rule"].pieces
    axes, weights = (piece[1].to_numpy(float) for piece in pieces if isinstance(piece, tuple))
    scores = weights[0] + (X - axes[:, -1]) @ axes[:, :-1] @ weights[1:]
    assert scores.argmax(axis=1).tolist() == fit.predict().tolist()


def test_a_logistic_summary_has_no_cut_weights_and_no_false_digits():
    X, y = normal(600, 70, 2, gap=0.1)
    assert "..." not in str(da.logistic(X, y, priors=[0.9, 0.1])).split("Tests for")[0]
    text = str(da.logistic(SALMON[["freshwater", "marine"]] / 150, SALMON["group"]))
    assert "e+08" in text and not re.search(r"[\d.]{14}", text)  # odds ratios of 10⁸ and 10⁻³


def test_the_tests_of_single_variables_in_wide_data_are_qualified_by_clusters():
    fit = da.lda(*normal(30, 40, 2), shrinkage=0.5)
    assert "come in clusters" in text_of(fit, "Do the means differ?", clusters=np.arange(30) // 3)


def test_wide_data_do_not_fill_pages_with_discriminants():
    fit = da.lda(*normal(30, 300, 3), shrinkage=0.5)
    assert len(text_of(fit, "Fisher's discriminants", folds=2).splitlines()) < 20


@pytest.mark.parametrize("rule", [da.lda, da.fisher, da.logistic, da.indicator_regression])
@pytest.mark.parametrize(("p", "g"), [(2, 2), (70, 3), (2, 25)])
def test_scoring_from_the_page_gives_the_fits_decisions(rule, p, g, tmp_path):
    X, y = normal(600, p, g, gap=0.2)
    X = X / 100 + 70
    priors = (
        {}
        if rule is da.indicator_regression
        else {"priors": np.arange(1, g + 1) / sum(range(g + 1))}
    )
    fit = rule(X, y, **priors)
    section = saved(da.report(fit, folds=2), tmp_path).find("h2", string="The rule").parent
    title = re.compile("Classification functions|under the priors|^Coefficients")
    panels = [
        [[float(cell.text) for cell in row("td")] for row in name.find_next("tbody")("tr")]
        for name in section("strong", string=title)
    ]
    weights = np.hstack([np.zeros((p + 1, int(rule is da.logistic))), *panels])
    assert (weights[0] + X @ weights[1:]).argmax(axis=1).tolist() == fit.predict().tolist()


@pytest.mark.parametrize("rule", [da.lda, da.qda, da.fisher])
def test_wide_data_need_no_square_matrix(rule):
    fit = rule(*normal(12, 8000, 3), shrinkage=0.5)
    tracemalloc.start()
    text = text_of(fit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6 and len(text) < 20_000  # One such matrix would take 512 MB.
    assert text.count("[Figure") == 2 and "shrinkage=" not in text


def test_a_tiny_wilks_lambda_is_not_shown_as_zero():
    fit = da.lda(*normal(120, 4, 4, gap=20))
    shown = re.search(r"\nWilks +(\S+)", str(da.report(fit)["Do the means differ?"]))[1]
    wilks = da.manova(fit).tests.loc["Wilks", "value"]
    assert wilks < 1e-5 and float(shown) == pytest.approx(wilks, rel=1e-3)


def test_saving_finds_the_home_folder_and_names_a_missing_one(tmp_path, monkeypatch):
    report = da.report(da.lda(RINGS, SALMON))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    report.save("~/salmon.html")
    assert (tmp_path / "salmon.html").exists() and list(report) == list(report.sections)
    with pytest.raises(FileNotFoundError, match="absent"):
        report.save(tmp_path / "absent" / "salmon.html")


def test_a_group_of_one_draws_no_warning_from_the_arithmetic(recwarn):
    X, y = normal(300, 2, 2)
    assert "Row 0 is the only case" in text_of(da.lda(X, [2, *y[1:]]), "Error rates")
    assert not recwarn.list


@pytest.mark.parametrize("table", [pl.from_pandas, lambda data: data.to_dict("list")])
def test_any_kind_of_validation_table_gives_its_clusters(table):
    data = SALMON.assign(fish=SALMON.index).loc[SALMON.index.repeat(5)].reset_index(drop=True)
    old, new = pl.from_pandas(data[data["fish"] % 2 == 0]), data[data["fish"] % 2 == 1]
    fit = da.lda(RINGS, old)
    report = da.report(fit, clusters=old["fish"], validation=table(new))
    assert report.validation.interval == da.validate(fit, new, clusters=new["fish"]).interval
    assert "flatter" not in str(report["In brief"])


def test_a_validation_sample_of_clusters_already_seen_is_qualified():
    data = SALMON.assign(fish=SALMON.index).loc[SALMON.index.repeat(2)].reset_index(drop=True)
    fit = da.lda(RINGS, data[:150:2])
    seen = text_of(fit, "In brief", clusters=data["fish"], validation=data[1::2])
    assert "has seen cases from 75 clusters of this sample" in seen
    assert "flatter" not in text_of(fit, "In brief", clusters=data["fish"], validation=data[150:])


def test_an_interval_has_only_the_decimals_that_its_width_deserves():
    assert between(1e-10, 1 - 6e-10) == "0.0% to 100.0%"
    assert between(0.0004, 0.085) == "0.04% to 8.5%" and between(2e-6, 8e-6) == "0.0002% to 0.0008%"


def test_wide_data_show_the_means_of_the_selected_variables():
    X, y = normal(30, 1500, 2)
    fit = da.stepwise(X, y, most=2).then(da.lda)
    tables = dict(p for p in da.report(fit, folds=2)["The data"].pieces if isinstance(p, tuple))
    assert tables["Group means"].T.to_numpy(float) == pytest.approx(fit.means.to_numpy(), abs=1e-3)


def test_the_constants_of_centered_variables_are_zero():
    text = text_of(da.pca("species ~ .", IRIS, components=3).then(da.lda), "Fisher's discriminants")
    assert re.search(r"\nconstant +0\.0+ +0\.0+\n", text)
