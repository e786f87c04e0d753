"""Giving spans their concepts."""

import numpy as np
import pyarrow as pa

from weakner.compiled import compiled
from weakner.store import Folder
from weakner.strings import strings_from_arrays, take_or_null
from weakner.text.batch import DETERMINER, Batch
from weakner.text.trie import span_hash, value_of

NEARBY_MENTIONS = 100


class Linker:
    def __init__(self, model: Folder) -> None:
        self._trie, self._senses = model.arrays["terms.trie"], model.arrays["terms.concepts"]
        self._ids = strings_from_arrays("concept_ids", model.arrays)
        self._names = strings_from_arrays("concept_names", model.arrays)

    def link(self, batch: Batch, spans: np.ndarray) -> dict[str, pa.Array]:
        _name_exactly(batch.tokens, spans, self._trie)
        concepts = _choose_senses(spans, batch.note_of(spans["first"]), self._senses)
        return {"concept_id": take_or_null(self._ids, concepts), "concept_name": take_or_null(self._names, concepts)}


@compiled
def _name_exactly(tokens: np.ndarray, spans: np.ndarray, trie: np.ndarray) -> None:
    """Give a term to each span that has none yet and spells one."""
    for span in spans:
        if span.term < 0:
            first, phrase = span.first + (tokens[span.first].flags & DETERMINER != 0), 0
            for hole in span.holes:
                if hole[1]:
                    first, phrase = hole[1], span_hash(tokens, first, hole[0], phrase)
            span.term = value_of(trie, span_hash(tokens, first, span.stop, phrase))


@compiled
def _choose_senses(spans: np.ndarray, notes: np.ndarray, senses: np.ndarray) -> np.ndarray:
    """A term's likelier concept, unless the note names its other concept by some other term, and not this one."""
    concepts = np.full(len(spans), -1, np.int32)
    start = 0
    for stop in range(1, len(spans) + 1):
        span = spans[stop - 1]
        if span.term >= 0:
            concepts[stop - 1] = senses[span.term, span.label, 0]
        if stop == len(spans) or notes[stop] != notes[start]:
            _switch_to_named_rivals(spans[start:stop], concepts[start:stop], senses)
            start = stop
    return concepts


@compiled
def _switch_to_named_rivals(spans: np.ndarray, concepts: np.ndarray, senses: np.ndarray) -> None:
    for index, span in enumerate(spans):
        if span.term < 0 or senses[span.term, span.label, 1] < 0:
            continue
        usual, rival, support = senses[span.term, span.label, 0], senses[span.term, span.label, 1], 0
        for other in range(max(index - NEARBY_MENTIONS, 0), min(index + NEARBY_MENTIONS, len(spans))):
            if spans[other].term != span.term:
                support += int(concepts[other] == rival) - int(concepts[other] == usual)
        if support > 0:
            concepts[index] = rival
