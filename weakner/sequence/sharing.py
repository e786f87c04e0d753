"""Joining a fragment to words that it shares with a mention nearby: "swelling of the lips or [tongue]".

Tags seldom mark both parts of such a mention, since the shared words look like any other mention's. So each cut of a
found mention is tried with each fragment beside it, and a maximum-entropy classifier decides.
"""

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.classifier import MaximumEntropy, distance_bin
from weakner.sequence.context import is_nominal, near
from weakner.sequence.spans import is_continuous, owners_of_tokens
from weakner.store import Arrays
from weakner.text.batch import Tag
from weakner.text.hashing import combine
from weakner.text.spans import in_order, new_spans, without_overlaps
from weakner.text.trie import nodes_of, span_hash

FARTHEST = 16
LONGEST_FRAGMENT = 3
LONGEST_ANCHOR = 8
THRESHOLD = 0.35
SHARE_FEATURES = 22
BLOCK = 2000
"""Anchors whose candidates are held at once."""
ANCHOR, SHARED_FIRST, SHARED_STOP, FIRST, STOP = range(5)
"""Columns of a candidate: the mention that it draws on, the words that it shares with it, and its own fragment."""


class Sharer:
    """`remembered` holds the phrase hashes of the gold's mentions."""

    def __init__(self, arrays: Arrays, trie: np.ndarray) -> None:
        self._classifier, self._trie, self._remembered = MaximumEntropy(arrays), trie, arrays["remembered"]

    def extend(self, tokens: np.ndarray, cues: np.ndarray, spans: np.ndarray, listed: np.ndarray) -> np.ndarray:
        """`spans` with the joined mentions, which take the place of what was found in their fragments."""
        anchors = anchors_among(spans, listed)
        blocks = np.array_split(anchors, 1 + len(anchors) // BLOCK)
        fragments, joined = map(
            np.concatenate, zip(*(self._likely(tokens, cues, some) for some in blocks), strict=True)
        )
        fragments["term"] = np.arange(len(fragments))  # each one's row in `joined`
        fragments = without_overlaps(fragments, joined["score"])
        joined = joined[fragments["term"]]
        taken = owners_of_tokens(fragments, len(tokens))
        inside = (taken[spans["first"]] >= 0) & (taken[spans["first"]] == taken[spans["stop"] - 1])
        return in_order(_distinct(np.concatenate([spans[~inside], joined]), ["first", "stop", "holes"]))

    def _likely(self, tokens: np.ndarray, cues: np.ndarray, anchors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Fragments, and the mention that each makes."""
        candidates = share_candidates(tokens, anchors)
        phrases = joined_phrases(tokens, candidates)
        known = (nodes_of(self._trie, phrases)["value"] >= 0) + 2 * np.isin(phrases, self._remembered)
        scores = self._classifier.probabilities(share_features(tokens, cues, anchors, candidates, known))
        likely = candidates[scores > THRESHOLD]
        joined = as_spans(anchors, likely)
        joined["score"] = scores[scores > THRESHOLD]
        return new_spans(likely[:, FIRST], likely[:, STOP]), joined


def anchors_among(mentions: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """The continuous mentions, with a score of 1, and the other matches of the terminology, with 0."""
    anchors = np.concatenate([mentions, listed])
    anchors["score"] = np.arange(len(anchors)) < len(mentions)
    usable = is_continuous(anchors) & (anchors["stop"] - anchors["first"] <= LONGEST_ANCHOR)
    return _distinct(anchors[usable], ["first", "stop"])


def as_spans(anchors: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    first, hole_first, hole_stop, stop = np.sort(candidates[:, SHARED_FIRST:], axis=1).T
    spans = new_spans(first, stop, label=anchors["label"][candidates[:, ANCHOR]])
    spans["holes"][:, 0, 0], spans["holes"][:, 0, 1] = hole_first, hole_stop
    return spans


def _distinct(spans: np.ndarray, fields: list[str]) -> np.ndarray:
    rows = np.column_stack([spans[name].reshape(len(spans), spans[name][:1].size) for name in fields])
    return spans[np.unique(rows, axis=0, return_index=True)[1]] if len(spans) else spans


@compiled
def share_candidates(tokens: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """A fragment after the anchor shares its first words, and one before it shares its last."""
    candidates = [0][:0]
    for number, anchor in enumerate(anchors):
        anchor_first, anchor_stop = anchor.first + 0, anchor.stop + 0  # widened, as a tuple has one type
        for step in (-1, 1):
            edge = anchor_first if step < 0 else anchor_stop - 1
            for distance in range(2, FARTHEST if step > 0 else FARTHEST // 2):
                start = near(tokens, edge, step * distance)
                if start < 0:
                    break
                for size in range(_fragment_room(tokens, start, step)):
                    first, stop = min(start, start + step * size), max(start, start + step * size) + 1
                    for cut in range(anchor_first, anchor_stop):
                        shared = (cut, anchor_stop) if step < 0 else (anchor_first, cut + 1)
                        candidates.extend((number, shared[0], shared[1], first, stop))
    return np.array(candidates).reshape(-1, 5)


@compiled
def _fragment_room(tokens: np.ndarray, start: int, step: int) -> int:
    """How many words a fragment may have from here on, away from the anchor. It starts at a break."""
    before = tokens[start - step]
    if before.key == 0 or not (before.symbol or before.tag in (Tag.CCONJ, Tag.ADP, Tag.DET, Tag.VERB)):
        return 0
    room = 0
    while room < LONGEST_FRAGMENT and near(tokens, start, step * room) >= 0:
        if not (is_nominal(tokens, start + step * room) or (room == 0 and tokens[start].tag == Tag.VERB)):
            break
        room += 1
    return room


@compiled
def joined_phrases(tokens: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    phrases = np.empty(len(candidates), np.int64)
    for index in range(len(candidates)):
        first, hole_first, hole_stop, stop = np.sort(candidates[index, SHARED_FIRST:])
        phrases[index] = span_hash(tokens, hole_stop, stop, span_hash(tokens, first, hole_first, 0))
    return phrases


@compiled
def _phrase(cues: np.ndarray, first: int, stop: int) -> int:
    phrase = 0
    for index in range(first, stop):
        phrase = combine(phrase, cues[index].identity)
    return phrase


@compiled
def _between(tokens: np.ndarray, cues: np.ndarray, first: int, stop: int) -> tuple[int, int]:
    """The sequence of what stands here apart from nouns and adjectives, and the set of it."""
    pattern = kinds = last = 0
    for index in range(first, stop):
        kind = 0 if is_nominal(tokens, index) else np.int64(cues[index].link) * 32 + cues[index].tag
        if kind and kind != last:
            pattern, last = combine(pattern, kind), kind
            kinds |= 1 << (16 + cues[index].link % 40 if tokens[index].symbol else tokens[index].tag)
    return pattern, kinds


@compiled
def share_features(
    tokens: np.ndarray, cues: np.ndarray, anchors: np.ndarray, candidates: np.ndarray, known: np.ndarray
) -> np.ndarray:
    """Whether the whole is `known` as a name, what stands between, and how like the fragment is to what it replaces."""
    features = np.empty((len(candidates), SHARE_FEATURES), np.int64)
    for index in range(len(candidates)):
        number, shared_first, shared_stop, first, stop = candidates[index]
        anchor, row, after = anchors[number], features[index], first > shared_first
        if after:
            rest_first, rest_stop, seam = shared_stop, anchor.stop, shared_stop - 1
            gap_first, gap_stop = anchor.stop, first
        else:
            rest_first, rest_stop, seam = anchor.first, shared_first, shared_first
            gap_first, gap_stop = stop, anchor.first
        whole, head, replaced = rest_first == rest_stop, cues[stop - 1], cues[rest_stop - 1]
        pattern, kinds = _between(tokens, cues, gap_first, gap_stop)
        shared, fragment = _phrase(cues, shared_first, shared_stop), _phrase(cues, first, stop)
        row[0] = distance_bin(gap_stop - gap_first)
        row[1] = 2 * known[index] + (head.listed > 0)
        row[2], row[3], row[4], row[5] = combine(shared, fragment), shared, fragment, head.identity
        row[6], row[7], row[8] = pattern, kinds, cues[seam].identity
        row[9], row[10] = cues[first - 1].identity, cues[stop].identity
        row[11] = combine(cues[first - 1].tag, cues[stop].tag)
        row[12] = combine(combine(stop - first, rest_stop - rest_first), head.tag * 32 + replaced.tag)
        row[13] = combine(shared_stop - shared_first, cues[seam].tag * 2 + int(anchor.score))
        row[14] = combine(combine(cues[first].found, head.found), combine(cues[first].listed, head.listed))
        row[15] = combine(head.profile, replaced.profile)
        row[16] = 4 * (head.cluster == replaced.cluster) + 2 * (head.type == replaced.type) + (head.tag == replaced.tag)
        row[17], row[18] = combine(head.type, cues[seam].type), combine(cues[seam].profile, head.profile)
        row[19], row[20], row[21] = int(anchor.score), known[index], combine(kinds, min(known[index], 1))
        for column in range(SHARE_FEATURES):
            row[column] = combine(4 * column + 2 * after + whole + 1, row[column])
    return features
