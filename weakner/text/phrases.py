"""Noun phrases from patterns of tags."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import DETERMINER, FUNCTION_WORD, LINKING_WORD, PARTICIPLE, Batch, Gap, Shape, Tag
from weakner.text.language import Language

PHRASE = np.dtype([("first", "i4"), ("stop", "i4"), ("head", "i4")])
LONGEST_PHRASE = 10
HYPHEN, APOSTROPHE = b"-'"


def head_comes_first(language: Language) -> bool:
    return language.data.get("modifiers") == "after"


def base_phrases(batch: Batch, language: Language) -> np.ndarray:
    """Noun phrases that hold no preposition, with their determiners; they do not overlap."""
    return _base_phrases(batch.tokens, head_comes_first(language))


def nested_phrases(batch: Batch, language: Language) -> np.ndarray:
    """Base phrases, what is left of them as outer modifiers are dropped, and those with an `of` phrase added.

    With a parse, the phrases are the subtrees of nouns instead, trimmed in the same way.
    """
    if batch.heads is not None:
        return _subtree_phrases(batch.tokens, batch.heads)
    return _nested_phrases(batch.tokens, base_phrases(batch, language))


def past_determiners(tokens: np.ndarray, first: np.ndarray) -> np.ndarray:
    """Where phrases begin without their determiners."""
    return first + (tokens["flags"][first] & DETERMINER != 0)


@compiled
def is_noun(tokens: np.ndarray, index: int) -> bool:
    token = tokens[index]
    return token.tag <= Tag.PROPN and token.shape != Shape.SYMBOL and token.key != 0


@compiled
def is_hyphenated(tokens: np.ndarray, index: int) -> bool:
    """Whether a hyphen ties this token to the one two before it."""
    return tokens[index].gap == Gap.NONE and tokens[index - 1].symbol == HYPHEN and tokens[index - 1].gap == Gap.NONE


@compiled
def _modifies(tokens: np.ndarray, index: int, inside: bool) -> bool:
    """Whether a token can stand in a noun phrase, given whether one is already open."""
    token = tokens[index]
    if token.key == 0:
        return inside
    if token.shape == Shape.SYMBOL:
        return False
    if token.tag <= Tag.NUM or is_hyphenated(tokens, index):
        return True
    if tokens[index + 1].gap == Gap.NONE and is_hyphenated(tokens, index + 2):
        return True
    if token.tag == Tag.VERB and inside and tokens[index - 1].flags & DETERMINER and tokens[index - 1].length <= 3:
        return True  # a mistaken tag: "a left hip fracture"
    if token.tag == Tag.VERB and token.flags & PARTICIPLE:
        before = tokens[index - 1]
        return before.sentence != token.sentence or before.tag not in (Tag.NOUN, Tag.PROPN, Tag.PRON, Tag.AUX, Tag.ADV)
    return token.tag == Tag.ADV and not token.flags & FUNCTION_WORD and tokens[index + 1].tag == Tag.ADJ


@compiled
def _base_phrases(tokens: np.ndarray, head_first: bool) -> np.ndarray:
    phrases = np.empty(len(tokens), PHRASE)
    count = first = 0
    while first < len(tokens) - 1:
        stop = first + 1 if tokens[first].flags & DETERMINER else first
        head = last = -1
        while tokens[stop].sentence == tokens[first].sentence and stop - first < LONGEST_PHRASE:
            if not _modifies(tokens, stop, stop > first):
                break
            if is_noun(tokens, stop):
                head, last = head if head_first and head >= 0 else stop, stop
            elif head_first and head >= 0 and tokens[stop].tag == Tag.ADJ:
                last = stop
            stop += 1
        if head >= 0:
            phrase = phrases[count]
            phrase.first, phrase.stop, phrase.head = first, last + 1, head
            count += 1
        first = last + 1 if head >= 0 else max(stop, first + 1)
    return phrases[:count]


@compiled
def _add_trimmed(tokens: np.ndarray, phrases: np.ndarray, count: int, first: int, stop: int, head: int) -> int:
    """Add the phrase that ends at `stop` once for each word that it can start with."""
    for start in range(first, head + 1):
        if tokens[start].shape != Shape.SYMBOL and tokens[start].key != 0 and not is_hyphenated(tokens, start):
            phrase = phrases[count]
            phrase.first, phrase.stop, phrase.head = start, stop, head
            count += 1
    return count


@compiled
def _nested_phrases(tokens: np.ndarray, bases: np.ndarray) -> np.ndarray:
    phrases = np.empty(LONGEST_PHRASE * len(tokens), PHRASE)
    count = 0
    for number in range(len(bases)):
        base = bases[number]
        for stop in range(base.head + 1, base.stop + 1):
            if tokens[stop - 1].key != 0:
                count = _add_trimmed(tokens, phrases, count, base.first, stop, base.head)
        if number + 1 < len(bases) and tokens[base.stop].flags & LINKING_WORD:
            after = bases[number + 1]
            adjoins = after.first == base.stop + 1 + (tokens[base.stop + 1].symbol == APOSTROPHE)
            if adjoins and tokens[after.first].sentence == tokens[base.first].sentence:
                count = _add_trimmed(tokens, phrases, count, base.first, after.stop, base.head)
    return phrases[:count]


@compiled
def _subtree_phrases(tokens: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """A noun's own preposition, its conjuncts, and the subject of which it is the predicate are left out."""
    phrases = np.empty(LONGEST_PHRASE**2 * len(tokens), PHRASE)
    count = 0
    for head in range(len(tokens) - 1):
        if not is_noun(tokens, head):
            continue
        first = head
        while head - first < LONGEST_PHRASE - 1 and _extends(tokens, heads, first - 1, head, Tag.PRON):
            first -= 1
        count = _add_trimmed(tokens, phrases, count, first, head + 1, head)
        last, awaited = head + 1, head
        while last - head < LONGEST_PHRASE and _extends(tokens, heads, last, head, Tag.ADP):
            awaited = max(awaited, heads[last])
            if awaited <= last and tokens[last].tag <= Tag.VERB and tokens[last].key != 0:
                count = _add_trimmed(tokens, phrases, count, first, last + 1, head)
            last += 1
    return phrases[:count]


@compiled
def _extends(tokens: np.ndarray, heads: np.ndarray, index: int, head: int, last_tag: Tag) -> bool:
    token = tokens[index]
    is_word = token.tag <= last_tag and token.shape != Shape.SYMBOL
    return (is_word or token.key == 0 or token.symbol == APOSTROPHE) and _hangs_from(heads, index, head)


@compiled
def _hangs_from(heads: np.ndarray, index: int, ancestor: int) -> bool:
    for _ in range(LONGEST_PHRASE):
        index = heads[index]
        if index < 0 or index == ancestor:
            break
    return index == ancestor
