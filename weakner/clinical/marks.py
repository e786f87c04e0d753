"""What each listed phrase does, and the marks that cues and headings leave on tokens."""

import numpy as np

from weakner.clinical.cues import GRAMMAR, LIMITS, REACHES, Cues
from weakner.compiled import compiled
from weakner.mention import ASSERTIONS
from weakner.text.batch import FUNCTION_WORD, Gap
from weakner.text.engine import read_words
from weakner.text.sentences import FULL_LINE
from weakner.text.trie import phrase_hashes
from weakner.text.vocabulary import Vocabulary

NEGATED, UNCERTAIN, HISTORICAL, FAMILY = BITS = tuple(1 << place for place in range(len(ASSERTIONS)))
STOP, COMMA, COLON, SEMICOLON, QUESTION, HYPHEN, SLASH, EQUALS, STAR, HASH, APOSTROPHE = b".,:;?-/=*#'"
OPENING, CLOSING = tuple(b"(["), tuple(b")]")
LONGEST_LABEL = 6

ROLE = np.dtype(
    [
        *[(name, "u1") for name in (*REACHES, *LIMITS)],  # the bits of the attributes that list the phrase so
        *[(name, "?") for name in GRAMMAR],
        ("is_cue", "?"),  # it is more than a heading
        ("qualifies", "u1"),  # the bits of all its reaches
        ("needs_accent", "?"),  # matching ignores accents, but Italian è is not e
        ("section_bits", "u1"),
        ("section", "i4"),  # of a heading, counted from 1
    ],
    align=True,
)
MARK = np.dtype(
    [
        ("role", "i4"),  # of the cue that the token is part of; role 0 does nothing
        ("section", "i4"),
        ("starting", "u1"),  # the attributes of a span that starts here
        ("ending", "u1"),  # of one that ends here
        ("alone", "u1"),  # of this one word
        ("in_heading", "?"),
    ]
)


def compile_roles(cues: Cues, vocabulary: Vocabulary) -> tuple[list[str], np.ndarray]:
    """The phrases that matching can tell apart, and their roles: that of phrase `i` is row `i + 1`."""
    lists = _lists(cues)
    phrases = [phrase for _, _, listed in lists for phrase in listed]
    words = read_words(phrases, Vocabulary(vocabulary.language))
    hashes = phrase_hashes(words.tokens["key"].copy(), words.token_starts)
    _, firsts, rows = np.unique(hashes, return_index=True, return_inverse=True)
    roles, start = np.zeros(len(firsts) + 1, ROLE), 0
    for field, value, listed in lists:
        chosen, start = rows[start : start + len(listed)] + 1, start + len(listed)
        if field == "pseudo":
            for reach in REACHES:
                roles[reach][chosen] = 0
        elif field in ("section", "section_bits"):
            roles[field][chosen] = value
        else:
            roles[field][chosen] |= value
        roles["is_cue"][chosen] |= field not in ("section", "section_bits", "subheadings")
    roles["qualifies"] = np.bitwise_or.reduce([roles[reach] for reach in REACHES])
    distinct = [phrases[first] for first in firsts]
    roles["needs_accent"][1:] = [len(phrase) <= 2 and phrase.isalpha() and not phrase.isascii() for phrase in distinct]
    return distinct, roles


def _lists(cues: Cues) -> list[tuple[str, int, list[str]]]:
    """Each list of phrases, with the field of ROLE that it sets and the value. Later ones win."""
    attributes = [(bit, cues.get(attribute, {})) for bit, attribute in zip(BITS, ASSERTIONS, strict=True)]
    lists = [(name, bit, listed.get(name, [])) for bit, listed in attributes for name in (*REACHES, *LIMITS)]
    lists += [(name, True, cues.get(name, [])) for name in (*GRAMMAR, "pseudo")]
    for number, (section, headings) in enumerate(cues.get("sections", {}).items(), 1):
        bits = sum(bit for bit, listed in attributes if section in listed.get("sections", ()))
        lists += [("section", number, headings), ("section_bits", bits, headings)]
    return lists


@compiled
def mark_cues(tokens: np.ndarray, matches: np.ndarray, roles: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """Mark and return the longest cues from left to right, outside headings."""
    cues = np.empty_like(matches)
    count = covered = 0
    for match in matches:
        role, token = roles[match.value + 1], tokens[match.first]
        longer = count > 0 and cues[count - 1].first == match.first
        if not role.is_cue or marks[match.first].in_heading or (match.first < covered and not longer):
            continue
        if role.needs_accent and token.end - token.begin == token.length and tokens[match.stop].symbol != APOSTROPHE:
            continue
        count += not longer
        cues[count - 1], covered = match, match.stop
        for index in range(match.first, match.stop):
            marks[index].role = match.value + 1
    return cues[:count]


@compiled
def starts_sentence(tokens: np.ndarray, index: int) -> bool:
    return tokens[index].sentence != tokens[index - 1].sentence


@compiled
def follows_short_line(tokens: np.ndarray, index: int) -> bool:
    """Whether the writer, and not the margin, ended the line before this token, as in a list without capitals."""
    last = tokens[index - 1]
    if tokens[index].gap < Gap.LINE or last.symbol or (last.flags | tokens[index].flags) & FUNCTION_WORD:
        return False
    first = index - 1
    while tokens[first].gap < Gap.LINE and last.end - tokens[first].begin < FULL_LINE:
        first -= 1
    return last.end - tokens[first].begin < FULL_LINE


@compiled
def label_end(tokens: np.ndarray, first: int) -> int:
    """Where the colon stands, if a few words and a colon start here; else 0."""
    for index in range(first + 1, first + LONGEST_LABEL + 1):
        if tokens[index].gap >= Gap.LINE or tokens[index].symbol in (STOP, COMMA, SEMICOLON):
            break
        if tokens[index].symbol == COLON:
            return index
    return 0
