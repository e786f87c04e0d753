"""What the gold said of whole phrases. One example is too little for a tagger to learn from, and enough to recall."""

import numpy as np

from weakner.sequence.spans import phrases_of
from weakner.store import Arrays
from weakner.tagging.evidence import Evidence
from weakner.terminology.matching import TermMatcher
from weakner.text.batch import Batch
from weakner.text.spans import new_spans, with_longer
from weakner.text.trie import longest_matches
from weakner.text.vocabulary import Vocabulary


class Memory:
    """`trie` gives the class of each phrase that the gold tags, and `rejected` the hashes of those that it does not."""

    def __init__(self, arrays: Arrays, vocabulary: Vocabulary) -> None:
        self._matcher, self._rejected = TermMatcher(vocabulary, arrays["trie"]), arrays["rejected"]

    def revise(self, batch: Batch, found: np.ndarray) -> np.ndarray:
        """The subspace tagger's spans, less the rejected phrases and with the tagged ones."""
        matches = longest_matches(self._matcher.all(batch.tokens))
        recalled = new_spans(
            matches["first"], matches["stop"], label=matches["value"], score=1, evidence=Evidence.TERMINOLOGY
        )
        return with_longer(found.compress(~np.isin(phrases_of(batch.tokens, found), self._rejected)), recalled)
