"""Patterns compiled to one automaton in flat arrays, and the loop that runs it over tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weakner.clinical.times.patterns import Pattern, Step
from weakner.compiled import compiled
from weakner.text.batch import Gap
from weakner.text.hashing import combine, hash_bytes

EDGE = np.dtype([("word_set", "i4"), ("joined", "i4"), ("step", "i4"), ("target", "i4")])
STATE = np.dtype([("first_edge", "i4"), ("stop_edge", "i4"), ("rules", "i8")])  # a bit for each rule that ends here
CONDITIONS = ("after", "not_after", "before", "not_before")
RULE = np.dtype([*((name, "i4") for name in CONDITIONS), ("is_time", "i4")])
MATCH = np.dtype([("first", "i4"), ("stop", "i4"), ("rule", "i8"), ("hash", "i8")])
VISIT = np.dtype([("next_edge", "i4"), ("stop_edge", "i4"), ("step", "i4")])
MOST_RULES = 63

# A word's row is two summaries that rule out most starts at a glance, then a bit for each word set that holds it.
MAY_FOLLOW, SUMMARY, SETS = range(3)
NO_CONDITION = 0
"""The number of the empty word set."""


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
        self._followers = self._followers_of_first_words()

    def row(self, word_sets: int) -> np.ndarray:
        """The row of a word, from a bit for each word set that holds it."""
        bits = np.frombuffer(word_sets.to_bytes(8 * (len(self.word_sets) // 64 + 1), "little"), np.int64)
        may_follow = 0
        for word_set, followers in self._followers.items():
            if word_sets >> word_set & 1:
                may_follow |= followers
        return np.concatenate(([may_follow, np.bitwise_or.reduce(bits) | 1], bits))

    def match(self, data: np.ndarray, tokens: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The longest matches from left to right, and the step that each of their tokens took."""
        return _match(data, tokens, words, self._states, self._edges, self._rules)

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
            states.append((first_edge, len(steps), ended))
            first_edge = len(steps)
        edges = np.column_stack((np.array(tests)[steps], targets)).astype(np.int32)
        return np.array(states, STATE), edges.view(EDGE).ravel()

    def _followers_of_first_words(self) -> dict[int, int]:
        """For each word set that can start a match, a summary of those that can come second."""
        followers: dict[int, int] = {}
        for word_set, _, _, target in self._edges[: self._states[0]["stop_edge"]].tolist():
            first_edge, stop_edge, ended = self._states[target].tolist()
            seconds = np.bitwise_or.reduce(np.int64(1) << self._edges["word_set"][first_edge:stop_edge] % 64)
            followers[word_set] = followers.get(word_set, 0) | int(seconds) | bool(ended)
        return followers


@compiled
def _match(
    data: np.ndarray, tokens: np.ndarray, words: np.ndarray, states: np.ndarray, edges: np.ndarray, rules: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    matches, steps = np.empty(len(tokens), MATCH), np.empty(len(tokens), np.int32)
    path = np.empty(len(states), VISIT)  # patterns have no loops, so no path meets a state twice
    first = count = 0
    while first < len(tokens) - 1:
        stop = first + 1
        if words[tokens[first].word, MAY_FOLLOW] & words[tokens[stop].word, SUMMARY]:
            stop, rule = _longest(tokens, first, words, states, edges, rules, path, steps)
            if rule >= 0 and rules[rule].is_time:
                match = matches[count]
                match.first, match.stop, match.rule = first, stop, rule
                match.hash = combine(rule, hash_bytes(data, tokens[first].begin, tokens[stop - 1].end))
                count += 1
        first = stop
    return matches[:count].copy(), steps


@compiled
def _longest(
    tokens: np.ndarray,
    first: int,
    words: np.ndarray,
    states: np.ndarray,
    edges: np.ndarray,
    rules: np.ndarray,
    path: np.ndarray,
    steps: np.ndarray,
) -> tuple[int, int]:
    """Depth first. Returns the stop and rule (the earliest among equals, or -1), and writes the match's `steps`."""
    best_stop, best_rule, depth = first + 1, -1, 0
    path[0].next_edge, path[0].stop_edge = 0, states[0].stop_edge
    while depth >= 0:
        visit, token, stop = path[depth], tokens[first + depth], first + depth + 1
        at = visit.next_edge
        while at < visit.stop_edge and not _holds(words, token.word, edges[at].word_set):
            at += 1
        if at == visit.stop_edge:
            depth -= 1
            continue
        edge, state = edges[at], states[edges[at].target]
        visit.next_edge, visit.step = at + 1, edge.step
        if edge.joined and token.gap != Gap.NONE:
            continue
        if state.rules and stop >= best_stop:
            rule = _first_allowed(tokens, first, stop, words, rules, state.rules)
            if rule >= 0 and (stop > best_stop or best_rule < 0 or rule < best_rule):
                best_stop, best_rule = stop, rule
                for index in range(depth + 1):
                    steps[first + index] = path[index].step
        if _runs_on(tokens, stop):
            depth += 1
            path[depth].next_edge, path[depth].stop_edge = state.first_edge, state.stop_edge
    return best_stop, best_rule


@compiled
def _first_allowed(tokens: np.ndarray, first: int, stop: int, words: np.ndarray, rules: np.ndarray, ended: int) -> int:
    """The first of the `ended` rules whose conditions on the neighbouring words hold, or -1."""
    left, has_left = tokens[first - 1].word, _runs_on(tokens, first)
    right, has_right = tokens[stop].word, _runs_on(tokens, stop)
    for number in range(len(rules)):
        rule = rules[number]
        if (
            ended >> number & 1
            and (rule.after == NO_CONDITION or (has_left and _holds(words, left, rule.after)))
            and (rule.before == NO_CONDITION or (has_right and _holds(words, right, rule.before)))
            and not (has_left and _holds(words, left, rule.not_after))
            and not (has_right and _holds(words, right, rule.not_before))
        ):
            return number
    return -1


@compiled
def _holds(words: np.ndarray, word: int, word_set: int) -> bool:
    return words[word, SETS + (word_set >> 6)] >> (word_set & 63) & 1 == 1


@compiled
def _runs_on(tokens: np.ndarray, index: int) -> bool:
    """Whether this token continues the text before it: on the same line, or where a sentence wraps."""
    token = tokens[index]
    return token.gap < Gap.LINE or (token.gap == Gap.LINE and token.sentence == tokens[index - 1].sentence)
