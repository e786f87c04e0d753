"""The compiled terminology: terms, the concepts that they name, and the trie that finds them."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa

from weakner import ragged
from weakner.store import Arrays, Folder, part
from weakner.strings import strings_from_arrays
from weakner.terminology.classes import DRUGS, EntityClass
from weakner.terminology.semantic_types import TYPE_NAMES
from weakner.text.hashing import build_index, find_all
from weakner.text.trie import nodes_of, phrase_hashes


class Listing(IntEnum):
    """How a source lists a term, from the strongest claim down."""

    SITE = 0
    PREFERRED = 1
    SYNONYM = 2
    VARIANT = 3


ENTRY = np.dtype([("term", "i4"), ("concept", "i4"), ("type", "u2"), ("source", "u2"), ("listing", "u1")])
"""One source's claim that a term names a concept of a type."""


@dataclass(frozen=True)
class Lexicon:
    folder: Folder

    def __len__(self) -> int:
        return len(self.word_starts) - 1

    @property
    def language(self) -> str:
        return str(self.folder.manifest["language"])

    @property
    def engine(self) -> str:
        return str(self.folder.manifest.get("engine", "builtin"))

    @property
    def types(self) -> list[str]:
        return list(self.folder.manifest["types"])

    @property
    def sources(self) -> list[str]:
        return list(self.folder.manifest["sources"])

    @property
    def site_classes(self) -> list[str]:
        return [name for name in self.types if name not in TYPE_NAMES]

    @property
    def pos_weights(self) -> Arrays:
        return part("pos", self.folder.arrays)

    @property
    def has_tags(self) -> bool:
        """Whether its engine gives parts of speech."""
        return bool(self.pos_weights) or self.engine == "sparknlp"

    @property
    def trie(self) -> np.ndarray:
        return self.folder.arrays["trie"]

    @property
    def entries(self) -> np.ndarray:
        """ENTRY records, ordered by term."""
        return self.folder.arrays["entries"]

    @property
    def entry_starts(self) -> np.ndarray:
        return self.folder.arrays["entry_starts"]

    @property
    def term_words(self) -> np.ndarray:
        """Term `t` has the words `term_words[word_starts[t] : word_starts[t + 1]]`."""
        return self.folder.arrays["term_words"]

    @property
    def word_starts(self) -> np.ndarray:
        return self.folder.arrays["word_starts"]

    @property
    def word_keys(self) -> np.ndarray:
        return self.folder.arrays["word_keys"]

    @property
    def is_acronym(self) -> np.ndarray:
        """For each term, whether it is matched by case."""
        return self.folder.arrays["is_acronym"]

    def strings(self, name: str) -> pa.Array:
        """`terms`, `words`, `concept_ids` (empty where there is none) or `concept_names`."""
        return strings_from_arrays(name, self.folder.arrays)

    @cached_property
    def term_lengths(self) -> np.ndarray:
        return np.diff(self.word_starts)

    @cached_property
    def term_hashes(self) -> np.ndarray:
        return phrase_hashes(self.word_keys[self.term_words], self.word_starts)

    @cached_property
    def _word_index(self) -> np.ndarray:
        return build_index(self.word_keys)

    def find_words(self, keys: np.ndarray) -> np.ndarray:
        """The word with each key, or -1."""
        return find_all(self._word_index, keys)

    def find_terms(self, hashes: np.ndarray) -> np.ndarray:
        """The term with each phrase hash, or -1."""
        return nodes_of(self.trie, hashes)["value"]

    def keys_of(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The terms as phrases for a trie."""
        items, starts = ragged.select(self.word_starts, terms)
        return self.word_keys[self.term_words[items]], starts

    def any_entry(self, chosen: np.ndarray) -> np.ndarray:
        """For each term, whether one of its entries is among the chosen."""
        return np.bincount(self.entries["term"][chosen], minlength=len(self)) > 0

    def entries_of_types(self, types: frozenset[str]) -> np.ndarray:
        return np.array([name in types for name in self.types])[self.entries["type"]]

    def entries_in(self, entity_class: EntityClass) -> np.ndarray:
        """Which entries name a concept of the class. A site's entry counts for the class that it gives alone."""
        member = self._concepts_with(entity_class.types)
        if entity_class.excluded:
            member &= ~self._concepts_with(entity_class.excluded) | self._concepts_with(DRUGS)
        from_site = self.entries["listing"] == Listing.SITE
        return np.where(from_site, self.entries_of_types(entity_class.types), member[self.entries["concept"]])

    def _concepts_with(self, types: frozenset[str]) -> np.ndarray:
        concepts = self.entries["concept"][self.entries_of_types(types)]
        return np.bincount(concepts, minlength=len(self.strings("concept_ids"))) > 0
