"""What every method is given to learn from, and what it hands back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from weakner.config.training import ModelSettings
from weakner.terminology.classes import EntityClass
from weakner.terminology.lexicon import Lexicon
from weakner.text.language import Language, get_language
from weakner.text.vocabulary import WORD_LISTS
from weakner.text.words import Words, list_keys
from weakner.training.labels import Labels

FEWEST_PATIENTS = 10
"""A word that comes from the notes alone enters a model only if this many patients' notes have it."""


@dataclass(frozen=True)
class Task:
    lexicon: Lexicon
    labels: Labels
    classes: list[EntityClass]
    settings: ModelSettings

    @property
    def language(self) -> Language:
        return get_language(self.lexicon.language)

    def uses(self, part: str) -> bool:
        return part not in self.settings.without

    def language_keys(self, *lists: str) -> np.ndarray:
        """The keys of the words in some of the language's lists."""
        return list_keys(self.language, *lists)

    @property
    def change_keys(self) -> np.ndarray:
        """Of words such as "increased"."""
        return Words(self.language, " ".join(self.language.data.get("same_words", ())).split()).keys

    @cached_property
    def entries_in(self) -> list[np.ndarray]:
        """For each class, which of the lexicon's entries are in it."""
        return [self.lexicon.entries_in(entity_class) for entity_class in self.classes]

    @cached_property
    def listed_in(self) -> np.ndarray:
        """By term and class, whether any source lists the term in the class."""
        columns = [self.lexicon.any_entry(entries) for entries in self.entries_in]
        return np.array(columns, bool).reshape(len(self.classes), len(self.lexicon)).T

    @cached_property
    def seen_terms(self) -> np.ndarray:
        """The lexicon's term for each row of `labels.terms`; -1 for a word that no list has."""
        return self.lexicon.find_terms(self.labels.terms["term_id"].to_numpy().copy())

    @cached_property
    def seen_in(self) -> np.ndarray:
        """`listed_in` for the rows of `labels.terms`."""
        return self.listed_in[self.seen_terms] & (self.seen_terms >= 0)[:, None]

    @cached_property
    def occurrences(self) -> np.ndarray:
        """In the notes, of each of the lexicon's terms."""
        listed = self.seen_terms >= 0
        return np.bincount(
            self.seen_terms[listed], self.labels.terms["occurrences"].to_numpy()[listed], len(self.lexicon)
        )

    @cached_property
    def shareable(self) -> np.ndarray:
        """Which rows of `labels.terms` a model or report may hold."""
        ids = self.labels.terms["term_id"].to_numpy().copy()
        common = self.labels.terms["patients"].to_numpy() >= FEWEST_PATIENTS
        return (self.seen_terms >= 0) | (self.lexicon.find_words(ids) >= 0) | common

    @cached_property
    def shareable_words(self) -> np.ndarray:
        """The sorted keys of the words that a model may know of."""
        listed = self.language_keys(*WORD_LISTS)
        of_notes = self.labels.terms["term_id"].to_numpy()[self.shareable & (self.seen_terms < 0)]
        return np.unique(np.concatenate([self.lexicon.word_keys, listed, of_notes]))


@dataclass
class Fitted:
    terms: np.ndarray
    """The lexicon's terms that the model keeps, in order. In the model a term is known by its place here."""
    labels: np.ndarray
    """The likeliest class of each."""
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    manifest: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def with_listed_terms(cls, task: Task) -> "Fitted":
        terms = np.flatnonzero(task.listed_in.any(axis=1))
        return cls(terms, task.listed_in[terms].argmax(axis=1) if task.classes else terms)
