"""The trie, against a search that tries every phrase at every word."""

from hypothesis import given, settings
from hypothesis import strategies as st

from weakner.text.engine import read_words
from weakner.text.language import get_language
from weakner.text.trie import PhraseMatcher, longest_matches
from weakner.text.vocabulary import Vocabulary

WORDS = st.sampled_from(["ka", "lo", "mi", "(", "2"])
PHRASES = st.lists(st.lists(WORDS, min_size=1, max_size=4), max_size=25)
NOTES = st.lists(st.lists(WORDS, max_size=15), max_size=3)


def slow_matches(phrases, notes):
    start = 0
    for words in notes:
        for first in range(len(words)):
            for stop in range(first + 1, len(words) + 1):
                if words[first:stop] in phrases:
                    yield start + first, start + stop, phrases.index(words[first:stop])
        start += len(words)


def slow_longest(matches):
    kept = []
    for match in sorted(matches, key=lambda match: (match[0], -match[1])):
        if not kept or match[0] >= kept[-1][1]:
            kept.append(match)
    return kept


def matcher_and_tokens(phrases, notes):
    vocabulary = Vocabulary(get_language("en"))
    matcher = PhraseMatcher(vocabulary, [" ".join(phrase) for phrase in phrases])
    return matcher, read_words([" ".join(note) for note in notes], vocabulary).tokens


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(PHRASES, NOTES)
def test_all_and_longest_matches(phrases, notes):
    matcher, tokens = matcher_and_tokens(phrases, notes)
    expected = list(slow_matches(phrases, notes))
    assert matcher.all(tokens).tolist() == expected
    assert longest_matches(matcher.all(tokens)).tolist() == slow_longest(expected)


def test_more_matches_than_tokens():
    phrases, notes = [["ka"] * size for size in range(1, 9)], [["ka"] * 40]
    matcher, tokens = matcher_and_tokens(phrases, notes)
    assert matcher.all(tokens).tolist() == list(slow_matches(phrases, notes))
