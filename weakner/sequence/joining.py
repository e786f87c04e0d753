"""Putting pieces together into mentions, with a maximum-entropy classifier that says which two belong to one."""

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.classifier import MaximumEntropy, distance_bin
from weakner.sequence.iob import WHOLE
from weakner.store import Arrays
from weakner.text.hashing import combine
from weakner.text.spans import MOST_HOLES, SPAN, in_order
from weakner.text.trie import span_hash, value_of

FARTHEST = 40
"""Tokens between two pieces of a mention."""
PAIR_FEATURES = 14
BLOCK = 20_000
"""Pairs whose features are held at once."""


class Joiner:
    """Without arrays, as when the gold has nothing to join, every piece is a mention."""

    def __init__(self, arrays: Arrays, trie: np.ndarray) -> None:
        self._classifier, self._trie = MaximumEntropy(arrays) if arrays else None, trie

    def mentions(self, tokens: np.ndarray, cues: np.ndarray, pieces: np.ndarray) -> np.ndarray:
        joined = [np.zeros((0, 2), np.int64)]
        if self._classifier:
            pairs = candidate_pairs(pieces, tokens["sentence"].copy())
            for some in np.array_split(pairs, 1 + len(pairs) // BLOCK):
                features = pair_features(tokens, cues, pieces, some, self._trie)
                joined.append(some[self._classifier.probabilities(features) > 0.5])
        return assemble(pieces, np.concatenate(joined))


@compiled
def candidate_pairs(pieces: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Pieces of one class and sentence, not both WHOLE; in order."""
    pairs = [0][:0]
    for left, piece in enumerate(pieces):
        for right in range(left + 1, len(pieces)):
            other = pieces[right]
            if other.first > piece.stop + FARTHEST or sentences[other.first] != sentences[piece.first]:
                break
            if piece.label == other.label and (piece.kind != WHOLE or other.kind != WHOLE):
                pairs.extend((left, right))
    return np.array(pairs).reshape(-1, 2)


@compiled
def pair_features(
    tokens: np.ndarray, cues: np.ndarray, pieces: np.ndarray, pairs: np.ndarray, trie: np.ndarray
) -> np.ndarray:
    """Binned distance, what stands between, the words at the seam, and whether the two spell a term."""
    features = np.empty((len(pairs), PAIR_FEATURES), np.int64)
    for number, row in enumerate(features):
        left, right, between = pieces[pairs[number, 0]], pieces[pairs[number, 1]], 0
        for other in pieces[pairs[number, 0] + 1 : pairs[number, 1]]:
            between |= 1 << other.kind
        last, first = cues[left.stop - 1], cues[right.first]
        joined = span_hash(tokens, right.first, right.stop, span_hash(tokens, left.first, left.stop, 0))
        row[0] = 0
        row[1] = distance_bin(right.first - left.stop)
        row[2] = between
        row[3] = value_of(trie, joined) >= 0
        row[4], row[5], row[6], row[7] = last.identity, first.identity, last.tag, first.tag
        row[8], row[9] = cues[left.stop].identity, cues[right.first - 1].identity
        row[10], row[11] = cues[left.first].identity, cues[right.stop - 1].identity
        row[12] = combine(between, cues[left.stop].link)
        row[13] = combine(between, cues[right.first - 1].link)
        for column in range(PAIR_FEATURES):
            row[column] = combine(combine(column, left.kind * 4 + right.kind), row[column])
    return features


def assemble(pieces: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """SPAN records: one for three pieces that are all paired, one for any other pair, one for a piece in no pair."""
    groups = _groups(pairs, pieces)
    spans = np.zeros(len(groups), SPAN)
    _fill_spans(spans, pieces, groups)
    spans["term"] = -1
    return in_order(spans)


@compiled
def _groups(pairs: np.ndarray, pieces: np.ndarray) -> np.ndarray:
    """Rows of three pieces, in which the last is repeated where there are fewer."""
    index = {(pairs[number, 0], pairs[number, 1]): number for number in range(len(pairs))}
    in_triple, paired = np.zeros(len(pairs), np.bool_), np.zeros(len(pieces), np.bool_)
    groups = [0][:0]
    for number in range(len(pairs)):
        left, middle = pairs[number, 0], pairs[number, 1]
        paired[left] = paired[middle] = True
        for later in range(number + 1, len(pairs)):
            if pairs[later, 0] != left:
                break
            if (middle, pairs[later, 1]) in index:
                groups.extend((left, middle, pairs[later, 1]))
                in_triple[number] = in_triple[later] = in_triple[index[middle, pairs[later, 1]]] = True
        if not in_triple[number]:
            groups.extend((left, middle, middle))
    for piece in range(len(pieces)):
        if not paired[piece]:
            groups.extend((piece, piece, piece))
    return np.array(groups).reshape(-1, MOST_HOLES + 1)


@compiled
def _fill_spans(spans: np.ndarray, pieces: np.ndarray, groups: np.ndarray) -> None:
    for number, span in enumerate(spans):
        opening, holes = pieces[groups[number, 0]], 0
        span.first, span.stop, span.label, span.score = opening.first, opening.stop, opening.label, opening.score
        for member in groups[number, 1:]:
            piece = pieces[member]
            if piece.first > span.stop:
                span.holes[holes, 0], span.holes[holes, 1] = span.stop, piece.first
                holes += 1
            span.stop, span.score = piece.stop, min(span.score, piece.score)
