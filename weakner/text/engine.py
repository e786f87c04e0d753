"""The built-in linguistic engine: Arrow strings in, an analysed batch out."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from weakner.errors import WeaknerError
from weakner.store import Arrays
from weakner.text.batch import Batch
from weakner.text.language import get_language
from weakner.text.parsed import with_analyses
from weakner.text.pos import PartOfSpeechTagger, read_weights
from weakner.text.sentences import split_sentences
from weakner.text.tokens import tokenise
from weakner.text.vocabulary import Vocabulary

Texts: TypeAlias = pa.Array | pa.ChunkedArray | Iterable[str | None]
SLICE_BYTES = 1_000_000
"""Text is analysed in slices of about this size: enough to pay for the calls, and a bound on the arrays."""


class Engine:
    """Not thread-safe, and a batch's word numbers hold only until the next one is analysed."""

    def __init__(self, language: str, pos_weights: Arrays | None = None) -> None:
        self.language = get_language(language)
        self.vocabulary = Vocabulary(self.language)
        weights = read_weights(language) if pos_weights is None else pos_weights
        self._pos = PartOfSpeechTagger(self.vocabulary, weights) if weights else None

    def analyse(self, texts: Texts, analyses: pa.Array | None = None) -> Batch:
        """`analyses` are Spark NLP's, one `parsed.ANALYSIS` for each text."""
        batch = read_words(texts, self.vocabulary)
        split_sentences(batch.tokens)
        if self._pos:
            self._pos.tag(batch.tokens)
        return batch if analyses is None else with_analyses(batch, analyses)


def read_words(texts: Texts, vocabulary: Vocabulary) -> Batch:
    """Tokens and their words alone, with each text as one sentence: enough for terms and cues."""
    strings = as_strings(texts)
    offsets = byte_offsets(strings)
    content = memoryview(strings.buffers()[2] or b"")[offsets[0] : offsets[-1]]
    data, byte_starts = np.frombuffer(bytearray(content), np.uint8), offsets - offsets[0]
    tokens, token_starts = tokenise(data, byte_starts, vocabulary.prefixes)
    vocabulary.look_up(data, tokens)
    tokens["sentence"][:-1] = np.repeat(np.arange(len(strings), dtype=np.int32), np.diff(token_starts))
    return Batch(data, byte_starts, token_starts, tokens)


def as_strings(texts: Texts) -> pa.Array:
    """One `large_string` array, with nulls as empty strings."""
    if isinstance(texts, str):
        raise WeaknerError("Expected several texts, and got one string.")
    if not isinstance(texts, pa.Array | pa.ChunkedArray):
        try:
            texts = pa.array(texts, pa.large_string(), from_pandas=True)
        except (pa.ArrowException, UnicodeError, TypeError):
            raise WeaknerError("Every text must be None or a string of valid Unicode.") from None
    if texts.type != pa.large_string():
        if texts.type not in (pa.string(), pa.string_view(), pa.null()):
            raise WeaknerError(f"Expected an Arrow array of strings, and got one of {texts.type}.")
        texts = texts.cast(pa.large_string())
    strings = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    try:
        strings.validate(full=True)
    except pa.ArrowInvalid:
        raise WeaknerError("A text is not valid UTF-8.") from None
    return strings.fill_null("") if strings.null_count else strings


def byte_offsets(strings: pa.Array) -> np.ndarray:
    """Where each string of a `large_string` array starts in its buffer, and where the last one ends."""
    if not len(strings):
        return np.zeros(1, np.int64)
    return np.frombuffer(strings.buffers()[1], np.int64)[strings.offset : strings.offset + len(strings) + 1]


def slices(strings: pa.Array, size: int = SLICE_BYTES) -> Iterator[slice]:
    """Runs of whole strings of about `size` bytes."""
    offsets, start = byte_offsets(strings), 0
    while start < len(strings):
        stop = max(start + 1, int(np.searchsorted(offsets, offsets[start] + size, side="right")) - 1)
        yield slice(start, stop)
        start = stop
