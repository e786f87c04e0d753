"""Terms said in other words or another order: "hypertrophy of the left ventricle", "the liver is enlarged"."""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import FUNCTION_WORD, JOINING_WORD, SUBTYPE_WORD, Gap, Tag, stands_apart
from weakner.text.hashing import find
from weakner.text.spans import SPAN, clear

SLASH, PLUS = b"/+"
MOST_ROOTS = 5
MOST_JOINERS = 3


@compiled
def find_rewordings(
    tokens: np.ndarray,
    words: np.ndarray,
    index: np.ndarray,
    sieve: np.ndarray,
    scores: np.ndarray,
    step: int,
    compounds: int,
) -> np.ndarray:
    """At each token, the longest run whose roots add up to a term's. `sieve` has a bit for each sum in `index`."""
    spans = np.empty(len(tokens), SPAN)
    clear(spans[0])
    count = covered = 0
    for first in range(len(tokens) - 1):
        bag = words[tokens[first].word].root
        if bag == 0 or tokens[first].key == 0:
            continue
        span, roots, joiners, last = spans[count], 1, 0, first
        while roots < MOST_ROOTS and joiners <= MOST_JOINERS:
            last += 1
            token = tokens[last]
            if token.sentence != tokens[first].sentence or (token.gap == Gap.WIDE and stands_apart(tokens, last)):
                break
            root = words[token.word].root
            if (
                token.key == 0
                or token.flags & JOINING_WORD
                or token.symbol in (SLASH, PLUS)
                or _is_degree(tokens, last)
            ):
                joiners += 1
            elif root == 0:
                break
            else:
                bag, roots, joiners = bag + root, roots + 1, 0
                term = find(index, bag) if in_sieve(sieve, bag) else -1
                if term < 0 or last < covered:
                    continue
                label = int(np.argmax(scores[term]))
                if (
                    _is_mixture(tokens, first, last)
                    if label == compounds
                    else _is_whole(tokens, words, first, last, label, step)
                ):
                    span.first, span.stop, span.term, span.evidence = first, last + 1, term, Evidence.VARIANT
        if span.stop:
            span.label = np.argmax(scores[span.term])
            span.score, covered, count = max(scores[span.term, span.label] - 1, 0.5), span.stop, count + 1
            clear(spans[count])
    return spans[:count]


@compiled
def _is_whole(tokens: np.ndarray, words: np.ndarray, first: int, last: int, label: int, step: int) -> bool:
    """Whether the words make a phrase of their own, about something of the class."""
    joiner = first
    while joiner <= last and not tokens[joiner].flags & JOINING_WORD:
        joiner += 1
    for index in range(first + 1, last):
        if tokens[index].symbol in (SLASH, PLUS):
            return False
    if tokens[last].flags & SUBTYPE_WORD:
        return False
    after = tokens[last + 1]
    goes_on = after.sentence == tokens[last].sentence and after.tag <= Tag.PROPN and after.gap == Gap.SPACE
    if goes_on and step < 0 and tokens[last].tag != Tag.ADJ:
        return False
    if joiner <= last and tokens[joiner].tag == Tag.AUX:
        return words[tokens[last].word].state_of == label
    if step < 0 and tokens[last].tag > Tag.PROPN:
        return joiner > last and words[tokens[last].word].state_of == label
    head, outer = words[tokens[joiner - 1 if step < 0 else first].word], words[tokens[first if step < 0 else last].word]
    if joiner > last and head.score > 0:
        return (outer.modifies >> label) & 1 != 0
    return head.head_of == label or head.state_of == label or head.score > 0 or outer.state_of == label


@compiled
def _is_mixture(tokens: np.ndarray, first: int, last: int) -> bool:
    """A combination that the terminology lists, written as "sacubitril/valsartan"."""
    marks = 0
    for index in range(first + 1, last):
        if tokens[index].flags & JOINING_WORD:
            return False
        marks += tokens[index].symbol != 0
    return marks > 0


@compiled
def in_sieve(sieve: np.ndarray, bag: int) -> bool:
    return (sieve[(bag >> 3) & (len(sieve) - 1)] >> (bag & 7)) & 1 != 0


@compiled
def _is_degree(tokens: np.ndarray, index: int) -> bool:
    """As "moderately" in "is moderately dilated"."""
    return tokens[index].tag == Tag.ADV and tokens[index - 1].tag == Tag.AUX and not tokens[index].flags & FUNCTION_WORD
