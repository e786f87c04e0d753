"""Sentences as lists of words, as they are aligned and projected."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from weakner.text.batch import CLITIC, CONJUNCTION, DETERMINER, FUNCTION_WORD, LINKING_WORD, Shape
from weakner.text.engine import as_strings, read_words, slices
from weakner.text.language import get_language
from weakner.text.vocabulary import Vocabulary

_GRAMMATICAL = FUNCTION_WORD | DETERMINER | LINKING_WORD | CONJUNCTION | CLITIC


class Word(NamedTuple):
    begin: int
    end: int
    key: int
    """The same for all inflections of a word, and 0 where matching passes over it."""
    is_content: bool


def words_of(texts: Sequence[str], language: str) -> Iterator[list[Word]]:
    """Each text's words, with offsets in code points."""
    vocabulary, strings = Vocabulary(get_language(language)), as_strings(texts)
    for piece in slices(strings):
        batch = read_words(strings[piece], vocabulary)
        tokens = batch.tokens[:-1]
        notes = batch.note_of(np.arange(len(tokens)))
        begins, ends = (batch.code_points(notes, tokens[side]).tolist() for side in ("begin", "end"))
        # The A of "hepatitis A" is no article.
        is_name = (tokens["shape"] != Shape.LOWER) & np.not_equal(begins, 0)
        grammatical = (tokens["flags"] & _GRAMMATICAL != 0) & ~is_name
        is_content = ~grammatical & (tokens["shape"] != Shape.SYMBOL)
        columns = begins, ends, tokens["key"].tolist(), is_content.tolist()
        for start, stop in pairwise(batch.token_starts.tolist()):
            yield list(map(Word, *(column[start:stop] for column in columns)))


def within(words: Sequence[Word], spans: Iterable[tuple[int, int]]) -> list[Word]:
    """The words that these spans touch."""
    return [word for begin, end in spans for word in words if word.begin < end and begin < word.end]
