"""Running a fitted CRF, maximum-entropy Markov model or window network, from flat arrays.

All three start by adding up a row of weights for each feature. The network then has one more layer. They differ
otherwise only in how the scores of a token's tags meet those of the tag before.
"""

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.context import context_features, near
from weakner.sequence.iob import is_partial
from weakner.sequence.words import IDENTITY, REACH, SLOTS, WINDOW, WordKnowledge, slot_features
from weakner.store import Arrays
from weakner.text.hashing import build_index, find, find_all
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

BLOCK = 8192
"""Tokens whose features are held at once."""
PARTIAL_LEAD = np.float32(np.log(2))
"""The odds of D and H are doubled. A mention needs several of these rare tags at once, so they are given too seldom."""


class SequenceTagger:
    """`features` are hashes and `weights` their rows. `transitions` has a last row for the start of a sentence."""

    def __init__(self, name: str, arrays: Arrays, vocabulary: Vocabulary, knowledge: WordKnowledge) -> None:
        self._name, self._arrays, self._knowledge = name, arrays, knowledge
        self._index = build_index(arrays["features"])
        self._word_sums = vocabulary.table(self._sum_word_features)

    def scores(self, tokens: np.ndarray, cues: np.ndarray) -> np.ndarray:
        """By token and tag."""
        arrays, count = self._arrays, len(tokens) - 1
        scores = np.empty((count, len(arrays["tags"])), np.float32)
        for first in range(0, count, BLOCK):
            features = context_features(tokens, cues, first, min(first + BLOCK, count))
            sums = np.tile(arrays["bias"], (len(features), 1))
            _add_features(sums, tokens, first, self._word_sums.rows, features, self._index, arrays["weights"])
            if self._name == "neural":
                sums = _output_layer(sums, arrays["output"], arrays["output_bias"])
            scores[first : first + BLOCK] = sums
        return scores

    def tag(self, tokens: np.ndarray, cues: np.ndarray, trust: float = 0) -> tuple[np.ndarray, np.ndarray]:
        """Each token's tag, and its probability given the one before. The subspace tagger's tag gains `trust`."""
        scores, sentences = self.scores(tokens, cues), tokens["sentence"].copy()
        scores += PARTIAL_LEAD * is_partial(self._arrays["tags"])
        if trust:
            suggested = cues["suggested"][:-1, None] == self._arrays["tags"]
            suggested[:, 0] |= ~suggested.any(axis=1)  # a class that is not learnt counts as outside
            scores += np.float32(trust) * suggested
        path, confidence = best_paths(scores, self._arrays["transitions"], sentences, self._name == "memm")
        return self._arrays["tags"][path], confidence

    def _sum_word_features(self, words: Words) -> np.ndarray:
        facts = self._knowledge.facts(words)
        rows = find_all(self._index, slot_features(facts).ravel()).reshape(len(words), -1)
        sums = _sum_by_position(rows, SLOTS[:, 0] + REACH, self._arrays["weights"])
        if self._name == "neural":
            _add_embeddings(sums, self._knowledge.vectors(facts[:, IDENTITY]), self._arrays["embedding_weights"])
        return sums


@compiled
def _sum_by_position(rows: np.ndarray, positions: np.ndarray, weights: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(rows), WINDOW, weights.shape[1]), np.float32)
    for word in range(len(rows)):
        for slot, row in enumerate(rows[word]):
            if row >= 0:
                for unit in range(weights.shape[1]):
                    sums[word, positions[slot], unit] += weights[row, unit]
    return sums


# The two products are not left to BLAS, whose rounding changes with the size of the batch.
@compiled
def _add_embeddings(sums: np.ndarray, vectors: np.ndarray, weights: np.ndarray) -> None:
    for word in range(len(sums)):
        for position in range(WINDOW):
            for dimension, value in enumerate(vectors[word]):
                for unit in range(sums.shape[2]):
                    sums[word, position, unit] += value * weights[position, dimension, unit]


@compiled
def _output_layer(hidden: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    scores = np.empty((len(hidden), len(bias)), np.float32)
    for token in range(len(hidden)):
        for tag in range(len(bias)):
            total = bias[tag]
            for unit in range(hidden.shape[1]):
                total += max(hidden[token, unit], np.float32(0)) * weights[unit, tag]
            scores[token, tag] = total
    return scores


@compiled
def _add_features(
    sums: np.ndarray,
    tokens: np.ndarray,
    first: int,
    word_sums: np.ndarray,
    features: np.ndarray,
    index: np.ndarray,
    weights: np.ndarray,
) -> None:
    for token in range(len(sums)):
        for position in range(WINDOW):
            neighbour = near(tokens, first + token, position - REACH)
            if neighbour >= 0:
                word = tokens[neighbour].word
                for unit in range(sums.shape[1]):
                    sums[token, unit] += word_sums[word, position, unit]
        for column in range(features.shape[1]):
            row = find(index, features[token, column]) if features[token, column] else -1
            if row >= 0:
                for unit in range(sums.shape[1]):
                    sums[token, unit] += weights[row, unit]


@compiled
def best_paths(
    scores: np.ndarray, transitions: np.ndarray, sentences: np.ndarray, normalised: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Viterbi, sentence by sentence. With `normalised`, the steps out of each tag are probabilities that sum to 1."""
    count, tags = scores.shape
    steps = np.exp(transitions.astype(np.float64))
    odds = np.empty((count, tags))
    came_from, path = np.empty((count, tags), np.int16), np.empty(count, np.int16)
    best, previous = np.zeros(tags + 1), np.zeros(tags + 1)
    for token in range(count):
        highest = scores[token].max()
        for tag in range(tags):
            odds[token, tag] = np.exp(max(scores[token, tag] - highest, np.float32(-60)))
        if token == 0 or sentences[token] != sentences[token - 1]:
            best[:tags], best[tags] = 0, 1
        scale = 1 / best.max()
        for before in range(tags + 1):
            previous[before] = best[before] * scale / (_total(odds, token, steps, before) if normalised else 1)
        best[:] = 0
        for tag in range(tags):
            came_from[token, tag] = 0
            for before in range(tags + 1):
                candidate = previous[before] * steps[before, tag] * odds[token, tag]
                if candidate > best[tag]:
                    best[tag], came_from[token, tag] = candidate, before
        if sentences[token + 1] != sentences[token]:
            path[token] = best.argmax()
    return path, _trace_back(path, came_from, sentences, odds, steps)


@compiled
def _total(odds: np.ndarray, token: int, steps: np.ndarray, before: int) -> float:
    total = 0.0
    for tag in range(odds.shape[1]):
        total += odds[token, tag] * steps[before, tag]
    return total


@compiled
def _trace_back(
    path: np.ndarray, came_from: np.ndarray, sentences: np.ndarray, odds: np.ndarray, steps: np.ndarray
) -> np.ndarray:
    """Fill in `path` from each sentence's last tag, and return the probability of each step."""
    confidence = np.empty(len(path), np.float32)
    for token in range(len(path) - 1, -1, -1):
        tag = path[token]
        before = came_from[token, tag]
        confidence[token] = odds[token, tag] * steps[before, tag] / _total(odds, token, steps, before)
        if token and sentences[token - 1] == sentences[token]:
            path[token - 1] = before
    return confidence
