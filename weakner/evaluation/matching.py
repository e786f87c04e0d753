"""Pairing one note's predicted mentions with its gold ones."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

Fragments = Sequence[tuple[int, int]]


class Pair(NamedTuple):
    gold: int
    predicted: int


def length(fragments: Fragments) -> int:
    """The number of characters in a mention."""
    return sum(end - begin for begin, end in fragments)


def shared(first: Fragments, second: Fragments) -> int:
    """The number of characters in both mentions."""
    return sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a in first for b in second)


def overlapping(gold: Sequence[Fragments], predicted: Sequence[Fragments]) -> Iterator[Pair]:
    """Every pair with a character in common."""
    order = sorted(range(len(gold)), key=lambda index: gold[index][0][0])
    begins = [gold[index][0][0] for index in order]
    furthest_end = list(accumulate((gold[index][-1][1] for index in order), max))
    for number, fragments in enumerate(predicted):
        first, last = bisect_left(furthest_end, fragments[0][0]), bisect_left(begins, fragments[-1][1])
        yield from (Pair(index, number) for index in order[first:last] if shared(gold[index], fragments))


def exact_pairs(gold: Sequence[Fragments], predicted: Sequence[Fragments]) -> list[Pair]:
    """One-to-one pairs whose fragments are all equal."""
    waiting = defaultdict(list)
    for index, fragments in enumerate(gold):
        waiting[tuple(fragments)].append(index)
    return [
        Pair(waiting[tuple(fragments)].pop(), index)
        for index, fragments in enumerate(predicted)
        if waiting[tuple(fragments)]
    ]


def overlap_pairs(gold: Sequence[Fragments], predicted: Sequence[Fragments], exact: Sequence[Pair]) -> list[Pair]:
    """As many one-to-one overlapping pairs as can be made from what the exact pairs leave."""
    taken_gold, taken_predicted = {pair.gold for pair in exact}, {pair.predicted for pair in exact}
    free = [p for p in overlapping(gold, predicted) if p.gold not in taken_gold and p.predicted not in taken_predicted]
    if len(free) == len({pair.gold for pair in free}) == len({pair.predicted for pair in free}):
        return free
    graph = csr_array((np.ones(len(free)), np.array(free, np.int32).T), shape=(len(gold), len(predicted)))
    partners = maximum_bipartite_matching(graph, perm_type="column")
    return [Pair(index, int(partner)) for index, partner in enumerate(partners) if partner >= 0]
