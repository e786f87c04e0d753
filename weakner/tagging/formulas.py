"""Names of compounds, which the tokeniser cuts into many pieces: "N-methyl-D-aspartate", "MK-801"."""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import HAS_DIGIT, Gap, Shape, symbol_after
from weakner.text.phrases import is_hyphenated
from weakner.text.spans import SPAN, clear

HYPHEN, COMMA, APOSTROPHE, OPEN, CLOSE, OPEN_SQUARE, CLOSE_SQUARE, PLUS = b"-,'()[]+"
MOST_PIECES = 40
CODE_SCORE = 0.5


@compiled
def join_formulas(tokens: np.ndarray, spans: np.ndarray, words: np.ndarray, label: int) -> np.ndarray:
    """Grow the spans of one class over the pieces written together with them, and merge those that meet."""
    joined = np.empty_like(spans)
    count = 0
    for number, found in enumerate(spans):
        covered = joined[count - 1].stop if count else 0
        if found.label == label and found.stop <= covered:
            continue
        joined[count] = found
        span = joined[count]
        if span.label == label:
            limit = number + 1
            while limit < len(spans) and spans[limit].label == label and limit - number < MOST_PIECES:
                limit += 1
            first = _reach(tokens, words, label, span.first, -1, covered - 1)
            last = _reach(
                tokens, words, label, span.stop - 1, 1, spans[limit].first if limit < len(spans) else len(tokens) - 1
            )
            if first < span.first or last >= span.stop:
                span.first, span.stop, span.term, span.evidence = first, last + 1, -1, Evidence.BOUNDARY
            if span.first < covered:
                joined[count - 1].stop = span.stop
                continue
        count += 1
    return joined[:count]


@compiled
def _reach(tokens: np.ndarray, words: np.ndarray, label: int, edge: int, step: int, limit: int) -> int:
    """The furthest piece in one direction at which all brackets are closed."""
    reached, depth, index = edge, 0, edge + step
    while (
        index * step < limit * step
        and abs(index - edge) < MOST_PIECES
        and tokens[max(index, index - step)].gap == Gap.NONE
    ):
        token = tokens[index]
        if token.symbol in (OPEN, OPEN_SQUARE, CLOSE, CLOSE_SQUARE):
            depth += step if token.symbol in (OPEN, OPEN_SQUARE) else -step
            if depth < 0:
                break
            reached = index if depth == 0 and tokens[index - step].symbol == 0 else reached
        elif token.symbol not in (HYPHEN, COMMA, APOSTROPHE, PLUS):
            is_locant = token.shape == Shape.NUMBER or (
                token.length <= 2 and token.shape != Shape.SYMBOL and not _is_elided(tokens, index)
            )
            if not (is_locant or (words[token.word].joins >> label) & 1):
                break
            reached = index if depth == 0 else reached
        index += step
    return reached


@compiled
def _is_elided(tokens: np.ndarray, index: int) -> bool:
    """The article of "l'aspirina", or the ending of "aspirin's"."""
    return symbol_after(tokens, index) == APOSTROPHE or tokens[index].key == 0


@compiled
def find_codes(tokens: np.ndarray, data: np.ndarray, label: int) -> np.ndarray:
    """Makers' codes for compounds: up to four capitals, then three digits or more."""
    codes = np.empty(len(tokens), SPAN)
    count = 0
    for index in range(len(tokens) - 1):
        token = tokens[index]
        if not token.flags & HAS_DIGIT or token.length < 3:
            continue
        first = index - 2 if token.shape == Shape.NUMBER and is_hyphenated(tokens, index) else index
        letters = digits = others = 0
        for byte in data[tokens[first].begin : token.end]:
            letters += 65 <= byte <= 90 and digits == 0
            digits += 48 <= byte <= 57
            others += 1
        if 2 <= letters <= 4 and 3 <= digits <= 7 and others == letters + digits + (first < index):
            code = codes[count]
            clear(code)
            code.first, code.stop, code.term = first, index + 1, -1
            code.label, code.score, code.evidence = label, CODE_SCORE, Evidence.WORD_FORM
            count += 1
    return codes[:count]
