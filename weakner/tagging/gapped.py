"""Parse-based matching: a term whose words hang from one noun, with others between them that it lacks.

"Reumatismo articolare acuto" holds "reumatismo acuto", as two fragments.
"""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import FUNCTION_WORD, Batch, Shape, Tag
from weakner.text.spans import SPAN, with_longer
from weakner.text.trie import span_hash, value_of

WIDEST_GAP = 2
LONGEST_PART = 2


def find_gapped(batch: Batch, spans: np.ndarray, trie: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """`spans`, with such terms added wherever no listed term of several words stands."""
    heads = np.zeros(0, np.int32) if batch.heads is None else batch.heads.astype(np.int32)
    return with_longer(spans, _gapped(batch.tokens, heads, spans, trie, odds))


@compiled
def _gapped(tokens: np.ndarray, heads: np.ndarray, spans: np.ndarray, trie: np.ndarray, odds: np.ndarray) -> np.ndarray:
    free = np.empty(len(tokens), np.bool_)
    for index, token in enumerate(tokens):
        free[index] = token.shape <= Shape.MIXED and token.tag <= Tag.VERB and not token.flags & FUNCTION_WORD
    for span in spans:
        if span.stop > span.first + 1:
            free[span.first : span.stop] = False
    found = np.zeros(len(tokens) // 3 + 1, SPAN)
    count = first = 0
    while first < len(tokens) - 3:
        run = 0
        while (
            run < 1 + WIDEST_GAP + LONGEST_PART
            and free[first + run]
            and tokens[first + run].sentence == tokens[first].sentence
        ):
            run += 1
        span = found[count]
        for resume in range(first + 2, first + min(run, 2 + WIDEST_GAP)):
            for stop in range(resume + 1, min(resume + LONGEST_PART, first + run) + 1):
                term = value_of(trie, span_hash(tokens, resume, stop, tokens[first].key))
                if term >= 0 and odds[term].max() > 0 and _is_one_phrase(tokens, heads, first, stop):
                    span.first, span.stop, span.term, span.evidence = first, stop, term, Evidence.VARIANT
                    span.holes[0, 0], span.holes[0, 1] = first + 1, resume
                    span.label, span.score = np.argmax(odds[term]), odds[term].max()
        first, count = (span.stop, count + 1) if span.stop else (first + 1, count)
    return found[:count]


@compiled
def _is_one_phrase(tokens: np.ndarray, heads: np.ndarray, first: int, stop: int) -> bool:
    """With a parse, all the words but one hang from a word among them. Without, the first could be a noun."""
    if len(heads):
        return np.count_nonzero((heads[first:stop] < first) | (heads[first:stop] >= stop)) == 1
    return tokens[first].tag <= Tag.ADJ
