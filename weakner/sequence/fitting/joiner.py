"""Fitting the classifiers that join pieces and fragments."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from weakner.sequence.fitting.corpus import Run, outlines, token_mentions
from weakner.sequence.fitting.examples import to_matrix
from weakner.sequence.fitting.trainers import fit_maximum_entropy
from weakner.sequence.iob import TokenMention, read_pieces
from weakner.sequence.joining import PAIR_FEATURES, candidate_pairs, pair_features
from weakner.sequence.sharing import FIRST, anchors_among, as_spans, joined_phrases, share_candidates, share_features
from weakner.sequence.spans import is_continuous
from weakner.sequence.words import RARE
from weakner.text.batch import Batch
from weakner.text.trie import nodes_of, span_hash

JOIN_WEIGHT = 10
"""Of several hundred candidates for sharing, about one is a mention."""


def fit_joiner(
    tokens: np.ndarray, cues: np.ndarray, runs: Sequence[Run], mentions: Sequence[TokenMention], trie: np.ndarray
) -> dict[str, np.ndarray]:
    """Nothing, if no mention is in pieces."""
    owners = defaultdict(set)
    for number, mention in enumerate(mentions):
        for token in mention.tokens:
            owners[token].add(number)
    blocks, answers, sentences = [np.zeros((0, PAIR_FEATURES), np.int64)], [], tokens["sentence"].copy()
    for first, tags in runs:
        pieces = read_pieces(tags, np.ones(len(tags), np.float32), sentences[first:])
        if len(pairs := candidate_pairs(pieces, sentences[first:])):
            pieces["first"] += first
            pieces["stop"] += first
            blocks.append(pair_features(tokens, cues, pieces, pairs, trie))
            answers += [bool(owners[left] & owners[right]) for left, right in pieces["first"][pairs].tolist()]
    return _classifier(np.vstack(blocks), answers, 1.0, 1)


def fit_sharer(
    batch: Batch, cues: np.ndarray, mentions: Sequence[TokenMention], listed: np.ndarray, trie: np.ndarray
) -> dict[str, np.ndarray]:
    """Nothing, if no mention is discontinuous."""
    spans = outlines(mentions)
    if is_continuous(spans).all():
        return {}
    anchors, true = anchors_among(spans, listed), set(mentions)
    candidates = share_candidates(batch.tokens, anchors)
    answers = [mention in true for mention in token_mentions(as_spans(anchors, candidates))]
    notes_by_phrase, phrases = _notes_by_phrase(batch, cues, mentions), joined_phrases(batch.tokens, candidates)
    # A note's own mentions are not remembered for it, as they will not be for a new note.
    notes = batch.note_of(candidates[:, FIRST]).tolist()
    elsewhere = [bool(notes_by_phrase.get(p, set()) - {note}) for p, note in zip(phrases.tolist(), notes, strict=True)]
    known = (nodes_of(trie, phrases)["value"] >= 0) + 2 * np.array(elsewhere, int)
    arrays = _classifier(share_features(batch.tokens, cues, anchors, candidates, known), answers, 0.1, JOIN_WEIGHT)
    return arrays and arrays | {"remembered": np.array(sorted(notes_by_phrase), np.int64)}


def _notes_by_phrase(batch: Batch, cues: np.ndarray, mentions: Sequence[TokenMention]) -> dict[int, set[int]]:
    """Of the mentions that have no rare word."""
    notes = defaultdict(set)
    for mention in mentions:
        tokens = list(mention.tokens)
        if RARE not in cues["identity"][tokens]:
            notes[span_hash(batch.tokens[tokens], 0, len(tokens), 0)].add(int(batch.note_of(np.array(tokens[0]))))
    return notes


def _classifier(hashes: np.ndarray, answers: list[bool], freedom: float, weight: int) -> dict[str, np.ndarray]:
    if not any(answers):
        return {}
    # One more pair, without features and not joined, so that there are always both answers.
    matrix, features = to_matrix(np.pad(hashes, ((0, 1), (0, 0))))
    classifier = fit_maximum_entropy(matrix, np.array([*answers, False]), freedom, {False: 1, True: weight})
    return {"features": features.copy(), "weights": classifier.coef_[0], "bias": classifier.intercept_}
