"""`--span phrase`: from names out to the noun phrases that hold them, as i2b2 marks them."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import DETERMINER, JOINING_WORD, Shape, Tag


@compiled
def to_whole_phrases(tokens: np.ndarray, spans: np.ndarray, phrases: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Of the names in one phrase, the one nearest its head speaks for it."""
    result = np.empty_like(spans)
    count = opening = closing = 0
    for number, found in enumerate(spans):
        while opening < len(phrases) and phrases[opening].stop <= found.first:
            opening += 1
        while closing < len(phrases) and phrases[closing].stop < found.stop:
            closing += 1
        first, stop = found.first, found.stop
        if opening < len(phrases) and phrases[opening].first < first:
            first = _after_quantity(tokens, phrases[opening].first, first)
            is_lone_verb = tokens[first].tag == Tag.VERB and tokens[first + 1].key != 0
            if first < found.first and is_lone_verb and words[tokens[first].word].state_of < 0:
                first += 1
        if closing < len(phrases) and phrases[closing].first < stop:
            if number + 1 < len(spans) and spans[number + 1].first < phrases[closing].stop:
                if not _has_number(tokens, stop, spans[number + 1].first):
                    continue
            elif phrases[closing].stop > stop and not _has_number(tokens, stop, phrases[closing].stop):
                stop = phrases[closing].stop
        if count and first < result[count - 1].stop:
            if found.stop <= result[count - 1].stop:
                continue
            first = max(found.first, result[count - 1].stop)
        result[count] = found
        whole = result[count]
        whole.first, whole.stop, whole.holes[:] = first, _with_site(tokens, stop, phrases, closing, words), 0
        count += 1
    return result[:count]


@compiled
def _has_number(tokens: np.ndarray, first: int, stop: int) -> bool:
    """A number parts a drug from its dose, and a test from its result."""
    while first < stop and tokens[first].shape != Shape.NUMBER:
        first += 1
    return first < stop


@compiled
def _after_quantity(tokens: np.ndarray, first: int, name: int) -> int:
    for index in range(name - 1, first - 1, -1):
        if tokens[index].shape == Shape.NUMBER and tokens[index + 1].key != 0 and not tokens[first].flags & DETERMINER:
            return index + 1
    return first


@compiled
def _with_site(tokens: np.ndarray, stop: int, phrases: np.ndarray, number: int, words: np.ndarray) -> int:
    """One prepositional phrase belongs to the mention if it names a part of the body."""
    if number + 1 < len(phrases) and tokens[stop].flags & JOINING_WORD and tokens[stop].tag == Tag.ADP:
        site = phrases[number + 1]
        same_sentence = tokens[site.head].sentence == tokens[stop - 1].sentence
        if site.first == stop + 1 and same_sentence and words[tokens[site.head].word].is_site:
            return site.stop
    return stop
