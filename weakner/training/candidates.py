"""The terms and unlisted words of the notes that a model may hold."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from weakner.text.words import Words, fold
from weakner.training.structure import Structure
from weakner.training.task import Task

COMMON_HEAD = 10
"""A word that heads this many terms is looked for at the end of longer words."""
SHORTEST_PREFIX, LONGEST_PREFIX, SHORTEST_STEM = 3, 10, 6


@dataclass(frozen=True)
class Candidates:
    rows: np.ndarray
    """In `labels.terms`."""
    ids: np.ndarray
    terms: np.ndarray
    """In the lexicon, or -1."""
    is_single: np.ndarray
    """Whether it is one word."""
    heads: np.ndarray
    """The lexicon's word for each one's head, or -1."""
    spellings: list[str]
    """Of the heads."""
    stems: np.ndarray
    """The head or, for a word that heads next to nothing, the head word that it ends in: nephro-toxicity."""

    @classmethod
    def of(cls, task: Task, structure: Structure) -> "Candidates":
        lexicon, rows = task.lexicon, np.flatnonzero(task.shareable)
        ids, terms = task.labels.terms["term_id"].to_numpy()[rows], task.seen_terms[rows]
        is_single = (terms < 0) | (lexicon.term_lengths[terms] == 1)
        heads = np.where(terms >= 0, structure.heads[terms], lexicon.find_words(ids))
        listed = lexicon.strings("words").take(np.maximum(heads, 0))
        spellings = [
            fold(word) for word in pc.if_else(heads >= 0, listed, task.labels.terms["term"].take(rows)).to_pylist()
        ]

        stems, common = heads.copy(), np.append(structure.all_headed >= COMMON_HEAD, False)
        rare = np.flatnonzero(is_single & ~common[heads]).tolist()
        for cut in range(LONGEST_PREFIX, SHORTEST_PREFIX - 1, -1):
            long = [row for row in rare if len(spellings[row]) >= cut + SHORTEST_STEM]
            found = lexicon.find_words(Words(task.language, [spellings[row][cut:] for row in long]).keys)
            stems[long] = np.where(common[found], found, stems[long])
        return cls(rows, ids, terms, is_single, heads, spellings, stems)

    def of_terms(self, values: np.ndarray) -> np.ndarray:
        """From a value for each of the lexicon's terms; 0 for an unlisted word."""
        return np.where(self.terms >= 0, values[self.terms], 0)

    def of_stems(self, values: np.ndarray) -> np.ndarray:
        return np.where(self.stems >= 0, values[self.stems], 0)
