"""The nouns and adjectives that a terminology teaches, as a treebank of everyday text has few of its words."""

import numpy as np

from weakner.store import Arrays
from weakner.text.batch import Tag
from weakner.text.language import Language
from weakner.text.phrases import head_comes_first
from weakner.text.vocabulary import FUNCTION_LISTS
from weakner.text.words import list_keys

USUAL = 0.7
"""The share of a word's uses in terms that settles its part of speech."""


def word_classes(word_keys: np.ndarray, term_words: np.ndarray, word_starts: np.ndarray, language: Language) -> Arrays:
    """Where the head comes first, a word that opens a phrase is a noun, and one that follows is an adjective."""
    if not head_comes_first(language):
        return {}
    is_function_word = np.isin(word_keys, list_keys(language, *FUNCTION_LISTS))
    opens = np.isin(word_keys, list_keys(language, "determiners", "linking_words"))[np.roll(term_words, 1)]
    follows = ~is_function_word[np.roll(term_words, 1)]
    opens[word_starts[:-1]], follows[word_starts[:-1]] = True, False
    as_noun, as_adjective = (np.bincount(term_words, place, len(word_keys)) for place in (opens, follows))
    uses = np.bincount(term_words, minlength=len(word_keys))
    settled = (np.maximum(as_noun, as_adjective) > USUAL * uses) & ~is_function_word
    tags = np.where(as_noun > as_adjective, Tag.NOUN, Tag.ADJ).astype(np.uint8)
    return {"term_keys": word_keys[settled], "term_tags": tags[settled]}
