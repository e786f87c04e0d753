"""Fitting the classifier that joins pieces."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from weakner.sequence.fitting.corpus import Run
from weakner.sequence.fitting.examples import to_matrix
from weakner.sequence.fitting.trainers import fit_maximum_entropy
from weakner.sequence.iob import TokenMention, read_pieces
from weakner.sequence.joining import PAIR_FEATURES, candidate_pairs, pair_features


def fit_joiner(
    tokens: np.ndarray, cues: np.ndarray, runs: Sequence[Run], mentions: Sequence[TokenMention], trie: np.ndarray
) -> dict[str, np.ndarray]:
    """Nothing, if no mention is in pieces."""
    owners = defaultdict(set)
    for number, mention in enumerate(mentions):
        for token in mention.tokens:
            owners[token].add(number)
    blocks, answers, sentences = [np.zeros((0, PAIR_FEATURES), np.int64)], [], tokens["sentence"].copy()
    for first, tags in runs:
        pieces = read_pieces(tags, np.ones(len(tags), np.float32), sentences[first:])
        if len(pairs := candidate_pairs(pieces, sentences[first:])):
            pieces["first"] += first
            pieces["stop"] += first
            blocks.append(pair_features(tokens, cues, pieces, pairs, trie))
            answers += [bool(owners[left] & owners[right]) for left, right in pieces["first"][pairs].tolist()]
    if not any(answers):
        return {}
    # One more pair, without features and not joined, so that there are always both answers.
    matrix, features = to_matrix(np.vstack([*blocks, np.zeros(PAIR_FEATURES, np.int64)]))
    classifier = fit_maximum_entropy(matrix, np.array([*answers, False]), 1.0)
    return {"features": features.copy(), "weights": classifier.coef_[0], "bias": classifier.intercept_}
