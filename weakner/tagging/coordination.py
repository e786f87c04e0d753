"""Names that share their head: "breast and ovarian cancer" is one mention."""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import CONJUNCTION, Tag
from weakner.text.hashing import find

SLASH, HYPHEN, COMMA = b"/-,"
MOST_CONJUNCTS = 3


@compiled
def join_conjuncts(tokens: np.ndarray, spans: np.ndarray, words: np.ndarray, bags: np.ndarray) -> None:
    """Take in each word before a conjunction that makes a term with the span's own head."""
    for number, span in enumerate(spans):
        free_from = spans[number - 1].stop if number else 0
        if span.stop - span.first < 2 or span.holes[0, 1] or tokens[span.stop - 1].tag > Tag.PROPN:
            continue
        shared = 0
        for index in range(span.first + 1, span.stop):
            shared += words[tokens[index].word].root
        for conjunct in range(MOST_CONJUNCTS):
            other = span.first - 1
            while other > free_from and span.first - other < 4 and _joins(tokens, other, conjunct > 0):
                other -= 1
            root = words[tokens[other].word].root
            stands_free = free_from <= other < span.first - 1 and tokens[other].sentence == tokens[span.first].sentence
            if not stands_free or root == 0 or tokens[other].tag > Tag.ADJ or find(bags, root + shared) < 0:
                break
            span.first, span.evidence = other, Evidence.COORDINATION


@compiled
def _joins(tokens: np.ndarray, index: int, in_list: bool) -> bool:
    token = tokens[index]
    return token.flags & CONJUNCTION != 0 or token.symbol in (SLASH, HYPHEN) or (in_list and token.symbol == COMMA)
