"""The forms of a word: folded, levelled for matching, stemmed, and its shape."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from weakner.text.batch import Shape
from weakner.text.hashing import hash_strings
from weakner.text.language import Language

PLAIN_SYMBOLS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’ʼ`´′", "'")
    | dict.fromkeys("“”«»", '"')
    | dict.fromkeys("•·◦▪●‣", "*")
)
PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ı": "i"})  # Unicode does not take these apart


def fold(word: str, keep_accents: bool = False) -> str:
    """The word without case, accents or typographic variation."""
    if word.isascii():
        return "'" if word == "`" else word.lower()
    plain = unicodedata.normalize("NFKC" if keep_accents else "NFKD", word.translate(PLAIN_SYMBOLS)).casefold()
    dropped = ("Cf", "Zs") if keep_accents else ("Mn", "Cf", "Zs")
    letters = plain if keep_accents else plain.translate(PLAIN_LETTERS).replace("n\u0303", "ñ")  # año is not ano
    return "".join(letter for letter in letters if unicodedata.category(letter) not in dropped) or word


def shape_of(word: str) -> int:
    if word.islower():
        return Shape.LOWER
    if word.isupper() and len(word) > 1:
        return Shape.UPPER
    if word.istitle():
        return Shape.TITLE
    if word[0].isdigit() and word.lower() == word.upper():
        return Shape.NUMBER
    if not word[0].isalnum():
        return Shape.SYMBOL
    if word[-1] == "s" and word[:-1].isupper():
        return Shape.UPPER
    return Shape.LOWER if word.lower() == word.upper() else Shape.MIXED


@dataclass(frozen=True)
class Words:
    """Some words in the forms that stages derive their facts from. Each form is worked out on first use."""

    language: Language
    forms: list[str]

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def folded(self) -> list[str]:
        return [fold(form) for form in self.forms]

    @cached_property
    def accented(self) -> list[str]:
        """Folded, but with their accents, which tell "è" from "e"."""
        pairs = zip(self.forms, self.folded, strict=True)
        return [folded if form.isascii() else fold(form, keep_accents=True) for form, folded in pairs]

    @cached_property
    def shapes(self) -> np.ndarray:
        return np.array([shape_of(form) for form in self.forms], np.uint8)

    @cached_property
    def match_forms(self) -> list[str]:
        return self.language.levelled(self.folded) if "endings" in self.language.data else self.stems

    @cached_property
    def keys(self) -> np.ndarray:
        return hash_strings(self.match_forms)

    @cached_property
    def stems(self) -> list[str]:
        return [fold(stem) for stem in self.language.stems(self.accented)]  # a stemmer needs the accents

    @cached_property
    def lemmas(self) -> list[str]:
        return self.language.lemmas(self.forms)


def list_keys(language: Language, *lists: str) -> np.ndarray:
    """The keys of the words in some of a language's lists."""
    return Words(language, [word for name in lists for word in language.words(name)]).keys
