import numpy as np
import pytest

from weakner.tagging.forest import Forest
from weakner.training.subspace import OneHot, export_forest, fit_forest, subspace_ensemble
from weakner.training.thresholds import best_threshold


@pytest.mark.parametrize("seed", range(3))
def test_exported_trees_give_scikit_learns_probabilities(seed):
    chance = np.random.default_rng(seed)
    values = np.array([0, 1, 2, -5, 2**31 - 1, -(2**31), 77], np.int32)
    features, unseen = chance.choice(values[:-1], (600, 8)), chance.choice(values, (300, 8))
    positive = ((features[:, 0] == -5) | (features[:, 3] > 1)) ^ (chance.random(600) < 0.1)
    one_hot = OneHot(features)
    ensemble = subspace_ensemble(trees=5, smallest_leaf=3, depth=12).fit(one_hot(features), positive)
    expected = ensemble.predict_proba(one_hot(unseen))[:, 1]
    assert len(set(expected)) > 20
    np.testing.assert_allclose(Forest(export_forest(ensemble, one_hot)).probabilities(unseen), expected, atol=1e-6)


@pytest.mark.parametrize("label", [False, True])
def test_examples_of_one_kind_give_that_kind(label):
    features = np.ones((3, 2), np.int32)
    assert Forest(fit_forest(features, np.full(3, label))).probabilities(features).tolist() == [label] * 3


def test_the_threshold_falls_where_f1_is_best_and_parts_no_equal_scores():
    assert best_threshold(np.array([0.2, 0.8, 0.6, 0.1]), np.array([False, True, True, False])) == pytest.approx(0.4)
    assert best_threshold(np.array([0.8, 0.8, 0.2]), np.array([True, False, False])) == pytest.approx(0.5)
