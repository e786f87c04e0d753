"""Abbreviations that a note defines: throughout that note, each is whatever its long form is."""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import FUNCTION_WORD, Batch, Gap, Shape, symbol_after
from weakner.text.hashing import SLOT, combine, slot_of
from weakner.text.spans import SPAN, in_order

OPEN, CLOSE, COMMA, SEMICOLON, HYPHEN = b"(),;-"
LONGEST_SHORT_FORM = 12
"""In bytes."""
DEFINITION = np.dtype([("long_first", "i4"), ("first", "i4"), ("stop", "i4"), ("span", "i4")])
"""Tokens: the long form runs up to the bracket before `first`. `span` is the mention that it is, or -1."""


def resolve_abbreviations(batch: Batch, spans: np.ndarray) -> np.ndarray:
    definitions = _definitions(batch.data, batch.tokens)
    if not len(definitions):
        return spans
    _attach_long_forms(spans, definitions)
    uses = _uses(batch.tokens, batch.token_starts, batch.note_of(definitions["first"]), definitions)
    return in_order(_apply(spans, uses))


@compiled
def _definitions(data: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    definitions = np.empty(len(tokens) // 3 + 1, DEFINITION)
    count = 0
    for bracket in range(1, len(tokens) - 2):
        if tokens[bracket].symbol != OPEN or tokens[bracket].gap in (Gap.NONE, Gap.NOTE):
            continue
        first = stop = bracket + 1
        while (
            tokens[stop].symbol in (0, HYPHEN) and (stop == first or tokens[stop].gap == Gap.NONE) and stop - first < 6
        ):
            stop += 1
        is_closed = stop > first and symbol_after(tokens, stop - 1) in (CLOSE, COMMA, SEMICOLON)
        if is_closed and _could_abbreviate(tokens, first, stop):
            long_first = _long_form_start(data, tokens, first, stop)
            if long_first >= 0:
                found = definitions[count]
                found.long_first, found.first, found.stop, found.span = long_first, first, stop, -1
                count += 1
    return definitions[:count]


@compiled
def _could_abbreviate(tokens: np.ndarray, first: int, stop: int) -> bool:
    size = tokens[stop - 1].end - tokens[first].begin
    capitals = False
    for token in tokens[first:stop]:
        capitals = capitals or token.shape in (Shape.UPPER, Shape.MIXED) or (token.shape == Shape.TITLE and size <= 5)
    return size <= LONGEST_SHORT_FORM and (capitals or (tokens[first].shape == Shape.LOWER and 3 <= size <= 4))


@compiled
def _long_form_start(data: np.ndarray, tokens: np.ndarray, first: int, stop: int) -> int:
    """Schwartz & Hearst's rule: the short form's letters stand in order, its first at the start of a word."""
    begin, end = tokens[first].begin, tokens[stop - 1].end
    letters = [data[at] | 0x20 for at in range(begin, end) if 97 <= data[at] | 0x20 <= 122]
    if len(letters) > 2 and data[end - 1] == ord("s"):
        letters.pop()
    if not letters:
        return -1
    start, words = first - 1, 0
    while words < min(len(letters) + 4, 2 * len(letters) + 1) and tokens[start - 1].sentence == tokens[first].sentence:
        start -= 1
        token = tokens[start]
        if (
            token.symbol == SEMICOLON
            or (token.symbol == COMMA and tokens[start + 1].gap > Gap.NONE)
            or first - start > 30
        ):
            break
        words += token.gap > Gap.NONE
        if data[token.begin] | 0x20 == letters[0] and not token.flags & FUNCTION_WORD:
            matched = 1
            for at in range(token.begin + 1, tokens[first - 2].end):
                matched += matched < len(letters) and data[at] | 0x20 == letters[matched]
            if matched == len(letters):
                return start
    return -1


@compiled
def _attach_long_forms(spans: np.ndarray, definitions: np.ndarray) -> None:
    """Find the mention that ends each long form, and let it begin where the long form does."""
    for definition in definitions:
        number = np.searchsorted(spans["first"], definition.first - 1) - 1
        if number < 0:
            continue
        span = spans[number]
        if span.stop == definition.first - 1:
            definition.span = number
            alone = number == 0 or spans[number - 1].stop <= definition.long_first
            if alone and span.first > definition.long_first and span.holes[0, 1] == 0:
                span.first, span.term, span.evidence = definition.long_first, -1, Evidence.ABBREVIATION


@compiled
def _uses(tokens: np.ndarray, token_starts: np.ndarray, notes: np.ndarray, definitions: np.ndarray) -> np.ndarray:
    """Every place where a short form stands in its note, as copies of its definition moved there."""
    table = np.zeros(2 * len(definitions) + 1, SLOT)
    for number, definition in enumerate(definitions):
        key = combine(notes[number], _short_key(tokens, definition.first))
        slot = table[slot_of(table, key)]
        if slot.hash == 0 or definitions[slot.value].span < 0:
            slot.hash, slot.value = key, number
    uses = np.empty(len(tokens), DEFINITION)
    count = 0
    for note in np.unique(notes):
        for index in range(token_starts[note], token_starts[note + 1]):
            if tokens[index].length > LONGEST_SHORT_FORM or tokens[index].shape == Shape.SYMBOL:
                continue
            slot = table[slot_of(table, combine(note, _short_key(tokens, index)))]
            definition = definitions[slot.value]
            size = definition.stop - definition.first
            same = slot.hash != 0 and index + size < len(tokens) and (count == 0 or uses[count - 1].stop <= index)
            for step in range(1, size if same else 0):
                piece = tokens[index + step]
                same = same and piece.gap < Gap.PARAGRAPH and piece.key == tokens[definition.first + step].key
            if same:
                uses[count] = definition
                uses[count].first, uses[count].stop = index, index + size
                count += 1
    return uses[:count]


@compiled
def _short_key(tokens: np.ndarray, index: int) -> int:
    """Small letters are told from capitals only where that could make a word of it: "NO", "no"."""
    token = tokens[index]
    return token.key + (token.shape if token.length <= 4 and token.shape in (Shape.LOWER, Shape.TITLE) else 7)


@compiled
def _apply(spans: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """A use takes the place of what was found there, unless it is part of a longer name."""
    result = np.empty(len(spans) + len(uses), SPAN)
    kept = np.ones(len(spans), np.bool_)
    count = number = 0
    for use in uses:
        while number < len(spans) and spans[number].stop <= use.first:
            number += 1
        inside_longer, other = False, number
        while other < len(spans) and spans[other].first < use.stop:
            span = spans[other]
            agrees = span.evidence == Evidence.TERMINOLOGY or (use.span >= 0 and spans[use.span].label == span.label)
            stands = span.stop > use.stop or (span.first < use.first and agrees)
            kept[other], inside_longer, other = kept[other] and stands, inside_longer or stands, other + 1
        if use.span >= 0 and not inside_longer:
            result[count] = spans[use.span]
            result[count].first, result[count].stop, result[count].evidence = use.first, use.stop, Evidence.ABBREVIATION
            result[count].holes[:] = 0
            count += 1
    return np.concatenate((spans[kept], result[:count]))
