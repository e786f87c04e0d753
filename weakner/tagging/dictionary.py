"""`--method dictionary`: the longest match of the classes' terms."""

import numpy as np

from weakner.store import Folder
from weakner.tagging.evidence import Evidence
from weakner.terminology.matching import TermMatcher
from weakner.text.batch import Batch
from weakner.text.spans import new_spans
from weakner.text.trie import longest_matches
from weakner.text.vocabulary import Vocabulary


class DictionaryDetector:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        self._matcher = TermMatcher(vocabulary, model.arrays["terms.trie"])
        self._labels = model.arrays["terms.labels"]

    def detect(self, batch: Batch) -> np.ndarray:
        return longest_terms(self._matcher, batch, self._labels, Evidence.TERMINOLOGY)


def longest_terms(matcher: TermMatcher, batch: Batch, labels: np.ndarray, evidence: Evidence) -> np.ndarray:
    """A sure span for each longest match. `labels` are by term."""
    matches = longest_matches(matcher.all(batch.tokens))
    terms = matches["value"]
    return new_spans(matches["first"], matches["stop"], term=terms, label=labels[terms], score=1, evidence=evidence)
