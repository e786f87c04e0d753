"""A language: its data folder if it has one, and its stemmer and lemmatiser."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import simplemma
import Stemmer
import yaml
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from weakner.errors import WeaknerError

SHORTEST_INFLECTED = 4


def language_file(code: str, name: str) -> Traversable:
    """A file of a language's data folder; it need not exist."""
    return files("weakner.text") / "languages" / code / name


def read_language_data(code: str, name: str) -> dict[str, Any]:
    """A YAML file of a language's data folder, with every value as a string; empty if the language lacks it."""
    file = language_file(code, name)
    return yaml.load(file.read_bytes(), yaml.CBaseLoader) if file.is_file() else {}


@dataclass(frozen=True)
class Language:
    code: str
    data: dict[str, Any] = field(repr=False, compare=False)
    """The content of language.yaml, where each entry is explained."""

    def words(self, name: str) -> list[str]:
        """One of the space-separated lists of language.yaml."""
        return str(self.data.get(name, "")).split()

    def stems(self, words: list[str]) -> list[str]:
        return list(Stemmer.Stemmer(self.code, 0).stemWords(words))

    def lemmas(self, forms: list[str]) -> list[str]:
        if self.code not in SUPPORTED_LANGUAGES:
            return self.stems([form.lower() for form in forms])
        return [simplemma.lemmatize(form.lower(), self.code).lower() if form.isalpha() else form for form in forms]

    def is_ordinary(self, word: str) -> bool:
        """Whether a general dictionary has this word."""
        return self.code in SUPPORTED_LANGUAGES and word.isalpha() and simplemma.is_known(word.lower(), self.code)

    def levelled(self, folded: list[str]) -> list[str]:
        """The words with number, gender and spelling levelled, for a language that has `endings`."""
        joined = "\n".join(folded)
        for spelling, levelled in self.data.get("spellings", {}).items():
            joined = joined.replace(spelling, levelled)
        respelt = zip(folded, joined.split("\n"), strict=False)
        fixed = self._invariant  # levelled, "come" would be "coma"
        forms = [
            word if len(word) < SHORTEST_INFLECTED or word in fixed else self._uninflected(other)
            for word, other in respelt
        ]
        # Nor may "coma" become the Portuguese "com".
        return [
            form + "_" if form in fixed and form != word else form for form, word in zip(forms, folded, strict=True)
        ]

    def _uninflected(self, word: str) -> str:
        for ending, replacement in self._endings_by_last_letter.get(word[-1], ()):
            if word.endswith(ending) and len(word) - len(ending) + len(replacement) >= SHORTEST_INFLECTED - 1:
                return word[: -len(ending)] + replacement
        return word

    @cached_property
    def _invariant(self) -> frozenset[str]:
        return frozenset(self.words("function_words") + self.words("invariant"))

    @cached_property
    def _endings_by_last_letter(self) -> dict[str, list[tuple[str, str]]]:
        endings: dict[str, list[tuple[str, str]]] = {}
        for ending in sorted(self.data["endings"], key=len, reverse=True):
            endings.setdefault(ending[-1], []).append((ending, self.data["endings"][ending]))
        return endings


@cache
def get_language(code: str) -> Language:
    try:
        Stemmer.Stemmer(code)
    except (KeyError, UnicodeError):
        code_is_known = False
    else:
        code_is_known = len(code) == 2
    if not code_is_known:
        raise WeaknerError(f"Unknown language {code!r}: give the two-letter code of one that has a Snowball stemmer.")
    return Language(code, read_language_data(code, "language.yaml"))
