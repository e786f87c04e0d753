import numpy as np
import pytest

from weakner.sequence.voting import vote
from weakner.text.spans import new_spans


def ballot(*edges, label=0):
    return new_spans(*np.array(edges, int).reshape(-1, 2).T, label=label)


BALLOTS = [
    ballot((0, 1), (2, 3), (6, 8)),
    ballot((0, 1), (2, 4), (9, 10)),
    ballot((0, 1), (2, 4)),
    ballot((0, 1), (7, 8)),
]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("union", [(0, 1, 1.0), (2, 4, 0.5), (6, 8, 0.25), (9, 10, 0.25)]),
        ("majority", [(0, 1, 1.0)]),
        ("agreement", [(0, 1, 1.0)]),
    ],
)
def test_rules(rule, expected):
    assert vote(BALLOTS, rule)[["first", "stop", "score"]].tolist() == expected


def test_the_first_tagger_breaks_a_tie():
    assert vote(BALLOTS[1:] + BALLOTS[:1], "majority")[["first", "stop"]].tolist() == [(0, 1), (2, 4)]


def test_the_same_words_in_another_class_are_another_mention():
    assert not len(vote([ballot((0, 1)), ballot((0, 1), label=1)], "agreement"))
    assert not len(vote([ballot(), ballot()], "union"))


def test_a_discontinuous_mention_may_share_words():
    both = ballot((0, 4), (2, 4))
    both["holes"][0, 0] = 1, 3
    assert vote([both, both], "agreement")[["first", "stop"]].tolist() == [(0, 4), (2, 4)]
