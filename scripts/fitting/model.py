"""Logistic regression, with the engine's own way of combining comparisons and candidates."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from numguard_spacy.grounding.odds.weighing import Comparison

Vector = NDArray[np.float64]
Feature = tuple[str, str]  # its section and its name

_NOISE = 0.03  # the share of labels that are wrong, or whose candidate has the value by chance
_CERTAIN = 30


class Model:
    """Each example is a list of candidates, and each candidate a list of comparisons."""

    def __init__(self, examples: Sequence[list[list[Comparison]]], features: Sequence[Feature]) -> None:
        column = {feature: at for at, feature in enumerate(features)}
        ends, columns, sizes, candidate_of, example_of = [0], [], [], [], []
        for number, options in enumerate(examples):
            for comparisons in options:
                for comparison in comparisons:
                    for section, found in comparison:
                        for name, size in found.items():
                            if size and (at := column.get((section, name))) is not None:
                                columns.append(at)
                                sizes.append(float(size))
                    ends.append(len(sizes))
                    candidate_of.append(len(example_of))
                example_of.append(number)
        self.sizes = csr_matrix((sizes, columns, ends), shape=(len(candidate_of), len(features)))
        self._candidate_of, self._example_of = np.array(candidate_of), np.array(example_of)
        self._count = len(examples)

    def odds(self, weights: Vector) -> tuple[Vector, Vector]:
        """The log-odds of each example, and how far each comparison moves those of its own."""
        against = np.exp(-np.clip(self.sizes @ weights, -_CERTAIN, _CERTAIN))
        each = 1 / np.bincount(self._candidate_of, against)
        total = np.bincount(self._example_of, each, self._count) + 1e-12
        return np.log(total), (each**2 / total[self._example_of])[self._candidate_of] * against

    def fit(
        self,
        labels: NDArray[np.bool_],
        importance: Vector,
        prior: Vector,
        bounds: Sequence[tuple[float | None, float | None]],
        ridge: float,
        lasso: float,
        steps: int = 200,
    ) -> Vector:
        """The weights that fit best, held near a prior by the two penalties."""
        sign = np.where(labels, 1, -1)

        def loss(weights: Vector) -> tuple[float, Vector]:
            odds, shares = self.odds(weights)
            sure = 1 / (1 + np.exp(-sign * odds))
            likelihood = _NOISE + (1 - 2 * _NOISE) * sure
            slope = -importance * sign * (1 - 2 * _NOISE) * sure * (1 - sure) / likelihood
            gradient = self.sizes.T @ (slope[self._example_of][self._candidate_of] * shares)
            moved = weights - prior
            size = np.sqrt(moved**2 + 0.003)  # a smooth absolute value
            penalty = ridge * moved @ moved / 2 + lasso * size.sum()
            return penalty - importance @ np.log(likelihood), gradient + ridge * moved + lasso * moved / size

        best: Vector = minimize(
            loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": steps}
        ).x
        return best
