"""`--method signature`: Zhang & Elhadad's baseline, which compares a phrase's weighted words with each class's mean."""

import numpy as np

from weakner import ragged
from weakner.store import Folder
from weakner.tagging.evidence import Evidence
from weakner.text.batch import Batch
from weakner.text.hashing import find_all
from weakner.text.phrases import base_phrases, past_determiners
from weakner.text.spans import new_spans
from weakner.text.vocabulary import Vocabulary

CONTEXT_WORDS = 2
INSIDE_WEIGHT = 20.0


def signature_words(
    tokens: np.ndarray, first: np.ndarray, stop: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word of each span's signature: the span, the token, and its weight before IDF."""
    starts = ragged.starts_of(stop - first + 2 * CONTEXT_WORDS)
    span = ragged.owners(starts)
    token = np.clip(first[span] - CONTEXT_WORDS + np.arange(len(span)) - starts[span], -1, len(tokens) - 1)
    inside = (token >= first[span]) & (token < stop[span])
    return span, token, np.where(inside, INSIDE_WEIGHT, tokens["sentence"][token] == tokens["sentence"][first[span]])


def cosines(span: np.ndarray, weights: np.ndarray, class_weights: np.ndarray, count: int) -> np.ndarray:
    """Each span's similarity to each class, given every word's weight in the classes' unit-length means."""
    products = np.stack([np.bincount(span, weights * column, count) for column in class_weights.T], axis=1)
    return products / np.sqrt(np.bincount(span, weights**2, count) + 1e-9)[:, None]


class SignatureDetector:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        self._language, self._whole_phrases = vocabulary.language, model.manifest["span"] == "phrase"
        index = model.arrays["signature.index"]
        self._rows = vocabulary.table(lambda words: find_all(index, words.keys))  # the last row is for unknown words
        self._idf, self._means = model.arrays["signature.idf"], model.arrays["signature.means"]
        self._thresholds = np.array(model.manifest["thresholds"])

    def detect(self, batch: Batch) -> np.ndarray:
        tokens, phrases = batch.tokens, base_phrases(batch, self._language)
        bare = past_determiners(tokens, phrases["first"])
        span, token, weights = signature_words(tokens, bare, phrases["stop"])
        rows = self._rows.rows[tokens["word"][token]]
        similarity = cosines(span, weights * self._idf[rows], self._means[rows], len(phrases))
        margins = similarity - self._thresholds
        first = phrases["first"] if self._whole_phrases else bare
        spans = new_spans(first, phrases["stop"], label=margins.argmax(axis=1), evidence=Evidence.SIGNATURE)
        spans["score"] = similarity[np.arange(len(spans)), spans["label"]]
        return spans[margins.max(axis=1) > 0]
