"""Annotated notes, as every gold format is read and written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from weakner.mention import ASSERTIONS, Mention, Span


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

    @classmethod
    def from_tagged(cls, mention: Mention) -> "GoldMention":
        """A tagger's mention, for writing in a gold format."""
        details = {name: getattr(mention, name) for name in (*ASSERTIONS, "time_type", "time_value")}
        ids = (mention.concept_id,) if mention.concept_id else ()
        return cls(tuple(mention.spans), mention.label or "", ids, **details)


@dataclass(frozen=True)
class Document:
    note_id: str
    text: str
    mentions: tuple[GoldMention, ...]


def text_of(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A mention's fragments, joined by a space."""
    return " ".join(text[begin:end] for begin, end in spans)


def shifted(mention: GoldMention, by: int) -> GoldMention:
    """The mention in a text that starts `by` characters earlier."""
    return replace(mention, spans=tuple(Span(begin + by, end + by) for begin, end in mention.spans))
