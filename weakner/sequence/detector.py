"""`--tagger crf|memm|neural|vote`: sequence taggers over the subspace tagger's spans."""

import numpy as np

from weakner.sequence.context import ContextReader, Hints
from weakner.sequence.iob import read_pieces
from weakner.sequence.joining import Joiner
from weakner.sequence.memory import Memory
from weakner.sequence.one_sense import spread_through_notes
from weakner.sequence.sharing import Sharer
from weakner.sequence.spans import extents, of_classes
from weakner.sequence.taggers import SequenceTagger
from weakner.sequence.voting import vote
from weakner.sequence.words import WordKnowledge
from weakner.store import Folder, part
from weakner.tagging.evidence import Evidence
from weakner.text.batch import Batch
from weakner.text.spans import in_order
from weakner.text.vocabulary import Vocabulary


class SequenceDetector:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        self._settings = settings = model.manifest["sequence"]
        arrays = part("sequence", model.arrays)
        knowledge = WordKnowledge(part("words", arrays))
        self._reader = ContextReader(model, settings["method"], vocabulary, knowledge)
        self._taggers = [
            SequenceTagger(name, part(name, arrays), vocabulary, knowledge) for name in settings["taggers"]
        ]
        trie, sharer = model.arrays["terms.trie"], part("sharer", arrays)
        self._joiner, self._sharer = Joiner(part("joiner", arrays), trie), Sharer(sharer, trie) if sharer else None
        self._memory = Memory(part("memory", arrays), vocabulary) if part("memory", arrays) else None

    def detect(self, batch: Batch) -> np.ndarray:
        hints, learnt = self._reader.hints(batch), self._settings["labels"]
        # A class that was not learnt stays with the subspace tagger.
        others = hints.found[~np.isin(hints.found["label"], learnt)]
        if self._memory:
            hints = Hints(self._memory.revise(batch, hints.found), hints.listed)
        cues = self._reader.cues(batch, hints if self._settings["automatic_labels"] else hints.without_found())
        spans, *more = [self._mentions(tagger, batch, cues, hints) for tagger in self._taggers]
        if more:
            spans = vote([spans, *more, of_classes(hints.found, learnt)], self._settings["vote"])
        if self._sharer:
            spans = self._sharer.extend(batch.tokens, cues, spans, of_classes(hints.listed, learnt))
        spans["evidence"] = Evidence.SEQUENCE_TAGGER
        return in_order(np.concatenate([spans, others[~np.isin(extents(others), extents(spans))]]))

    def _mentions(self, tagger: SequenceTagger, batch: Batch, cues: np.ndarray, hints: Hints) -> np.ndarray:
        tags, confidence = tagger.tag(batch.tokens, cues, self._settings["trust"])
        pieces = read_pieces(tags, confidence, batch.tokens["sentence"].copy())
        spans = self._joiner.mentions(batch.tokens, cues, pieces)
        for named in (hints.listed, hints.found):
            _take_terms(spans, named)
        return spread_through_notes(batch, spans)


def _take_terms(spans: np.ndarray, named: np.ndarray) -> None:
    """A span takes the term of the same span in `named`, which may know it by a variant or an abbreviation."""
    named = in_order(named[named["term"] >= 0])
    if len(named):
        own, theirs = extents(spans), extents(named)
        rows = np.searchsorted(theirs, own).clip(max=len(named) - 1)
        same = (theirs[rows] == own) & (named["holes"][rows] == spans["holes"]).all(axis=(1, 2))
        spans["term"][same] = named["term"][rows[same]]
