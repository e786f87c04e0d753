"""Examples: occurrences of a term, each with the words around it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.compiled import Record, compiled
from weakner.tagging.features import REACH
from weakner.text.batch import Batch
from weakner.text.engine import as_strings, byte_offsets, read_words, slices
from weakner.text.vocabulary import Vocabulary

EXAMPLE = pa.struct(
    [
        ("hash", pa.int64()),  # of the whole window; the lowest ones are kept
        ("before", pa.string()),
        ("text", pa.string()),
        ("after", pa.string()),
        ("tags", pa.int32()),  # four bits each, from the lowest: the words before, the term's last, the words after
    ]
)
WINDOW = np.dtype([("start", "i4"), ("begin", "i4"), ("end", "i4"), ("limit", "i4"), ("tags", "i4")])
"""Bytes: the context runs from `start` to `limit`, the term from `begin` to `end`."""


@compiled
def fill_window(window: Record, tokens: np.ndarray, first: int, stop: int) -> None:
    start, limit, tags = first, stop, np.int64(tokens[stop - 1].tag) << 4 * REACH
    while first - start < REACH and tokens[start - 1].sentence == tokens[first].sentence:
        start -= 1
        tags |= np.int64(tokens[start].tag) << 4 * (REACH - (first - start))
    while limit - stop < REACH and tokens[limit].sentence == tokens[stop - 1].sentence:
        limit += 1
        tags |= np.int64(tokens[limit - 1].tag) << 4 * (REACH + limit - stop)
    window["start"], window["begin"] = tokens[start].begin, tokens[first].begin
    window["end"], window["limit"], window["tags"] = tokens[stop - 1].end, tokens[limit - 1].end, tags


def to_examples(batch: Batch, windows: np.ndarray, hashes: np.ndarray) -> pa.Array:
    pieces = [("start", "begin"), ("begin", "end"), ("end", "limit")]
    texts = [_substrings(batch.data, windows[begin].copy(), windows[end].copy()) for begin, end in pieces]
    strings = [pa.StringArray.from_buffers(len(windows), *map(pa.py_buffer, text)) for text in texts]
    return pa.StructArray.from_arrays([pa.array(hashes), *strings, pa.array(windows["tags"])], fields=list(EXAMPLE))


@dataclass(frozen=True)
class Occurrences:
    """Examples as the tagger would see them: tokens, with the term from `first` up to `stop`."""

    tokens: np.ndarray
    first: np.ndarray
    stop: np.ndarray


def read_examples(examples: pa.Table, vocabulary: Vocabulary) -> Iterator[Occurrences]:
    """In slices, as each one's word numbers hold only until the next."""
    before, text, after = (as_strings(examples[name]) for name in ("before", "text", "after"))
    windows = pc.binary_join_element_wise(before, text, after, pa.scalar("", pa.large_string()))
    begins, lengths, tags = np.diff(byte_offsets(before)), np.diff(byte_offsets(text)), examples["tags"].to_numpy()
    for piece in slices(windows):
        batch = read_words(windows[piece], vocabulary)
        begin = batch.byte_starts[:-1] + begins[piece]
        first, stop = (np.searchsorted(batch.tokens["begin"], at) for at in (begin, begin + lengths[piece]))
        _restore_tags(batch.tokens, first, stop, tags[piece].copy())
        yield Occurrences(batch.tokens, first, stop)


@compiled
def _restore_tags(tokens: np.ndarray, first: np.ndarray, stop: np.ndarray, tags: np.ndarray) -> None:
    tokens["tag"][:] = 0
    for row in range(len(first)):
        for slot in range(2 * REACH + 1):
            index = first[row] - REACH + slot if slot < REACH else stop[row] - 1 - REACH + slot
            if 0 <= index < len(tokens) and tokens[index].sentence == tokens[first[row]].sentence:
                tokens[index].tag = (tags[row] >> 4 * slot) & 15


@compiled
def _substrings(data: np.ndarray, begins: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    offsets = np.zeros(len(begins) + 1, np.int32)
    offsets[1:] = np.cumsum(ends - begins)
    content = np.empty(offsets[-1], np.uint8)
    for row in range(len(begins)):
        for step in range(ends[row] - begins[row]):
            content[offsets[row] + step] = data[begins[row] + step]
    return offsets, content
