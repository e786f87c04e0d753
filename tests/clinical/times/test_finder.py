import json
from datetime import date

import pyarrow as pa
import pytest

from weakner.clinical.times import TimeFinder, finder, read_time_rules
from weakner.errors import WeaknerError
from weakner.text import vocabulary
from weakner.text.engine import Engine


@pytest.fixture(scope="module")
def engine():
    return Engine("en")


def values(engine, texts, dates=None, rules=None):
    times = TimeFinder(engine.vocabulary, read_time_rules("en") if rules is None else rules)
    return times.find(engine.analyse(texts), dates).time_value.to_pylist()


def test_each_note_resolves_against_its_own_date(engine):
    dates = pa.array([date(1999, 9, 9), date(2020, 3, 1), None, None, date(2021, 3, 1)])[1:]
    assert values(engine, ["yesterday", None, "yesterday", "yesterday"], dates) == ["2020-02-29", None, "2021-02-28"]


def test_a_day_outside_the_calendar_has_no_value(engine):
    dates = pa.array([-(10**6), 2**31 - 1, (date.max - date(1970, 1, 1)).days], pa.int32()).cast(pa.date32())
    assert values(engine, ["tomorrow"] * 3, dates) == [None] * 3


def test_neither_a_match_nor_its_context_crosses_notes(engine):
    assert values(engine, ["for 3", "days", "seen in", "2010"]) == []
    assert values(engine, []) == []


def test_rules_survive_json(engine):
    assert values(engine, ["q6h"], rules=json.loads(json.dumps(read_time_rules("en")))) == ["PT6H"]


def test_a_language_without_rules_has_no_times(engine):
    assert read_time_rules("de") == {}
    assert values(engine, ["2020-01-01"], rules={}) == []


def test_values_stay_right_when_the_caches_start_afresh(monkeypatch):
    monkeypatch.setattr(finder, "CAPACITY", 1)
    monkeypatch.setattr(vocabulary, "CAPACITY", 1)
    engine = Engine("en")
    times = TimeFinder(engine.vocabulary, read_time_rules("en"))
    for count in (2, 3, 2):
        batch = engine.analyse([f"{count} days, then {count} weeks"])
        assert times.find(batch, None).time_value.to_pylist() == [f"P{count}D", f"P{count}W"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"type": "DATE", "match": "(a | b"}, "unclosed"),
        ({"type": "DATE", "match": "a | b)"}, "unopened"),
        ({"type": "DATE", "match": "a", "after": "MONTH"}, "MONTH"),
        ({"type": "AGE", "match": "a"}, "of types DATE"),
    ],
)
def test_a_faulty_rule_is_named(engine, rule, cause):
    with pytest.raises(WeaknerError, match=cause):
        TimeFinder(engine.vocabulary, {"rules": [rule]})
