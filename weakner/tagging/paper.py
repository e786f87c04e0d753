"""`--method paper`: Ghiasvand & Kate's detection among noun phrases (step 5) and boundary determination (step 6)."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Folder, part
from weakner.tagging.evidence import Evidence
from weakner.tagging.features import TYPE, UNLISTED, FeatureExtractor
from weakner.tagging.forest import Forest
from weakner.text.batch import DETERMINER, FUNCTION_WORD, Batch
from weakner.text.phrases import LONGEST_PHRASE, nested_phrases, past_determiners
from weakner.text.spans import in_order, new_spans, without_overlaps
from weakner.text.vocabulary import Vocabulary


class PaperDetector:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        self._language, self._whole_phrases = vocabulary.language, model.manifest["span"] == "phrase"
        self._features = FeatureExtractor(vocabulary, part("features", model.arrays))
        labels = range(len(model.manifest["classes"]))
        self._detectors = [Forest(part(f"context{label}", model.arrays)) for label in labels]
        self._detection_thresholds = model.manifest["thresholds"]
        self._boundaries = [part(f"boundary{label}", model.arrays) for label in labels]
        self._boundary_thresholds = model.manifest["boundary_thresholds"]

    def detect(self, batch: Batch) -> np.ndarray:
        candidates = self._candidates(batch)
        contexts = self._features.around(batch.tokens, candidates["first"], candidates["stop"])
        found = []
        for label, detector in enumerate(self._detectors):
            candidates["label"], candidates["score"] = label, detector.probabilities(contexts)
            detected = candidates["score"] > self._detection_thresholds[label]
            found.append(
                self._bounded(batch, candidates, detected, label) if self._boundaries[label] else candidates[detected]
            )
        spans = np.concatenate(found)
        return without_overlaps(spans, spans["score"] + 1e-4 * (spans["stop"] - spans["first"]))

    def _candidates(self, batch: Batch) -> np.ndarray:
        """Noun phrases that hold a word of some term."""
        tokens, phrases = batch.tokens, nested_phrases(batch, self._language)
        listed = (self._features.facts.rows[tokens["word"], TYPE] != UNLISTED) & (tokens["flags"] & FUNCTION_WORD == 0)
        so_far = np.concatenate([[0], np.cumsum(listed)])
        kept = so_far[phrases["stop"]] > so_far[phrases["first"]]
        if not self._whole_phrases:
            kept &= tokens["flags"][phrases["first"]] & DETERMINER == 0
        return in_order(new_spans(phrases["first"][kept], phrases["stop"][kept], evidence=Evidence.CONTEXT))

    def _bounded(self, batch: Batch, candidates: np.ndarray, detected: np.ndarray, label: int) -> np.ndarray:
        """For each detection, the best-scoring phrase around it, if that scores above the threshold."""
        inner, outer = _phrases_around(candidates, np.flatnonzero(detected))
        scored = np.unique(outer)
        first, stop = candidates["first"][scored], candidates["stop"][scored]
        first = past_determiners(batch.tokens, first)  # terms have no determiners to learn from
        scores = np.zeros(len(candidates), np.float32)
        scores[scored] = Forest(self._boundaries[label]).probabilities(self._features.inside(batch.tokens, first, stop))
        lengths = candidates["stop"] - candidates["first"]
        order = np.lexsort((-lengths[outer], -scores[outer], inner))
        detections, best = np.unique(inner[order], return_index=True)
        winners = outer[order[best]]
        spans = candidates.take(winners)
        spans["score"] = scores[winners]
        spans["evidence"][winners != detections] = Evidence.BOUNDARY
        return spans[spans["score"] > self._boundary_thresholds[label]]


@compiled
def _phrases_around(phrases: np.ndarray, detections: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a detection and a phrase that holds it, itself included."""
    inner, outer = [0][:0], [0][:0]
    for detection in detections:
        first, stop, other = phrases[detection].first, phrases[detection].stop, detection
        while other + 1 < len(phrases) and phrases[other + 1].first == first:
            other += 1
        while other >= 0 and phrases[other].first >= stop - 2 * LONGEST_PHRASE - 2:
            if phrases[other].stop >= stop:
                inner.append(detection)
                outer.append(other)
            other -= 1
    return np.array(inner), np.array(outer)
