"""Evidence from inside a word: its character n-grams, and listed words that it may be a misspelling of."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.hashing import PRIME, SEED, combine, find, pack, scramble

BUCKETS = 1 << 18
SHORTEST_GRAM, LONGEST_GRAM, LONGEST_ENDING = 3, 6, 8
SHORTEST_MISSPELT = 8
SAFE_PREFIX = 4
"""Words that differ in their first letters differ in meaning: hypo- and hyper-, ab- and ad-."""


def gram_features(folded: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of each word's n-grams, edges included, and where each word's buckets start."""
    return _gram_features(*pack(folded))


def gram_scores(folded: list[str], weights: np.ndarray) -> np.ndarray:
    """Log-odds by word and class. `weights` has a row for each bucket, and the intercepts last."""
    return _gram_scores(*gram_features(folded), weights)


def near_spellings(folded: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Hashes of each word whole and less one letter, with the word of each. Words one edit apart share a hash."""
    return _near_spellings(*pack(folded))


def corrections(folded: list[str], index: np.ndarray) -> np.ndarray:
    """For each word, the value that `index` gives one of its near spellings, or -1."""
    return _first_found(*near_spellings(folded), index, len(folded))


@compiled
def _gram_features(data: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    buckets = np.empty((len(data) + len(starts)) * (LONGEST_GRAM - SHORTEST_GRAM + 2), np.int32)
    offsets = np.zeros(len(starts), np.int32)
    count = 0
    for word in range(len(starts) - 1):
        end = starts[word + 1]
        for begin in range(starts[word] - 1, end):  # the line breaks on either side mark the edges
            state = SEED
            for at in range(begin, min(begin + LONGEST_GRAM, end)):
                state = (state ^ (48 if 48 <= data[at] <= 57 else int(data[at]))) * PRIME
                if at - begin >= SHORTEST_GRAM - 1:
                    buckets[count] = scramble(state) & (BUCKETS - 1)
                    count += 1
        # Endings count again, and further back, as a word's kind is in its last part.
        state = SEED
        for at in range(end - 1, max(starts[word], end - 1 - LONGEST_ENDING) - 1, -1):
            state = (state ^ int(data[at])) * PRIME
            buckets[count] = combine(1, state) & (BUCKETS - 1)
            count += at < end - 2
        offsets[word + 1] = count
    return buckets[:count], offsets


@compiled
def _gram_scores(buckets: np.ndarray, offsets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.empty((len(offsets) - 1, weights.shape[1]), np.float32)
    for word in range(len(scores)):
        for label in range(weights.shape[1]):
            total = 0.0
            for at in range(offsets[word], offsets[word + 1]):
                total += weights[buckets[at], label]
            scores[word, label] = total / np.sqrt(max(offsets[word + 1] - offsets[word], 1)) + weights[-1, label]
    return scores


@compiled
def _near_spellings(data: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    hashes, words = np.empty(len(data), np.int64), np.empty(len(data), np.int64)
    count = 0
    for word in range(len(starts) - 1):
        begin, end = starts[word], starts[word + 1] - 1
        if end - begin >= SHORTEST_MISSPELT:
            for left_out in range(end, begin + SAFE_PREFIX - 1, -1):
                state = SEED
                for at in range(begin, end):
                    if at != left_out:
                        state = (state ^ int(data[at])) * PRIME
                hashes[count], words[count] = scramble(state), word
                count += 1
    return hashes[:count], words[:count]


@compiled
def _first_found(hashes: np.ndarray, words: np.ndarray, index: np.ndarray, size: int) -> np.ndarray:
    found = np.full(size, -1, np.int64)
    for number, word in enumerate(words):
        if found[word] < 0:
            found[word] = find(index, hashes[number])
    return found
