"""Discontinuous and overlapping mentions as IOB tags, in both of the paper's encodings.

`disjoint` gives a sentence one row of tags, with D for words of a mention that is broken or shares words, and H for
the shared words. `repeat` gives it a row for each set of mentions that do not overlap, and a mention goes on after a
gap with an I. Either way tags are read as pieces, which `joining` puts together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weakner.compiled import compiled

OUTSIDE = 0
WHOLE, DISJOINT, HEAD = range(3)
KINDS = 3
PIECE = np.dtype([("first", "i4"), ("stop", "i4"), ("score", "f4"), ("label", "i2"), ("kind", "u1")], align=True)


class TokenMention(NamedTuple):
    tokens: tuple[int, ...]
    """In order."""
    label: int


@compiled
def tag_of(label: int, kind: int, inside: bool) -> int:
    return 1 + 2 * (label * KINDS + kind) + inside


def is_partial(tags: np.ndarray) -> np.ndarray:
    """Which tags are a D or an H."""
    return (tags != OUTSIDE) & ((tags - 1) // 2 % KINDS != WHOLE)


def encode_disjoint(mentions: Sequence[TokenMention], size: int) -> np.ndarray:
    """One row of tags. A word in mentions of several classes takes the first class."""
    owners: list[list[TokenMention]] = [[] for _ in range(size)]
    for mention in sorted(mentions, key=lambda mention: mention.label):
        for token in mention.tokens:
            owners[token].append(mention)
    tags = np.zeros((1, size), np.int32)
    for token in sorted({token for mention in mentions for token in mention.tokens}):
        tokens, label = owners[token][0]
        alone = tokens[-1] - tokens[0] < len(tokens) and all(len(owners[other]) == 1 for other in tokens)
        kind = WHOLE if alone else HEAD if len(owners[token]) > 1 else DISJOINT
        tags[0, token] = tag_of(label, kind, token > 0 and owners[token - 1] == owners[token])
    return tags


def encode_repeat(mentions: Sequence[TokenMention], size: int) -> np.ndarray:
    """As many rows as it takes. Each has every mention that there is room for, so that few are taught as absent."""
    rows: list[np.ndarray] = []
    waiting, done = sorted(mentions), list[TokenMention]()
    while waiting or not rows:
        tags, taken, placed = np.zeros(size, np.int32), np.zeros(size, bool), set()
        for mention in [*waiting, *done]:
            extent = slice(mention.tokens[0], mention.tokens[-1] + 1)
            if not taken[extent].any():
                taken[extent] = True
                tags[list(mention.tokens)] = tag_of(mention.label, WHOLE, True)
                tags[extent.start] = tag_of(mention.label, WHOLE, False)
                placed.add(mention)
        rows.append(tags)
        done += [mention for mention in waiting if mention in placed]
        waiting = [mention for mention in waiting if mention not in placed]
    return np.array(rows)


ENCODERS = {"disjoint": encode_disjoint, "repeat": encode_repeat}


@compiled
def read_pieces(tags: np.ndarray, confidence: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """PIECE records, scored by their least sure token. A WHOLE piece that opens with an I counts as DISJOINT."""
    pieces = np.empty(np.count_nonzero(tags), PIECE)
    count = 0
    for token, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        group, inside = divmod(tag - 1, 2)
        follows = token > 0 and sentences[token - 1] == sentences[token] and (tags[token - 1] - 1) // 2 == group
        if not (inside and follows):
            piece = pieces[count]
            piece.first, piece.score, piece.label = token, 1, group // KINDS
            piece.kind = DISJOINT if inside and group % KINDS == WHOLE else group % KINDS
            count += 1
        piece = pieces[count - 1]
        piece.stop, piece.score = token + 1, min(piece.score, confidence[token])
    return pieces[:count]
