"""Ensembles of decision trees over categorical features, as flat arrays."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Arrays

TREE_NODE = np.dtype(
    [
        ("column", "i4"),  # -1 at a leaf
        ("value", "i4"),
        ("if_equal", "i4"),  # the node to go to; otherwise it is the next one
        ("probability", "f4"),
    ]
)


class Forest:
    def __init__(self, arrays: Arrays) -> None:
        self._nodes, self._roots = arrays["nodes"], arrays["roots"]

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return _probabilities(features, self._nodes, self._roots)


@compiled
def _probabilities(features: np.ndarray, nodes: np.ndarray, roots: np.ndarray) -> np.ndarray:
    probabilities = np.empty(len(features), np.float32)
    for row in range(len(features)):
        total = 0.0
        for root in roots:
            at = np.uint64(root)
            while nodes[at].column >= 0:
                if features[row, np.uint64(nodes[at].column)] == nodes[at].value:
                    at = np.uint64(nodes[at].if_equal)
                else:
                    at += np.uint64(1)
            total += nodes[at].probability
        probabilities[row] = total / len(roots)
    return probabilities
