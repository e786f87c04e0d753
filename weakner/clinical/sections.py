"""Finding headings, and marking the sections that they open."""

import numpy as np

from weakner.clinical.marks import COLON, HASH, HYPHEN, STAR, STOP, label_end, starts_sentence
from weakner.compiled import compiled
from weakner.text.batch import Gap, Shape
from weakner.text.sentences import opens_list_item

LONGEST_ENTRY = 8
"""In tokens. A longer sentence is prose, and no entry in a list."""
LONGEST_DECORATION = 6
LONGEST_ACRONYM = 4


@compiled
def mark_sections(tokens: np.ndarray, matches: np.ndarray, roles: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """Mark the listed phrases that are laid out as headings. Returns those that open a section."""
    headings = np.empty_like(matches)
    count = 0
    for match in matches:
        role = roles[match.value + 1]
        if not (role.section or role.subheadings) or marks[match.first].in_heading:
            continue
        if _is_laid_out_as_heading(tokens, match.first, match.stop):
            for index in range(match.first, match.stop):
                marks[index].in_heading = True
            headings[count] = match
            count += role.section > 0
    return headings[:count]


@compiled
def fill_sections(tokens: np.ndarray, headings: np.ndarray, roles: np.ndarray, marks: np.ndarray) -> None:
    """Give each heading's section, and what that says of its mentions, to the tokens under it."""
    for number, heading in enumerate(headings):
        role, opener = roles[heading.value + 1], tokens[heading.first]
        limit = headings[number + 1].first if number + 1 < len(headings) else len(tokens) - 1
        stands_out = opener.shape == Shape.UPPER and (
            opener.length > LONGEST_ACRONYM or heading.stop > heading.first + 1
        )
        in_prose = not stands_out and _line_start(tokens, heading.first) < 0
        bits, body = role.section_bits, _after_decoration(tokens, heading.stop) + 1
        for index in range(heading.first, limit):
            gap = tokens[index].gap
            if gap == Gap.NOTE and index > heading.first:
                break
            if index > body and starts_sentence(tokens, index):
                if gap >= Gap.LINE and _is_unlisted_heading(tokens, roles, marks, index, heading.first):
                    break
                if in_prose and gap == Gap.PARAGRAPH:
                    break
                if bits and (in_prose or gap == Gap.PARAGRAPH) and _leaves_list(tokens, roles, marks, index):
                    break
            marks[index].section = role.section
            if index >= heading.stop:
                marks[index].starting = bits


@compiled
def _is_laid_out_as_heading(tokens: np.ndarray, first: int, stop: int) -> bool:
    token, after = tokens[first], _after_decoration(tokens, stop)
    if tokens[after].symbol == COLON and tokens[after].gap < Gap.LINE:
        stands_out = token.shape == Shape.UPPER and tokens[first - 1].shape != Shape.UPPER
        set_apart = token.shape != Shape.LOWER and (token.gap == Gap.WIDE or tokens[first - 1].symbol > 0)
        joined = token.gap == Gap.NONE and tokens[first - 1].symbol == HYPHEN
        opens = starts_sentence(tokens, first) or _line_start(tokens, first) >= 0
        return opens or ((stands_out or set_apart) and not joined)
    line = _line_start(tokens, first)
    if line < 0 or token.shape == Shape.LOWER:
        return False
    if tokens[after].gap >= Gap.LINE:
        is_entry = line < first and tokens[line].symbol != HASH and after == stop and token.shape != Shape.UPPER
        return not is_entry and starts_sentence(tokens, line)
    if tokens[after].symbol == HYPHEN:
        return tokens[after].gap > Gap.NONE or tokens[after + 1].gap > Gap.NONE
    return tokens[after].symbol == STOP and token.shape == Shape.UPPER and tokens[line].gap > Gap.LINE and line == first


@compiled
def _line_start(tokens: np.ndarray, first: int) -> int:
    """The line's first token, if only bullets or a number stand between it and `first`; else -1."""
    for index in range(first, first - LONGEST_DECORATION, -1):
        if tokens[index].gap >= Gap.LINE:
            return index
        if tokens[index - 1].shape < Shape.NUMBER:
            break
    return -1


@compiled
def _after_decoration(tokens: np.ndarray, stop: int) -> int:
    """Past the stars of `**Plan**`."""
    while tokens[stop].symbol in (STAR, HASH) and tokens[stop].gap < Gap.LINE:
        stop += 1
    return stop


@compiled
def _is_unlisted_heading(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, index: int, heading: int) -> bool:
    """Whether a line opens with a label in capitals that is laid out as the section's own heading is."""
    if tokens[index].shape != Shape.UPPER or marks[index].in_heading or roles[marks[index].role].qualifies:
        return False
    colon = label_end(tokens, index)
    if not colon or tokens[heading].shape != Shape.UPPER or tokens[colon - 1].shape != Shape.UPPER:
        return False
    if tokens[index].gap == Gap.PARAGRAPH:
        return True
    stands_alone = tokens[colon + 1].gap >= Gap.LINE
    says_something = marks[index - 1].starting > 0
    return tokens[heading].gap != Gap.PARAGRAPH and (stands_alone or says_something)


@compiled
def _leaves_list(tokens: np.ndarray, roles: np.ndarray, marks: np.ndarray, index: int) -> bool:
    """Whether a sentence is something else than one more entry of a history."""
    if opens_list_item(tokens, index) or marks[index].in_heading:
        return False
    for ahead in range(index, min(index + LONGEST_ENTRY, len(tokens) - 1)):
        if roles[marks[ahead].role].qualifies & marks[index - 1].starting:
            return False
        if tokens[ahead].symbol == COLON or roles[marks[ahead].role].verbs:
            return True
        if starts_sentence(tokens, ahead + 1):
            return False
    return True
