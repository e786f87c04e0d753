"""The features that a token owes to its place: parts of speech, pairs of words, and what dictionaries found there."""

from dataclasses import dataclass

import numpy as np

from weakner.compiled import compiled
from weakner.sequence.one_sense import long_form_ends
from weakner.sequence.words import AS_LAST_WORD, IDENTITY, WordKnowledge
from weakner.store import Folder
from weakner.tagging.detectors import load_detector
from weakner.text.batch import CONJUNCTION, Batch
from weakner.text.hashing import combine
from weakner.text.vocabulary import Vocabulary

CUE = np.dtype(
    [
        ("identity", "i8"),
        ("found", "i4"),  # the token's place in a span of the subspace tagger, with the span's class
        ("grounds", "i4"),  # that span's evidence and score
        ("listed", "i4"),  # its place in a longest match of the terminology
        ("profile", "i4"),
        ("long_form", "i4"),  # for an abbreviation that the note defines, the last token of what it stands for
        ("tag", "u1"),
        ("link", "u1"),  # 1 for a conjunction, else the punctuation mark
    ],
    align=True,
)
CONTEXT_FEATURES = 24
_NUMBERED_FROM = 1000


@dataclass(frozen=True)
class Hints:
    """What is known of a batch before a sequence tagger reads it."""

    found: np.ndarray
    """The spans of the subspace tagger."""
    listed: np.ndarray
    """The terminology's longest matches."""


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
        cues["long_form"] = long_form_ends(batch)
        cues["found"], cues["grounds"] = _places(hints.found, len(tokens))
        cues["listed"] = _places(hints.listed, len(tokens))[0]
        return cues


@compiled
def _copy_facts(tokens: np.ndarray, facts: np.ndarray, cues: np.ndarray) -> None:
    for index in range(len(tokens) - 1):
        token, cue = tokens[index], cues[index]
        cue.identity, cue.profile = facts[token.word, IDENTITY], facts[token.word, AS_LAST_WORD]
        cue.tag, cue.link = 1 + token.tag, 1 if token.flags & CONJUNCTION else token.symbol


@compiled
def _places(spans: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Whether each token opens a span, closes one, and is in a discontinuous one; and on what grounds."""
    places, grounds = np.zeros(size, np.int32), np.zeros(size, np.int32)
    for span in spans:
        for token in range(span.first, span.stop):
            if span.holes[0, 0] <= token < span.holes[0, 1] or span.holes[1, 0] <= token < span.holes[1, 1]:
                continue
            place = (token == span.first) + 2 * (token == span.stop - 1) + 4 * (span.holes[0, 1] > 0)
            places[token] = max(places[token], 1 + place + 8 * span.label)
            grounds[token] = 1 + 8 * span.evidence + int(5 * span.score)
    return places, grounds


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
        _note_features(tokens, cues, index, row)
        _coordination_features(tokens, cues, index, row)
        for column in range(CONTEXT_FEATURES):
            row[column] = combine(_NUMBERED_FROM + column, row[column]) if row[column] else 0
    return features


@compiled
def _note_features(tokens: np.ndarray, cues: np.ndarray, index: int, row: np.ndarray) -> None:
    before, cue, after = cues[near(tokens, index, -1)], cues[index], cues[near(tokens, index, 1)]
    row[0] = combine(np.int64(tokens[index].gap), np.int64(tokens[index + 1].gap))
    row[1] = combine(np.int64(before.tag), np.int64(cue.tag))
    row[2] = combine(np.int64(cue.tag), np.int64(after.tag))
    row[3] = combine(before.identity, cue.identity)
    row[4] = combine(cue.identity, after.identity)
    row[5] = 1 + cue.found
    row[6] = 1 + cue.listed
    row[7] = combine(combine(before.found, cue.found), after.found)
    row[8] = combine(combine(before.listed, cue.listed), after.listed)
    if cue.found or cue.listed:
        row[9] = combine(combine(cue.found, cue.listed), cue.grounds)
        row[10] = combine(combine(cue.found, cue.listed), np.int64(tokens[index].shape))
        row[11] = combine(cue.found, cue.identity)
    if after.found:
        row[12], row[13] = combine(after.found, cue.identity), combine(after.found * 32 + cue.tag, cue.profile)
    if before.found:
        row[14], row[15] = combine(before.found, cue.identity), combine(before.found * 32 + cue.tag, cue.profile)
    if cue.long_form >= 0:
        meant = cues[cue.long_form]
        row[16], row[17], row[18] = meant.identity, combine(meant.found, meant.listed), meant.profile


@compiled
def _coordination_features(tokens: np.ndarray, cues: np.ndarray, index: int, row: np.ndarray) -> None:
    """The words beyond the nearest conjunction or comma on either side, where a shared head or modifier would be."""
    cue = cues[index]
    for side, direction in enumerate((-1, 1)):
        for distance in range(1, 4):
            link = cues[near(tokens, index, direction * distance)].link
            if link in (1, 44, 47):
                close = cues[near(tokens, index, direction * (distance + 1))]
                far = cues[near(tokens, index, direction * (distance + 2))]
                here = combine(combine(distance, np.int64(link)), cue.found * 32 + cue.tag)
                row[19 + 2 * side] = combine(here, combine(close.found * 32 + close.tag, far.found))
                row[20 + 2 * side] = combine(combine(distance, cue.found), far.identity if link == 1 else close.tag)
                break
    row[23] = combine(combine(cues[near(tokens, index, 1)].profile, cue.profile), cue.found)
