"""Parts of speech from a linear model over a five-word window. Each word's share of the scores is summed once."""

from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np

from weakner.compiled import compiled
from weakner.errors import WeaknerError
from weakner.store import Arrays
from weakner.text.batch import Shape, Tag
from weakner.text.hashing import build_index, combine, find_all, hash_bytes, pack
from weakner.text.language import language_file
from weakner.text.vocabulary import Vocabulary, Words

WINDOW = 5
TAGS = len(Tag)
SUFFIXES, PREFIXES = 5, 3
WORD_FEATURES = 2 + SUFFIXES + PREFIXES
"""The word, its shape, its suffixes from the shortest up, then its prefixes."""
WEIGHTS_FILE = "pos.npz"


def read_weights(language: str, file: str | None = None) -> Arrays:
    """The given weights, or the language's built-in ones; empty if there are none.

    `features` are hashes, `weights` their scores by window position and tag, and `edge` those of a position
    outside the sentence.
    """
    source: Traversable = Path(file) if file else language_file(language, WEIGHTS_FILE)
    if not file and not source.is_file():
        return {}
    try:
        with source.open("rb") as stream, np.load(stream, allow_pickle=False) as content:
            return {name: content[name] for name in ("features", "weights", "edge")}
    except (OSError, ValueError, KeyError, TypeError):
        raise WeaknerError(f"{source} is not a part-of-speech model made by `weakner fit-pos`.") from None


def word_features(words: Words) -> np.ndarray:
    return _word_features(*pack(words.folded), words.shapes)


class PartOfSpeechTagger:
    """Without weights it tells numbers and punctuation apart, and takes every other word for a noun."""

    def __init__(self, vocabulary: Vocabulary, weights: Arrays) -> None:
        self._weights = weights
        self._index = build_index(weights["features"]) if weights else np.empty(0)
        self._edge = weights["edge"] if weights else np.zeros((WINDOW, TAGS), np.int16)
        self._scores = vocabulary.table(self._fitted_scores if weights else self._scores_by_shape)

    def tag(self, tokens: np.ndarray) -> None:
        _tag(tokens, self._scores.rows, self._edge)

    def _fitted_scores(self, words: Words) -> np.ndarray:
        rows = find_all(self._index, word_features(words).ravel()).reshape(-1, WORD_FEATURES)
        return _sum_weights(rows, self._weights["weights"])

    def _scores_by_shape(self, words: Words) -> np.ndarray:
        scores = np.zeros((len(words), WINDOW, TAGS), np.int16)
        scores[:, WINDOW // 2, Tag.NUM] = words.shapes == Shape.NUMBER
        scores[:, WINDOW // 2, Tag.PUNCT] = words.shapes == Shape.SYMBOL
        return scores


@compiled
def _word_features(data: np.ndarray, starts: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    features = np.zeros((len(shapes), WORD_FEATURES), np.int64)
    for word in range(len(shapes)):
        begin, end = starts[word], starts[word + 1] - 1
        features[word, 0] = hash_bytes(data, begin, end)
        features[word, 1] = combine(1, np.int64(shapes[word]))
        for size in range(1, min(SUFFIXES + 1, end - begin)):
            features[word, 1 + size] = combine(2, hash_bytes(data, end - size, end))
        for size in range(1, min(PREFIXES + 1, end - begin)):
            features[word, 1 + SUFFIXES + size] = combine(3, hash_bytes(data, begin, begin + size))
    return features


@compiled
def _sum_weights(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.zeros((len(rows), WINDOW, TAGS), np.int16)
    for word in range(len(rows)):
        for row in rows[word]:
            if row >= 0:
                for position in range(WINDOW):
                    for tag in range(TAGS):
                        scores[word, position, tag] += weights[row, position, tag]
    return scores


@compiled
def _tag(tokens: np.ndarray, scores: np.ndarray, edge: np.ndarray) -> None:
    totals = np.empty(TAGS, np.int32)
    last = len(tokens) - 1
    for index in range(last):
        for tag in range(TAGS):
            totals[tag] = TAGS - 1 - tag  # carried in the low bits, so that the maximum names its tag
        for position in range(WINDOW):
            neighbour = tokens[min(max(index + position - WINDOW // 2, -1), last)]
            if neighbour.sentence == tokens[index].sentence:
                word = np.uint64(neighbour.word)
                for tag in range(TAGS):
                    totals[tag] += scores[word, position, tag] * TAGS
            else:
                for tag in range(TAGS):
                    totals[tag] += edge[position, tag] * TAGS
        best = totals[0]
        for tag in range(TAGS):
            best = max(best, totals[tag])
        tokens[index].tag = TAGS - 1 - (best & (TAGS - 1))
