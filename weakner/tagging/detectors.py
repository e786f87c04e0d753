"""The stage in which methods differ: finding the spans."""

import importlib
from typing import Protocol

import numpy as np

from weakner.store import Folder
from weakner.text.batch import Batch
from weakner.text.vocabulary import Vocabulary

DETECTORS = {
    "default": "weakner.tagging.default:DefaultDetector",
    "dictionary": "weakner.tagging.dictionary:DictionaryDetector",
    "paper": "weakner.tagging.paper:PaperDetector",
    "signature": "weakner.tagging.signature:SignatureDetector",
    "sequence": "weakner.sequence.detector:SequenceDetector",
}
"""By name, so that a model loads the code of its own method alone."""


class Detector(Protocol):
    def detect(self, batch: Batch) -> np.ndarray:
        """SPAN records, ordered by their first token."""


def load_detector(model: Folder, vocabulary: Vocabulary, name: str | None = None) -> Detector:
    module, _, detector = DETECTORS[name or model.manifest["detector"]].partition(":")
    return getattr(importlib.import_module(module), detector)(model, vocabulary)
