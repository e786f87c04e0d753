import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weakner.sequence.fitting.corpus import Run, token_mentions, without_unknown_words
from weakner.sequence.iob import DISJOINT, ENCODERS, TokenMention, encode_disjoint, encode_repeat, read_pieces
from weakner.sequence.joining import assemble, candidate_pairs

SIZE = 12
ONE_SENTENCE = np.zeros(SIZE + 1, np.int32)
NAMES = ["O", "B", "I", "DB", "DI", "HB", "HI"]
ABDOMEN = [TokenMention((0, 4), 0), TokenMention((0, 7), 0)]  # Abdomen is soft , nontender , negative bruits


def named(rows):
    return [" ".join(NAMES[tag] for tag in row) for row in rows]


def pieces_of(tags):
    return read_pieces(tags, np.ones(len(tags), np.float32), ONE_SENTENCE)


def test_the_papers_example_in_both_encodings():
    assert named(encode_disjoint(ABDOMEN, 8)) == ["HB O O O DB O O DB"]
    assert named(encode_repeat(ABDOMEN, 8)) == ["B O O O I O O O", "B O O O O O O I"]


@pytest.mark.parametrize("encode", ENCODERS.values())
def test_plain_mentions_are_plain_iob(encode):
    assert named(encode([TokenMention((0, 1), 0), TokenMention((2,), 0)], 4)) == ["B I B O"]
    assert named(encode([], 2)) == ["O O"]


def test_every_copy_of_a_sentence_has_the_mentions_that_overlap_nothing():
    assert [row[-1] for row in named(encode_repeat([*ABDOMEN, TokenMention((8,), 0)], 9))] == ["B", "B"]


token_sets = st.sets(st.integers(0, SIZE - 1), min_size=1, max_size=5).map(lambda tokens: tuple(sorted(tokens)))


@settings(deadline=None, derandomize=True)
@given(st.sets(st.builds(TokenMention, token_sets, st.integers(0, 2)), max_size=5))
def test_any_mentions_survive_repeating_the_sentence(mentions):
    decoded = set()
    for tags in encode_repeat(list(mentions), SIZE):
        row = []
        for piece in pieces_of(tags):
            earlier = row.pop().tokens if piece["kind"] == DISJOINT else ()
            row.append(TokenMention((*earlier, *range(piece["first"], piece["stop"])), piece["label"]))
        decoded.update(row)
    assert decoded == mentions


@pytest.mark.parametrize(
    "token_lists",
    [
        [(0, 4), (0, 7)],  # a shared head
        [(0, 3), (2, 3)],  # breast and ovarian cancer
        [(0, 1, 2), (0, 1, 4), (0, 1, 6, 7), (9,)],  # swelling of face, lips, upper airway; rash
        [(0, 2, 3, 6)],  # three fragments
        [(0, 4), (2,)],  # a mention in another's gap
        [(0, 1), (2, 3)],
        [(0, 3), (2, 3), (5, 8), (7, 8)],
    ],
)
def test_mentions_survive_disjoint_tags_when_pieces_are_rightly_joined(token_lists):
    mentions = sorted(TokenMention(tokens, 1) for tokens in token_lists)
    pieces = pieces_of(encode_disjoint(mentions, SIZE)[0])
    pairs = candidate_pairs(pieces, ONE_SENTENCE)
    together = [any(set(firsts) <= set(tokens) for tokens in token_lists) for firsts in pieces["first"][pairs].tolist()]
    assert sorted(token_mentions(assemble(pieces, pairs[np.array(together, bool)]))) == mentions


def test_a_piece_ends_with_its_sentence():
    pieces = read_pieces(np.array([1, 2], np.int32), np.ones(2, np.float32), np.array([0, 1, -1], np.int32))
    assert pieces[["first", "stop"]].tolist() == [(0, 1), (1, 2)]


def test_an_unlabelled_word_of_silver_that_could_be_a_mention_teaches_no_tag():
    doubtful = np.array([0, 0, 1, 0, 1, 0], bool)
    runs = without_unknown_words([Run(1, np.array([0, 1, 0, 0, 0]))], doubtful)
    assert [(first, tags.tolist()) for first, tags in runs] == [(1, [0, 1, 0]), (5, [0])]
