"""Finding the times of a batch, and working out each distinct expression's value once."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from weakner.clinical.times.grammar import Grammar
from weakner.clinical.times.values import Relative, meaning_of
from weakner.text.batch import Batch
from weakner.text.language import read_language_data
from weakner.text.vocabulary import Vocabulary

CAPACITY = 100_000
"""Beyond this many expressions the cache of meanings starts afresh."""
EPOCH = date(1970, 1, 1).toordinal()


class Times(NamedTuple):
    """Token spans in order, which do not overlap."""

    first: np.ndarray
    stop: np.ndarray
    time_type: pa.Array
    time_value: pa.Array
    """Null where unresolved."""


NO_TIMES = Times(np.empty(0, np.int32), np.empty(0, np.int32), pa.array([], pa.string()), pa.array([], pa.string()))


def read_time_rules(language: str) -> dict[str, Any]:
    """The content of a language's times.yaml; empty where it has none."""
    return read_language_data(language, "times.yaml")


class TimeFinder:
    def __init__(self, vocabulary: Vocabulary, rules: Mapping[str, Any]) -> None:
        self._vocabulary = vocabulary
        self._meanings: dict[int, str | Relative | None] = {}
        self._has_rules = bool(rules)
        if rules:
            self._grammar = Grammar(rules)
            self._words = vocabulary.table(self._grammar.describe)

    def find(self, batch: Batch, dates: pa.Array | None = None) -> Times:
        """`dates` is a date32 array with each note's date, or null."""
        if not self._has_rules:
            return NO_TIMES
        matches, steps = self._grammar.automaton.match(batch.data, batch.tokens, self._words.rows)
        if not len(matches):
            return NO_TIMES
        meanings = self._meanings_of(matches, steps, batch.tokens["word"])
        note_dates = [None] * len(batch) if dates is None else _as_dates(dates)
        values = [
            meaning(note_dates[note]) if callable(meaning) else meaning
            for meaning, note in zip(meanings, batch.note_of(matches["first"]).tolist(), strict=True)
        ]
        types = pa.array([self._grammar.types[rule] for rule in matches["rule"].tolist()], pa.string())
        return Times(matches["first"].copy(), matches["stop"].copy(), types, pa.array(values, pa.string()))

    def _meanings_of(self, matches: np.ndarray, steps: np.ndarray, words: np.ndarray) -> list[str | Relative | None]:
        if len(self._meanings) > CAPACITY:
            self._meanings.clear()
        known, hashes = self._meanings, matches["hash"].tolist()
        for index, key in enumerate(hashes):
            if key not in known:
                first, stop, rule, _ = matches.item(index)
                forms = [self._vocabulary.forms[word] for word in words[first:stop].tolist()]
                fields = self._grammar.fields(steps[first:stop].tolist(), forms)
                known[key] = meaning_of(self._grammar.types[rule], fields)
        return [known[key] for key in hashes]


def _as_dates(dates: pa.Array) -> list[date | None]:
    """Arrow can hold dates that Python cannot, such as year 0; these count as missing."""
    days = dates.cast(pa.int32()).to_pylist()
    last = date.max.toordinal()
    return [date.fromordinal(EPOCH + day) if day is not None and 0 < EPOCH + day <= last else None for day in days]
