import json
import random

import pytest

from weakner import WeaknerError
from weakner.evaluation.matching import Pair, overlapping, shared
from weakner.evaluation.printing import print_scores
from weakner.evaluation.scoring import score
from weakner.formats.document import Document, GoldMention
from weakner.mention import Mention, Span


def spans(offsets):
    return list(map(Span, offsets[::2], offsets[1::2]))


def gold(*offsets, label="disorder", **details):
    return GoldMention(tuple(spans(offsets)), label, **details)


def guess(*offsets, label="disorder", **details):
    return Mention(offsets[0], offsets[-1], spans(offsets), "", label, **details)


def scored(*notes, labels=("disorder", "test", "time")):
    documents = [Document(str(number), "x" * 100, tuple(truth)) for number, (truth, _) in enumerate(notes)]
    return score(documents, [guesses for _, guesses in notes], labels)


def test_the_three_measures_pool_counts_over_notes():
    scores = scored(
        ([gold(0, 4), gold(10, 20)], [guess(0, 4), guess(15, 20)]), ([gold(0, 4), gold(5, 9)], [guess(30, 34)])
    )
    assert scores.of("strict") == pytest.approx((1 / 3, 1 / 4, 2 / 7))
    assert scores.of("relaxed") == pytest.approx((2 / 3, 2 / 4, 4 / 7))
    assert scores.of("proportional")[:2] == pytest.approx((2 / 3, 1.5 / 4))


def test_matching_is_one_to_one_and_as_large_as_it_can_be():
    assert scored(([gold(0, 10)], [guess(0, 4), guess(5, 10)])).of("relaxed")[:2] == (0.5, 1)
    assert scored(([gold(0, 10)], [guess(0, 10), guess(0, 10)])).of("strict")[:2] == (0.5, 1)
    assert scored(([gold(0, 6), gold(7, 12)], [guess(2, 9), guess(0, 2)])).of("relaxed").f1 == 1


def test_discontinuous_gold_needs_every_fragment_and_its_gap_is_not_part_of_it():
    truth = [gold(0, 4, 10, 14)]
    assert [scored((truth, [found])).total()[2:4] for found in (guess(0, 4, 10, 14), guess(0, 14), guess(5, 9))] == [
        (1, 1),
        (0, 1),
        (0, 0),
    ]


def test_only_shared_labels_and_the_four_kinds_of_time_count():
    truth = [
        gold(0, 4, label="time", time_type="DATE"),
        gold(5, 9, label="time", time_type="QUANTIFIER"),
        gold(10, 14, label="age"),
    ]
    scores = scored((truth, [guess(0, 4, label="time"), guess(20, 24)]))
    assert (scores.labels, scores.of().f1) == (("time",), 1)
    with pytest.raises(WeaknerError, match="gold has age, time, and none of the classes test"):
        scored((truth, []), labels=["test"])


def test_linking_is_judged_on_right_spans_with_a_gold_id():
    ids = [(("D1", "D2"), "MESH:D2"), (("MESH:D1",), "ICD:D1"), (("D1",), None), ((), "D1")]
    truth = [gold(n, n + 1, concept_ids=known) for n, (known, _) in enumerate(ids)]
    guesses = [guess(n, n + 1, concept_id=given) for n, (_, given) in enumerate(ids)]
    assert scored((truth, guesses)).linking() == (3, 2 / 3, 1 / 2)


def test_each_error_has_a_kind():
    truth = [
        gold(0, 9),
        gold(10, 15),
        gold(20, 25),
        gold(30, 35, label="test"),
        gold(40, 42, 44, 46),
        gold(50, 55),
        gold(70, 75),
    ]
    guesses = [guess(0, 4), guess(10, 19), guess(22, 28), guess(30, 35), guess(40, 46), guess(60, 65), guess(70, 75)]
    assert [mistake.kind for mistake in scored((truth, guesses)).mistakes] == [
        "too short", "too long", "shifted", "wrong label", "discontinuous", "spurious", "missed",
    ]  # fmt: skip


def test_the_interval_narrows_with_more_notes_and_everything_prints(capsys):
    notes = [([gold(0, 4)], [guess(0, 4)]), ([gold(0, 4)], [guess(5, 9)])]
    few, many = scored(*notes * 5), scored(*notes * 100)
    assert few.interval()[0] < many.interval()[0] < 0.5 < many.interval()[1] < few.interval()[1]
    assert json.loads(json.dumps(few.as_dict()))["labels"]["disorder"]["strict"]["f1"] == 0.5
    print_scores(few)
    assert "5 spurious, 5 missed" in capsys.readouterr().out


def test_overlaps_equal_those_of_comparing_all_pairs():
    chance = random.Random(0)
    for _ in range(200):
        first, second = (
            [spans(sorted(chance.sample(range(40), chance.choice([2, 4])))) for _ in range(6)] for _ in "ab"
        )
        every = {Pair(g, p) for g, a in enumerate(first) for p, b in enumerate(second) if shared(a, b)}
        assert set(overlapping(first, second)) == every
