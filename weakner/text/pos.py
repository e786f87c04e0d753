"""Parts of speech from a linear model over a five-word window. Each word's share of the scores is summed once."""

from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np

from weakner.compiled import Record, compiled
from weakner.errors import WeaknerError
from weakner.store import Arrays
from weakner.text.batch import Tag
from weakner.text.hashing import build_index, combine, find_all, hash_bytes, pack
from weakner.text.language import language_file
from weakner.text.vocabulary import NO_WORD, Vocabulary
from weakner.text.words import Words

WINDOW = 5
TAGS = len(Tag)
SUFFIXES, PREFIXES = 5, 3
WORD_FEATURES = 2 + SUFFIXES + PREFIXES
"""The word, its shape, its suffixes from the shortest up, then its prefixes."""
LARGEST_SCORE = 400
"""Five positions' scores, made positive and shifted past the tag's bits, then fit in 16 bits."""
TAG_BITS = np.arange(TAGS, dtype=np.uint16)[::-1]
TERM_SCORE = 70
"""What a word that the treebank lacks gains for the tag that it has in the terminology."""
WEIGHTS_FILE = "pos.npz"


def read_weights(language: str, file: str | None = None) -> Arrays:
    """The given weights, or the language's built-in ones; empty if there are none.

    `features` are hashes, `weights` their scores by window position and tag, and `edge` those of a position
    outside the sentence. A lexicon may add `term_keys` and `term_tags`: the words that its terms teach.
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
    return _word_features(*pack(words.accented), words.shapes)


class PartOfSpeechTagger:
    """A word's scores are kept as unsigned 16-bit numbers, so that one 64-bit addition sums four tags' at once."""

    def __init__(self, vocabulary: Vocabulary, weights: Arrays) -> None:
        self._weights, self._index = weights["weights"], build_index(weights["features"])
        self._term_index = build_index(weights.get("term_keys", np.zeros(0, np.int64)))
        self._term_tags = weights.get("term_tags", np.zeros(0, np.uint8))
        self._edge = _packed(weights["edge"][None])[0]
        self._scores = vocabulary.table(self._word_scores)

    def tag(self, tokens: np.ndarray) -> None:
        self._scores.rows[NO_WORD] = self._edge
        _tag(tokens, self._scores.rows)

    def _word_scores(self, words: Words) -> np.ndarray:
        rows = find_all(self._index, word_features(words).ravel()).reshape(-1, WORD_FEATURES)
        scores, places = _sum_weights(rows, self._weights), find_all(self._term_index, words.keys)
        taught = np.flatnonzero((places >= 0) & (rows[:, 0] < 0))
        scores[taught, WINDOW // 2, self._term_tags[places[taught]]] += TERM_SCORE
        return _packed(scores)


def _packed(scores: np.ndarray) -> np.ndarray:
    """With the tag's number in the low bits of the middle position, so that the highest total names its tag."""
    lanes = (np.minimum(np.maximum(scores, -LARGEST_SCORE), LARGEST_SCORE) + LARGEST_SCORE).astype(np.uint16) * TAGS
    lanes[:, WINDOW // 2] += TAG_BITS
    return lanes.view(np.int64)


@compiled
def _word_features(data: np.ndarray, starts: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    features = np.zeros((len(shapes), WORD_FEATURES), np.int64)
    for word in range(len(shapes)):
        begin, end = starts[word], starts[word + 1] - 1
        features[word, 0] = hash_bytes(data, begin, end)
        features[word, 1] = combine(1, shapes[word])
        for size in range(1, min(SUFFIXES + 1, end - begin)):
            features[word, 1 + size] = combine(2, hash_bytes(data, end - size, end))
        for size in range(1, min(PREFIXES + 1, end - begin)):
            features[word, 1 + SUFFIXES + size] = combine(3, hash_bytes(data, begin, begin + size))
    return features


@compiled
def _sum_weights(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.zeros((len(rows), WINDOW * TAGS), np.int16)
    flat = weights.reshape(len(weights), -1)
    for word in range(len(rows)):
        for feature in range(WORD_FEATURES):
            if rows[word, feature] >= 0:
                for column in range(flat.shape[1]):
                    scores[word, column] += flat[rows[word, feature], column]
    return scores.reshape(-1, WINDOW, TAGS)


@compiled
def _tag(tokens: np.ndarray, scores: np.ndarray) -> None:
    flat, lanes = scores.reshape(-1), TAGS // 4
    for index in range(len(tokens) - 1):
        token, before, after = tokens[index], tokens[index - 1], tokens[index + 1]
        two_before, two_after = tokens[max(index - 2, -1)], tokens[min(index + 2, len(tokens) - 1)]
        starts = (
            _row(two_before, token) * WINDOW,
            _row(before, token) * WINDOW + 1,
            _row(token, token) * WINDOW + 2,
            _row(after, token) * WINDOW + 3,
            _row(two_after, token) * WINDOW + 4,
        )
        best = 0
        for lane in range(lanes):
            four = 0
            for position in range(WINDOW):
                four += flat[np.uint64(starts[position] * lanes + lane)]
            best = max(best, four & 0xFFFF, (four >> 16) & 0xFFFF, (four >> 32) & 0xFFFF, (four >> 48) & 0xFFFF)
        token.tag = TAGS - 1 - best % TAGS


@compiled
def _row(neighbour: Record, token: Record) -> int:
    return neighbour.word if neighbour.sentence == token.sentence else NO_WORD
