"""The features that a token owes to its place: parts of speech, pairs of words, and what dictionaries found there."""

from dataclasses import dataclass

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.iob import WHOLE, tag_of
from weakner.sequence.words import AS_LAST_WORD, BROAD_CLUSTER, IDENTITY, TYPE, WordKnowledge
from weakner.store import Folder
from weakner.tagging.detectors import load_detector
from weakner.text.batch import CONJUNCTION, Batch, Tag
from weakner.text.hashing import combine
from weakner.text.vocabulary import Vocabulary

CUE = np.dtype(
    [
        ("identity", "i8"),
        ("found", "i4"),  # the token's place in a span of the subspace tagger, with the span's class
        ("grounds", "i4"),  # that span's evidence and score
        ("suggested", "i4"),  # the IOB tag that it makes
        ("listed", "i4"),  # its place in a longest match of the terminology
        ("profile", "i4"),
        ("type", "i4"),
        ("cluster", "i4"),
        ("opener", "i4"),  # the word that the token's list hangs on: "swelling" in "swelling of the lips or tongue"
        ("closer", "i4"),  # the word that ends its list: "strokes" in "ischemic or hemorrhagic strokes"
        ("tag", "u1"),
        ("link", "u1"),  # 1 for a conjunction, else the punctuation mark
    ],
    align=True,
)
CONTEXT_FEATURES = 26
FOUND_FEATURE = 5
"""The column that holds the subspace tagger's verdict on the token, and nothing else."""
OPEN, COLON, COMMA, SLASH = b"(:,/"
_NUMBERED_FROM = 1000


@dataclass(frozen=True)
class Hints:
    """What is known of a batch before a sequence tagger reads it."""

    found: np.ndarray
    """The spans of the subspace tagger."""
    listed: np.ndarray
    """The terminology's longest matches."""

    def without_found(self) -> "Hints":
        return Hints(self.found[:0], self.listed)


class ContextReader:
    def __init__(self, model: Folder, method: str, vocabulary: Vocabulary, knowledge: WordKnowledge) -> None:
        self._subspace = load_detector(model, vocabulary, method)
        self._dictionary = load_detector(model, vocabulary, "dictionary")
        self.facts = vocabulary.table(knowledge.facts)

    def hints(self, batch: Batch) -> Hints:
        return Hints(self._subspace.detect(batch), self._dictionary.detect(batch))

    def cues(self, batch: Batch, hints: Hints) -> np.ndarray:
        """A CUE record for each token, and an empty one for the sentinel."""
        tokens = batch.tokens
        cues = np.zeros(len(tokens), CUE)
        _copy_facts(tokens, self.facts.rows, cues)
        cues["opener"], cues["closer"] = _list_edges(tokens)
        cues["found"], cues["grounds"], cues["suggested"] = _places(hints.found, len(tokens))
        cues["listed"] = _places(hints.listed, len(tokens))[0]
        return cues


@compiled
def _copy_facts(tokens: np.ndarray, facts: np.ndarray, cues: np.ndarray) -> None:
    for index in range(len(tokens) - 1):
        token, cue = tokens[index], cues[index]
        cue.identity, cue.profile = facts[token.word, IDENTITY], facts[token.word, AS_LAST_WORD]
        cue.type, cue.cluster = facts[token.word, TYPE], facts[token.word, BROAD_CLUSTER]
        cue.tag, cue.link = 1 + token.tag, 1 if token.flags & CONJUNCTION else token.symbol


@compiled
def _places(spans: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Whether each token opens a span, closes one, and is in a discontinuous one; on what grounds; and its tag."""
    places, grounds, tags = np.zeros((3, size), np.int32)
    for span in spans:
        for token in range(span.first, span.stop):
            if span.holes[0, 0] <= token < span.holes[0, 1] or span.holes[1, 0] <= token < span.holes[1, 1]:
                continue
            place = (token == span.first) + 2 * (token == span.stop - 1) + 4 * (span.holes[0, 1] > 0)
            places[token] = max(places[token], 1 + place + 8 * span.label)
            grounds[token] = 1 + 8 * span.evidence + int(5 * span.score)
            if not span.holes[0, 1]:
                tags[token] = tag_of(span.label, WHOLE, token > span.first)
    return places, grounds, tags


@compiled
def _list_edges(tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The word before the last preposition, bracket or colon, and the last noun of the next coordination; or -1."""
    openers, closers = np.full(len(tokens), -1, np.int32), np.full(len(tokens), -1, np.int32)
    for index in range(1, len(tokens) - 1):
        before = tokens[index - 1]
        if near(tokens, index, -2) >= 0:
            opens = before.tag == Tag.ADP or before.symbol in (OPEN, COLON)
            openers[index] = index - 2 if opens else openers[index - 1]
    for index in range(len(tokens) - 3, -1, -1):
        after = tokens[index + 1]
        if after.sentence != tokens[index].sentence:
            continue
        if after.flags & CONJUNCTION:
            last = index + 1
            while near(tokens, last, 1) >= 0 and is_nominal(tokens, last + 1):
                last += 1
            closers[index] = last
        elif after.symbol == COMMA or is_nominal(tokens, index + 1):
            closers[index] = closers[index + 1]
    return openers, closers


@compiled
def is_nominal(tokens: np.ndarray, index: int) -> bool:
    token = tokens[index]
    return token.tag in (Tag.NOUN, Tag.PROPN, Tag.ADJ) or token.key == 0


@compiled
def near(tokens: np.ndarray, index: int, step: int) -> int:
    """The token `step` away, or the sentinel if that is outside the sentence."""
    other = min(max(index + step, -1), len(tokens) - 1)
    return other if tokens[other].sentence == tokens[index].sentence else -1


@compiled
def context_features(tokens: np.ndarray, cues: np.ndarray, first: int, stop: int) -> np.ndarray:
    """Hashes, for the tokens from `first` up to `stop`. Zero stands for a feature that a token does not have."""
    features = np.zeros((stop - first, CONTEXT_FEATURES), np.int64)
    for index in range(first, stop):
        row = features[index - first]
        _dictionary_and_pair_features(tokens, cues, index, row)
        _coordination_features(tokens, cues, index, row)
        for column in range(CONTEXT_FEATURES):
            row[column] = combine(_NUMBERED_FROM + column, row[column]) if row[column] else 0
    return features


@compiled
def _dictionary_and_pair_features(tokens: np.ndarray, cues: np.ndarray, index: int, row: np.ndarray) -> None:
    before, cue, after = cues[near(tokens, index, -1)], cues[index], cues[near(tokens, index, 1)]
    row[0] = combine(tokens[index].gap, tokens[index + 1].gap)
    row[1] = combine(before.tag, cue.tag)
    row[2] = combine(cue.tag, after.tag)
    row[3] = combine(before.identity, cue.identity)
    row[4] = combine(cue.identity, after.identity)
    row[FOUND_FEATURE] = 1 + cue.found
    row[6] = 1 + cue.listed
    row[7] = combine(combine(before.found, cue.found), after.found)
    row[8] = combine(combine(before.listed, cue.listed), after.listed)
    if cue.found or cue.listed:
        row[9] = combine(combine(cue.found, cue.listed), cue.grounds)
        row[10] = combine(combine(cue.found, cue.listed), tokens[index].shape)
        row[11] = combine(cue.found, cue.identity)
    if after.found:
        row[12], row[13] = combine(after.found, cue.identity), combine(after.found * 32 + cue.tag, cue.profile)
    if before.found:
        row[14], row[15] = combine(before.found, cue.identity), combine(before.found * 32 + cue.tag, cue.profile)


@compiled
def _coordination_features(tokens: np.ndarray, cues: np.ndarray, index: int, row: np.ndarray) -> None:
    """The words beyond the nearest conjunction or comma on either side, where a shared head or modifier would be."""
    cue = cues[index]
    for side, direction in enumerate((-1, 1)):
        for distance in range(1, 4):
            link = cues[near(tokens, index, direction * distance)].link
            if link in (1, COMMA, SLASH):
                close = cues[near(tokens, index, direction * (distance + 1))]
                far = cues[near(tokens, index, direction * (distance + 2))]
                here = combine(combine(distance, link), cue.found * 32 + cue.tag)
                row[16 + 2 * side] = combine(here, combine(close.found * 32 + close.tag, far.found))
                row[17 + 2 * side] = combine(combine(distance, cue.found), far.identity if link == 1 else close.tag)
                break
    row[20] = combine(combine(cues[near(tokens, index, 1)].profile, cue.profile), cue.found)
    if cue.opener >= 0:
        opener = cues[cue.opener]
        row[21], row[22] = opener.identity, combine(combine(opener.found, opener.profile), cue.found)
    if cue.closer >= 0:
        closer = cues[cue.closer]
        row[23] = combine(closer.identity, cue.found)
        row[24] = combine(combine(closer.found, closer.profile), cue.found * 32 + cue.tag)
        row[25] = combine(closer.found * 32 + cues[cue.closer - 1].tag, cue.found * 32 + cue.tag)
