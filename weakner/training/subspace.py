"""Step 3, the classifier: a random-subspace ensemble, in which each tree sees all rows and a part of the features."""

import numpy as np
from scipy import sparse
from sklearn.ensemble import BaggingClassifier
from sklearn.tree import DecisionTreeClassifier

from weakner.tagging.features import ABSENT
from weakner.tagging.forest import TREE_NODE

RAREST_FEATURE = 5
MOST_FEATURES = 2000


def subspace_ensemble(trees: int, smallest_leaf: int, depth: int) -> BaggingClassifier:
    tree = DecisionTreeClassifier(min_samples_leaf=smallest_leaf, max_depth=depth)
    return BaggingClassifier(tree, trees, bootstrap=False, max_features=0.5, random_state=0)


class OneHot:
    """Categorical features as the sparse matrix that scikit-learn takes: a column for each common value."""

    def __init__(self, features: np.ndarray) -> None:
        pairs, counts = np.unique(self._pairs(features)[features != ABSENT], return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:MOST_FEATURES]
        self.pairs = np.sort(pairs[commonest[counts[commonest] >= min(RAREST_FEATURE, counts.max(initial=0))]])

    def __call__(self, features: np.ndarray) -> sparse.csr_matrix:
        pairs = self._pairs(features)
        columns = np.minimum(np.searchsorted(self.pairs, pairs), len(self.pairs) - 1)
        present = self.pairs[columns] == pairs
        starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
        return sparse.csr_matrix(
            (np.ones(starts[-1], np.float32), columns[present], starts), (len(pairs), len(self.pairs))
        )

    @staticmethod
    def _pairs(features: np.ndarray) -> np.ndarray:
        return (np.arange(features.shape[1]) << 32) | features.view(np.uint32)


def fit_forest(features: np.ndarray, positive: np.ndarray) -> dict[str, np.ndarray]:
    """The arrays of a `Forest`. Ten trees on half the features each are Weka's defaults, which the paper used."""
    if positive.all() or not positive.any():
        return {"nodes": np.array([(-1, 0, 0, positive.any())], TREE_NODE), "roots": np.zeros(1, np.int32)}
    one_hot = OneHot(features)
    ensemble = subspace_ensemble(trees=10, smallest_leaf=10, depth=25).fit(one_hot(features), positive)
    return export_forest(ensemble, one_hot)


def export_forest(ensemble: BaggingClassifier, one_hot: OneHot) -> dict[str, np.ndarray]:
    trees, roots = [], [0]
    for estimator, columns in zip(ensemble.estimators_, ensemble.estimators_features_, strict=True):
        # scikit-learn numbers nodes depth first, so the child for "not equal" is always the next node.
        tree = estimator.tree_
        pairs = one_hot.pairs[columns[np.maximum(tree.feature, 0)]]
        splits = tree.children_left >= 0
        nodes = np.zeros(tree.node_count, TREE_NODE)
        nodes["column"] = np.where(splits, pairs >> 32, -1)
        nodes["value"] = pairs.astype(np.int32) * splits
        nodes["if_equal"] = (roots[-1] + tree.children_right) * splits
        nodes["probability"] = tree.value[:, 0, 1] / tree.value[:, 0].sum(axis=1)
        trees.append(nodes)
        roots.append(roots[-1] + len(nodes))
    return {"nodes": np.concatenate(trees), "roots": np.array(roots[:-1], np.int32)}
