"""Newton's step H⁻¹g for logistic regression, without forming H where that can be trusted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from .._numerics.blocks import lapack, row_products
from .._types import Array
from .likelihood import Likelihood

FLAT = 1e-6  # Less curvature than this in some direction hints that the loss has no minimum.
SMALL = 600_000  # If H takes fewer multiplications than this, forming it is the quicker way.
AXES = 16  # how many principal axes the rough inverse of H knows


@dataclass
class Steps:
    """By conjugate gradients until they first fail, and from then on by H itself."""

    likelihood: Likelihood
    when_flat: Callable[[], None] | None  # called at most once
    is_exact: bool = False

    def __call__(self, P: Array, gradient: Array) -> Array:
        if not self.is_exact and gradient.size**2 * P.shape[1] > SMALL:
            step = self._by_conjugate_gradients(P, gradient)
            if step is not None and self._is_curved(P, gradient, step):
                return step
        self.is_exact, H = True, self.likelihood.information(P)
        H.flat[:: len(H) + 1] += 1e-14 * H.diagonal() + 1e-13  # lest rounding make it singular
        R, step, failure = lapack(scipy.linalg.lapack.dposv, H.T, b=gradient.ravel(), overwrite_a=1)
        is_flat = failure or scipy.linalg.lapack.dpocon(R, 1)[0] < FLAT  # It estimates 1 / |H⁻¹|.
        if self.when_flat and is_flat and np.vdot(gradient, step) < 0.01:  # not just a poor start
            self.when_flat()
            self.when_flat = None
        return step.reshape(gradient.shape)

    @np.errstate(all="ignore")  # An overflow leaves a NaN, which counts as a failure.
    def _by_conjugate_gradients(self, P: Array, gradient: Array) -> Array | None:
        """They only multiply by H. Single precision will do: the next gradient corrects them."""
        P = np.add(P, 1e-15, dtype=np.float32)  # Numbers near underflow are slow.
        n, rough_inverse = P.shape[1], self._rough_inverse(P)
        step, rest = np.zeros(gradient.shape, np.float32), gradient.astype(np.float32)
        direction = rough_inverse(rest)
        error = float(np.vdot(rest, direction))
        # The nearer the maximum, the more digits a step is worth.
        enough = max(error * min(0.1, 10 * error / n), 1e-19 * n)
        for _ in range(30 + gradient.size // 2):  # More would cost as much as H.
            change = self._times_H(P, direction)
            if not (curvature := float(np.vdot(direction, change))) > 0:
                break
            step += error / curvature * direction
            rest -= error / curvature * change
            rough = rough_inverse(rest)
            before, error = error, float(np.vdot(rest, rough))
            if error < enough:
                return step.astype(float)
            direction = rough + error / before * direction
        return None

    def _times_H(self, P: Array, direction: Array) -> Array:
        """Σᵢ Pₖᵢ (uₖᵢ − Σₗ Pₗᵢuₗᵢ) zᵢ, where u is the change in the log odds, and the ridge."""
        u = direction.dot(self._Z)
        u -= np.einsum("ki,ki->i", P[1:], u)
        u *= P[1:]
        change = row_products(u, self._Z)
        change += self.likelihood.pull(direction)
        return change

    def _rough_inverse(self, P: Array) -> Callable[[Array], Array]:
        """H⁻¹ as if all cases weighed the same, and each later axis had the last one's variance."""
        weights, ridge = np.vecdot(P, 1 - P) + FLAT, 2 * self.likelihood.penalty
        if not ridge:  # The variables are whitened.
            return across_groups(weights).dot
        variances, V = self._axes
        curvatures = weights.mean() * variances
        curvatures[1:] += ridge
        G = across_groups(weights * variances[-1] + ridge)
        U = V * (curvatures[-1] / curvatures - 1)
        return lambda g: G.dot(g + g.dot(V).dot(U.T))

    def _is_curved(self, P: Array, gradient: Array, step: Array) -> bool:
        """Whether the loss curves along the step and, if separation is in question, every way."""
        if np.vdot(step, gradient) < FLAT * np.vdot(step, step):
            return False
        if self.likelihood.penalty or not self.likelihood.is_last(step, gradient):
            return True
        # H is at least Σᵢ leastᵢ zᵢzᵢ′. A separating direction with that much curvature would show
        # in the gradient, above what conjugate gradients leave of it.
        Z, least, enough = self.likelihood.Z, P.min(axis=0) / len(P), 1e-8 * P.shape[1] ** 1.5
        return least.min() * len(least) > enough or np.linalg.eigvalsh(Z * least @ Z.T)[0] > enough

    @cached_property
    def _Z(self) -> Array:
        return self.likelihood.Z.astype(np.float32)

    @cached_property
    def _axes(self) -> tuple[Array, Array]:
        """The intercept's axis, then roughly the leading principal axes, and their mean squares."""
        Z, n = self._Z[1:], self._Z.shape[1]
        guesses = Z[:, :: n // AXES + 1].T[: len(Z)]
        Q = np.linalg.qr(Z @ (guesses @ Z).T)[0]  # a step of the power method
        scores = Q.T @ Z
        variances, U = np.linalg.eigh(scores @ scores.T / n)
        V = np.zeros((len(Z) + 1, len(U) + 1), np.float32)
        V[0, 0], V[1:, 1:] = 1, Q @ U[:, ::-1]
        variances = np.concatenate([[1], variances[::-1]], dtype=np.float32)
        return np.maximum(variances, 1e-4 * variances.max()), V


def across_groups(curvatures: Array) -> Array:
    """H⁻¹ for one variable. The groups are nearly independent, if group 0 has a β like the rest."""
    return np.diag(1 / curvatures[1:]) + 1 / curvatures[0]
