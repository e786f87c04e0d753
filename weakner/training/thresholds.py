"""Choosing the score above which a candidate is tagged."""

import numpy as np


def best_threshold(scores: np.ndarray, right: np.ndarray, wanted: int | None = None) -> float:
    """The threshold with the best F1, where `wanted` counts the right answers, candidates or not."""
    if not len(scores):
        return 0.5
    order = np.argsort(-scores, kind="stable")
    ranked, found = scores[order], np.cumsum(right[order])
    f1 = found / (np.arange(1, len(order) + 1) + (found[-1] if wanted is None else wanted))
    below = np.append(ranked[1:], 0.0)
    best = np.argmax(np.where(ranked > below, f1, -1))  # equal scores cannot be parted
    return float(ranked[best] + below[best]) / 2
