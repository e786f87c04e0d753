"""Runs of tagged tokens as the sparse matrix from which every tagger learns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from weakner import ragged
from weakner.sequence.context import FOUND_FEATURE, context_features
from weakner.sequence.fitting.corpus import Run
from weakner.sequence.words import IDENTITY, RARE, REACH, SLOTS, SPELLING, WordKnowledge, slot_features


@dataclass(frozen=True)
class Examples:
    matrix: sparse.csr_array
    """By example and feature, 0 or the feature's emphasis."""
    features: np.ndarray
    """The hash of each column."""
    emphases: np.ndarray
    """Of each column. The larger a feature's value, the less its weight is held back by regularisation."""
    answers: np.ndarray
    """Each example's place in `tags`."""
    tags: np.ndarray
    starts: np.ndarray
    """Where each run starts."""
    windows: np.ndarray
    """By example and position, the row in `vectors` of the word there."""
    vectors: np.ndarray
    """The last row is zeros, for a position outside the sentence."""

    @property
    def previous(self) -> np.ndarray:
        """The answer before each, and `len(tags)` at the start of a run."""
        previous = np.roll(self.answers, 1)
        previous[self.starts[:-1]] = len(self.tags)
        return previous


def make_examples(
    tokens: np.ndarray,
    cues: np.ndarray,
    facts: np.ndarray,
    runs: Sequence[Run],
    knowledge: WordKnowledge,
    emphasis: float,
) -> Examples:
    """`facts` has a row for each word of the tokens' vocabulary. `emphasis` is that of the subspace tagger."""
    chosen = np.concatenate([np.arange(first, first + len(tags)) for first, tags in runs])
    tags, answers = np.unique(np.concatenate([run.tags for run in runs]), return_inverse=True)
    around = np.clip(chosen[:, None] + np.arange(-REACH, REACH + 1), -1, len(tokens) - 1)
    windows = np.where(tokens["sentence"][around] == tokens["sentence"][chosen, None], tokens["word"][around], -1)

    by_word = np.pad(slot_features(_without_rare_spellings(facts)), ((0, 1), (0, 0)))
    of_words = by_word[windows[:, SLOTS[:, 0] + REACH], np.arange(len(SLOTS))]
    of_places = context_features(tokens, cues, 0, len(tokens) - 1)[chosen]
    matrix, features = to_matrix(np.hstack([of_words, of_places]))
    # A feature that is seen once, outside any mention, is most of the features and none of the gain.
    useful = (matrix.T @ np.where(tags[answers] > 0, 2, 1).astype(np.float32)) >= 2
    matrix, features = matrix[:, np.flatnonzero(useful)], features[useful]
    emphases = np.where(np.isin(features, of_places[:, FOUND_FEATURE]), emphasis, 1).astype(np.float32)
    matrix.data = emphases[matrix.indices]
    vectors = np.pad(knowledge.vectors(facts[:, IDENTITY]), ((0, 1), (0, 0)))
    starts = ragged.starts_of(np.array([len(run.tags) for run in runs]))
    return Examples(matrix, features, emphases, answers, tags, starts, windows, vectors)


def to_matrix(hashes: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """A column for each distinct hash but zero, and those hashes."""
    present = hashes != 0
    encoded = pa.array(hashes[present]).dictionary_encode()
    columns, starts = encoded.indices.to_numpy().copy(), ragged.starts_of(present.sum(axis=1)).astype(np.int32)
    shape = len(hashes), len(encoded.dictionary)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape), encoded.dictionary.to_numpy()


def _without_rare_spellings(facts: np.ndarray) -> np.ndarray:
    """A stem or affix would give away part of a rare word, so it is kept only if a shareable word has it too."""
    facts, shareable = facts.copy(), facts[:, IDENTITY] != RARE
    for column in facts.T[SPELLING:]:
        column[~np.isin(column, column[shareable])] = 0
    return facts
