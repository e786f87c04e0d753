"""What the sources say of each term: how well they agree, and whether it names only the class itself."""

from dataclasses import dataclass

import numpy as np

from weakner import ragged
from weakner.terminology.lexicon import Lexicon, Listing
from weakner.training.structure import Structure
from weakner.training.task import Task

VOTE = {Listing.SITE: 10.0, Listing.PREFERRED: 2.0, Listing.SYNONYM: 1.0, Listing.VARIANT: 0.5}
LISTED, AGREEMENT, SEVERAL_WORDS, ACRONYM = 0.3, 1.2, 1.5, -1.0
USUAL_AGREEMENT = 1.5
WELL_ATTESTED = 3


@dataclass(frozen=True)
class Votes:
    """By term of the lexicon. Each source votes once, with its strongest listing."""

    inside: np.ndarray
    outside: np.ndarray

    @classmethod
    def count(cls, lexicon: Lexicon, in_class: np.ndarray) -> "Votes":
        return cls(_votes(lexicon, in_class), _votes(lexicon, ~in_class))

    @property
    def agreement(self) -> np.ndarray:
        return np.log2(1 + self.inside) - np.log2(1 + self.outside)


def listing_odds(task: Task, votes: Votes) -> np.ndarray:
    """What a term's listing adds to the log-odds. Short strings collide by chance, and long ones seldom do."""
    agreement = votes.agreement if task.uses("agreement") else USUAL_AGREEMENT
    uncontested = 1 / (1 + votes.outside / np.maximum(votes.inside, 1))
    return (
        LISTED
        + AGREEMENT * agreement
        + SEVERAL_WORDS * (task.lexicon.term_lengths > 1) * uncontested
        + ACRONYM * (task.lexicon.is_acronym & (votes.inside < WELL_ATTESTED))
    )


def _votes(lexicon: Lexicon, chosen: np.ndarray) -> np.ndarray:
    entries = lexicon.entries[chosen]
    claims = np.sort(
        (entries["term"].astype(np.int64) << 24) | (entries["source"].astype(np.int64) << 8) | entries["listing"]
    )
    claims = claims[ragged.is_first(claims >> 8)]
    return np.bincount(claims >> 24, np.array(list(VOTE.values()))[claims & 0xFF], len(lexicon)).astype(np.float32)


def names_the_class(task: Task, structure: Structure, label: int) -> np.ndarray:
    """Terms such as "disease" and "signs and symptoms"; for chemicals, also kinds of drug such as "anticoagulant"."""
    lexicon, entries = task.lexicon, task.lexicon.entries[task.entries_in[label]]
    generic = structure.words_among("class_names", "conjunctions", "linking_words")
    names = np.logical_and.reduceat(generic[lexicon.term_words], lexicon.word_starts[:-1])
    if task.classes[label].has_compounds:
        names |= structure.words_among("substance_kinds")[structure.heads]
    # So do the synonyms of a concept that has mostly such names.
    size = len(lexicon.strings("concept_ids"))
    strength = np.array(list(VOTE.values()))[entries["listing"]]
    share = np.bincount(entries["concept"], strength * names[entries["term"]], size) / np.maximum(
        np.bincount(entries["concept"], strength, size), 1
    )
    of_such = np.bincount(entries["term"], share[entries["concept"]] >= 0.25, len(lexicon))
    return names | (of_such > 0.5 * np.bincount(entries["term"], minlength=len(lexicon)))
