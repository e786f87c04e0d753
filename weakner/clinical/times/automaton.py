"""Compiling patterns to one automaton in flat arrays."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from weakner.clinical.times.matching import EDGE, NO_CONDITION, RULE, STATE, longest_matches
from weakner.clinical.times.patterns import Pattern, Step

ANY_WORD = 1
"""The bit that every word's summary has."""


class Rule(NamedTuple):
    pattern: Pattern
    conditions: list[frozenset[str]]
    """The words and classes of each of CONDITIONS."""
    is_time: bool
    """False where a rule only keeps others off its tokens."""


class Automaton:
    """Deterministic over steps. A word may still fit several steps, so matching tries each."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.word_sets: dict[frozenset[str], int] = {frozenset(): NO_CONDITION}
        self._steps: dict[Step, int] = {}
        self._positions: dict[tuple[int, frozenset[int]], int] = {}
        self._rules = np.array([(*map(self._word_set, rule.conditions), rule.is_time) for rule in rules], RULE)
        starts = (self._enter(rule.pattern, frozenset([~number])) for number, rule in enumerate(rules))
        start = frozenset().union(*starts)
        self.steps = list(self._steps)
        self._states, self._edges = self._determinise(start)
        self._openings = self._first_edges()

    def row(self, word_sets: int) -> np.ndarray:
        """The row of a word, from a bit for each word set that holds it."""
        bits = np.frombuffer(word_sets.to_bytes(8 * (len(self.word_sets) // 64 + 1), "little"), np.int64)
        fitting = [number for number, (word_set, _) in enumerate(self._openings) if word_sets >> word_set & 1]
        may_follow = reduce(or_, (self._openings[number][1] for number in fitting), 0)
        edges = (fitting[0], fitting[-1] + 1) if fitting else (0, 0)
        summary = _summary(number for number in self.word_sets.values() if word_sets >> number & 1)
        return np.concatenate(([*edges, may_follow, summary | ANY_WORD], bits))

    def match(self, data: np.ndarray, tokens: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The longest matches from left to right, and the step that each of their tokens took."""
        return longest_matches(data, tokens, words, self._states, self._edges, self._rules)

    def _word_set(self, names: frozenset[str]) -> int:
        return self.word_sets.setdefault(names, len(self.word_sets))

    def _enter(self, pattern: Pattern, then: frozenset[int]) -> frozenset[int]:
        """The positions that start `pattern` and go on to `then`. The end of rule `n` is position `~n`."""
        if isinstance(pattern, Step):
            step = self._steps.setdefault(pattern, len(self._steps))
            return frozenset([self._positions.setdefault((step, then), len(self._positions))])
        entries: frozenset[int] = frozenset()
        for option in pattern.options:
            rest = then
            for item in reversed(option):
                rest = self._enter(item, rest)
            entries |= rest
        return entries

    def _determinise(self, start: frozenset[int]) -> tuple[np.ndarray, np.ndarray]:
        positions = list(self._positions)
        tests = [(self._word_set(step.names), step.joined, number) for number, step in enumerate(self.steps)]
        numbers, queue = {start: 0}, [start]
        states, first_edge = [], 0
        steps: list[int] = []
        targets: list[int] = []
        for state in queue:
            moves: dict[int, frozenset[int]] = {}
            ended = 0
            for position in state:
                if position < 0:
                    ended |= 1 << ~position
                else:
                    step, then = positions[position]
                    moves[step] = moves[step] | then if step in moves else then
            for step in sorted(moves):
                if moves[step] not in numbers:
                    numbers[moves[step]] = len(queue)
                    queue.append(moves[step])
                steps.append(step)
                targets.append(numbers[moves[step]])
            states.append((first_edge, len(steps), ended, _summary(tests[step][0] for step in moves)))
            first_edge = len(steps)
        edges = np.column_stack((np.array(tests)[steps], targets)).astype(np.int32)
        return np.array(states, STATE), edges.view(EDGE).ravel()

    def _first_edges(self) -> list[tuple[int, int]]:
        """Each one's word set, and a summary of those that can come second: any, if one word can be a match."""
        edges = self._edges[: self._states[0]["stop_edge"]]
        targets = self._states[edges["target"]]
        seconds = targets["may_follow"] | np.where(targets["rules"], ANY_WORD, 0)
        return list(zip(edges["word_set"].tolist(), seconds.tolist(), strict=True))


def _summary(word_sets: Iterable[int]) -> int:
    """Word sets folded into one positive 64-bit number, whose lowest bit is left for ANY_WORD."""
    return reduce(or_, (2 << word_set % 62 for word_set in word_sets), 0)
