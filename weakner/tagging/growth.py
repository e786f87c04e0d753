"""Boundaries for the default method: from a term or a head word out to the whole name."""

import numpy as np

from weakner.compiled import Record, compiled
from weakner.tagging.evidence import Evidence
from weakner.text.batch import (
    FUNCTION_WORD,
    HAS_DIGIT,
    LINKING_WORD,
    PARTICIPLE,
    SHOUTED,
    SUBTYPE_WORD,
    Gap,
    Shape,
    Tag,
)
from weakner.text.phrases import is_hyphenated
from weakner.text.spans import SPAN

HYPHEN = ord("-")
MOST_MODIFIERS = 4
HEADED_SCORE = 1.0


@compiled
def grow_names(tokens: np.ndarray, found: np.ndarray, words: np.ndarray, step: int) -> np.ndarray:
    """Join heads and modifiers to what was found. `step` leads from a head to its modifiers: -1 in English."""
    owner = np.full(len(tokens), -1, np.int32)
    for number, span in enumerate(found):
        for index in range(span.first, span.stop):
            owner[index] = number
    grown = np.empty(len(tokens) // 2 + len(found), SPAN)
    count, index = 0, len(tokens) - 2 if step < 0 else 0
    while 0 <= index < len(tokens) - 1:
        word = words[tokens[index].word]
        if owner[index] < 0 and (word.head_of < 0 or tokens[index].tag > Tag.PROPN):
            index += step
            continue
        span = grown[count]
        if owner[index] >= 0:
            grown[count] = found[owner[index]]
        else:
            span.first, span.stop, span.term, span.holes[:] = index, index + 1, -1, 0
            span.label, span.score, span.evidence = word.head_of, HEADED_SCORE, Evidence.HEAD_WORD
        size = span.stop - span.first
        for _ in range(MOST_MODIFIERS):
            if not _take_modifier(tokens, found, owner, words, span, step):
                break
        limit = grown[count - 1].first if count and step < 0 else len(tokens) - 1
        if step > 0 or span.evidence in (Evidence.HEAD_WORD, Evidence.LEARNT_TERM):
            _take_proper_name(tokens, owner, span, limit)
        _take_subtype(tokens, owner, span, limit, step)
        if span.stop - span.first > size:
            span.evidence = Evidence.BOUNDARY if owner[index] >= 0 else Evidence.HEAD_WORD
        count += span.stop - span.first > size or (
            owner[index] >= 0 and not _describes_a_thing(tokens, words, span, step)
        )
        index = span.first - 1 if step < 0 else span.stop
    return grown[:count][::step].copy()


@compiled
def _describes_a_thing(tokens: np.ndarray, words: np.ndarray, span: Record, step: int) -> bool:
    """A hypertensive patient has hypertension, but hypertonic saline has no hypertonia."""
    noun = tokens[span.first - step]
    is_adjective = span.evidence == Evidence.WORD_FORM and span.term >= 0
    beside_noun = noun.tag <= Tag.PROPN and noun.shape != Shape.SYMBOL and noun.sentence == tokens[span.first].sentence
    return is_adjective and beside_noun and not words[noun.word].is_being


@compiled
def _take_subtype(tokens: np.ndarray, owner: np.ndarray, span: Record, limit: int, step: int) -> None:
    """As in "type II" before or after the name."""
    sentence = tokens[span.first].sentence
    word = span.stop + (tokens[span.stop].flags & LINKING_WORD != 0)
    if word + 2 <= limit and _is_subtype(tokens, word, sentence) and owner[word] < 0 and owner[word + 1] < 0:
        span.stop = word + 2
    elif step < 0 and span.first >= 2 and _is_subtype(tokens, span.first - 2, sentence):
        span.first -= 2 * (owner[span.first - 2] < 0 and owner[span.first - 1] < 0)


@compiled
def _is_subtype(tokens: np.ndarray, index: int, sentence: int) -> bool:
    mark = tokens[index + 1]
    is_mark = mark.length <= 4 and (
        mark.flags & HAS_DIGIT != 0 or mark.shape == Shape.UPPER or (mark.length == 1 and mark.shape == Shape.TITLE)
    )
    return tokens[index].flags & SUBTYPE_WORD != 0 and is_mark and tokens[index].sentence == mark.sentence == sentence


@compiled
def _take_proper_name(tokens: np.ndarray, owner: np.ndarray, span: Record, limit: int) -> None:
    """As in "tumore di Wilms" and "deficiency of G6PD"."""
    link = span.stop
    if link + 2 <= limit and tokens[link].flags & LINKING_WORD and tokens[link].length <= 2:
        name = tokens[link + 1]
        is_name = (
            Shape.TITLE <= name.shape <= Shape.MIXED and name.length > 1 and not name.flags & (SHOUTED | FUNCTION_WORD)
        )
        is_free = owner[link + 1] < 0 and (owner[link + 2] < 0 or tokens[link + 2].gap == Gap.NOTE)
        if is_name and is_free and name.sentence == tokens[span.first].sentence:
            span.stop = link + 2


@compiled
def _take_modifier(
    tokens: np.ndarray, found: np.ndarray, owner: np.ndarray, words: np.ndarray, span: Record, step: int
) -> bool:
    edge = span.first if step < 0 else span.stop - 1
    hyphenated = tokens[edge + step].symbol == HYPHEN and is_hyphenated(tokens, max(edge, edge + 2 * step))
    near = edge + step * (1 + hyphenated)
    token = tokens[near]
    if (
        token.sentence != tokens[edge].sentence
        or tokens[max(edge, near)].gap == Gap.WIDE
        or token.shape == Shape.SYMBOL
    ):
        return False
    is_bare = span.evidence in (Evidence.HEAD_WORD, Evidence.LEARNT_TERM) and span.stop == span.first + 1
    far = near
    if owner[near] >= 0:
        other = found[owner[near]]
        is_adjective = other.stop == other.first + 1 and token.tag == Tag.ADJ
        head = words[tokens[edge].word]
        if other.label != span.label or not (
            (is_bare and (head.is_class_name or head.score > 0))
            or is_adjective
            or (hyphenated and token.tag == Tag.ADJ)
        ):
            return False
        far = other.first if step < 0 else other.stop - 1
    elif hyphenated:
        if tokens[edge].flags & PARTICIPLE or (token.flags & PARTICIPLE and token.tag == Tag.VERB):
            return False
        if not (words[token.word].joins >> span.label) & 1:
            return False
    else:
        # The tagger takes many a rare adjective for a verb, but such a verb has a participle's ending.
        is_other_word = token.tag > Tag.ADJ and (token.tag != Tag.VERB or token.flags & PARTICIPLE != 0 or step < 0)
        is_other_word |= step > 0 and token.tag == Tag.NOUN and words[token.word].is_site
        is_second = step > 0 and span.stop > span.first + 1
        bits = words[token.word].surely_modifies if is_bare or is_second else words[token.word].modifies
        if not (bits >> span.label) & 1 or is_other_word or token.flags & (FUNCTION_WORD | SUBTYPE_WORD):
            return False
    span.first, span.stop = min(span.first, far), max(span.stop, far + 1)
    return True
