"""Where notes come from, and how to read them."""

from typing import Literal

from pydantic import Field, field_validator

from weakner.config.base import Repeated, Settings


class NoteSettings(Settings):
    notes: Repeated = ()
    """A file, folder, glob or table of notes."""
    notes_format: Literal["auto", "parquet", "jsonl", "csv", "text"] = "auto"
    """The format of note files, where their names do not tell."""
    id_column: str | None = None
    """The column that identifies a note, if not `note_id`."""
    text_column: str | None = None
    """The column with a note's text, if not `text` or `note_text`."""
    person_column: str | None = None
    """The column that identifies the patient, if not `person_id`. An empty name ignores it."""
    date_column: str | None = None
    """The column with a note's date, if not `note_date`. An empty name ignores it."""
    date_format: str | None = None
    """How dates are written when the year does not come first, as a Spark pattern such as d/M/yyyy."""
    encoding: str = "utf-8"
    """The encoding of text files, such as cp1252 or utf-16."""
    max_failed_share: float = Field(default=0.05, ge=0, le=1)
    """End in an error when more than one note, and more than this share of them, cannot be decoded or tagged."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "a".encode(name)
        except LookupError:
            raise ValueError(f"{name} is not a known encoding") from None
        return name
