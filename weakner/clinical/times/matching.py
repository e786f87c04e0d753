"""The compiled loop that runs an automaton over tokens, and the records that it reads."""

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import Gap
from weakner.text.hashing import combine, hash_bytes

EDGE = np.dtype([("word_set", "i4"), ("joined", "i4"), ("step", "i4"), ("target", "i4")])
STATE = np.dtype(
    [
        ("first_edge", "i4"),
        ("stop_edge", "i4"),
        ("rules", "i8"),  # a bit for each rule that ends here
        ("may_follow", "i8"),  # a summary of its edges' word sets
    ]
)
CONDITIONS = ("after", "not_after", "before", "not_before")
RULE = np.dtype([*((name, "i4") for name in CONDITIONS), ("is_time", "i4")])
MATCH = np.dtype([("first", "i4"), ("stop", "i4"), ("rule", "i8"), ("hash", "i8")])
VISIT = np.dtype([("next_edge", "i4"), ("stop_edge", "i4"), ("step", "i4")])
MOST_RULES = 63

# A word's row has the range of the first state's edges that it may take, and two summaries that rule out most starts
# at a glance. Then comes a bit for each word set that holds it.
FIRST_EDGE, STOP_EDGE, MAY_FOLLOW, SUMMARY, SETS = range(5)
NO_CONDITION = 0
"""The number of the empty word set."""


@compiled
def longest_matches(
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
    path[0].next_edge, path[0].stop_edge = words[tokens[first].word, FIRST_EDGE], words[tokens[first].word, STOP_EDGE]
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
        if state.may_follow & words[tokens[stop].word, SUMMARY] and _runs_on(tokens, stop):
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
