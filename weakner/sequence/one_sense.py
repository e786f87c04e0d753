"""One sense per note: an abbreviation is what its long form is, and a name that is tagged once is tagged throughout."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import FUNCTION_WORD, Batch, Shape
from weakner.text.hashing import build_index, combine, find
from weakner.text.spans import in_order

OPEN, CLOSE, COMMA, SEMICOLON = b"(),;"
LONGEST_ABBREVIATION = 8
SURE = 0.8
"""A mention spreads through its note only from this score up."""


def long_form_ends(batch: Batch) -> np.ndarray:
    """For each use of an abbreviation that its note defines in brackets, the token before the bracket; else -1."""
    return _long_form_ends(batch.data, batch.tokens, batch.token_starts)


def spread_through_notes(batch: Batch, spans: np.ndarray, long_forms: np.ndarray) -> np.ndarray:
    """`spans` made to agree with each other within each note."""
    spans = in_order(_follow_long_forms(spans, long_forms))
    return in_order(_repeat_names(batch.tokens, batch.note_of(np.arange(len(batch.tokens))), spans))


@compiled
def _is_defined_here(data: np.ndarray, tokens: np.ndarray, index: int) -> bool:
    token = tokens[index]
    if tokens[index - 1].symbol != OPEN or tokens[index + 1].symbol not in (CLOSE, COMMA, SEMICOLON):
        return False
    if token.shape not in (Shape.UPPER, Shape.MIXED, Shape.TITLE) or not 2 <= token.length <= LONGEST_ABBREVIATION:
        return False
    for other in range(index - 2, max(index - 5 - np.int64(token.length), -1), -1):
        if tokens[other].sentence != token.sentence:
            break
        if data[tokens[other].begin] | 0x20 == data[token.begin] | 0x20:
            return True
    return False


@compiled
def _long_form_ends(data: np.ndarray, tokens: np.ndarray, token_starts: np.ndarray) -> np.ndarray:
    ends = np.full(len(tokens), -1, np.int32)
    by_word = np.full(tokens.word.max() + 1, -1, np.int32)
    for note in range(len(token_starts) - 1):
        first, stop = token_starts[note], token_starts[note + 1]
        for index in range(first + 2, stop - 1):
            if by_word[tokens[index].word] < first and _is_defined_here(data, tokens, index):
                by_word[tokens[index].word] = index - 2
        for index in range(first, stop):
            if by_word[tokens[index].word] >= first:
                ends[index] = by_word[tokens[index].word]
    return ends


@compiled
def owners_of_tokens(spans: np.ndarray, size: int) -> np.ndarray:
    """The span that each token is in, or -1."""
    owners = np.full(size, -1, np.int32)
    for index, span in enumerate(spans):
        owners[span.first : span.stop] = index
    return owners


@compiled
def _follow_long_forms(spans: np.ndarray, long_forms: np.ndarray) -> np.ndarray:
    owners = owners_of_tokens(spans, len(long_forms))
    uses = np.flatnonzero(long_forms >= 0)
    added, count = np.empty(len(uses), spans.dtype), 0
    for token in uses:
        meant, own = owners[long_forms[token]], owners[token]
        if meant < 0 or meant == own:
            continue
        if own < 0:
            added[count] = spans[meant]
            added[count].first, added[count].stop = token, token + 1
            added[count].holes[:] = 0
            count += 1
        elif spans[own].stop - spans[own].first == 1:
            spans[own].label = spans[meant].label
            spans[own].term = spans[meant].term if spans[meant].term >= 0 else spans[own].term
    return np.concatenate((spans, added[:count]))


@compiled
def _repeat_names(tokens: np.ndarray, notes: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Tag the untagged repetitions of each sure mention: of the note's first that opens with the same word."""
    owners = owners_of_tokens(spans, len(tokens))
    sure = spans[(spans.score >= SURE) & (spans.holes[:, 0, 1] == 0)]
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
