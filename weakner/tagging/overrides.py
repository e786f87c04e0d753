"""A site's own terms and its block list, which win over whatever a method found."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Folder
from weakner.tagging.dictionary import longest_terms
from weakner.tagging.evidence import Evidence
from weakner.terminology.matching import TermMatcher
from weakner.text.batch import Batch
from weakner.text.phrases import past_determiners
from weakner.text.spans import in_order
from weakner.text.trie import PhraseMatcher
from weakner.text.vocabulary import Vocabulary


class BlockList:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        phrases = model.manifest["blocked"]
        self._matcher = PhraseMatcher(vocabulary, phrases) if phrases else None

    def apply(self, batch: Batch, spans: np.ndarray) -> np.ndarray:
        """Less the spans that lie within a blocked phrase, but for their determiner."""
        if not self._matcher:
            return spans
        blocked = self._matcher.all(batch.tokens)
        reach = np.zeros(len(batch.tokens), np.int32)
        np.maximum.at(reach, blocked["first"], blocked["stop"])
        first = np.minimum(past_determiners(batch.tokens, spans["first"]), spans["stop"] - 1)
        return spans.compress(np.maximum.accumulate(reach)[first] < spans["stop"])


class Overrides:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        arrays = model.arrays
        self._site_terms = TermMatcher(vocabulary, arrays["site.trie"]) if "site.trie" in arrays else None
        self._labels = arrays["terms.labels"]
        self.blocked = BlockList(model, vocabulary)

    def apply(self, batch: Batch, spans: np.ndarray) -> np.ndarray:
        if self._site_terms:
            own = longest_terms(self._site_terms, batch, self._labels, Evidence.SITE_TERM)
            spans = in_order(np.concatenate(_yield_to(own, spans, len(batch.tokens))))
        return self.blocked.apply(batch, spans)


@compiled
def _yield_to(own: np.ndarray, found: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Those to keep of each. A longer mention of the same class stands for the site's term inside it."""
    owner = np.full(size, -1, np.int32)
    for index, span in enumerate(own):
        owner[span.first : span.stop] = index
    keep_own, keep_found = np.ones(len(own), np.bool_), np.ones(len(found), np.bool_)
    for index, span in enumerate(found):
        touched = owner[span.first : span.stop]
        for other in touched:
            if other >= 0:
                term = own[other]
                holds = span.first <= term.first and term.stop <= span.stop and span.label == term.label
                keep_found[index] &= holds and span.stop - span.first > term.stop - term.first
        for other in touched:
            if other >= 0 and keep_found[index]:
                keep_own[other] = False
    return own[keep_own], found[keep_found]
