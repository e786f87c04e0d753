"""One sense per note: a name that is tagged once is tagged throughout."""

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.spans import is_continuous, owners_of_tokens
from weakner.text.batch import FUNCTION_WORD, Batch
from weakner.text.hashing import build_index, combine, find
from weakner.text.spans import in_order

SURE = 0.8
"""A mention spreads through its note only from this score up."""


def spread_through_notes(batch: Batch, spans: np.ndarray) -> np.ndarray:
    return in_order(_repeat_names(batch.tokens, batch.note_of(np.arange(len(batch.tokens))), spans))


@compiled
def _repeat_names(tokens: np.ndarray, notes: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Tag the untagged repetitions of each sure mention: of the note's first that opens with the same word."""
    owners = owners_of_tokens(spans, len(tokens))
    sure = spans[(spans["score"] >= SURE) & is_continuous(spans)]
    openings = build_index(np.array([combine(notes[span.first], tokens[span.first].word) for span in sure]), 0)
    added, count = np.empty(len(tokens), spans.dtype), 0
    for first in range(len(tokens) - 1):
        if owners[first] >= 0 or tokens[first].flags & FUNCTION_WORD or tokens[first].length < 2:
            continue
        model = find(openings, combine(notes[first], tokens[first].word))
        if model >= 0 and _is_free_repetition(tokens, owners, sure[model].first, sure[model].stop, first):
            added[count] = sure[model]
            added[count].first, added[count].stop = first, first + sure[model].stop - sure[model].first
            owners[first : added[count].stop] = len(spans)
            count += 1
    return np.concatenate((spans, added[:count]))


@compiled
def _is_free_repetition(tokens: np.ndarray, owners: np.ndarray, first: int, stop: int, at: int) -> bool:
    for offset in range(stop - first):
        token = tokens[at + offset]
        if token.sentence != tokens[at].sentence or token.word != tokens[first + offset].word:
            return False
        if owners[at + offset] >= 0:
            return False
    return True
