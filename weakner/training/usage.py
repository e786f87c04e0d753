"""How the notes use each term: its aggregated contexts, as matrices."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from weakner.strings import encode
from weakner.tagging.features import REACH
from weakner.tagging.words import EDGE_KEY, NUMBER_KEY
from weakner.text.batch import Shape
from weakner.text.words import Words
from weakner.training.contexts import NO_WORD, NUMBER
from weakner.training.task import Task

STEPS = (*range(-REACH, 0), *range(1, REACH + 1))


@dataclass(frozen=True)
class Usage:
    task: Task

    @cached_property
    def _table(self) -> tuple[sparse.csr_matrix, list[str]]:
        labels = self.task.labels
        columns, names = encode(labels.contexts["feature"])
        places = labels.rows_of(labels.contexts), columns
        counts = sparse.csr_matrix(
            (labels.contexts["count"].to_numpy(), places), (len(labels.terms), len(names)), np.float32
        )
        return counts, names.to_pylist()

    @property
    def examples(self) -> np.ndarray:
        return self.task.labels.terms["example_count"].to_numpy()

    def count(self, *features: str) -> np.ndarray:
        """For each term, how many of its examples have one of these features."""
        counts, names = self._table
        return counts @ np.isin(np.array(names, object), features).astype(np.float32)

    @cached_property
    def _neighbours(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The word features that a model may hold: their columns, their places in STEPS, and their words' keys."""
        names = self._table[1]
        columns = np.array([column for column, name in enumerate(names) if name[2:3] == "="], int)
        words = Words(self.task.language, [names[column][3:] for column in columns])
        special = {NO_WORD: EDGE_KEY, NUMBER: NUMBER_KEY}
        keys = np.array(
            [special.get(word, key) for word, key in zip(words.forms, words.keys.tolist(), strict=True)], np.int64
        )
        allowed = (
            np.isin(keys, self.task.shareable_words)
            | (words.shapes == Shape.SYMBOL)
            | np.isin(keys, [*special.values()])
        )
        steps = np.array([STEPS.index(int(names[column][:2])) for column in columns], int)
        return columns[allowed], steps[allowed], keys[allowed]

    @cached_property
    def keys(self) -> np.ndarray:
        """The words that stand near terms, in order."""
        return np.unique(self._neighbours[2])

    def beside(self, step: int) -> sparse.csr_matrix:
        """By term and word of `keys`, how many examples have the word at this step from the term."""
        columns, steps, keys = self._neighbours
        chosen = steps == STEPS.index(step)
        places = columns[chosen], np.searchsorted(self.keys, keys[chosen])
        counts = self._table[0]
        return counts @ sparse.csr_matrix(
            (np.ones(chosen.sum(), np.float32), places), (counts.shape[1], len(self.keys))
        )

    @cached_property
    def vectors(self) -> sparse.csr_matrix:
        """A unit vector for each term: the word before, the word after, and the words further left and right."""
        sides = [self.beside(-1), self.beside(1), self.beside(-2) + self.beside(-3), self.beside(2) + self.beside(3)]
        vectors = sparse.hstack(sides, format="csr").sqrt()
        norms = np.sqrt(np.asarray(vectors.multiply(vectors).sum(axis=1)).ravel())
        return sparse.diags(1 / np.maximum(norms, 1)).dot(vectors).tocsr()
