"""Spans that were found elsewhere, for `Tagger.qualify`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from weakner.errors import WeaknerError
from weakner.mention import Mention, Span
from weakner.text.batch import Batch
from weakner.text.spans import new_spans


def given_spans(batch: Batch, text: str, offsets: Sequence[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
    """The tokens that each span touches, in order; and where each given span is among them."""
    for begin, end in offsets:
        if not 0 <= begin < end <= len(text) or text[begin:end].isspace():
            raise WeaknerError(f"The span ({begin}, {end}) holds none of the text's {len(text):,} characters.")
    tokens, edges = batch.tokens[:-1], np.array(offsets, int).reshape(-1, 2)
    note = np.zeros(len(tokens), np.int64)
    first = np.searchsorted(batch.code_points(note, tokens["end"]), edges[:, 0], side="right")
    stop = np.searchsorted(batch.code_points(note, tokens["begin"]), edges[:, 1])
    if np.any(stop <= first):
        raise WeaknerError("A span holds only invisible characters.")
    order = np.argsort(first, kind="stable")
    return new_spans(first[order], stop[order]), np.argsort(order)


def with_given_offsets(text: str, offsets: Sequence[tuple[int, int]], columns: Mapping[str, pa.Array]) -> list[Mention]:
    values = {name: column.to_pylist() for name, column in columns.items()}
    return [
        Mention(
            begin,
            end,
            [Span(begin, end)],
            text[begin:end],
            None,
            evidence="given",
            **{name: column[row] for name, column in values.items()},
        )
        for row, (begin, end) in enumerate(offsets)
    ]
