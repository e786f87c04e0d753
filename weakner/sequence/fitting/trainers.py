"""Fitting each tagger with its library, and exporting it to the arrays that `SequenceTagger` reads."""

import tempfile
import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pycrfsuite
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from weakner.sequence.fitting.examples import Examples
from weakner.sequence.words import WINDOW

Exported = dict[str, np.ndarray]
CRF_SETTINGS = {"c1": 0.03, "c2": 0.3, "max_iterations": 70, "feature.possible_transitions": True}
HIDDEN_UNITS = 32
NETWORK_FEATURES = 20_000
"""Beside the embeddings, the network sees this many features: those that say most about the tags."""
EPOCHS = 4
FEWEST_UPDATES = 200
NETWORK_BATCH = 512
IMPOSSIBLE = -30.0


def crf_sequences(examples: Examples) -> Iterator[tuple[list[dict[bytes, float]], list[str]]]:
    """Features and tags are named by their numbers."""
    names = [b"%d" % column for column in range(len(examples.features))]
    attributes = np.fromiter(zip(names, examples.emphases.tolist(), strict=True), object)[examples.matrix.indices]
    rows = examples.matrix.indptr.tolist()
    for first, stop in pairwise(examples.starts.tolist()):
        items = [dict(attributes[begin:end].tolist()) for begin, end in pairwise(rows[first : stop + 1])]
        yield items, list(map(str, examples.answers[first:stop].tolist()))


def fit_crf(examples: Examples) -> pycrfsuite.Tagger:
    trainer = pycrfsuite.Trainer("lbfgs", CRF_SETTINGS, verbose=False)
    for items, answers in crf_sequences(examples):
        trainer.append(items, answers)
    with tempfile.TemporaryDirectory(prefix="weakner-") as folder:
        trainer.train(str(file := Path(folder, "crf")))
        crf = pycrfsuite.Tagger()
        crf.open(str(file))
    return crf


def export_crf(crf: pycrfsuite.Tagger, examples: Examples) -> Exported:
    tags, fitted = len(examples.tags), crf.info()
    weights, transitions = np.zeros((len(examples.features), tags)), np.zeros((tags + 1, tags))
    for table, entries in ((weights, fitted.state_features), (transitions, fitted.transitions)):
        for (row, column), weight in entries.items():
            table[int(row), int(column)] = weight
    used = np.flatnonzero(weights.any(axis=1))
    return _exported(examples, used, weights=weights[used], bias=np.zeros(tags), transitions=transitions)


def memm_inputs(examples: Examples) -> sparse.csr_array:
    previous = sparse.eye_array(len(examples.tags) + 1, dtype=np.float32, format="csr")[examples.previous]
    return sparse.hstack([examples.matrix, previous], format="csr")


def fit_memm(examples: Examples) -> LogisticRegression:
    return fit_maximum_entropy(memm_inputs(examples), examples.answers, 2.0)


def fit_maximum_entropy(
    inputs: sparse.csr_array, answers: np.ndarray, freedom: float, weights: dict[bool, int] | None = None
) -> LogisticRegression:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return LogisticRegression(C=freedom, class_weight=weights, max_iter=70, tol=1e-6).fit(inputs, answers)


def export_memm(memm: LogisticRegression, examples: Examples) -> Exported:
    weights, transitions = np.split(_by_tag(memm.coef_.T), [len(examples.features)])
    return _exported(examples, slice(None), weights=weights, bias=_by_tag(memm.intercept_), transitions=transitions)


def network_columns(examples: Examples) -> np.ndarray:
    return np.argsort(-chi2(examples.matrix, examples.answers)[0], kind="stable")[:NETWORK_FEATURES]


def network_inputs(examples: Examples, features: sparse.csr_array, rows: np.ndarray) -> sparse.csr_array:
    embeddings = examples.vectors[examples.windows[rows]].reshape(len(rows), -1)
    return sparse.hstack([features[rows], sparse.csr_array(embeddings)], format="csr")


def fit_network(examples: Examples) -> MLPClassifier:
    """Block by block, to bound memory. The weights are averaged over the later blocks, which evens out their noise."""
    count, generator = len(examples.answers), np.random.default_rng(0)
    features, size = examples.matrix[:, network_columns(examples)], min(NETWORK_BATCH, count)
    network = MLPClassifier((HIDDEN_UNITS,), alpha=0.03, batch_size=size, learning_rate_init=0.003, random_state=0)
    blocks = [
        rows
        for _ in range(max(EPOCHS, FEWEST_UPDATES * size // count))
        for rows in np.array_split(generator.permutation(count), 1 + count // (20 * size))
    ]
    later, sums = len(blocks) - len(blocks) // 3, [0.0] * 4
    for number, rows in enumerate(blocks):
        inputs = network_inputs(examples, features, rows)
        network.partial_fit(inputs, examples.answers[rows], classes=np.arange(len(examples.tags)))
        if number >= len(blocks) - later:
            layers = network.coefs_ + network.intercepts_
            sums = [total + layer / later for total, layer in zip(sums, layers, strict=True)]
    network.coefs_, network.intercepts_ = sums[:2], sums[2:]
    return network


def export_network(network: MLPClassifier, examples: Examples) -> Exported:
    """The network scores each token alone, so the transitions only rule out what no example does."""
    columns, tags = network_columns(examples), len(examples.tags)
    weights, embedding_weights = np.split(network.coefs_[0], [len(columns)])
    transitions = np.full((tags + 1, tags), IMPOSSIBLE)
    transitions[examples.previous, examples.answers] = 0
    return _exported(
        examples,
        columns,
        weights=weights,
        embedding_weights=embedding_weights.reshape(WINDOW, -1, HIDDEN_UNITS),
        bias=network.intercepts_[0],
        output=_by_tag(network.coefs_[1]),
        output_bias=_by_tag(network.intercepts_[1]),
        transitions=transitions,
    )


TRAINERS: dict[str, Callable[[Examples], Exported]] = {
    "crf": lambda examples: export_crf(fit_crf(examples), examples),
    "memm": lambda examples: export_memm(fit_memm(examples), examples),
    "neural": lambda examples: export_network(fit_network(examples), examples),
}


def _by_tag(weights: np.ndarray) -> np.ndarray:
    """Of two classes, scikit-learn scores only the second."""
    return np.concatenate([np.zeros_like(weights), weights], axis=-1) if weights.shape[-1] == 1 else weights


def _exported(examples: Examples, columns: np.ndarray | slice, **weights: np.ndarray) -> Exported:
    weights["weights"] = weights["weights"] * examples.emphases[columns, None]
    exported = {name: np.ascontiguousarray(array, np.float32) for name, array in weights.items()}
    return {"features": examples.features[columns].copy(), "tags": examples.tags, **exported}
