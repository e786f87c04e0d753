"""How far a cue reaches over the words that come before it."""

import numpy as np

from weakner.clinical.forward import LONGEST_CLAUSE
from weakner.clinical.marks import CLOSING, COLON, COMMA, OPENING, SEMICOLON, follows_short_line
from weakner.compiled import compiled
from weakner.text.batch import CONJUNCTION


@compiled
def mark_subject(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, last: int, bit: int, whole: bool) -> None:
    """What a cue is said of, ending at token `last`: the `whole` list, or its last item and their alternatives."""
    for index in range(_subject_start(tokens, roles, marks, last, bit, whole), last + 1):
        marks[index].ending |= bit


@compiled
def _subject_start(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, last: int, bit: int, whole: bool) -> int:
    last_item, depth, in_list = -1, 0, False
    for index in range(last, last - LONGEST_CLAUSE, -1):
        token, role = tokens[index], roles[marks[index].role]
        depth += (token.symbol in CLOSING) - (token.symbol in OPENING)
        if token.sentence != tokens[last].sentence or token.symbol == SEMICOLON or depth < 0 or role.ends:
            return index + 1
        if index < last and follows_short_line(tokens, index + 1):
            return index + 1
        if (role.after | role.just_after | role.answers) & bit:
            return max(last_item, index + 1)
        if depth > 0:
            continue
        if marks[index].in_heading or (token.symbol == COLON and marks[index - 1].in_heading):
            return index + 1
        if role.verbs or role.until & bit or token.symbol == COLON:
            return max(last_item, index + 1)  # the earlier items belong to that statement
        if role.pauses & bit and last_item >= 0:
            return last_item
        if token.symbol == COMMA or (token.flags & CONJUNCTION and not role.disjunctions):
            joins_clauses = in_list and token.symbol != COMMA and tokens[index - 1].symbol == COMMA
            if joins_clauses or not (in_list or (whole and token.symbol != COMMA)):
                return index + 1
            last_item = index + 1 if last_item < 0 else last_item
        in_list = in_list or role.disjunctions or token.flags & CONJUNCTION > 0
    return last_item if last_item >= 0 else last - LONGEST_CLAUSE + 1
