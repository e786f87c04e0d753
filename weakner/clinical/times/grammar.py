"""A language's time rules at work: which word sets hold a word, and which fields a match fills."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from weakner.clinical.times.automaton import Automaton, Rule
from weakner.clinical.times.matching import CONDITIONS, MOST_RULES
from weakner.clinical.times.patterns import Parser
from weakner.errors import WeaknerError
from weakner.text.words import Words, fold

TIME_TYPES = ("DATE", "TIME", "DURATION", "SET")
NOT_A_TIME = "NONE"


class Grammar:
    def __init__(self, source: Mapping[str, Any]) -> None:
        classes, self._values = _read_classes(source.get("words", {}))
        self._forms = {
            name: re.compile(form, re.IGNORECASE | re.ASCII) for name, form in source.get("forms", {}).items()
        }
        # Most words with digits fit no form, and one test rules them out.
        unnamed = (re.sub(r"\(\?P<\w+>", "(?:", form.pattern) for form in self._forms.values())
        self._any_form = re.compile("|".join(unnamed), re.IGNORECASE | re.ASCII)
        parser = Parser(classes.keys() | self._forms.keys(), source.get("phrases", {}))
        self.types = [rule["type"] for rule in source["rules"]]
        if len(self.types) > MOST_RULES or not {*TIME_TYPES, NOT_A_TIME}.issuperset(self.types):
            raise WeaknerError(f"Expected up to {MOST_RULES} time rules, of types {', '.join(TIME_TYPES)} or NONE.")
        self.automaton = Automaton([_read_rule(rule, parser) for rule in source["rules"]])
        self._sets_of = _word_sets_by_name(self.automaton.word_sets, classes)
        self._rows: dict[int, np.ndarray] = {}
        self._splitters = [
            [self._forms[name] for name in sorted(step.names & self._forms.keys()) if self._forms[name].groupindex]
            for step in self.automaton.steps
        ]

    def describe(self, words: Words) -> np.ndarray:
        """The automaton's row for each word."""
        rows = np.tile(self._row(0), (len(words), 1))
        for index, (form, folded) in enumerate(zip(words.forms, words.folded, strict=True)):
            word_sets = self._sets_of.get(folded, 0) | self._sets_of.get(f'"{form}"', 0)
            if not form.isalpha() and self._any_form.fullmatch(form):
                for name, expression in self._forms.items():
                    if expression.fullmatch(form):
                        word_sets |= self._sets_of.get(name, 0)
            if word_sets:
                rows[index] = self._row(word_sets)
        return rows

    def fields(self, steps: Iterable[int], forms: Iterable[str]) -> dict[str, str]:
        """What the words of a match say, given the step that each took. A later setting replaces an earlier one."""
        fields: dict[str, str] = {}
        for step, form in zip(steps, forms, strict=True):
            for expression in self._splitters[step]:
                if parts := expression.fullmatch(form):
                    fields |= {field: self._value(part) for field, part in parts.groupdict().items() if part}
            for field, value in self.automaton.steps[step].settings:
                fields[field] = value or self._value(form)
        return fields

    def _value(self, word: str) -> str:
        folded = fold(word)
        return self._values.get(folded, folded)

    def _row(self, word_sets: int) -> np.ndarray:
        if word_sets not in self._rows:
            self._rows[word_sets] = self.automaton.row(word_sets)
        return self._rows[word_sets]


def _read_classes(source: Mapping[str, str | Mapping[str, str]]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The words of each class, and the value of each word that has one."""
    classes: dict[str, list[str]] = {}
    values: dict[str, str] = {}
    for name, listed in source.items():
        if isinstance(listed, str):
            classes[name] = listed.split()
        else:
            classes[name] = " ".join(listed.values()).split()
            values |= {word.strip('"').lower(): value for value, words in listed.items() for word in words.split()}
    return classes, values


def _read_rule(source: Mapping[str, str], parser: Parser) -> Rule:
    conditions = [parser.names(source.get(condition, "")) for condition in CONDITIONS]
    return Rule(parser.parse(source["match"]), conditions, source["type"] != NOT_A_TIME)


def _word_sets_by_name(word_sets: Mapping[frozenset[str], int], classes: Mapping[str, list[str]]) -> dict[str, int]:
    """For each word, class and form, a bit for every word set that holds it."""
    sets_of: dict[str, int] = defaultdict(int)
    for names, number in word_sets.items():
        for name in names:
            sets_of[name] |= 1 << number
    for name, words in classes.items():
        for word in words:
            sets_of[word] |= sets_of[name]
    return sets_of
