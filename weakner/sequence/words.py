"""What a sequence tagger knows of a word wherever it stands: its form, its use in the terminology, its clusters."""

import numpy as np

from weakner.store import Arrays
from weakner.terminology.matching import own_keys
from weakner.text import pos
from weakner.text.batch import Shape
from weakner.text.hashing import combine_all, hash_strings
from weakner.text.words import Words

REACH = 2
WINDOW = 2 * REACH + 1
ENDING = 4
"""Letters of a word's ending, by which the terminology says something of words that it lacks."""
RARE = 1
"""The identity of every word that the model may not know of."""

IDENTITY, SHAPE, IN_TERMS, AS_LAST_WORD, TYPE, BY_ENDING, CLUSTER, BROAD_CLUSTER, SPELLING = range(9)
"""Columns of a word's facts. Those from SPELLING on are its stem and affixes."""
COLUMNS = SPELLING + 1 + pos.SUFFIXES + pos.PREFIXES
_REACHES = {IDENTITY: 2, SHAPE: 1, IN_TERMS: 1, AS_LAST_WORD: 1, TYPE: 1, CLUSTER: 1, BROAD_CLUSTER: 1, SPELLING + 3: 1}
SLOTS = np.array(
    [
        (step, column)
        for step in range(-REACH, REACH + 1)
        for column in range(COLUMNS)
        if abs(step) <= _REACHES.get(column, 0)
    ]
)
"""Which facts of the word at which distance are features of a token."""


class WordKnowledge:
    """`keys` are the words that the model may know of. They, `ending_keys` and `vector_keys` are sorted."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def identities(self, words: Words) -> np.ndarray:
        return self._identities(words, self._rows(words))

    def facts(self, words: Words) -> np.ndarray:
        """Zero stands for a fact that a word does not have."""
        arrays, rows = self._arrays, self._rows(words)
        facts = np.zeros((len(words), COLUMNS), np.int64)
        facts[:, IDENTITY] = self._identities(words, rows)
        lengths = np.digitize([len(word) for word in words.forms], [2, 3, 4, 6, 9, 13])
        facts[:, SHAPE] = 1 + 16 * words.shapes + 2 * lengths + [word.isalpha() for word in words.forms]
        facts[:, IN_TERMS : TYPE + 1] = 1 + _take(arrays["profiles"], rows)
        facts[:, BY_ENDING] = _take(arrays["ending_profiles"], _find(arrays["ending_keys"], ending_keys(words.folded)))
        facts[:, CLUSTER : BROAD_CLUSTER + 1] = _take(
            arrays["clusters"], _find(arrays["vector_keys"], facts[:, IDENTITY])
        )
        facts[:, SPELLING] = hash_strings(words.stems)
        facts[:, SPELLING + 1 :] = pos.word_features(words)[:, 2:]
        return facts

    def vectors(self, identities: np.ndarray) -> np.ndarray:
        return _take(self._arrays["vectors"], _find(self._arrays["vector_keys"], identities))

    def _rows(self, words: Words) -> np.ndarray:
        by_case = _find(self._arrays["keys"], own_keys(words))
        return np.where(by_case >= 0, by_case, _find(self._arrays["keys"], words.keys))

    def _identities(self, words: Words, rows: np.ndarray) -> np.ndarray:
        marks = (words.shapes == Shape.SYMBOL) & [len(word) == 1 for word in words.forms]
        return np.where((rows >= 0) | marks, words.keys, RARE)


def ending_keys(folded: list[str]) -> np.ndarray:
    return hash_strings([word[-ENDING:] if len(word) > ENDING else "" for word in folded])


def slot_features(facts: np.ndarray) -> np.ndarray:
    """By word and slot, the feature that the word gives to a token that far away."""
    values = facts[:, SLOTS[:, 1]]
    hashes = combine_all(np.tile(np.arange(1, len(SLOTS) + 1), len(facts)), values.ravel())
    return np.where(values != 0, hashes.reshape(values.shape), 0)


def _find(sorted_keys: np.ndarray, keys: np.ndarray) -> np.ndarray:
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    rows = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[rows] == keys, rows, -1)


def _take(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    taken = np.zeros((len(rows), *table.shape[1:]), table.dtype)
    taken[rows >= 0] = table[rows[rows >= 0]]
    return taken
