"""From spans over tokens to Arrow mentions."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from weakner.compiled import compiled
from weakner.mention import MENTION, MENTIONS, SPAN
from weakner.text.batch import Batch, Gap
from weakner.text.spans import MOST_HOLES

APOSTROPHE = ord("'")


def to_mentions(batch: Batch, spans: np.ndarray, columns: Mapping[str, pa.Array]) -> pa.Array:
    """A list of mentions for each note. `spans` are in order, and fields that `columns` lacks are null."""
    notes = batch.note_of(spans["first"])
    edges, fragment_starts = _fragments(batch.tokens, spans)
    offsets = batch.code_points(np.repeat(notes, 2 * np.diff(fragment_starts)), edges.ravel())
    begins, ends = offsets[0::2].copy(), offsets[1::2].copy()
    text, text_starts = _texts(batch.data, edges, fragment_starts)
    fragments = pa.StructArray.from_arrays([pa.array(begins), pa.array(ends)], fields=list(SPAN))
    known = {
        "begin": pa.array(begins[fragment_starts[:-1]]),
        "end": pa.array(ends[fragment_starts[1:] - 1]),
        "spans": pa.ListArray.from_arrays(pa.array(fragment_starts), fragments),
        "text": pa.StringArray.from_buffers(len(spans), pa.py_buffer(text_starts), pa.py_buffer(text)),
        **columns,
    }
    fields = [known[field.name] if field.name in known else pa.nulls(len(spans), field.type) for field in MENTION]
    note_starts = np.searchsorted(notes, np.arange(len(batch) + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(
        pa.array(note_starts), pa.StructArray.from_arrays(fields, fields=list(MENTION)), MENTIONS
    )


def take_in_apostrophes(batch: Batch, spans: np.ndarray, vowels: bytes) -> None:
    """Where an apostrophe after one of these vowels is a typed accent, it is part of the word."""
    if vowels:
        _take_in_apostrophes(batch.data, batch.tokens, spans, np.frombuffer(bytearray(vowels), np.uint8))


@compiled
def _take_in_apostrophes(data: np.ndarray, tokens: np.ndarray, spans: np.ndarray, vowels: np.ndarray) -> None:
    for span in spans:
        before, after = tokens[span.first - 1], tokens[span.stop]
        quoted = before.symbol == APOSTROPHE and before.gap != Gap.NONE and tokens[span.first].gap == Gap.NONE
        if after.symbol == APOSTROPHE and after.gap == Gap.NONE and not quoted:
            span.stop += np.any(vowels == (data[after.begin - 1] | 0x20))


@compiled
def _fragments(tokens: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each fragment's first and end byte, and each span's first fragment."""
    edges = np.empty(((MOST_HOLES + 1) * len(spans), 2), np.int64)
    starts = np.zeros(len(spans) + 1, np.int32)
    count = 0
    for index, span in enumerate(spans):
        edges[count, 0] = tokens[span.first].begin
        for hole in range(MOST_HOLES):
            if span.holes[hole, 1]:
                edges[count, 1] = tokens[span.holes[hole, 0] - 1].end
                count += 1
                edges[count, 0] = tokens[span.holes[hole, 1]].begin
        edges[count, 1] = tokens[span.stop - 1].end
        count += 1
        starts[index + 1] = count
    return edges[:count], starts


@compiled
def _texts(data: np.ndarray, edges: np.ndarray, fragment_starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    text = np.full(np.sum(edges[:, 1] - edges[:, 0]) + len(edges), 32, np.uint8)
    starts = np.zeros(len(fragment_starts), np.int32)
    size = 0
    for span in range(len(starts) - 1):
        for fragment in range(fragment_starts[span], fragment_starts[span + 1]):
            size += fragment > fragment_starts[span]
            for at in range(edges[fragment, 0], edges[fragment, 1]):
                text[size] = data[at]
                size += 1
        starts[span + 1] = size
    return text[:size], starts
