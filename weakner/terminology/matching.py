"""Finding terms in notes. Acronyms are matched by case, and all other terms whatever their case."""

import unicodedata

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import SHOUTED, Shape
from weakner.text.hashing import hash_strings
from weakner.text.trie import all_matches, nodes_of
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

LONGEST_ACRONYM = 6


def has_acronym_form(words: Words) -> np.ndarray:
    """Short words in capitals or mixed case, and symbols such as `Na`."""
    lengths = np.fromiter(map(len, words.folded), int, len(words))
    capitals = (words.shapes == Shape.UPPER) | (words.shapes == Shape.MIXED)
    return (capitals & (lengths <= LONGEST_ACRONYM)) | ((words.shapes == Shape.TITLE) & (lengths <= 2))


def acronym_keys(forms: list[str]) -> np.ndarray:
    """Keys that keep case, so that they differ from those of ordinary words."""
    singular = [form[:-1] if form[-1] == "s" and len(form) > 2 and form[:-1].isupper() else form for form in forms]
    return hash_strings(["^" + unicodedata.normalize("NFC", form) for form in singular])


def own_keys(words: Words) -> np.ndarray:
    """The key of each word when it is a whole term."""
    keys, acronyms = words.keys.copy(), np.flatnonzero(has_acronym_form(words))
    keys[acronyms] = acronym_keys([words.forms[index] for index in acronyms])
    return keys


class TermMatcher:
    def __init__(self, vocabulary: Vocabulary, trie: np.ndarray) -> None:
        self._trie = trie
        self._roots = vocabulary.table(self._root_nodes)
        self._plain_terms = vocabulary.table(lambda words: nodes_of(trie, words.keys)["value"])

    def all(self, tokens: np.ndarray) -> np.ndarray:
        """MATCH records whose values are terms."""
        matches = all_matches(tokens, self._trie, self._roots.rows)
        return matches[: _read_shouting_as_words(tokens, matches, self._plain_terms.rows)]

    def _root_nodes(self, words: Words) -> np.ndarray:
        nodes = nodes_of(self._trie, words.keys)
        terms = nodes["value"]
        cased = nodes_of(self._trie, own_keys(words))["value"]
        terms[cased >= 0] = cased[cased >= 0]
        # Hurried notes write "copd". That is the acronym, unless it is also a word.
        short = [index for index in np.flatnonzero(terms < 0) if 3 <= len(words.forms[index]) <= LONGEST_ACRONYM]
        capitalised = nodes_of(self._trie, acronym_keys([words.forms[index].upper() for index in short]))["value"]
        for number in np.flatnonzero(capitalised >= 0):
            if not words.language.is_ordinary(words.forms[short[number]]):
                terms[short[number]] = capitalised[number]
        return nodes


@compiled
def is_shouted(tokens: np.ndarray, index: int) -> bool:
    """Whether an ordinary word is in capitals because the words beside it are."""
    if not tokens[index].flags & SHOUTED:
        return False
    for near in range(max(index - 2, 0), min(index + 3, len(tokens))):
        same_sentence = near != index and tokens[near].sentence == tokens[index].sentence
        adjoins = abs(near - index) == 1 or tokens[(near + index) // 2].shape in (Shape.UPPER, Shape.TITLE)
        if same_sentence and adjoins and tokens[near].flags & SHOUTED:
            return True
    return False


@compiled
def _read_shouting_as_words(tokens: np.ndarray, matches: np.ndarray, plain_terms: np.ndarray) -> int:
    count = 0
    for match in matches:
        if match.stop == match.first + 1 and tokens[match.first].flags & SHOUTED and is_shouted(tokens, match.first):
            match.value = plain_terms[tokens[match.first].word]
        if match.value >= 0:
            matches[count] = match
            count += 1
    return count
