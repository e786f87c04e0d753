"""Dictionary features of single words: which class's terms hold a word, end in it, or end as it does."""

from typing import Protocol

import numpy as np
import pyarrow.compute as pc

from weakner import ragged
from weakner.sequence.words import ending_keys
from weakner.terminology.lexicon import Lexicon

SHARE_BINS = [0.03, 0.15, 0.35, 0.6, 0.85]
COUNT_BINS = [2, 5, 30]
TYPICAL_SHARE = 3
"""From this bin up, a word is typical of a class."""


class Terminology(Protocol):
    """What sequence taggers need of `training.task.Task`."""

    @property
    def lexicon(self) -> Lexicon: ...
    @property
    def listed_in(self) -> np.ndarray: ...
    @property
    def shareable_words(self) -> np.ndarray: ...


def word_profiles(task: Terminology) -> dict[str, np.ndarray]:
    lexicon, keys = task.lexicon, task.shareable_words
    rows = np.searchsorted(keys, lexicon.word_keys)
    last_words = lexicon.term_words[lexicon.word_starts[1:] - 1]
    single = np.flatnonzero(lexicon.term_lengths == 1)
    profiles = np.zeros((len(keys), 3), np.uint16)
    profiles[:, 0] = _profiles(rows[lexicon.term_words], task.listed_in[ragged.owners(lexicon.word_starts)], len(keys))
    profiles[:, 1] = _profiles(rows[last_words], task.listed_in, len(keys))
    profiles[rows[last_words[single]], 2] = 1 + lexicon.entries["type"][lexicon.entry_starts[single]]

    folded = pc.utf8_lower(lexicon.strings("terms").take(single)).to_pylist()
    endings, groups = np.unique(ending_keys(folded), return_inverse=True)
    ending_profiles = _profiles(groups, task.listed_in[single], len(endings))
    return {"keys": keys, "profiles": profiles, "ending_keys": endings, "ending_profiles": ending_profiles}


def is_typical(profiles: np.ndarray) -> np.ndarray:
    return profiles % 8 >= TYPICAL_SHARE


def _profiles(groups: np.ndarray, in_class: np.ndarray, size: int) -> np.ndarray:
    """For each group of terms, one number for its commonest class, its binned size, and that class's binned share."""
    totals = np.bincount(groups, minlength=size)
    counts = np.stack([np.bincount(groups[member], minlength=size) for member in in_class.T], axis=1)
    shares = np.digitize(counts.max(axis=1) / np.maximum(totals, 1), SHARE_BINS)
    codes = 64 * counts.argmax(axis=1) * (shares > 0) + 8 * (1 + np.digitize(totals, COUNT_BINS)) + shares
    return np.where(totals > 0, codes, 0).astype(np.uint16)
