"""The maximum-entropy classifier that says whether two stretches of words belong to one mention."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Arrays
from weakner.text.hashing import build_index, find_all

DISTANCE_BINS = np.array([1, 2, 3, 4, 6, 9, 14, 22])


class MaximumEntropy:
    """A logistic regression over hashed features."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._index = arrays, build_index(arrays["features"])

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        rows = find_all(self._index, features.ravel()).reshape(features.shape)
        scores = np.where(rows >= 0, self._arrays["weights"][rows], 0).sum(axis=1) + self._arrays["bias"]
        return 1 / (1 + np.exp(-scores))


@compiled
def distance_bin(tokens_between: int) -> np.intp:
    return np.searchsorted(DISTANCE_BINS, tokens_between, side="right")
