"""Annotated notes, as every gold format is read and written."""

from collections.abc import Iterable
from dataclasses import dataclass

from weakner.mention import Span


@dataclass(frozen=True)
class GoldMention:
    spans: tuple[Span, ...]
    label: str
    concept_ids: tuple[str, ...] = ()
    negated: bool | None = None
    uncertain: bool | None = None
    historical: bool | None = None
    family: bool | None = None
    time_type: str | None = None
    time_value: str | None = None


@dataclass(frozen=True)
class Document:
    note_id: str
    text: str
    mentions: tuple[GoldMention, ...]


def text_of(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A mention's fragments, joined by a space."""
    return " ".join(text[begin:end] for begin, end in spans)
