"""Linear models that score each term without having seen it."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

FOLDS = 3
FEWEST_OF_A_KIND = 5


def folds_of(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> 8) % FOLDS


def can_learn(positive: np.ndarray) -> bool:
    return FEWEST_OF_A_KIND <= int(np.count_nonzero(positive)) <= len(positive) - FEWEST_OF_A_KIND


def fit_by_fold(features: sparse.csr_matrix, positive: np.ndarray, folds: np.ndarray, strength: float) -> np.ndarray:
    """For each fold, the weights fitted to the other folds, with the intercept last. Zeros if those have too little."""
    weights = np.zeros((FOLDS, features.shape[1] + 1), np.float32)
    for fold in range(FOLDS):
        rows = np.flatnonzero(folds != fold)
        if can_learn(positive[rows]):
            model = LogisticRegression(
                C=strength, solver="liblinear", dual=True, tol=0.1, random_state=0, max_iter=1000
            )
            model.fit(features[rows], positive[rows])
            weights[fold] = np.append(model.coef_[0], model.intercept_)
    return weights


def held_out_scores(features: sparse.csr_matrix, folds: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each row's log-odds under the weights that never saw its fold."""
    return (features @ weights[:, :-1].T + weights[:, -1])[np.arange(len(folds)), folds]
