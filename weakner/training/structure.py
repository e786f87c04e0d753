"""How the terminology builds its terms from words: heads, modifiers, and words that stand for each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from weakner import ragged
from weakner.terminology.lexicon import Lexicon
from weakner.terminology.semantic_types import GROUPS
from weakner.text.hashing import combine_all, hash_strings
from weakner.text.language import Language
from weakner.text.phrases import head_comes_first
from weakner.text.vocabulary import FUNCTION_LISTS
from weakner.text.words import Words, list_keys

ANATOMICAL = 0.03
FEWEST_SWAPS = 6
LEAST_SWAP_SHARE = 0.12


@dataclass(frozen=True)
class Structure:
    lexicon: Lexicon
    language: Language

    @property
    def word_count(self) -> int:
        return len(self.lexicon.word_keys)

    @property
    def to_modifiers(self) -> int:
        """The step from a head to its modifiers."""
        return 1 if head_comes_first(self.language) else -1

    def words_among(self, *lists: str) -> np.ndarray:
        """Which of the lexicon's words are in these lists of the language."""
        return np.isin(self.lexicon.word_keys, list_keys(self.language, *lists))

    @cached_property
    def owners(self) -> np.ndarray:
        """The term of each item of `lexicon.term_words`."""
        return ragged.owners(self.lexicon.word_starts)

    @cached_property
    def is_function_word(self) -> np.ndarray:
        return self.words_among(*FUNCTION_LISTS)

    @cached_property
    def is_content_word(self) -> np.ndarray:
        return np.asarray(pc.match_substring_regex(self.lexicon.strings("words"), r"\pL{3}")) & ~self.is_function_word

    @cached_property
    def head_items(self) -> np.ndarray:
        """Each term's head: its first content word or, in a language like English, the last before any preposition."""
        words, starts = self.lexicon.term_words, self.lexicon.word_starts
        content = self.is_content_word[words]
        heads = starts[1:] - 1
        items = np.flatnonzero(content)[::-1]
        heads[self.owners[items]] = items
        if not head_comes_first(self.language):
            breaks = np.cumsum(
                self.is_function_word[words] & (np.arange(len(words)) > heads[self.owners]), dtype=np.int32
            )
            numbered = np.append(~content[1:] & (self.owners[1:] == self.owners[:-1]), False)  # "type" in "type 2"
            numbered &= np.append(~self.is_function_word[words[1:]], False)
            items = np.flatnonzero(content & ~numbered & (breaks == breaks[starts[:-1]][self.owners]))
            heads[self.owners[items]] = items
        return heads

    @cached_property
    def heads(self) -> np.ndarray:
        return self.lexicon.term_words[self.head_items]

    def headed(self, terms: np.ndarray) -> np.ndarray:
        """For each word, how many of these terms of several words it heads."""
        return np.bincount(self.heads[terms & (self.lexicon.term_lengths > 1)], minlength=self.word_count)

    def held(self, terms: np.ndarray) -> np.ndarray:
        """For each word, how many of these terms of several words hold it."""
        chosen = (terms & (self.lexicon.term_lengths > 1))[self.owners]
        return np.bincount(self.lexicon.term_words[chosen], minlength=self.word_count)

    @cached_property
    def all_headed(self) -> np.ndarray:
        return self.headed(np.ones(len(self.lexicon), bool))

    @cached_property
    def all_held(self) -> np.ndarray:
        return self.held(np.ones(len(self.lexicon), bool))

    @cached_property
    def anatomy_share(self) -> np.ndarray:
        """For each word, the share of the terms with it that name parts of the body."""
        anatomy = self.lexicon.any_entry(self.lexicon.entries_of_types(frozenset(GROUPS["ANAT"])))
        return self.held(anatomy) / (self.all_held + 2)

    @property
    def is_anatomical(self) -> np.ndarray:
        return self.anatomy_share > ANATOMICAL

    def roots(self, entries: np.ndarray) -> np.ndarray:
        """A hash for each word of the entries' terms, shared by words that mean the same there; else 0.

        Words with one stem share it. So do words that synonyms swap: "renal failure", "kidney failure".
        """
        terms = self.lexicon.any_entry(entries)
        used = np.flatnonzero(np.bincount(self.lexicon.term_words[terms[self.owners]], minlength=self.word_count))
        spelt = Words(self.language, self.lexicon.strings("words").take(used).to_pylist())
        kept = tuple(self.language.words("meaningful_endings"))
        pairs = zip(spelt.match_forms, self.language.stems(spelt.match_forms), strict=True)
        stems = hash_strings([word if word.endswith(kept) else stem for word, stem in pairs])
        distinct, numbers = np.unique(stems, return_inverse=True)
        stem_of = np.full(self.word_count, -1)
        stem_of[used] = numbers
        stem_of[self.words_among("joining_words", "conjunctions")] = -1
        stem_of[self.lexicon.term_words[self.lexicon.word_starts[:-1][self.lexicon.is_acronym]]] = -1
        stands_for = self._swaps(self.lexicon.entries[entries], stem_of, distinct)
        for line in self.language.data.get("same_words", ()):
            words = self.lexicon.find_words(Words(self.language, line.split()).keys)
            same = stem_of[words[words >= 0]]
            same = same[same >= 0]
            stands_for[same] = same[:1]
        return np.where(stem_of >= 0, distinct[stands_for[stands_for]][stem_of], 0)

    def bags(self, terms: np.ndarray, roots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sum of each term's roots, which ignores their order, and their number."""
        items, starts = ragged.select(self.lexicon.word_starts, terms)
        if not len(terms):
            return terms.astype(np.int64), terms
        values = roots[self.lexicon.term_words[items]]
        return np.add.reduceat(values, starts[:-1]), np.add.reduceat(values != 0, starts[:-1], dtype=int)

    def _swaps(self, entries: np.ndarray, stem_of: np.ndarray, hashes: np.ndarray) -> np.ndarray:
        """For each stem, the commoner stem that synonyms most often have in its place, or else itself."""
        concepts, terms = ragged.distinct_pairs(entries["concept"], entries["term"])
        short = np.isin(self.lexicon.term_lengths[terms], (2, 3, 4))
        concepts, terms = concepts[short], terms[short]
        stands_for = np.arange(len(hashes))
        if not len(terms):
            return stands_for
        bags, _ = self.bags(terms, np.where(stem_of >= 0, hashes[stem_of], 0))
        items, starts = ragged.select(self.lexicon.word_starts, terms)
        stems, owner = stem_of[self.lexicon.term_words[items]], ragged.owners(starts)
        stems, owner = stems[stems >= 0], owner[stems >= 0]
        rests = bags[owner] - hashes[stems]
        frames = combine_all(concepts[owner], rests)
        order = np.lexsort((stems, frames))
        order = order[ragged.is_first(frames[order], stems[order])]
        frames, stems, concepts, rests = frames[order], stems[order], concepts[owner[order]], rests[order] & 0x7FFFFFFF
        spread = ragged.count_distinct(stems, concepts, len(hashes))

        left, right = np.concatenate(
            [np.flatnonzero(frames[gap:] == frames[:-gap]) + np.array([[0], [gap]]) for gap in (1, 2, 3)], axis=1
        )
        swapped = spread[stems[left]] > spread[stems[right]]
        rarer, commoner = np.where(swapped, stems[right], stems[left]), np.where(swapped, stems[left], stems[right])
        pairs, pair = np.unique((rarer << 32) | commoner, return_inverse=True)
        counts = np.minimum(*(ragged.count_distinct(pair, among[left], len(pairs)) for among in (concepts, rests)))
        rarer, commoner = pairs >> 32, pairs & 0xFFFFFFFF
        sure = np.flatnonzero((counts >= FEWEST_SWAPS) & (counts >= LEAST_SWAP_SHARE * spread[rarer]))
        sure = sure[np.argsort(counts[sure], kind="stable")]
        stands_for[rarer[sure]] = commoner[sure]
        return stands_for
