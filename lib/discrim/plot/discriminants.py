"""The canonical plot: the cases along Fisher's discriminants."""

import numpy as np
from matplotlib.axes import Axes

from .._types import Array
from ..canonical import discriminants_of
from ..classifier import Classifier
from ..classifier.model import LinearModel
from ..rule import Decision
from .layers import draw_cases, draw_regions, frame
from .style import INK, axes, draw_legend, legible


def canonical(fit: Classifier, *, regions: bool = True, ax: Axes | None = None) -> Axes:
    """Plot any fit's cases along the first two discriminants, with a cross at each group's mean.

    With one discriminant, as for two groups, each group has a row. The scale is the same on
    both axes, so that distances in the picture are Mahalanobis distances.

    Args:
        regions: Shade the regions of the linear rule in the discriminants drawn, under the fit's
            priors and costs, and ring the cases that fall in a wrong one.

    Example:
        >>> import discrim as da
        >>> da.plot.canonical(da.lda("species ~ .", da.load("iris"))).get_xlabel()
        'LD1 (99.1% of the separation)'
    """
    fisher = discriminants_of(fit)
    if fisher.eigenvalues.empty:
        raise ValueError("The group means are equal, so no discriminant exists. Use scatter().")
    Y, centroids = fisher.transform().to_numpy()[:, :2], fisher.centroids.to_numpy()[:, :2]
    used = centroids[:, : fisher.dimensions]
    nearest_centroid = LinearModel(used.T, -0.5 * (used**2).sum(axis=1))

    def decide(points: Array) -> Decision:
        return fisher.decide(points[:, : used.shape[1]], nearest_centroid)

    ax, limits = axes(ax, fit.groups), frame(Y)
    assign = (lambda rows: decide(Y[rows]).assigned) if regions else None
    draw_cases(ax, Y, fisher.sample.codes, fit.groups, assign)
    if Y.shape[1] == 1:
        heights = np.arange(len(centroids))
        ax.set(xlabel="LD1 (within-group standard deviations)", xlim=limits[0])
    else:
        heights, (width, height) = centroids[:, 1], np.ptp(limits, axis=1)
        # A weak second discriminant would squeeze the picture into a ribbon.
        limits[1] += np.array([-0.5, 0.5]) * max(width / 2 - height, 0)
        names = [f"{ld} ({part:.1%} of the separation)" for ld, part in fisher.proportions.items()]
        ax.set(xlabel=names[0], ylabel=names[1], xlim=limits[0], ylim=limits[1], aspect="equal")
        draw_legend(ax)
    if regions:
        draw_regions(ax, fisher, decide, limits)
    ax.plot(centroids[:, 0], heights, "+", color=INK, markersize=11, markeredgewidth=1.6, zorder=5)
    return legible(ax)
