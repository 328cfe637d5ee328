"""The figures: what they draw, and what they leave alone."""

import io
from html import unescape

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.path import Path
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

import discrim as da

SALMON, IRIS, PENGUINS = da.load("salmon"), da.load("iris"), da.load("penguins").dropna()
RINGS = "group ~ freshwater + marine"
PLOTS = {
    "scatter": da.plot.scatter,
    "regions": da.plot.regions,
    "boundary": lambda fit, **options: da.plot.boundary(fit, label="$a$ <b>", **options),
    "ellipses": da.plot.ellipses,
    "canonical": da.plot.canonical,
    "confusion": lambda fit, **options: da.plot.confusion(da.apparent(fit), **options),
}
FITS = {
    "qda": lambda: da.qda("species ~ .", IRIS),
    "fisher": lambda: da.fisher("species ~ .", IRIS, dimensions=1),
    "logistic": lambda: da.logistic("group ~ .", SALMON, costs={"Canadian": {"Alaskan": 5}}),
    "regression": lambda: da.indicator_regression("species ~ .", IRIS),
    "knn": lambda: da.knn(RINGS, SALMON, k=4),
    "terms": lambda: da.lda("species ~ np.log(petal_width) + petal_length", IRIS),
    "pca": lambda: da.pca("species ~ .", IRIS, components=2).then(da.lda),
    "stepwise": lambda: da.stepwise("group ~ .", SALMON).then(da.qda),
    "density": lambda: da.from_density(
        lambda X: stats.multivariate_normal(X.mean(axis=0), np.cov(X.T)).logpdf, RINGS, SALMON
    ),
    "adopted": lambda: da.sklearn.adopt(DecisionTreeClassifier(random_state=0), RINGS, SALMON),
    "zero prior": lambda: da.lda("species ~ .", IRIS, priors=[0, 0.5, 0.5]),
}
every_plot = pytest.mark.parametrize("draw", PLOTS.values(), ids=PLOTS)


@pytest.fixture(autouse=True)
def close_figures():
    plt.close("all")
    yield
    plt.close("all")


def labels(ax):
    return ax.get_xlabel(), ax.get_ylabel()


def points(ax, label):
    (drawn,) = [c.get_offsets() for c in ax.collections if c.get_label() == label]
    return np.asarray(drawn)


def border(ax):
    lines = [c for c in ax.collections if isinstance(c, ContourSet) and not c.filled]
    return np.vstack([path.vertices for line in lines for path in line.get_paths()])


@every_plot
def test_draws_on_the_given_axes_and_changes_no_setting(draw):
    fit, ax = da.lda(RINGS, SALMON), Figure().subplots()
    before = plt.rcParams.copy()
    assert draw(fit, ax=ax) is ax and ax.has_data()
    assert plt.get_fignums() == []
    assert draw(fit).figure.number == 1
    assert plt.rcParams == before


@pytest.mark.parametrize("make", FITS.values(), ids=FITS)
def test_any_fit_has_every_figure(make):
    fit = make()
    for draw in PLOTS.values():
        assert draw(fit, ax=Figure().subplots()).has_data()


@pytest.mark.parametrize(
    "name, expected",
    [
        ("scatter", ["$5 to $9", "_b <&>", "$x^$", "a<b"]),
        ("regions", ["$5 to $9", "_b <&>", "$x^$", "a<b"]),
        ("boundary", ["$a$ <b>"]),
        ("ellipses", ["$x^$", "a<b"]),
        ("canonical", ["$5 to $9", "_b <&>"]),
        ("confusion", ["$5 to $9", "_b <&>"]),
    ],
)
def test_labels_are_drawn_as_given(name, expected):
    X = SALMON[["freshwater", "marine"]].set_axis(["$x^$", "a<b"], axis=1)
    fit = da.lda(X, SALMON["group"].map({"Alaskan": "$5 to $9", "Canadian": "_b <&>"}))
    with plt.rc_context({"svg.fonttype": "none"}):
        PLOTS[name](fit).figure.savefig(svg := io.StringIO(), format="svg")
    assert [text for text in expected if f"{text}</text>" not in unescape(svg.getvalue())] == []


def test_the_border_is_where_the_expected_costs_are_equal():
    fit = da.qda(RINGS, SALMON, costs={"Canadian": {"Alaskan": 4}})
    assert fit.posterior(border(da.plot.regions(fit)))["Canadian"].to_numpy() == pytest.approx(
        0.2, abs=0.002
    )


def test_the_apparent_errors_are_ringed():
    fit = da.lda(RINGS, SALMON)
    wrong = SALMON.loc[da.apparent(fit).misclassified.index, ["freshwater", "marine"]]
    assert points(da.plot.regions(fit), "misclassified").tolist() == wrong.to_numpy().tolist()


def test_a_slice_says_where_it_is_and_rings_nothing():
    ax = da.plot.regions(da.lda("species ~ bill_length_mm + bill_depth_mm + body_mass_g", PENGUINS))
    assert ax.get_title() == "Slice at body_mass_g = 4050"
    assert "misclassified" not in ax.get_legend_handles_labels()[1]


def test_an_ellipse_holds_its_share_of_a_normal_population():
    Sigma = [[4, 1.5], [1.5, 1]]
    ax = da.plot.ellipses(da.populations({"a": [1, 2], "b": [5, 5]}, Sigma), level=0.8)
    draws = np.random.default_rng(0).multivariate_normal([1, 2], Sigma, 20_000)
    assert Path(ax.lines[0].get_xydata()).contains_points(draws).mean() == pytest.approx(
        0.8, abs=0.01
    )


def test_rounding_error_does_not_turn_a_circle():
    def outline(r):
        known = da.populations({"a": [0, 0], "b": [5, 5]}, [[1, r], [r, 1]])
        return da.plot.ellipses(known).lines[0].get_xydata()

    np.testing.assert_allclose(outline(1e-12), outline(-1e-12), atol=1e-9)


def test_the_canonical_plot_shows_the_discriminant_scores():
    ax = da.plot.canonical(da.knn("species ~ .", IRIS))
    scores = da.fisher("species ~ .", IRIS).transform()[:50]
    assert points(ax, "setosa") == pytest.approx(scores.to_numpy())


def test_the_confusion_figure_has_true_groups_in_rows():
    ax = da.plot.confusion(da.leave_one_out(da.lda(RINGS, SALMON)))
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "44", (1, 0): "6", (0, 1): "1", (1, 1): "49"}


def test_one_variable_gives_each_group_a_row():
    ax = da.plot.regions(da.lda("group ~ marine", SALMON))
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["Alaskan", "Canadian"]
    assert border(ax)[:, 0] == pytest.approx(SALMON["marine"].mean(), abs=0.01)


def test_the_default_pair_tells_every_group_apart_whatever_the_units():
    rng, y = np.random.default_rng(0), np.arange(300) % 3
    X = pd.DataFrame(rng.normal(size=(300, 4)), columns=["noise", "far", "also far", "near"])
    X += np.column_stack([0 * y, 30 * (y == 0), 20 * (y == 0), 4 * (y == 1)])
    X = (X * [1e6, 1, 1, 1e-6]).assign(constant=0.1, twin=lambda X: X["far"])
    assert labels(da.plot.scatter(X, y)) in [("far", "near"), ("also far", "near")]


def test_two_measurements_keep_their_order():
    assert labels(da.plot.scatter("group ~ marine + gender + freshwater", SALMON)) == (
        "marine",
        "freshwater",
    )


def test_an_overlay_follows_the_axes_under_it():
    fit = da.lda(RINGS, SALMON)
    ax = da.plot.scatter(fit, variables=["marine", "freshwater"])
    line = pd.DataFrame(border(da.plot.boundary(fit, ax=ax)), columns=["marine", "freshwater"])
    assert fit.posterior(line).to_numpy() == pytest.approx(0.5, abs=0.002)
    center = da.plot.ellipses(fit, ax=ax).lines[1].get_xydata()[0]
    assert center == pytest.approx(fit.means.loc["Alaskan", ["marine", "freshwater"]].to_numpy())


def test_known_populations_in_three_dimensions():
    known = da.populations({"a": [0, 0, 0], "b": [0, 2, 1]}, np.eye(3))
    assert labels(da.plot.regions(known)) == ("x2", "x3")


def test_scatter_can_drop_incomplete_rows():
    ax = da.plot.scatter(
        "species ~ bill_length_mm + bill_depth_mm", da.load("penguins"), missing="drop"
    )
    assert len(points(ax, "Adelie")) == 151


@pytest.mark.parametrize("variables", [["gender"], ["marine", "marine"], ["weight"], []])
def test_a_bad_choice_names_the_measurements_and_leaves_no_figure(variables):
    with pytest.raises(ValueError, match="'freshwater', 'marine'"):
        da.plot.regions(da.lda("group ~ .", SALMON), variables=variables)
    assert plt.get_fignums() == []


def test_a_million_rows_are_thinned_without_losing_a_rare_group():
    y = np.arange(1_000_000) % 2
    y[500:520] = 2
    fit = da.lda(np.random.default_rng(0).normal(size=(len(y), 3)) + y[:, None], y)
    for draw in (da.plot.scatter, da.plot.regions, da.plot.canonical):
        ax = draw(fit)
        assert len(points(ax, "2")) == 20 and 2000 < len(points(ax, "0")) <= 2500
        assert ax.get_title("right").endswith("of 1,000,000 cases shown")


def test_ratings_are_jittered_within_their_cells_and_a_rare_group_lies_on_top():
    X = np.random.default_rng(0).integers(1, 8, (900, 2)) * [1, 10]
    ax = da.plot.scatter(X, np.repeat(["a", "b"], [30, 870]), ax=Figure().subplots())
    rare, common = ax.collections
    drawn = np.vstack([rare.get_offsets(), common.get_offsets()])
    assert len(np.unique(drawn, axis=0)) == 900 and (abs(drawn - X) < [0.34, 3.4]).all()
    assert ax.get_title("right") == "points jittered" and rare.zorder > common.zorder
    assert ax.get_legend().legend_handles[0].get_sizes() > rare.get_sizes()
    assert not da.plot.scatter("species ~ .", IRIS, ax=Figure().subplots()).get_title("right")


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda fit: da.plot.scatter(fit, ["marine", "freshwater"]), "variables="),
        (lambda fit: da.plot.regions(fit, limits=[0, 200, 300, 500]), "bottom, top"),
        (lambda fit: da.plot.regions(fit, limits=[(0, 200)]), "bottom, top"),
    ],
)
def test_an_argument_in_the_wrong_form_is_refused_with_the_right_one(mistake, remedy):
    with pytest.raises(ValueError, match=remedy):
        mistake(da.lda(RINGS, SALMON))


def test_a_boundary_takes_matplotlibs_short_names():
    ax = da.plot.boundary(da.lda(RINGS, SALMON), c="red", lw=3, alpha=0.5)
    (line,) = ax.collections
    assert line.get_linewidth()[0] == 3 and tuple(line.get_edgecolor()[0]) == (1, 0, 0, 0.5)
    assert not len(line.get_facecolor())


def test_jittered_cases_stay_in_the_frame_and_their_note_clears_the_title():
    X = np.random.default_rng(0).integers(0, 3, (300, 5))
    ax = da.plot.regions(da.lda(X, np.arange(300) % 2))
    ax.figure.draw_without_rendering()
    assert ax.viewLim.count_contains(points(ax, "0")) == 150
    assert ax.get_title("right") == "points jittered" and ax.get_title().endswith("\n")


@pytest.mark.parametrize("name", ["scatter", "regions", "canonical", "confusion"])
def test_ten_groups_with_long_names_stay_in_the_figure(name):
    names = np.array([f"{k} {'a very long name ' * 4}"[:60] for k in range(10)])
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=names[:2])
    ax = PLOTS[name](da.lda(X, names[np.arange(200) % 10]))
    ax.figure.draw_without_rendering()
    drawn, page = ax.get_tightbbox(), ax.figure.bbox.padded(1)
    assert page.contains(*drawn.min) and page.contains(*drawn.max)
    assert ax.get_window_extent().width > 0.45 * page.width
    if name == "scatter":
        assert len({tuple(group.get_edgecolor()[0]) for group in ax.collections}) == 10


def test_an_ellipse_follows_the_covariance_of_the_rule():
    for fit in (da.lda(RINGS, SALMON), da.qda(RINGS, SALMON)):
        outline = da.plot.ellipses(fit).lines[0].get_xydata()
        np.testing.assert_allclose(da.distances(fit, outline)["Alaskan"], stats.chi2.ppf(0.95, 2))


def test_an_overlay_drawn_alone_names_its_axes_and_groups():
    fit = da.qda(RINGS, SALMON)
    assert labels(da.plot.boundary(fit)) == ("freshwater", "marine")
    for ax in (da.plot.ellipses(fit), da.plot.ellipses(fit, ax=da.plot.scatter(fit))):
        assert [text.get_text() for text in ax.get_legend().texts] == ["Alaskan", "Canadian"]
