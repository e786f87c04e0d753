"""Finds a note's four columns among a source's, however their names are spelled."""

from collections.abc import Sequence
from typing import Any

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.delimited import column_key

COLUMNS = ("note_id", "person_id", "note_date", "text")
_OPTIONS = dict(zip(COLUMNS, ("id_column", "person_column", "date_column", "text_column"), strict=True))
_REQUIRED = ("note_id", "text")

Record = list[Any]
"""The values of COLUMNS."""


def find_columns(names: Sequence[str], settings: NoteSettings, source: str) -> list[int | None]:
    """Where each of COLUMNS stands among the names. None for an optional column that is absent."""
    plain = [column_key(name) for name in names]
    positions: list[int | None] = []
    for column, option in _OPTIONS.items():
        chosen = getattr(settings, option)
        wanted = [chosen] if chosen is not None else [column, "note_text"] if column == "text" else [column]
        found = next((column_key(name) for name in wanted if name and column_key(name) in plain), None)
        if found is None and (chosen or column in _REQUIRED):
            # The names that are there go unsaid: in a file without a header they are a note.
            raise WeaknerError(
                f"{source} has no column {' or '.join(wanted)}. Name the right one with --{option.replace('_', '-')}."
            )
        if found is not None and plain.count(found) > 1:
            raise WeaknerError(f"{source} has more than one column named {wanted[0]}.")
        positions.append(None if found is None else plain.index(found))
    return positions


def pick(values: list[Any], positions: list[int | None]) -> Record:
    """A row's values at the positions that `find_columns` gave."""
    return [None if position is None or position >= len(values) else values[position] for position in positions]
