"""Parsing the patterns of times.yaml, whose notation is explained at the top of the English file."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from weakner.errors import WeaknerError

PIECE = re.compile(r'\{[^}]*\}|"[^"]+"|\w+|\S')

Setting = tuple[str, str]
"""A field and its value; an empty value stands for that of the matched word."""


class Step(NamedTuple):
    """One token of a pattern."""

    names: frozenset[str]
    """The token is one of these words, or in one of these classes."""
    joined: bool = False
    settings: tuple[Setting, ...] = ()


class Choice(NamedTuple):
    """Any one of several sequences."""

    options: tuple[tuple["Step | Choice", ...], ...]


Pattern = Step | Choice


class Parser:
    def __init__(self, classes: Container[str], phrases: Mapping[str, str]) -> None:
        self._classes = classes
        self._phrases: dict[str, Pattern] = {}
        for name, text in phrases.items():
            self._phrases[name] = self.parse(text)

    def parse(self, text: str) -> Pattern:
        """Each line is an alternative."""
        pieces = PIECE.findall(" | ".join(text.strip().splitlines()))[::-1]
        pattern = self._choice(pieces)
        if pieces:
            raise WeaknerError(f"A time pattern has an unopened bracket: {text}")
        return pattern

    def names(self, text: str) -> frozenset[str]:
        """A list of words and classes, with spaces between them."""
        return frozenset(map(self._checked, text.split()))

    def _choice(self, pieces: list[str]) -> Pattern:
        options: list[list[Pattern]] = [[]]
        while pieces and pieces[-1] != ")":
            if pieces[-1] == "|":
                pieces.pop()
                options.append([])
            else:
                options[-1].append(self._item(pieces))
        return _either(map(tuple, options))

    def _item(self, pieces: list[str]) -> Pattern:
        piece = pieces.pop()
        if piece == "~":
            return _amended(self._item(pieces), joined=True)
        if piece == "(":
            item = self._choice(pieces)
            if not pieces:
                raise WeaknerError("A time pattern has an unclosed bracket.")
            pieces.pop()
        else:
            item = self._phrases.get(piece) or Step(frozenset([self._checked(piece)]))
        if pieces and pieces[-1].startswith("{"):
            settings = (setting.partition("=") for setting in pieces.pop()[1:-1].split())
            item = _amended(item, settings=tuple((field, value) for field, _, value in settings))
        if pieces and pieces[-1] == "?":
            pieces.pop()
            item = Choice(((item,), ()))
        return item

    def _checked(self, name: str) -> str:
        if name[0].isupper() and name not in self._classes:
            raise WeaknerError(f"A time pattern uses {name}, which is not defined before it.")
        return name


def _either(options: Iterable[tuple[Pattern, ...]]) -> Pattern:
    """Alternatives of one token each become one step, which keeps the automaton small."""
    steps: dict[tuple[bool, tuple[Setting, ...]], frozenset[str]] = {}
    sequences = []
    for option in options:
        if len(option) == 1 and isinstance(step := option[0], Step):
            steps[step.joined, step.settings] = steps.get((step.joined, step.settings), frozenset()) | step.names
        else:
            sequences.append(option)
    sequences += [(Step(names, *rest),) for rest, names in steps.items()]
    return sequences[0][0] if len(sequences) == len(sequences[0]) == 1 else Choice(tuple(sequences))


def _amended(pattern: Pattern, joined: bool = False, settings: tuple[Setting, ...] = ()) -> Pattern:
    if isinstance(pattern, Step):
        return Step(pattern.names, pattern.joined or joined, pattern.settings + settings)
    return Choice(tuple(tuple(_amended(item, joined, settings) for item in option) for option in pattern.options))
