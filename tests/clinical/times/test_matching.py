"""The compiled matcher against an obvious slow one, on text drawn at random from each language's own patterns."""

import random
import re
from datetime import date
from functools import cache

import pyarrow as pa
import pytest

from weakner.clinical.times import TimeFinder, read_time_rules
from weakner.clinical.times.patterns import Parser, Step
from weakner.text.batch import Gap
from weakner.text.engine import read_words
from weakner.text.language import get_language
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import fold

NUMERALS = """0 1 2 03 7 10 11 12 24 31 45 99 120 1.5 1,5 1999 2000 2021 1980s 3rd 3a 0830 8.30 7am 30pm 48h 7gg
    x3 x3d 2x q4 q6h pod2 3.4.2020 25.12.2020 25.12.20 2020.12.25 12mar20 4,2020 04T17 09Z"""
VALUE = re.compile(
    r"PT?((X|[\d.]+)(DE|[YMWDHS]))+|(PAST|PRESENT|FUTURE)_REF|\d{3}"
    r"|(\d{4}|XXXX)(-(\d\d|XX|W\d\d|WXX|SP|SU|FA|WI)(-(\d\d?|XX)(T(MO|AF|EV|NI|\d\d(:\d\d){1,2}))?)?)?"
)


class SlowMatcher:
    def __init__(self, source):
        self.classes = {
            name: (words if isinstance(words, str) else " ".join(words.values())).split()
            for name, words in source["words"].items()
        }
        for name, form in source["forms"].items():
            self.classes[name] = [word for word in NUMERALS.split() if re.fullmatch(form, word, re.IGNORECASE)]
        parser = Parser(self.classes, source["phrases"])
        self.rules = [(rule, parser.parse(rule["match"])) for rule in source["rules"]]
        self.words_of = cache(lambda names: {word for name in names for word in self.classes.get(name, [name])})

    def draw(self, pattern, chance):
        if isinstance(pattern, Step):
            word = chance.choice(sorted(self.words_of(pattern.names))).strip('"')
            return word if pattern.joined else " " + word
        return "".join(self.draw(item, chance) for item in chance.choice(pattern.options))

    def fits(self, names, words, at):
        return 0 <= at < len(words) and not self.words_of(names).isdisjoint(words[at][0])

    def stops(self, pattern, words, at):
        if isinstance(pattern, Step):
            return {at + 1} if self.fits(pattern.names, words, at) and (words[at][1] or not pattern.joined) else set()
        stops = set()
        for option in pattern.options:
            reached = {at}
            for item in option:
                reached = {stop for start in reached for stop in self.stops(item, words, start)}
            stops |= reached
        return stops

    def allows(self, rule, words, first, stop):
        neighbours = {"after": first - 1, "not_after": first - 1, "before": stop, "not_before": stop}
        return all(
            self.fits(tuple(rule[condition].split()), words, at) != condition.startswith("not")
            for condition, at in neighbours.items()
            if condition in rule
        )

    def find(self, words):
        first = 0
        while first < len(words):
            found = [
                (stop, rule["type"])
                for rule, pattern in self.rules
                for stop in self.stops(pattern, words, first)
                if self.allows(rule, words, first, stop)
            ]
            stop, kind = max(found, key=lambda match: match[0], default=(first + 1, "NONE"))
            if kind != "NONE":
                yield first, stop, kind
            first = stop


def drawn(language, count):
    source, chance = read_time_rules(language), random.Random(0)
    slow, vocabulary = SlowMatcher(source), Vocabulary(get_language(language))
    patterns = [pattern for _, pattern in slow.rules]
    text = "".join(slow.draw(chance.choice(patterns), chance) for _ in range(count))
    finder = TimeFinder(vocabulary, source)
    batch = read_words([text], vocabulary)
    return slow, batch, finder.find(batch, pa.array([date(2020, 2, 29)]))


@pytest.mark.parametrize("language", ["en", "it"])
def test_matches_are_those_of_the_slow_matcher(language):
    slow, batch, times = drawn(language, 400)
    forms = [batch.text_of(index, index + 1) for index in range(len(batch.tokens) - 1)]
    gaps = batch.tokens["gap"][:-1]
    words = [({form, fold(form), f'"{form}"'}, gap == Gap.NONE) for form, gap in zip(forms, gaps, strict=True)]
    found = list(zip(times.first.tolist(), times.stop.tolist(), times.time_type.to_pylist(), strict=True))
    assert len(found) > 150
    assert found == list(slow.find(words))


@pytest.mark.parametrize("language", ["en", "it"])
def test_whatever_the_patterns_match_has_a_well_formed_value_or_none(language):
    values = drawn(language, 30_000)[2].time_value.drop_null().unique().to_pylist()
    assert len(values) > 500
    assert [value for value in values if not VALUE.fullmatch(value)] == []
