"""The default method's first pass: the terms and single words that score above zero where they stand."""

import numpy as np

from weakner.compiled import compiled
from weakner.tagging.evidence import Evidence
from weakner.tagging.features import REACH
from weakner.text.batch import GIVING_WORD, HAS_DIGIT, LAB_VOLUME, LINKING_WORD, Shape, Tag, symbol_after
from weakner.text.phrases import is_hyphenated
from weakner.text.spans import SPAN, clear

UNDECIDED = 2.5
"""Only a term whose log-odds are this near zero is looked at in its context."""
CONTEXT_WEIGHT = 0.5
AS_VERB = -2.0
COLON, EQUALS, OPEN, SLASH, HYPHEN = b":=(/-"
SIDES = 4
BEFORE, AFTER, FAR = range(3)
"""`FAR` is added to a side for the words beyond the nearest."""


@compiled
def score_candidates(
    tokens: np.ndarray,
    matches: np.ndarray,
    scores: np.ndarray,
    as_measured: np.ndarray,
    biases: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
    edge: int,
) -> np.ndarray:
    """From left to right, the longest candidate above zero.

    `scores` are by term and class, as is `as_measured`, which a lab value adds. `weights` are by context row, side and
    class.
    """
    spans = np.empty(len(tokens), SPAN)
    clear(spans[0])
    count = index = upcoming = 0
    while index < len(tokens) - 1:
        while upcoming < len(matches) and matches[upcoming].first < index:
            upcoming += 1
        span, word = spans[count], words[tokens[index].word]
        listed_alone = False
        while upcoming < len(matches) and matches[upcoming].first == index:
            match = matches[upcoming]
            listed_alone = listed_alone or match.stop == index + 1
            best = 0.0
            for label in range(scores.shape[1]):
                score = scores[match.value, label] + biases[label]
                if score > -UNDECIDED:
                    if _has_lab_value(tokens, index, match.stop):
                        score += as_measured[match.value, label]
                    if score < UNDECIDED or scores.shape[1] > 1:
                        score += _context_odds(tokens, words, weights, edge, index, match.stop, label, score)
                    if score > best:
                        best = score
                        span.first, span.stop, span.term = index, match.stop, match.value
                        span.label, span.score, span.evidence = label, score, Evidence.TERMINOLOGY
            upcoming += 1
        if span.stop == 0 and not listed_alone and word.score + biases[word.label] > 0 and tokens[index].tag != Tag.ADV:
            span.first, span.stop, span.term = index, index + 1, word.term
            span.label, span.score, span.evidence = word.label, word.score + biases[word.label], word.evidence
        if span.stop == index + 1 and _opens_another_name(tokens, index):
            span.stop = 0
        index = max(span.stop, index + 1)
        if span.stop:
            count += 1
            clear(spans[count])
    return spans[:count]


@compiled
def _opens_another_name(tokens: np.ndarray, index: int) -> bool:
    """As "SARS" does in "SARS-CoV-2", and "CKD" does not in "CKD-G3a"."""
    if tokens[index].shape != Shape.UPPER or symbol_after(tokens, index) != HYPHEN:
        return False
    if index + 5 >= len(tokens) or not (is_hyphenated(tokens, index + 2) and is_hyphenated(tokens, index + 4)):
        return False
    return tokens[index + 2].shape == Shape.MIXED and tokens[index + 4].shape == Shape.NUMBER


@compiled
def _has_lab_value(tokens: np.ndarray, first: int, stop: int) -> bool:
    """Whether a concentration follows, as in "glucose: 120 mg/dl". A product's strength is given per millilitre."""
    number = stop + (tokens[stop].symbol in (COLON, EQUALS, OPEN) or tokens[stop].flags & LINKING_WORD != 0)
    if number + 3 >= len(tokens) or not tokens[number].flags & HAS_DIGIT:
        return False
    slash = number + 1 + (tokens[number + 1].symbol != SLASH)
    volume = tokens[slash + 1]
    if tokens[slash].symbol != SLASH or not volume.flags & LAB_VOLUME or volume.sentence != tokens[first].sentence:
        return False
    is_given = False
    for near in tokens[max(first - REACH, 0) : slash + 2 + REACH]:
        is_given = is_given or (near.flags & GIVING_WORD != 0 and near.sentence == volume.sentence)
    return not is_given


@compiled
def _context_odds(
    tokens: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
    edge: int,
    first: int,
    stop: int,
    label: int,
    score: float,
) -> float:
    if score > 2 * UNDECIDED:
        return 0.0
    total, sentence = 0.0, tokens[first].sentence
    for step in range(REACH):
        for side in (BEFORE, AFTER):
            near = tokens[max(first - 1 - step, -1) if side == BEFORE else min(stop + step, len(tokens) - 1)]
            row = words[near.word].context if near.sentence == sentence else edge
            if row >= 0:
                total += weights[row, side + (FAR if step else 0), label]
    is_verb = stop == first + 1 and tokens[first].tag == Tag.VERB
    return CONTEXT_WEIGHT * total / np.sqrt(2 * REACH) + AS_VERB * is_verb
