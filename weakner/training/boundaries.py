"""Step 6 for the default method: which words extend a name, and which listed terms are more than one name."""

from dataclasses import dataclass

import numpy as np

from weakner import ragged
from weakner.terminology.lexicon import Lexicon, Listing
from weakner.text.trie import phrase_hashes
from weakner.training.linear import can_learn
from weakner.training.listing import WELL_ATTESTED
from weakner.training.subspace import subspace_ensemble
from weakner.training.term_evidence import Study
from weakner.training.term_scores import FULL_TRUST, TermScores

PRIOR_WEIGHT = 8
"""How many occurrences the ensemble's opinion of a word is worth."""
MOST_ROWS_PER_WORD = 5
SITE_BONUS = 0.2
AFTER_HEAD_BONUS = 0.3
"""Modifiers that follow the head classify more often than they describe."""
CLASSIFYING_BONUS, SELDOM = 0.35, 0.1
DESCRIPTIVE = 0.35


@dataclass(frozen=True)
class Modifiers:
    """By the model's words."""

    rates: np.ndarray
    """When the word modifies a name of the class, how often the whole is a listed name."""
    classifies: np.ndarray
    """Whether it is an adjective of a kind, and not of a degree, by its ending and its place."""

    @classmethod
    def unknown(cls, study: Study) -> "Modifiers":
        return cls(np.full(len(study.keys), 0.5), np.zeros(len(study.keys), bool))

    @property
    def hopeful_rates(self) -> np.ndarray:
        """For the word next to a known name, where a thin terminology lacks many that are usual."""
        return self.rates + CLASSIFYING_BONUS * self.classifies


def learn_modifiers(study: Study, scores: TermScores, anchors: np.ndarray) -> Modifiers:
    """Which words form names: "renal" nearly always does, and "severe" seldom.

    The subspace ensemble carries that over to rare words, from how the terminology uses them. `anchors` are the
    candidates that count as names.
    """
    task, usage, step = study.task, study.usage, study.structure.to_modifiers
    lexicon, candidates = task.lexicon, study.candidates

    def beside(side: int) -> np.ndarray:
        counts = np.asarray(usage.beside(side)[candidates.rows[anchors]].sum(axis=0)).ravel()
        return np.bincount(np.searchsorted(study.keys, usage.keys), counts, len(study.keys))

    whole = anchors & (candidates.of_terms(lexicon.term_lengths) > 1)
    outer = study.places[lexicon.term_words[_outer_items(lexicon.word_starts, step)[candidates.terms[whole]]]]
    listed, unlisted = np.bincount(outer, usage.examples[candidates.rows[whole]], len(study.keys)), beside(step)

    prior = _expected_rates(_word_features(study, scores), listed, unlisted)
    rates = (listed + PRIOR_WEIGHT * prior) / (listed + unlisted + PRIOR_WEIGHT)
    rates += SITE_BONUS * study.by_key(study.structure.is_anatomical) + AFTER_HEAD_BONUS * (step > 0)
    # Only an adjective that describes can also stand on the head's other side: "una parziale ostruzione".
    keeps_its_side = beside(-step) <= SELDOM * (listed + unlisted)
    return Modifiers(rates, study.ends_in(task.language.words("classifying_endings")) & keeps_its_side)


def _outer_items(starts: np.ndarray, step: int) -> np.ndarray:
    return starts[:-1] if step < 0 else starts[1:] - 1


def _word_features(study: Study, scores: TermScores) -> np.ndarray:
    structure, lexicon, votes = study.structure, study.task.lexicon, scores.votes
    pairs = (votes.inside > 0) & (lexicon.term_lengths == 2)
    outer = lexicon.term_words[_outer_items(lexicon.word_starts, structure.to_modifiers)[pairs]]
    in_pairs, as_modifier = (
        np.bincount(outer, minlength=structure.word_count),
        scores.evidence.held - scores.evidence.headed,
    )
    columns = [
        as_modifier,
        scores.evidence.held / (structure.all_held + 2),
        structure.anatomy_share,
        in_pairs,
        in_pairs / (as_modifier + 1),
        scores.evidence.headed / (scores.evidence.held + 1),
    ]
    return np.stack([study.by_key(column) for column in columns], axis=1)


def _expected_rates(features: np.ndarray, listed: np.ndarray, unlisted: np.ndarray) -> np.ndarray:
    seen = np.flatnonzero(listed + unlisted)
    damping = np.minimum(1, MOST_ROWS_PER_WORD / (listed + unlisted)[seen])
    repeats = np.round(np.concatenate([listed[seen] * damping, unlisted[seen] * damping])).astype(int)
    rows, positive = np.repeat(np.tile(seen, 2), repeats), np.repeat(np.arange(len(repeats)) < len(seen), repeats)
    rates, modifiers = np.zeros(len(features)), features[:, 0] > 0
    if can_learn(positive) and modifiers.any():
        ensemble = subspace_ensemble(trees=16, smallest_leaf=30, depth=6).fit(features[rows], positive)
        rates[modifiers] = ensemble.predict_proba(features[modifiers])[:, 1]
    return rates


@dataclass(frozen=True)
class Composites:
    """Listed terms that hold a name and something else."""

    described: np.ndarray
    """"Persistent hiccups", where few sources list it."""
    conjoined: np.ndarray
    """"Nausea and vomiting"."""
    caused: np.ndarray
    """"Heparin-induced thrombocytopenia"."""


def find_composites(study: Study, scores: TermScores, rates: np.ndarray) -> Composites:
    task, lexicon = study.task, study.task.lexicon
    terms = np.flatnonzero((scores.odds > 0) & (lexicon.term_lengths > 1))
    keys, starts = lexicon.keys_of(terms)
    owner, items = ragged.owners(starts), np.arange(len(keys))

    def is_name(kept: np.ndarray) -> np.ndarray:
        parts = lexicon.find_terms(phrase_hashes(np.where(kept, keys, 0), starts))
        return (parts >= 0) & (scores.odds[parts] > 0)

    def item_of(word_list: str) -> np.ndarray:
        found, places = (
            np.isin(keys, task.language_keys(word_list)) & (items > starts[owner]),
            np.full(len(terms), len(keys)),
        )
        places[owner[found]] = items[found]
        return places[owner]

    outer = _outer_items(starts, study.structure.to_modifiers)
    describes = rates[np.searchsorted(study.keys, keys[outer])] < DESCRIPTIVE
    # Rates from few terms are no reason to overrule a list, and a lone source has none to back it.
    describes &= scores.rounds[-1]["positives"] >= FULL_TRUST and _source_count(lexicon) > 1
    conjunction = item_of("conjunctions")
    return Composites(
        terms[is_name(items != outer[owner]) & describes & (scores.votes.inside[terms] < WELL_ATTESTED)],
        terms[is_name(items < conjunction) & is_name(items > conjunction)],
        terms[is_name(items > item_of("cause_words"))],
    )


def _source_count(lexicon: Lexicon) -> int:
    """A site's own terms aside."""
    entries = lexicon.entries
    listed = np.isin(entries["listing"], (Listing.PREFERRED, Listing.SYNONYM))
    return int(np.count_nonzero(np.bincount(entries["source"][listed])))
