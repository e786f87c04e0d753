"""Annotated notes, as every gold format is read and written."""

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
