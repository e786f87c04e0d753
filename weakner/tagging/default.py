"""`--method default`: the terms that training found good, in any wording, grown to whole names."""

import numpy as np

from weakner.store import Folder, part
from weakner.tagging.abbreviations import resolve_abbreviations
from weakner.tagging.candidates import score_candidates
from weakner.tagging.coordination import join_conjuncts
from weakner.tagging.formulas import find_codes, join_formulas
from weakner.tagging.gapped import find_gapped
from weakner.tagging.groups import heads_a_group
from weakner.tagging.growth import grow_names
from weakner.tagging.overrides import BlockList
from weakner.tagging.rewordings import find_rewordings
from weakner.tagging.whole_phrases import to_whole_phrases
from weakner.tagging.words import WordKnowledge
from weakner.terminology.matching import TermMatcher
from weakner.text.batch import Batch
from weakner.text.phrases import base_phrases, head_comes_first
from weakner.text.spans import with_longer
from weakner.text.vocabulary import Vocabulary


class DefaultDetector:
    def __init__(self, model: Folder, vocabulary: Vocabulary) -> None:
        self._arrays, self._language, self._without = model.arrays, vocabulary.language, model.manifest["without"]
        self._matcher = TermMatcher(vocabulary, model.arrays["terms.trie"])
        self._words = WordKnowledge(vocabulary, part("words", model.arrays))
        self._biases = np.array(model.manifest["biases"], np.float32)
        self._compounds = model.manifest["compounds"]
        self._whole_phrases = model.manifest["span"] == "phrase"
        self._blocked = BlockList(model, vocabulary) if self._whole_phrases else None
        self._to_modifiers = 1 if head_comes_first(vocabulary.language) else -1

    def detect(self, batch: Batch) -> np.ndarray:
        spans = self._bound(batch, self._find(batch))
        if "abbreviations" not in self._without:
            spans = resolve_abbreviations(batch, spans)
        if "group-headings" not in self._without:
            spans = spans.compress(~heads_a_group(batch.tokens, spans, self._words.rows))
        if self._blocked:  # now, as a blocked name can no longer be told once it has grown to its phrase
            spans = self._blocked.apply(batch, spans)
        if self._whole_phrases:
            spans = to_whole_phrases(batch.tokens, spans, base_phrases(batch, self._language), self._words.rows)
        spans["score"] = 1 / (1 + np.exp(-spans["score"]))
        return spans

    def _find(self, batch: Batch) -> np.ndarray:
        """Spans whose scores are log-odds."""
        tokens, arrays, words = batch.tokens, self._arrays, self._words.rows
        odds, context = arrays["terms.scores"], (arrays["context"], self._words.edge_context)
        matches, as_measured = self._matcher.all(tokens), arrays["terms.as_measured"]
        spans = score_candidates(tokens, matches, odds, as_measured, self._biases, words, *context)
        if "rewordings" not in self._without:
            bags = arrays["bags.index"], arrays["bags.sieve"]
            spans = with_longer(spans, find_rewordings(tokens, words, *bags, odds, self._to_modifiers, self._compounds))
            if (self._to_modifiers > 0 or batch.heads is not None) and "gaps" not in self._without:
                spans = find_gapped(batch, spans, arrays["terms.trie"], odds)
        if self._compounds >= 0 and "compounds" not in self._without:
            spans = with_longer(spans, find_codes(tokens, batch.data, self._compounds))
        return spans

    def _bound(self, batch: Batch, spans: np.ndarray) -> np.ndarray:
        tokens, words = batch.tokens, self._words.rows
        if "boundaries" not in self._without:
            spans = grow_names(tokens, spans, words, self._to_modifiers)
        if self._compounds >= 0 and "compounds" not in self._without:
            spans = join_formulas(tokens, spans, words, self._compounds)
        if self._to_modifiers < 0 and "coordination" not in self._without:
            join_conjuncts(tokens, spans, words, self._arrays["bags.index"])
        return spans
