"""The distinct words that a process has met, so that slow work on a word is done once."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np

from weakner.compiled import compiled
from weakner.text import batch
from weakner.text.batch import Gap, Shape, Tag
from weakner.text.hashing import build_index, hash_strings, slot_of
from weakner.text.language import Language
from weakner.text.words import Words, fold

CAPACITY = 150_000
"""Beyond this many words the vocabulary starts afresh with the next batch."""
NO_WORD = 0
"""The sentinel token's word."""
LONGEST_WORD = 120
"""In bytes. Longer runs of letters are known by their start."""

WORD = np.dtype([("key", "i8"), ("flags", "u2"), ("shape", "u1"), ("symbol", "u1"), ("length", "u1")], align=True)
WORD_LISTS = {
    "function_words": batch.FUNCTION_WORD,
    "determiners": batch.FUNCTION_WORD | batch.DETERMINER,
    "linking_words": batch.FUNCTION_WORD | batch.LINKING_WORD,
    "conjunctions": batch.FUNCTION_WORD | batch.CONJUNCTION,
    "abbreviations": batch.ABBREVIATION,
    "titles": batch.TITLE,
    "clitics": batch.CLITIC,
    "joining_words": batch.JOINING_WORD,
    "subtype_words": batch.SUBTYPE_WORD,
    "giving_words": batch.GIVING_WORD,
}
FUNCTION_LISTS = [name for name, flags in WORD_LISTS.items() if flags & batch.FUNCTION_WORD]
AFTER_PREFIX = re.compile(r"[-‐‑](?=.)")
"""Among words that stand one on a line. A word is known without that hyphen."""
HYPHEN, APOSTROPHE = ord("-"), ord("'")


class WordTable:
    """A row of facts for each word of a vocabulary: `table.rows[token.word]`."""

    def __init__(self, describe: Callable[[Words], np.ndarray]) -> None:
        self._describe = describe
        self.rows = np.empty(0)

    def write(self, start: int, words: Words) -> None:
        described, stop = self._describe(words), start + len(words)
        if start == 0 or stop > len(self.rows):
            grown = np.zeros((2 * stop + 64, *described.shape[1:]), described.dtype)
            if start:
                grown[:start] = self.rows[:start]
            self.rows = grown
        self.rows[start:stop] = described


class Vocabulary:
    _hashes: np.ndarray
    """Of each word's exact bytes, with room for more."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._listed = dict.fromkeys(("l", "dl"), batch.LAB_VOLUME)
        for name, flag in WORD_LISTS.items():
            for word in language.words(name):
                self._listed[word] = self._listed.get(word, 0) | flag
        self.prefixes = build_index(hash_strings(_as_typed(language.words("prefixes"))))
        self._tables: list[WordTable] = []
        self._forget()
        self._words = self.table(self._describe)

    def table(self, describe: Callable[[Words], np.ndarray]) -> WordTable:
        """Keep `describe`'s row for every word. Read `.rows` anew for each batch."""
        table = WordTable(describe)
        table.write(0, Words(self.language, list(self.forms)))
        self._tables.append(table)
        return table

    def look_up(self, data: np.ndarray, tokens: np.ndarray) -> None:
        """Fill in each token's word and what follows from it."""
        if len(self.forms) > CAPACITY:
            self._forget()
        done = 0
        while done < len(tokens) - 1:
            if len(self.forms) == len(self._hashes):
                self._hashes = np.resize(self._hashes, 2 * len(self._hashes))
                self._index = build_index(self._hashes[: len(self.forms)], len(self.forms))
            done, new = _intern(data, tokens, done, self._index, self._hashes, len(self.forms))
            if len(new):
                self._add(AFTER_PREFIX.sub("", new.tobytes().decode(errors="ignore")).split("\n")[:-1])
        _copy_word_facts(tokens, self._words.rows)

    def _add(self, forms: list[str]) -> None:
        words = Words(self.language, forms)
        try:
            for table in self._tables:
                table.write(len(self.forms), words)
        except BaseException:
            self._forget()  # the index already has words that the tables now lack
            raise
        self.forms += forms

    def _forget(self) -> None:
        self.forms: list[str] = ["\0"]  # NO_WORD: no token has this character
        self._hashes = np.resize(hash_strings(self.forms), 1 << 12)
        self._index = build_index(self._hashes[:1], len(self._hashes))
        for table in self._tables:
            table.write(0, Words(self.language, list(self.forms)))

    def _describe(self, words: Words) -> np.ndarray:
        rows = np.zeros(len(words), WORD)
        rows["key"], rows["shape"] = words.keys, words.shapes
        rows["length"] = [min(len(word), 255) for word in words.folded]
        participle = tuple(self.language.words("participle_endings"))
        rows["flags"] = [
            self._listed.get(word, 0) | (batch.PARTICIPLE if word.endswith(participle) else 0)
            if word.isalpha()
            else (batch.HAS_DIGIT if any(map(str.isdigit, word)) else 0)
            for word in words.folded
        ]
        for index in np.flatnonzero(words.shapes == Shape.SYMBOL):
            rows["symbol"][index] = ord(words.folded[index][0]) if words.folded[index].isascii() else 0
        for index in np.flatnonzero(words.shapes == Shape.UPPER):
            if self.language.is_ordinary(words.forms[index]):
                rows["flags"][index] |= batch.SHOUTED
        return rows


def _as_typed(words: list[str]) -> list[str]:
    spellings = [form for word in words for form in (word, unicodedata.normalize("NFD", word), fold(word))]
    return [case(word) for word in spellings for case in (str.lower, str.capitalize, str.upper)]


@compiled
def _intern(
    data: np.ndarray, tokens: np.ndarray, done: int, index: np.ndarray, hashes: np.ndarray, count: int
) -> tuple[int, np.ndarray]:
    """Number tokens' words until all are done or `hashes` is full. Also returns the new words, one on a line."""
    new = np.empty(min(len(hashes) - count, len(tokens)) * (LONGEST_WORD + 1), np.uint8)
    size = 0
    while done < len(tokens) - 1 and count < len(hashes):
        token = tokens[done]
        slot = index[slot_of(index, token.key)]
        if slot.hash == 0:
            slot.hash, slot.value, hashes[count] = token.key, count, token.key
            for at in range(token.begin, min(token.end, token.begin + LONGEST_WORD)):
                new[size] = data[at]
                size += 1
            new[size] = 10
            count, size = count + 1, size + 1
        token.word = slot.value
        done += 1
    return done, new[:size]


@compiled
def _copy_word_facts(tokens: np.ndarray, words: np.ndarray) -> None:
    for index in range(len(tokens) - 1):
        token, word = tokens[index], words[tokens[index].word]
        token.key, token.flags, token.shape = word.key, word.flags, word.shape
        token.symbol, token.length = word.symbol, word.length
        # Until a tagger knows better, and for languages that have none.
        token.tag = Tag.PUNCT if word.shape == Shape.SYMBOL else Tag.NUM if word.shape == Shape.NUMBER else Tag.NOUN
        if token.gap == Gap.NONE and (
            word.symbol in (HYPHEN, APOSTROPHE)
            or (word.flags & batch.CLITIC and tokens[index - 1].symbol == APOSTROPHE)
        ):
            token.key = 0
    tokens[-1].shape = Shape.SYMBOL
