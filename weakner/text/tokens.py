"""Cutting UTF-8 into tokens: runs of letters and digits, and single other characters.

The rule is the same for notes, terms and cues, so what is listed is also found. A language adds only its prefixes.
"""

import unicodedata
from functools import cache

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import TOKEN, Gap
from weakner.text.hashing import PRIME, SEED, find, hash_bytes, scramble

LETTER, DIGIT, INVISIBLE, SYMBOL, SPACE, TAB, LINE_BREAK = range(7)
HYPHEN = ord("-")
SHORTEST_PREFIXED = 4


def tokenise(data: np.ndarray, byte_starts: np.ndarray, prefixes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Tokens with their offsets, gaps and, in `key`, the hash of their exact bytes; and each note's first token.

    `prefixes` is an index of the words that a hyphen does not end: "gastro-esofageo" is one token.
    """
    tokens = np.empty(len(data) + 1, TOKEN)
    token_starts = _tokenise(data, byte_starts, _character_kinds(), prefixes, tokens)
    count = token_starts[-1]
    tokens[count] = (0, len(data), len(data), 0, -1, 0, Gap.NOTE, 0, 0, 0, 0)
    return tokens[: count + 1], token_starts


@cache
def _character_kinds() -> np.ndarray:
    by_category = {"Nd": DIGIT, "Cf": INVISIBLE, "Zs": SPACE, "Cc": SPACE}
    by_category |= dict.fromkeys(("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nl"), LETTER)
    kinds = np.array([by_category.get(unicodedata.category(chr(code)), SYMBOL) for code in range(0x10000)], np.uint8)
    kinds[[ord(character) for character in "\n\r\v\f\x85\u2028\u2029"]] = LINE_BREAK
    kinds[ord("\t")] = TAB
    kinds[ord("\u02bc")] = SYMBOL  # an apostrophe that Unicode files under letters
    kinds[ord("\u200b")] = SPACE
    return kinds


@compiled
def _wide_character(data: np.ndarray, at: int, kinds: np.ndarray) -> tuple[np.int64, int]:
    """The kind and the byte length of a character outside ASCII."""
    lead = np.int64(data[at])
    if lead < 0xE0:
        return np.int64(kinds[((lead & 0x1F) << 6) | (data[at + 1] & 0x3F)]), 2
    if lead < 0xF0:
        return np.int64(kinds[((lead & 0x0F) << 12) | ((data[at + 1] & 0x3F) << 6) | (data[at + 2] & 0x3F)]), 3
    return np.int64(SYMBOL), 4


@compiled
def _word_end(data: np.ndarray, at: int, limit: int, kinds: np.ndarray) -> int:
    while at < limit:
        byte = data[np.uint64(at)]
        if byte >= 0x80:
            kind, size = _wide_character(data, at, kinds)
            if kind > INVISIBLE:
                break
            at += size
        elif kinds[byte] <= DIGIT:
            at += 1
        elif (byte == 44 or byte == 46) and at + 1 < limit and 48 <= data[at - 1] <= 57 and 48 <= data[at + 1] <= 57:
            at += 1  # 4.5 and 1,000 are one token
        else:
            break
    return at


@compiled
def _prefixed_end(data: np.ndarray, at: int, limit: int, kinds: np.ndarray) -> int:
    """The end of the word to which a hyphen here leads; else `at`."""
    if at + 3 >= limit:
        return at
    is_typographic = data[at] == 0xE2 and data[at + 1] == 0x80 and data[at + 2] in (0x90, 0x91)
    start = at + (3 if is_typographic else 1)
    end = _word_end(data, start, limit, kinds) if is_typographic or data[at] == HYPHEN else at
    return end if end - start >= SHORTEST_PREFIXED and not 48 <= data[start] <= 57 else at


@compiled
def _tokenise(
    data: np.ndarray, byte_starts: np.ndarray, kinds: np.ndarray, prefixes: np.ndarray, tokens: np.ndarray
) -> np.ndarray:
    token_starts = np.zeros(len(byte_starts), np.int64)
    count = 0
    for note in range(len(byte_starts) - 1):
        at, limit, gap = byte_starts[note], byte_starts[note + 1], Gap.NOTE.value
        while at < limit:
            byte = data[np.uint64(at)]
            kind, size = (np.int64(kinds[byte]), 1) if byte < 0x80 else _wide_character(data, at, kinds)
            end = at + size
            if kind in (SPACE, TAB):
                gap = Gap.SPACE.value if gap == Gap.NONE and kind == SPACE else max(gap, Gap.WIDE.value)
            elif kind == LINE_BREAK:
                if not (byte == 13 and end < limit and data[end] in (10, 13)):
                    gap = Gap.LINE.value if gap < Gap.LINE else max(gap, Gap.PARAGRAPH.value)
                elif data[end] == 13 and not (end + 1 < limit and data[end + 1] == 10):
                    gap = max(gap, Gap.LINE.value)  # two bare returns make a blank line; \r\r\n does not
            elif kind != INVISIBLE:
                # Plain words are hashed as they are read, which saves a second pass over nearly all the text.
                state, plain = SEED, at
                while plain < limit and data[np.uint64(plain)] < 0x80 and kinds[data[np.uint64(plain)]] <= DIGIT:
                    state, plain = (state ^ data[np.uint64(plain)]) * PRIME, plain + 1
                if plain > at and (plain == limit or data[np.uint64(plain)] == 32):
                    end, key = plain, scramble(state)
                else:
                    end = end if kind == SYMBOL else _word_end(data, max(end, plain), limit, kinds)
                    key = scramble(state) if end == plain else hash_bytes(data, at, end)
                    if kind == LETTER and find(prefixes, key) >= 0:
                        end = _prefixed_end(data, end, limit, kinds)
                        key = hash_bytes(data, at, end)
                token = tokens[count]
                token.begin, token.end, token.gap, token.key = at, end, gap, key
                count, gap = count + 1, Gap.NONE.value
            at = end
        token_starts[note + 1] = count
    return token_starts
