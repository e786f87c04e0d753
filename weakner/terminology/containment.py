"""Terms that stand inside other terms."""

import numpy as np

from weakner.compiled import compiled
from weakner.terminology.lexicon import Lexicon
from weakner.text.hashing import build_index, find
from weakner.text.trie import extend


def holds_one_of(lexicon: Lexicon, inner: np.ndarray) -> np.ndarray:
    """For each term, whether a shorter run of its words is one of the `inner` terms."""
    index = build_index(lexicon.term_hashes[inner])
    return _holds(lexicon.word_keys[lexicon.term_words], lexicon.word_starts, index)


@compiled
def _holds(keys: np.ndarray, starts: np.ndarray, index: np.ndarray) -> np.ndarray:
    holds = np.zeros(len(starts) - 1, np.bool_)
    for term in range(len(holds)):
        for first in range(starts[term], starts[term + 1]):
            phrase = 0
            for last in range(first, starts[term + 1] - (first == starts[term])):
                phrase = extend(phrase, keys[last])
                holds[term] = holds[term] or find(index, phrase) >= 0
    return holds
