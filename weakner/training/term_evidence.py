"""Evidence that a term is of a class, apart from its own listing: its contexts, its words and its letters."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from weakner.tagging.candidates import SIDES
from weakner.tagging.inside import BUCKETS, gram_features
from weakner.tagging.words import EDGE_KEY, NUMBER_KEY
from weakner.training.candidates import COMMON_HEAD, Candidates
from weakner.training.linear import fit_by_fold, folds_of, held_out_scores
from weakner.training.listing import Votes
from weakner.training.structure import Structure
from weakner.training.task import Task
from weakner.training.usage import Usage

MOST_WORDS = 30_000
"""Of each kind, to learn letters from."""


class Study:
    """What the default method reads once from the lexicon and the labels, for all its classes."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.structure, self.usage = Structure(task.lexicon, task.language), Usage(task)
        self.candidates = Candidates.of(task, self.structure)
        self.keys = np.unique(np.concatenate([task.shareable_words, self.usage.keys, [EDGE_KEY, NUMBER_KEY]]))
        """The model's words."""
        self.places = np.searchsorted(self.keys, task.lexicon.word_keys)
        """Where each of the lexicon's words is among them."""

    def by_key(self, values: np.ndarray) -> np.ndarray:
        """From a value for each of the lexicon's words, one for each of the model's."""
        spread = np.zeros(len(self.keys), values.dtype)
        spread[self.places] = values
        return spread

    def ends_in(self, endings: list[str]) -> np.ndarray:
        """Which of the model's words have one of these endings."""
        candidates, pattern = self.candidates, f"(?:{'|'.join(endings)})$"
        if not endings:
            return np.zeros(len(self.keys), bool)
        ends = self.by_key(np.asarray(pc.match_substring_regex(self.task.lexicon.strings("words"), pattern)))
        of_notes = np.asarray(pc.match_substring_regex(candidates.spellings, pattern)) & (candidates.heads < 0)
        ends[np.searchsorted(self.keys, candidates.ids[of_notes])] = True
        return ends


@dataclass(frozen=True)
class Evidence:
    columns: dict[str, np.ndarray]
    """For each candidate, by name. Each was worked out without the candidate's own label."""
    letters: np.ndarray
    as_noun: np.ndarray
    headed: np.ndarray
    """For each of the lexicon's words, the class's terms that it heads."""
    held: np.ndarray
    context_weights: np.ndarray
    """By word of `usage.keys` and side."""
    gram_weights: np.ndarray


def gather_evidence(study: Study, votes: Votes) -> Evidence:
    task, structure, usage, candidates = study.task, study.structure, study.usage, study.candidates
    inside, outside = candidates.of_terms(votes.inside), candidates.of_terms(votes.outside)
    clear = (inside == 0) | (inside > 2 * outside)
    vectors, folds = usage.vectors[candidates.rows], folds_of(candidates.ids)
    context_weights = fit_by_fold(vectors[clear], inside[clear] > 0, folds[clear], strength=2)
    context_weights *= task.uses("contexts") and task.uses("notes")

    headed, held = structure.headed(votes.inside > votes.outside), structure.held(votes.inside > votes.outside)
    gram_weights = _fit_letters(study, votes, headed)
    head_folds = folds_of(np.where(candidates.heads >= 0, task.lexicon.word_keys[candidates.heads], candidates.ids))
    letters = held_out_scores(_grams(candidates.spellings), head_folds, gram_weights)

    several, examples = ~candidates.is_single, usage.examples[candidates.rows]
    others_headed, others_held = (
        candidates.of_stems(count) - (several & (inside > outside)) for count in (headed, held)
    )

    def share(*features: str) -> np.ndarray:
        return usage.count(*features)[candidates.rows] / examples

    as_noun = share("0:NOUN", "0:PROPN")
    from_contexts = {
        "context": held_out_scores(vectors, folds, context_weights),
        "examples": examples,
        "as_noun": as_noun,
        "as_adjective": share("0:ADJ"),
        "before_noun": share("+1:NOUN", "+1:PROPN"),
        "peers": _peers(study, votes, headed)[candidates.rows] / (examples + 3),
    }
    from_inside = {
        "head_listing": _head_listing(study, votes),
        "length": np.array([len(word) for word in candidates.spellings]),
        "letters": letters,
        "head_share": (others_headed + 0.2) / (candidates.of_stems(structure.all_headed) - several + 1),
        "headed": others_headed,
        "word_share": (others_held + 0.2) / (candidates.of_stems(structure.all_held) - several + 1),
        "heads_when_held": (others_headed + 0.5) / (others_held + 1),
    }
    columns = {"several_words": several, "acronym": candidates.of_terms(task.lexicon.is_acronym)}
    columns |= (from_contexts if task.uses("contexts") else {}) | (from_inside if task.uses("inside") else {})
    by_side = context_weights.mean(axis=0)[:-1].reshape(SIDES, -1).T
    return Evidence(columns, letters, as_noun, headed, held, by_side, gram_weights.mean(axis=0))


def _peers(study: Study, votes: Votes, headed: np.ndarray) -> np.ndarray:
    """For each term of the notes, how often the class's names stand two or three words off, as they do in a list."""
    lexicon, usage = study.task.lexicon, study.usage
    terms, words = lexicon.find_terms(usage.keys), lexicon.find_words(usage.keys)
    is_name = (terms >= 0) & (votes.inside > votes.outside)[terms]
    as_head = np.where(words >= 0, (headed / (study.structure.all_headed + 1))[words], 0)
    return np.sum([usage.beside(step) @ np.maximum(is_name, as_head) for step in (-3, -2, 2, 3)], axis=0)


def _head_listing(study: Study, votes: Votes) -> np.ndarray:
    """How the sources list each candidate's head when it stands alone; 0 where that is the candidate itself."""
    lexicon, candidates = study.task.lexicon, study.candidates
    heads = lexicon.find_terms(lexicon.word_keys[candidates.stems])
    return np.where((candidates.stems >= 0) & (heads >= 0) & (heads != candidates.terms), votes.agreement[heads], 0)


def _fit_letters(study: Study, votes: Votes, headed: np.ndarray) -> np.ndarray:
    """From terms of one word, and heads. The notes' other words are negative: a new word competes with them."""
    task, structure, candidates, lexicon = study.task, study.structure, study.candidates, study.task.lexicon

    def words_of(chosen: np.ndarray) -> np.ndarray:
        # Those that the notes use come first: the rest are mostly genes, species and laboratory compounds.
        terms = np.flatnonzero(chosen & (lexicon.term_lengths == 1) & ~lexicon.is_acronym)
        return structure.heads[terms[np.argsort(task.occurrences[terms] == 0, kind="stable")][:MOST_WORDS]]

    named = words_of(votes.inside > 2 * votes.outside)
    only_heads = (
        (headed > 0.8 * structure.all_headed) & structure.is_content_word & (lexicon.find_terms(lexicon.word_keys) < 0)
    )
    positives = np.concatenate([named, np.flatnonzero(only_heads)[: len(named)]])
    words = np.concatenate([positives, words_of(votes.inside == 0)])
    unlisted = np.flatnonzero((candidates.terms < 0) & (candidates.of_stems(headed) < COMMON_HEAD) & task.uses("notes"))
    spellings = lexicon.strings("words").take(words).to_pylist() + [candidates.spellings[row] for row in unlisted]
    keys = np.concatenate([lexicon.word_keys[words], candidates.ids[unlisted]])
    return fit_by_fold(_grams(spellings), np.arange(len(keys)) < len(positives), folds_of(keys), strength=5)


def _grams(words: list[str]) -> sparse.csr_matrix:
    buckets, offsets = gram_features(words)
    sizes = np.diff(offsets)
    return sparse.csr_matrix(
        (np.repeat(1 / np.sqrt(np.maximum(sizes, 1)), sizes), buckets, offsets), (len(words), BUCKETS)
    )
