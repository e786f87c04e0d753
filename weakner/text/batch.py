"""The batch of analysed notes that every linguistic engine yields, and all other code reads."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from weakner.compiled import compiled


class Gap(IntEnum):
    """What stands between a token and the one before."""

    NONE = 0
    SPACE = 1
    WIDE = 2  # several spaces, or a tab
    LINE = 3
    PARAGRAPH = 4  # a blank line
    NOTE = 5


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2  # also with digits or a plural s: HER2, PVCs
    MIXED = 3
    NUMBER = 4  # starts with a digit and has no letter
    SYMBOL = 5


class Tag(IntEnum):
    """Universal parts of speech. X is left out, so that a word's scores fill one vector register."""

    NOUN = 0
    PROPN = 1
    ADJ = 2
    NUM = 3
    VERB = 4
    ADV = 5
    DET = 6
    PRON = 7
    ADP = 8
    AUX = 9
    CCONJ = 10
    SCONJ = 11
    PART = 12
    INTJ = 13
    SYM = 14
    PUNCT = 15


# Bits of a token's `flags`: the word lists of language.yaml that hold the word, and what its letters show.
FUNCTION_WORD = 1
ABBREVIATION = 2
TITLE = 4
DETERMINER = 8
LINKING_WORD = 16
CONJUNCTION = 32
CLITIC = 64
PARTICIPLE = 128
HAS_DIGIT = 256
SHOUTED = 512  # an ordinary word in capitals
JOINING_WORD = 1024
SUBTYPE_WORD = 2048
LAB_VOLUME = 4096  # l or dl, in any language
GIVING_WORD = 8192

WIDEST_SPACE = 4
"""In bytes, between two words of one phrase."""

TOKEN = np.dtype(
    [
        ("key", "i8"),  # hash of the word as phrases are matched; 0 where matching passes over it (hyphens, 's)
        ("begin", "i4"),  # bytes into `Batch.data`
        ("end", "i4"),
        ("word", "i4"),  # row in this process's Vocabulary: never store it
        ("sentence", "i4"),  # counted through the batch
        ("flags", "u2"),
        ("gap", "u1"),
        ("shape", "u1"),
        ("symbol", "u1"),  # the ASCII code of a punctuation mark, with dashes, quotes and bullets unified; else 0
        ("length", "u1"),  # code points
        ("tag", "u1"),
    ],
    align=True,
)


@dataclass(frozen=True)
class Batch:
    data: np.ndarray
    """The notes' UTF-8 bytes, end to end."""
    byte_starts: np.ndarray
    """Note `n` is `data[byte_starts[n] : byte_starts[n + 1]]`."""
    token_starts: np.ndarray
    """Note `n` is `tokens[token_starts[n] : token_starts[n + 1]]`."""
    tokens: np.ndarray
    """TOKEN records, then one sentinel of sentence -1: so `tokens[i + 1]` and `tokens[i - 1]` always exist."""
    heads: np.ndarray | None = None
    """Each token's syntactic head (-1 for a root), where the engine parses."""

    def __len__(self) -> int:
        return len(self.byte_starts) - 1

    def note_of(self, token_indices: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.token_starts, token_indices, side="right") - 1

    def text_of(self, first: int, stop: int) -> str:
        """The text from token `first` up to token `stop`."""
        return self.data[self.tokens["begin"][first] : self.tokens["end"][stop - 1]].tobytes().decode()

    def code_points(self, notes: np.ndarray, byte_positions: np.ndarray) -> np.ndarray:
        """Byte positions as code points into their notes. Linear when the positions are roughly in order."""
        return _code_points(self.data, self.byte_starts, notes, np.ascontiguousarray(byte_positions, np.int64))


@compiled
def stands_apart(tokens: np.ndarray, index: int) -> bool:
    """Whether the layout parts a token from the one before: another line of a list, or another column of a table."""
    token, before = tokens[index], tokens[index - 1]
    if token.gap == Gap.WIDE:
        return token.begin - before.end > WIDEST_SPACE
    return token.gap >= Gap.LINE and token.sentence != before.sentence


@compiled
def symbol_after(tokens: np.ndarray, index: int) -> int:
    """The next token's symbol, or 0 at the end of a note: what follows there depends on the batch."""
    after = tokens[index + 1]
    return 0 if after.gap == Gap.NOTE else after.symbol


@compiled
def _code_points(data: np.ndarray, byte_starts: np.ndarray, notes: np.ndarray, positions: np.ndarray) -> np.ndarray:
    offsets = np.empty(len(positions), np.int32)
    note, cursor, offset = -1, 0, 0
    for index, position in enumerate(positions):
        if notes[index] != note:
            note = notes[index]
            cursor, offset = byte_starts[note], 0
        between = data[min(cursor, position) : max(cursor, position)]
        count = 0
        for at in range(len(between)):
            count += (between[at] & 0xC0) != 0x80
        offset += count if position > cursor else -count
        cursor, offsets[index] = position, offset
    return offsets
