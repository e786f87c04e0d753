"""A mention, declared once for Python, Arrow and Spark."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Any, NamedTuple

import pyarrow as pa

MAX_NOTE_LENGTH = 10_000_000
"""In code points. Longer notes are refused."""

ASSERTIONS = ("negated", "uncertain", "historical", "family")

SPAN = pa.struct([("begin", pa.int32()), ("end", pa.int32())])
SPANS = pa.list_(SPAN)


class Span(NamedTuple):
    begin: int
    end: int


def _column(kind: pa.DataType, **default: Any) -> Any:
    return field(metadata={"arrow": kind}, **default)


@dataclass(frozen=True, slots=True)
class Mention:
    """Offsets count code points of the original text, and `end` is exclusive. Null means "not known"."""

    begin: int = _column(pa.int32())
    end: int = _column(pa.int32())
    spans: list[Span] = _column(SPANS, hash=False)
    """One fragment, unless the mention is discontinuous."""
    text: str = _column(pa.string())
    """The fragments' text, joined by a space."""
    label: str | None = _column(pa.string())
    score: float | None = _column(pa.float32(), default=None)
    concept_id: str | None = _column(pa.string(), default=None)
    concept_name: str | None = _column(pa.string(), default=None)
    negated: bool | None = _column(pa.bool_(), default=None)
    uncertain: bool | None = _column(pa.bool_(), default=None)
    historical: bool | None = _column(pa.bool_(), default=None)
    family: bool | None = _column(pa.bool_(), default=None)
    """About anyone but the patient."""
    section: str | None = _column(pa.string(), default=None)
    evidence: str | None = _column(pa.string(), default=None)
    """Why it was tagged."""
    time_type: str | None = _column(pa.string(), default=None)
    time_value: str | None = _column(pa.string(), default=None)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Mention":
        """From one element of a `mentions` column, as a dictionary."""
        return cls(**{**row, "spans": [Span(span["begin"], span["end"]) for span in row["spans"]]})

    @classmethod
    def lists_from_arrow(cls, mentions: pa.Array) -> list[list["Mention"]]:
        """From a whole `mentions` column. Going column by column is several times quicker than row by row."""
        columns = mentions.flatten().flatten()
        fragments = list(map(Span, *(edge.to_numpy().tolist() for edge in columns[2].flatten().flatten())))
        values = [_split(fragments, column) if column.type == SPANS else _values(column) for column in columns]
        return _split(list(map(cls, *values)), mentions)


def _values(column: pa.Array) -> list[Any]:
    return column.to_pylist() if column.null_count else column.to_numpy(zero_copy_only=False).tolist()


def _split(items: list[Any], like: pa.ListArray) -> list[list[Any]]:
    offsets = like.offsets.to_numpy()
    return [items[start:stop] for start, stop in pairwise((offsets - offsets[0]).tolist())]


MENTION = pa.struct([(column.name, column.metadata["arrow"]) for column in fields(Mention)])
MENTIONS = pa.list_(MENTION)
