"""Deciding which way each cue points, and reading the attributes of spans from the marks."""

import numpy as np

from weakner.clinical.backward import mark_subject
from weakner.clinical.forward import (
    ALTERNATIVES,
    LONGEST_PHRASE,
    OBJECTS,
    SUBJECTS,
    mark_clause,
    mark_lines,
    mark_list,
    mark_phrase,
)
from weakner.clinical.marks import (
    BITS,
    CLOSING,
    COLON,
    COMMA,
    EQUALS,
    HYPHEN,
    NEGATED,
    OPENING,
    QUESTION,
    SEMICOLON,
    STOP,
    UNCERTAIN,
    label_end,
    starts_sentence,
)
from weakner.compiled import compiled
from weakner.text.batch import CONJUNCTION, DETERMINER, FUNCTION_WORD, Gap, Shape, Tag


@compiled
def mark_scopes(tokens: np.ndarray, cues: np.ndarray, roles: np.ndarray, marks: np.ndarray) -> None:
    for cue in cues:
        bits = roles[cue.value + 1].qualifies
        if bits:
            bits &= ~_muted(tokens, roles, marks, cue.first)
            for bit in BITS:
                if bits & bit and not _points_back(tokens, roles, marks, cue.first, cue.stop, bit):
                    _point_forward(tokens, roles, marks, cue.first, cue.stop, bit)


@compiled
def attributes_of(tokens: np.ndarray, marks: np.ndarray, first: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """The attribute bits of each span. Only cues outside it can negate it."""
    found = np.zeros(len(first), np.uint8)
    for span in range(len(first)):
        start, last = first[span], stop[span] - 1
        if start > last:
            continue
        bits = marks[start].starting | marks[last].ending | (marks[start].alone if start == last else 0)
        last_leading = min(last, start + LONGEST_PHRASE)
        while start < last_leading and (marks[start].role or tokens[start].flags & DETERMINER):
            start += 1  # `her previous stroke` is as historical as `stroke`
        bits |= marks[start].starting & ~NEGATED
        found[span] = bits & ~UNCERTAIN if bits & NEGATED else bits  # `no sign suggestive of` leaves no doubt
    return found


@compiled
def _muted(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, first: int) -> int:
    """The attributes that the words before a cue take from it: `brought by his mother`, `a two-day history`."""
    for index in range(first - 1, first - 4, -1):
        if starts_sentence(tokens, index + 1):
            break
        if roles[marks[index].role].not_after or not (tokens[index].flags & DETERMINER or tokens[index].key == 0):
            return roles[marks[index].role].not_after
    return 0


@compiled
def _points_back(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, first: int, stop: int, bit: int) -> bool:
    """Mark what comes before a cue. True if that leaves nothing to say of what follows."""
    role = roles[marks[first].role]
    if role.answers & bit and _is_answer(tokens, first, stop):
        mark_subject(tokens, roles, marks, first - 2, bit, True)
        return True
    if starts_sentence(tokens, first):
        return False
    if role.clause_after & bit:
        mark_clause(tokens, roles, marks, first - 1, -1, bit)
    if not (role.after | role.just_after) & bit:
        return False
    last = first - 1
    while roles[marks[last].role].links and first - last < LONGEST_PHRASE and not starts_sentence(tokens, last):
        last -= 1
    if (
        not role.disjunctions
        and _opens_noun_phrase(tokens, roles, marks, stop)
        and (last == first - 1 or role.before & bit)
    ):
        return False
    if tokens[last].symbol in (COMMA, COLON, *OPENING) and _ends_statement(tokens, stop):
        last -= not starts_sentence(tokens, last)
    mark_subject(tokens, roles, marks, last, bit, role.after & bit > 0)
    return not (role.disjunctions or tokens[stop].symbol == COLON)


@compiled
def _point_forward(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, first: int, stop: int, bit: int) -> None:
    role, following = roles[marks[first].role], tokens[stop]
    if following.gap == Gap.NOTE:
        return
    if following.symbol == COLON and tokens[stop + 1].gap >= Gap.LINE:
        mark_lines(tokens, roles, marks, stop + 1, bit)
    elif role.clause_before & bit:
        mark_clause(tokens, roles, marks, stop, 1, bit)
    elif role.before & bit or (role.just_before & bit and following.symbol == COLON):
        before = tokens[first - 1]
        opens_clause = starts_sentence(tokens, first) or before.symbol > 0 or before.flags & CONJUNCTION > 0
        kind = ALTERNATIVES if role.needs_or & bit else SUBJECTS if opens_clause and not role.verbs else OBJECTS
        mark_list(tokens, roles, marks, stop, bit, kind)
    elif role.just_before & bit:
        mark_phrase(tokens, roles, marks, stop, bit)
    elif role.prefix & bit and not starts_sentence(tokens, stop):
        marks[stop + (following.key == 0)].alone |= bit


@compiled
def _opens_noun_phrase(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, index: int) -> bool:
    token = tokens[index]
    if starts_sentence(tokens, index) or token.tag == Tag.ADV or roles[marks[index].role].pauses:
        return False
    return token.shape < Shape.NUMBER and token.flags & (FUNCTION_WORD | DETERMINER) != FUNCTION_WORD


@compiled
def _is_answer(tokens: np.ndarray, first: int, stop: int) -> bool:
    """Whether a cue is the whole value of a field: `Rash: none`."""
    mark = tokens[first - 1]
    if tokens[first].gap >= Gap.PARAGRAPH or mark.gap >= Gap.LINE:
        return False
    return mark.symbol in (COLON, HYPHEN, EQUALS, QUESTION, *OPENING) and _ends_statement(tokens, stop)


@compiled
def _ends_statement(tokens: np.ndarray, stop: int) -> bool:
    token = tokens[stop]
    if starts_sentence(tokens, stop) or token.symbol in (STOP, COMMA, SEMICOLON, *CLOSING):
        return True
    return (token.shape != Shape.LOWER or token.gap >= Gap.WIDE) and label_end(tokens, stop) > 0
