"""A mention, declared once for Python, Arrow and Spark."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import pyarrow as pa

MAX_NOTE_LENGTH = 10_000_000
"""In code points. Longer notes are refused."""

SPAN = pa.struct([("begin", pa.int32()), ("end", pa.int32())])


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
    spans: list[Span] = _column(pa.list_(SPAN), hash=False)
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


MENTION = pa.struct([(column.name, column.metadata["arrow"]) for column in fields(Mention)])
MENTIONS = pa.list_(MENTION)
