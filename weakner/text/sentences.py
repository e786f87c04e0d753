"""Sentence boundaries that respect the lines, lists and abbreviations of clinical notes."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import ABBREVIATION, FUNCTION_WORD, TITLE, Gap, Shape, symbol_after

STOP, QUESTION, EXCLAMATION, COLON, COMMA, HYPHEN, STAR, HASH, CLOSE, QUOTE = b'.?!:,-*#)"'
FULL_LINE = 40
"""In bytes. A shorter line was not ended by the margin."""
LONGEST_HEADING = 6


@compiled
def split_sentences(tokens: np.ndarray) -> None:
    """Number the tokens' sentences."""
    sentence, line_start = -1, 0
    under_heading = False  # only short lines of bare words have come since a line that ended in a colon
    for index in range(len(tokens) - 1):
        token = tokens[index]
        if token.gap >= Gap.LINE:
            width = tokens[index - 1].end - tokens[line_start].begin
            after_colon = token.gap < Gap.NOTE and tokens[index - 1].symbol == COLON
            under_heading = after_colon or (under_heading and token.gap == Gap.LINE and width < FULL_LINE)
            sentence += token.gap > Gap.LINE or under_heading or not _line_wraps(tokens, index, width)
            line_start = index
        elif tokens[index - 1].symbol:
            sentence += _follows_full_stop(tokens, index)
        under_heading = under_heading and not token.flags & FUNCTION_WORD
        token.sentence = sentence


@compiled
def opens_list_item(tokens: np.ndarray, index: int) -> bool:
    """Whether a bullet, or a number such as `2.` or `b)`, stands here."""
    token = tokens[index]
    if token.shape == Shape.SYMBOL:
        return token.symbol in (HYPHEN, STAR, HASH, 0)
    marked = token.length <= (2 if token.shape == Shape.NUMBER else 1) and symbol_after(tokens, index) in (STOP, CLOSE)
    return marked and (token.shape == Shape.NUMBER or tokens[index + 2].gap > Gap.NONE)


@compiled
def _opens_heading(tokens: np.ndarray, index: int) -> bool:
    for ahead in range(index + 1, index + LONGEST_HEADING):
        if tokens[ahead].gap >= Gap.LINE or tokens[ahead].symbol in (STOP, COMMA, COLON):
            return symbol_after(tokens, ahead - 1) == COLON
    return False


@compiled
def _line_wraps(tokens: np.ndarray, index: int, width: int) -> bool:
    before, token = tokens[index - 1], tokens[index]
    if opens_list_item(tokens, index) or _follows_full_stop(tokens, index):
        return False
    if token.shape == Shape.LOWER:
        return not (symbol_after(tokens, index) == COLON and width < FULL_LINE)
    if token.shape in (Shape.NUMBER, Shape.SYMBOL):
        return True
    unfinished = before.symbol in (COMMA, HYPHEN) or (before.flags & FUNCTION_WORD and before.shape != Shape.TITLE)
    all_capitals = before.shape == token.shape == tokens[index - 2].shape == Shape.UPPER and before.gap != Gap.NOTE
    return (unfinished or (all_capitals and width >= FULL_LINE)) and not _opens_heading(tokens, index)


@compiled
def _follows_full_stop(tokens: np.ndarray, index: int) -> bool:
    token, mark = tokens[index], index - 1
    if tokens[mark].symbol in (CLOSE, QUOTE) and tokens[mark].gap == Gap.NONE:
        mark -= 1
    if tokens[mark].symbol not in (STOP, QUESTION, EXCLAMATION) or tokens[mark].gap == Gap.NOTE:
        return False
    word = tokens[mark - 1]
    if token.gap == Gap.NONE:  # a forgotten space, as in "pain.She"
        return token.shape == Shape.TITLE and token.length > 1 and word.length > 2 and not word.flags & TITLE
    if tokens[mark].symbol != STOP:
        return True
    numbers_item = word.shape == Shape.NUMBER and word.length <= 2 and word.sentence != tokens[mark - 2].sentence
    if word.flags & TITLE or (numbers_item and token.gap < Gap.LINE):
        return False
    if word.flags & ABBREVIATION or (word.length == 1 and word.shape <= Shape.TITLE):
        return token.shape in (Shape.TITLE, Shape.UPPER)
    return True
