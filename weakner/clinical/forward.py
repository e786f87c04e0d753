"""How far a cue reaches over the words that follow it. Each function marks one attribute, given as its bit."""

import numpy as np

from weakner.clinical.marks import (
    CLOSING,
    COLON,
    COMMA,
    HYPHEN,
    NEGATED,
    OPENING,
    SEMICOLON,
    SLASH,
    STOP,
    UNCERTAIN,
    follows_short_line,
    label_end,
    starts_sentence,
)
from weakner.compiled import compiled
from weakner.text.batch import CONJUNCTION, DETERMINER, FUNCTION_WORD, LINKING_WORD, Gap, Shape
from weakner.text.sentences import FULL_LINE, opens_list_item

# In tokens. These bounds keep the work linear whatever the text.
LONGEST_PHRASE = 8
LONGEST_ITEM = 20
LONGEST_CLAUSE = 50

# Kinds of list.
OBJECTS = 0  # denies A, B and C
SUBJECTS = 1  # no A and B were seen: the list's own verb is yet to come
ALTERNATIVES = 2  # without A, B or C; but in `gout without tophi, asthma and eczema` the list is another's


@compiled
def mark_phrase(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, start: int, bit: int) -> None:
    """The next noun phrase, and its alternatives: `possible pneumonia or atelectasis`."""
    opening = start
    for index in range(start, start + LONGEST_PHRASE):
        token, role = tokens[index], roles[marks[index].role]
        if starts_sentence(tokens, index) or role.ends or (role.until | role.just_before) & bit:
            return
        is_mark = token.shape == Shape.SYMBOL and token.key != 0
        opens_another = token.flags & DETERMINER > 0 and index > opening
        if role.disjunctions or token.symbol == SLASH:
            opening = index + 1
        elif _is_preposition(token.flags) or is_mark or opens_another or role.verbs or role.pauses & bit:
            return
        marks[index].starting |= bit


@compiled
def mark_clause(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, start: int, step: int, bit: int) -> None:
    """Whatever is said, up to the end of the sentence or, with a `step` of -1, back to its start."""
    depth = 0
    for index in range(start, start + step * LONGEST_CLAUSE, step):
        token, role = tokens[index], roles[marks[index].role]
        depth += step * ((token.symbol in OPENING) - (token.symbol in CLOSING))
        if token.sentence != tokens[start - step].sentence or token.symbol == SEMICOLON or depth < 0:
            return
        if role.until & bit or (role.clause_before if step > 0 else role.clause_after) & bit:
            return
        if step > 0:
            marks[index].starting |= bit
        else:
            marks[index].ending |= bit


@compiled
def mark_list(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, start: int, bit: int, kind: int) -> None:
    """The list that follows, up to the next statement."""
    index = item = start
    paused = has_content = False
    while not starts_sentence(tokens, index) and index - item < LONGEST_ITEM:
        token, role = tokens[index], roles[marks[index].role]
        if role.ends or (role.until | role.before) & bit or marks[index].in_heading:
            return
        if token.symbol in CLOSING or token.symbol == SEMICOLON or (token.symbol == STOP and index == start):
            return
        if has_content and (role.verbs or _is_break(tokens, index) or follows_short_line(tokens, index)):
            return
        if token.symbol in OPENING:
            index = item = _mark_brackets(tokens, roles, marks, index + 1, 0 if paused else bit)
            if index < 0:
                return
            continue
        if token.symbol == COMMA or token.flags & CONJUNCTION or role.disjunctions:
            if not role.disjunctions and not _list_goes_on(tokens, roles, marks, index, bit, kind):
                return
            paused = paused and token.symbol != COMMA and not role.disjunctions
            item = index
        if not paused:
            marks[index].starting |= bit  # even a pause: `no change in vision` denies the change
        paused = paused or (role.pauses & bit > 0 and (has_content or not token.flags & FUNCTION_WORD))
        has_content = has_content or not (role.is_cue or token.flags & FUNCTION_WORD or token.shape == Shape.SYMBOL)
        index += 1


@compiled
def mark_lines(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, start: int, bit: int) -> None:
    """The entries under a cue that ends its line with a colon: all that have a bullet, or else all short ones."""
    bulleted, line = opens_list_item(tokens, start), start
    while tokens[line].gap < (Gap.NOTE if line == start else Gap.PARAGRAPH):
        stop = line + 1
        while tokens[stop].gap < Gap.LINE:
            stop += 1
        is_short = tokens[stop - 1].end - tokens[line].begin < FULL_LINE
        if opens_list_item(tokens, line) != bulleted or not (bulleted or is_short or line == start):
            return
        if marks[line].in_heading or label_end(tokens, line) or tokens[stop - 1].symbol == COLON:
            return
        first = line + (0 if not bulleted else 1 if tokens[line].shape == Shape.SYMBOL else 2)
        if first < stop and not roles[marks[first].role].verbs and not roles[marks[first].role].until & bit:
            marks[first].starting |= bit
            mark_list(tokens, roles, marks, first + 1, bit, OBJECTS)
        line = stop


@compiled
def _is_preposition(flags: int) -> bool:
    return flags & (FUNCTION_WORD | LINKING_WORD | DETERMINER) == FUNCTION_WORD


@compiled
def _is_break(tokens: np.ndarray, index: int) -> bool:
    """A colon or a dash, but not that of `1:80` or `2 - 3`."""
    token, following = tokens[index], tokens[index + 1]
    is_dash = token.symbol == HYPHEN and token.gap > Gap.NONE
    return (token.symbol == COLON or is_dash) and not following.shape == tokens[index - 1].shape == Shape.NUMBER


@compiled
def _mark_brackets(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, start: int, bit: int) -> int:
    """Examples in brackets share the scope, and remarks do not. Returns where it goes on, or -1."""
    for index in range(start, start + LONGEST_ITEM):
        token, role = tokens[index], roles[marks[index].role]
        if starts_sentence(tokens, index) or token.symbol in OPENING:
            break
        if token.symbol in CLOSING:
            return index + 1
        if role.ends or role.verbs or (role.until | role.contrasts | role.pauses) & bit:
            bit = 0
        marks[index].starting |= bit
    return -1


@compiled
def _list_goes_on(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, at: int, bit: int, kind: int) -> bool:
    """Whether another item follows the comma or `and` at `at`, rather than a new statement."""
    token, role = tokens[at + 1], roles[marks[at + 1].role]
    if starts_sentence(tokens, at + 1) or token.flags & CONJUNCTION or role.disjunctions:
        return True
    if role.pauses & bit or label_end(tokens, at + 1) or (bit == NEGATED and role.qualifies & UNCERTAIN):
        return False
    is_preposition = _is_preposition(token.flags) and not role.links
    differs = is_preposition or role.contrasts & bit > 0 or (bit == NEGATED and token.shape == Shape.NUMBER)
    differs = differs or (kind == ALTERNATIVES and tokens[at].symbol == COMMA)
    in_first_item = True
    for index in range(at + 1, at + 1 + LONGEST_ITEM):
        token, role = tokens[index], roles[marks[index].role]
        if starts_sentence(tokens, index) or role.ends or (role.until | role.before) & bit:
            break
        if role.disjunctions:
            return True
        if role.verbs and in_first_item:
            return kind == SUBJECTS and not differs and tokens[at].symbol != COMMA and tokens[at - 1].symbol != COMMA
        in_first_item = in_first_item and token.symbol != COMMA and not token.flags & CONJUNCTION
        if role.verbs or not (in_first_item or differs):
            break
    return not differs
