"""A trie over tokens, as one flat hash table: a node is known by the hash of the words that lead to it."""

from collections.abc import Sequence

import numpy as np

from weakner.compiled import compiled
from weakner.text.batch import Gap, stands_apart
from weakner.text.engine import read_words
from weakner.text.hashing import combine, slot_of
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

NODE = np.dtype(
    [
        ("hash", "i8"),
        ("value", "i4"),  # what the phrase that ends here stands for, or -1
        ("next_words", "u4"),  # a bit for each word that may follow; it saves most look-ups that would fail
    ]
)
MATCH = np.dtype([("first", "i4"), ("stop", "i4"), ("value", "i4")])
LOAD = 0.7


def build_trie(keys: np.ndarray, starts: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Phrase `i` is `keys[starts[i] : starts[i + 1]]`, less its zeros. Of equal phrases, the first is kept."""
    prefixes = _prefix_hashes(keys, starts)
    prefixes.sort()
    nodes = np.count_nonzero(np.diff(prefixes)) + 1
    del prefixes
    trie = np.zeros(int(nodes / LOAD) + 8, NODE)
    trie["value"] = -1
    _insert(trie, keys, starts, values.astype(np.int32))
    return trie


@compiled
def extend(prefix: int, key: int) -> int:
    """The hash of a phrase with one more word. That of no words is 0, and that of one word is its key."""
    if key == 0:
        return prefix
    return combine(prefix, key) if prefix else key


@compiled
def phrase_hashes(keys: np.ndarray, starts: np.ndarray) -> np.ndarray:
    hashes = np.zeros(len(starts) - 1, np.int64)
    for phrase in range(len(hashes)):
        for index in range(starts[phrase], starts[phrase + 1]):
            hashes[phrase] = extend(hashes[phrase], keys[index])
    return hashes


@compiled
def span_hash(tokens: np.ndarray, first: int, stop: int, prefix: int) -> int:
    """The hash of `prefix` followed by some tokens."""
    for index in range(first, stop):
        prefix = extend(prefix, tokens[index].key)
    return prefix


@compiled
def value_of(trie: np.ndarray, phrase_hash: int) -> int:
    return trie[slot_of(trie, phrase_hash)].value


@compiled
def nodes_of(trie: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """The node of each phrase; where there is none, one without a value or next words."""
    nodes = np.empty(len(hashes), NODE)
    for index in range(len(hashes)):
        nodes[index] = trie[slot_of(trie, hashes[index])]
    return nodes


@compiled
def all_matches(tokens: np.ndarray, trie: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """Every listed phrase, by first token and then from short to long. `roots` has the node of each word."""
    matches, starts = np.empty(len(tokens), MATCH), _possible_starts(tokens, roots)
    done = count = 0
    while True:
        done, count = _match_until_full(tokens, trie, roots, matches, starts, done, count)
        if done == len(starts):
            return matches[:count]
        matches = np.concatenate((matches, matches))


@compiled
def longest_matches(matches: np.ndarray) -> np.ndarray:
    """From left to right, the longest match that starts after the one before."""
    kept = np.empty_like(matches)
    count = covered = 0
    for index in range(len(matches)):
        match = matches[index]
        if match.first >= covered and (index + 1 == len(matches) or matches[index + 1].first != match.first):
            kept[count] = match
            count, covered = count + 1, match.stop
    return kept[:count]


class PhraseMatcher:
    """Finds a list of phrases, whatever their case, accents, number or hyphens. A match's value is its list index."""

    def __init__(self, vocabulary: Vocabulary, phrases: Sequence[str]) -> None:
        batch = read_words(phrases, Vocabulary(vocabulary.language))
        self.trie = build_trie(batch.tokens["key"].copy(), batch.token_starts, np.arange(len(phrases)))
        self._roots = vocabulary.table(self._root_nodes)

    def all(self, tokens: np.ndarray) -> np.ndarray:
        return all_matches(tokens, self.trie, self._roots.rows)

    def _root_nodes(self, words: Words) -> np.ndarray:
        return nodes_of(self.trie, words.keys)


@compiled
def _match_until_full(
    tokens: np.ndarray,
    trie: np.ndarray,
    roots: np.ndarray,
    matches: np.ndarray,
    starts: np.ndarray,
    done: int,
    count: int,
) -> tuple[int, int]:
    for first in starts[done:]:
        root = roots[np.uint64(tokens[first].word)]
        value, next_words, prefix = root.value, root.next_words, tokens[first].key
        count_before, stop = count, first + 1
        while True:
            if value >= 0:
                if count == len(matches):
                    return done, count_before
                match = matches[count]
                match.first, match.stop, match.value = first, stop, value
                count += 1
            if next_words == 0:
                break
            passed = 0
            while tokens[stop].key == 0 and tokens[stop].gap == Gap.NONE and passed < 3:
                stop, passed = stop + 1, passed + 1
            token = tokens[stop]
            if token.key == 0 or not (next_words >> (token.key & 31)) & 1 or stands_apart(tokens, stop):
                break
            prefix = combine(prefix, token.key)
            node = trie[slot_of(trie, prefix)]
            value, next_words, stop = node.value, node.next_words, stop + 1
        done += 1
    return done, count


@compiled
def _possible_starts(tokens: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """The tokens at which a phrase may begin. Without a branch, the processor can fetch many roots at once."""
    starts = np.empty(len(tokens), np.int64)
    count = 0
    for index in range(len(tokens) - 1):
        root, following = roots[np.uint64(tokens[index].word)], tokens[index + 1].key
        goes_on = ((root.next_words >> (following & 31)) & 1 != 0) | ((following == 0) & (root.next_words != 0))
        starts[np.uint64(count)] = index
        count += (tokens[index].key != 0) & ((root.value >= 0) | goes_on)
    return starts[:count]


@compiled
def _prefix_hashes(keys: np.ndarray, starts: np.ndarray) -> np.ndarray:
    hashes = np.empty(starts[-1], np.int64)
    for phrase in range(len(starts) - 1):
        prefix = 0
        for index in range(starts[phrase], starts[phrase + 1]):
            hashes[index] = prefix = extend(prefix, keys[index])
    return hashes


@compiled
def _insert(trie: np.ndarray, keys: np.ndarray, starts: np.ndarray, values: np.ndarray) -> None:
    for phrase in range(len(values)):
        prefix, slot = 0, -1
        for key in keys[starts[phrase] : starts[phrase + 1]]:
            if key != 0:
                if slot >= 0:
                    trie[slot].next_words |= 1 << (key & 31)
                prefix = extend(prefix, key)
                slot = slot_of(trie, prefix)
                trie[slot].hash = prefix
        if slot >= 0 and trie[slot].value < 0:
            trie[slot].value = values[phrase]
