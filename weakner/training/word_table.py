"""The default model's table of single words: new terms, heads, modifiers, derived forms and misspellings."""

import numpy as np
import pyarrow as pa

from weakner.tagging.evidence import Evidence
from weakner.tagging.inside import near_spellings
from weakner.tagging.words import NEVER, UNKNOWN, WORD
from weakner.terminology.semantic_types import GROUPS
from weakner.text.hashing import build_index, find_all
from weakner.text.words import Words
from weakner.training.boundaries import Modifiers
from weakner.training.term_evidence import Study
from weakner.training.term_scores import FULL_TRUST, TermScores
from weakner.training.thresholds import best_threshold

FEWEST_HEADED, HEAD_SHARE, DOUBTED_HEAD = 5, 0.9, 0.0
STATE_SHARE = 0.5
COMPOUND_SHARE, HYPHEN_SHARE = 0.6, 0.05
EXTENDS, SURELY_EXTENDS = 0.6, 0.75
SHORTEST_LEARNT = 4
MODIFIED, USUALLY_MODIFIED = 3.0, 0.2
COMMON = 0.5
GUESS_MARGIN = 1.0
"""Above the threshold that suits held-out terms, as most words that no list has are no terms at all."""
COMPOUND_MARGIN = 1.0
"""And further for compounds, whose endings proteins and brand names share."""
SURE = 2.0
DERIVED_ODDS, OTHER_NOUN = 1.0, -2.0
MOST_MODIFIED_CLASSES = 8


def new_word_odds(study: Study, scores: TermScores) -> np.ndarray:
    """For each candidate, the log-odds that it is a term of one word that the class's lists lack."""
    candidates = study.candidates
    odds = scores.learnt - np.log2(1 + candidates.of_terms(scores.votes.outside)) / 2
    # A word that seldom stands without a modifier is the head of names, and not one itself.
    modified = study.usage.count(*(f"{study.structure.to_modifiers:+}:{tag}" for tag in ("ADJ", "NOUN", "PROPN")))
    odds = odds - MODIFIED * np.maximum((modified / study.usage.examples)[candidates.rows] - USUALLY_MODIFIED, 0)
    # The commoner a word, the less likely that every list has missed it, and the dearer a mistake.
    odds -= COMMON * np.log10(np.maximum(study.task.labels.terms["occurrences"].to_numpy()[candidates.rows] / 100, 1))
    possible = candidates.is_single & (candidates.of_terms(scores.votes.inside) == 0)
    possible &= (scores.evidence.as_noun >= 0.5) & (
        np.array([len(word) for word in candidates.spellings]) >= SHORTEST_LEARNT
    )
    if study.task.settings.span == "term":
        possible &= ~np.isin(candidates.ids, study.task.language_keys("class_names", "substance_kinds"))
    learns = (
        study.task.uses("notes") and study.task.uses("new-words") and scores.rounds[-1]["positives"] >= FULL_TRUST / 10
    )
    return np.where(possible & learns, odds, NEVER)


def head_shares(study: Study, scores: TermScores) -> np.ndarray:
    """By the model's words, the class's share of the terms that a word heads, where that is nearly all; else 0."""
    structure, candidates, headed = study.structure, study.candidates, scores.evidence.headed
    shares = headed / (structure.all_headed + 1)
    shares = study.by_key(shares * ((headed >= FEWEST_HEADED) & (shares >= HEAD_SHARE) & structure.is_content_word))
    doubted = candidates.is_single & (scores.learnt < DOUBTED_HEAD) & (candidates.of_terms(scores.votes.outside) > 0)
    shares[np.searchsorted(study.keys, candidates.ids[doubted])] = 0
    return shares


class WordTable:
    def __init__(self, study: Study, roots: np.ndarray) -> None:
        self._study, self._roots, lexicon = study, roots, study.task.lexicon
        self._keys = study.keys
        self._rows = np.full(len(study.keys), UNKNOWN, WORD)
        self._unknown = np.full(1, UNKNOWN, WORD)
        self._head_shares = np.zeros(len(study.keys))
        self._spellings = build_index(np.zeros(0, np.int64))
        self._single = np.flatnonzero(lexicon.term_lengths == 1)
        self._single_places = study.places[lexicon.term_words[lexicon.word_starts[self._single]]]
        rows = self._rows
        rows["root"][study.places] = roots
        rows["context"][np.searchsorted(study.keys, study.usage.keys)] = np.arange(len(study.usage.keys))
        rows["is_class_name"] = np.isin(study.keys, study.task.language_keys("class_names"))
        for field, group in (("is_site", "ANAT"), ("is_being", "LIVB")):
            rows[field][self._single_places] = lexicon.any_entry(lexicon.entries_of_types(frozenset(GROUPS[group])))[
                self._single
            ]
        # A word that is listed, or that the notes have shown, is not judged by its letters.
        rows["score"][self._single_places] = NEVER
        rows["score"][rows["is_class_name"]] = NEVER
        if study.task.uses("notes"):
            rows["score"][np.searchsorted(study.keys, study.candidates.ids[study.candidates.is_single])] = NEVER

    def add_new_words(self, label: int, odds: np.ndarray) -> None:
        chosen = np.flatnonzero(odds > NEVER)
        places = np.searchsorted(self._keys, self._study.candidates.ids[chosen])
        better = odds[chosen] > self._rows["score"][places]
        self._set(places[better], score=odds[chosen[better]], label=label, evidence=Evidence.LEARNT_TERM)

    def add_name_parts(self, label: int, scores: TermScores, heads: np.ndarray, modifiers: Modifiers) -> None:
        """For a class whose names are noun phrases."""
        task, rows = self._study.task, self._rows
        rows["head_of"][heads > self._head_shares] = label
        self._head_shares = np.maximum(heads, self._head_shares)
        shares = self._class_shares(scores, by_root=True)
        rows["state_of"][(shares > STATE_SHARE) & ~self._study.by_key(self._study.structure.is_anatomical)] = label
        if task.classes[label].has_disorders:
            rows["state_of"][np.isin(self._keys, task.change_keys)] = label
        self._flag("modifies", label, modifiers.hopeful_rates > EXTENDS)
        self._flag("surely_modifies", label, modifiers.rates > SURELY_EXTENDS)
        self._flag("joins", label, shares > HYPHEN_SHARE)
        # After the head, a rare word is mostly an adjective of a kind; but without tags it may as well be a verb.
        if self._study.structure.to_modifiers > 0 and task.lexicon.has_tags and label < MOST_MODIFIED_CLASSES:
            for field in ("modifies", "surely_modifies"):
                self._unknown[field] |= 1 << label

    def add_compound_parts(self, label: int, scores: TermScores) -> None:
        """Pieces such as "methyl". Two well-known drugs with a hyphen between them stay two."""
        joins = self._class_shares(scores, by_root=False) > COMPOUND_SHARE
        joins[self._single_places[((scores.odds > 0) & (scores.votes.inside > 2))[self._single]]] = False
        self._flag("joins", label, joins)

    def add_terms(self, terms: np.ndarray, odds: np.ndarray, of_disorders: TermScores | None) -> None:
        """The model's terms of one word, by term and class, with their misspellings and derived forms."""
        study, lexicon = self._study, self._study.task.lexicon
        best, labels = odds.max(axis=1), odds.argmax(axis=1)
        numbers = np.flatnonzero((lexicon.term_lengths[terms] == 1) & (best > 0) & ~lexicon.is_acronym[terms])
        words = study.structure.heads[terms[numbers]]
        self._set(study.places[words], score=best[numbers], label=labels[numbers], term=numbers)
        if study.task.uses("word-forms"):
            sure = best[numbers] > SURE
            spelt = lexicon.strings("words").take(words[sure])
            hashes, owners = near_spellings(spelt.to_pylist())
            self._spellings = build_index(hashes)
            self._spellings["value"] = np.append(study.places[words[sure]][owners], 0)[self._spellings["value"]]
            if of_disorders:
                findings = np.array([entity_class.has_disorders for entity_class in study.task.classes])[
                    labels[numbers[sure]]
                ]
                self._add_derived(spelt.filter(findings), numbers[sure][findings], labels, of_disorders)
        self._rule_out_measures(lexicon.strings("words").take(words).to_pylist())

    def arrays(self, scores: list[TermScores]) -> dict[str, np.ndarray]:
        grams = np.stack([self._gram_weights(label, each) for label, each in enumerate(scores)], axis=1)
        rows = np.concatenate([self._rows, self._unknown])
        return {"index": build_index(self._keys), "rows": rows, "spellings": self._spellings, "grams": grams}

    def _add_derived(self, nouns: pa.Array, terms: np.ndarray, labels: np.ndarray, scores: TermScores) -> None:
        language, candidates = self._study.task.language, self._study.candidates
        endings = language.data.get("derivations", {}).items()
        forms = [
            (noun.removesuffix(ending) + derived, term)
            for noun, term in zip(nouns.to_pylist(), terms.tolist(), strict=True)
            for ending, derived in endings
            if noun.endswith(ending) and len(noun) > len(ending) + 1
        ]
        keys, first = np.unique(Words(language, [form for form, _ in forms]).keys, return_index=True)
        parents = np.array([term for _, term in forms], int)[first]
        is_other = (scores.learnt < OTHER_NOUN) | (candidates.of_terms(scores.votes.agreement) < 0)
        kept = ~np.isin(keys, candidates.ids[(scores.evidence.as_noun > 0.7) & is_other])
        places, parents = self._places(keys[kept]), parents[kept]
        self._set(places, score=DERIVED_ODDS, label=labels[parents], term=parents, evidence=Evidence.WORD_FORM)

    def _rule_out_measures(self, names: list[str]) -> None:
        """If "hyponatremia" is listed and "natremia" is not, the second is what was measured, whatever its letters."""
        language = self._study.task.language
        prefixes = language.words("degree_prefixes")
        measures = [name.removeprefix(prefix) for prefix in prefixes for name in names if name.startswith(prefix)]
        places = self._places(np.unique(Words(language, [word for word in measures if word]).keys))
        self._set(places[self._rows["term"][places] < 0], score=NEVER)

    def _places(self, keys: np.ndarray) -> np.ndarray:
        """The rows of these distinct words, with new ones for those that the table lacks."""
        new = keys[~np.isin(keys, self._keys)]
        self._keys = np.concatenate([self._keys, new])
        self._rows = np.concatenate([self._rows, self._unknown.repeat(len(new))])
        return find_all(build_index(self._keys), keys)

    def _gram_weights(self, label: int, scores: TermScores) -> np.ndarray:
        """With the intercept moved so that zero is the threshold, which terms held out of the fit decide."""
        candidates, weights = self._study.candidates, scores.evidence.gram_weights.copy()
        is_term = (candidates.of_terms(scores.odds) > 0)[candidates.is_single]
        weights[-1] -= best_threshold(scores.evidence.letters[candidates.is_single], is_term) + GUESS_MARGIN
        weights[-1] -= COMPOUND_MARGIN * self._study.task.classes[label].has_compounds
        if not (self._study.task.uses("inside") and self._study.task.uses("new-words")):
            weights[:] = 0
        return weights

    def _class_shares(self, scores: TermScores, by_root: bool) -> np.ndarray:
        held, all_held = scores.evidence.held, self._study.structure.all_held
        shares = held / (all_held + 2)
        if by_root:
            _, group = np.unique(
                np.where(self._roots != 0, self._roots, self._study.task.lexicon.word_keys), return_inverse=True
            )
            shares = np.maximum(shares, (np.bincount(group, held) / (np.bincount(group, all_held) + 2))[group])
        return self._study.by_key(shares)

    def _flag(self, field: str, label: int, chosen: np.ndarray) -> None:
        if label < MOST_MODIFIED_CLASSES:
            self._rows[field][chosen] |= 1 << label

    def _set(self, places: np.ndarray, **fields: object) -> None:
        for name, values in fields.items():
            self._rows[name][places] = values
