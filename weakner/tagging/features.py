"""The first paper's features, for training and tagging alike: words with their lemmas, stems, tags and types."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Arrays
from weakner.text.batch import Shape
from weakner.text.hashing import find_all, hash_strings
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

REACH = 3
"""Words of context on either side."""
WORD, LEMMA, STEM, TYPE, TAG = range(5)
KINDS = 5
COLUMNS = 2 * REACH * KINDS
ABSENT = 0
NO_WORD = 1
"""The value of every feature at a position that is outside the sentence."""
UNLISTED, UNTYPED = 0, 1
"""Values of TYPE: a word that no term holds, and one that is in terms but is none itself. Types count on from there."""


class FeatureExtractor:
    """`index` holds the keys of the words that a model may know of, and `types` the value of TYPE for each."""

    def __init__(self, vocabulary: Vocabulary, arrays: Arrays) -> None:
        self._index, self._types = arrays["index"], arrays["types"]
        self.facts = vocabulary.table(self._describe)

    def around(self, tokens: np.ndarray, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """Features of the words before and after each span."""
        return _features(
            tokens, self.facts.rows, _positions_around(tokens, first.astype(np.int32), stop.astype(np.int32))
        )

    def inside(self, tokens: np.ndarray, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """Features of each span's first words and last words."""
        steps = np.arange(REACH)
        positions = np.hstack([first[:, None] + steps, stop[:, None] - 1 - steps])
        within = (positions >= first[:, None]) & (positions < stop[:, None])
        return _features(tokens, self.facts.rows, np.where(within, positions, -1).astype(np.int32))

    def _describe(self, words: Words) -> np.ndarray:
        facts = np.zeros((len(words), KINDS - 1), np.int32)
        rows = find_all(self._index, words.keys)
        # Any other word stays ABSENT, which is what keeps rare words of the notes out of every tree.
        known = np.flatnonzero((rows >= 0) | (words.shapes == Shape.SYMBOL))
        some = Words(words.language, [words.forms[index] for index in known])
        for kind, strings in ((WORD, some.folded), (LEMMA, some.lemmas), (STEM, some.stems)):
            facts[known, kind] = hash_strings(strings).astype(np.int32) | 2
        facts[rows >= 0, TYPE] = self._types[rows[rows >= 0]]
        facts[words.shapes == Shape.NUMBER] = UNLISTED
        return facts


@compiled
def _positions_around(tokens: np.ndarray, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
    positions = np.full((len(first), 2 * REACH), -1, np.int32)
    for row in range(len(first)):
        for step in range(REACH):
            if tokens[first[row] - 1 - step].sentence != tokens[first[row]].sentence:
                break
            positions[row, REACH - 1 - step] = first[row] - 1 - step
        for step in range(REACH):
            if tokens[stop[row] + step].sentence != tokens[stop[row] - 1].sentence:
                break
            positions[row, REACH + step] = stop[row] + step
    return positions


@compiled
def _features(tokens: np.ndarray, facts: np.ndarray, positions: np.ndarray) -> np.ndarray:
    features = np.full((len(positions), COLUMNS), NO_WORD, np.int32)
    for row in range(len(positions)):
        for slot in range(2 * REACH):
            if positions[row, slot] >= 0:
                token = tokens[positions[row, slot]]
                for kind in (WORD, LEMMA, STEM):
                    features[row, slot * KINDS + kind] = facts[token.word, kind]
                features[row, slot * KINDS + TYPE] = NO_WORD + 1 + facts[token.word, TYPE]
                features[row, slot * KINDS + TAG] = NO_WORD + 1 + token.tag
    return features
