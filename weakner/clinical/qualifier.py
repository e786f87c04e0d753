"""Assertion and section for any spans of an analysed batch."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from weakner.clinical.assertion import attributes_of, mark_scopes
from weakner.clinical.cues import REACHES, Cues
from weakner.clinical.marks import BITS, MARK, compile_roles, mark_cues
from weakner.clinical.sections import fill_sections, mark_sections
from weakner.mention import ASSERTIONS
from weakner.text.batch import Batch
from weakner.text.trie import PhraseMatcher
from weakner.text.vocabulary import Vocabulary


class Qualifier:
    def __init__(self, vocabulary: Vocabulary, cues: Cues) -> None:
        phrases, self._roles = compile_roles(cues, vocabulary)
        self._matcher = PhraseMatcher(vocabulary, phrases)
        self._sections = pa.array([None, *cues.get("sections", {})], pa.string())
        self._known = frozenset(name for name in ASSERTIONS if cues.get(name, {}).keys() & {*REACHES, "sections"})

    def read(self, batch: Batch) -> "Reading":
        """Find the batch's headings and cues, and how far each reaches."""
        tokens, roles = batch.tokens, self._roles
        matches, marks = self._matcher.all(tokens), np.zeros(len(tokens), MARK)
        headings = mark_sections(tokens, matches, roles, marks)
        cues = mark_cues(tokens, matches, roles, marks)
        fill_sections(tokens, headings, roles, marks)
        mark_scopes(tokens, cues, roles, marks)
        return Reading(tokens, marks, self._sections, self._known)


@dataclass(frozen=True)
class Reading:
    """Span `i` is the tokens from `first[i]` up to `stop[i]`. No span's answer depends on the others."""

    tokens: np.ndarray
    marks: np.ndarray
    sections: pa.Array
    known: frozenset[str]
    """The attributes that there are cues for."""

    def in_heading(self, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
        """Whether each span is part of a heading, and so no mention."""
        in_heading = self.marks["in_heading"]
        return in_heading[first] & in_heading[stop - 1]

    def qualify(self, first: np.ndarray, stop: np.ndarray) -> dict[str, pa.Array]:
        """The columns `negated`, `uncertain`, `historical`, `family` and `section`."""
        bits = attributes_of(self.tokens, self.marks, _plain(first), _plain(stop))
        columns = {
            name: _booleans(bits & bit) if name in self.known else pa.nulls(len(bits), pa.bool_())
            for name, bit in zip(ASSERTIONS, BITS, strict=True)
        }
        return columns | {"section": self.sections.take(self.marks["section"][first])}


def _plain(indices: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(indices, np.int32)


def _booleans(values: np.ndarray) -> pa.Array:
    """Several times as quick as `pa.array` on a few values."""
    return pa.Array.from_buffers(pa.bool_(), len(values), [None, pa.py_buffer(np.packbits(values, bitorder="little"))])
