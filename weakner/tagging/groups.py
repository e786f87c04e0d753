"""Names that head a group, such as "Gastrointestinal disorders" above its members in a table."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import Gap, Shape, stands_apart, symbol_after

COLON = ord(":")
LONGEST_ROW = 12


@compiled
def heads_a_group(tokens: np.ndarray, spans: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Which spans end in a class's name in the plural, and lead on to a mention or a row of figures."""
    heads = np.zeros(len(spans), np.bool_)
    for number, span in enumerate(spans):
        if not words[tokens[span.stop - 1].word].names_a_group:
            continue
        after = span.stop + (symbol_after(tokens, span.stop - 1) == COLON)
        if after > span.stop:
            heads[number] = (
                number + 1 < len(spans) and spans[number + 1].first == after and tokens[after].gap < Gap.NOTE
            )
        elif tokens[after].gap < Gap.NOTE and stands_apart(tokens, after) and tokens[after].shape != Shape.NUMBER:
            heads[number] = _row_has_figures(tokens, after)
    return heads


@compiled
def _row_has_figures(tokens: np.ndarray, start: int) -> bool:
    for index in range(start + 1, start + LONGEST_ROW):
        if tokens[index].gap >= Gap.LINE:
            break
        if tokens[index].shape == Shape.NUMBER and stands_apart(tokens, index):
            return True
    return False
