"""Parses JSON Lines notes. Spark's own parser replaces bad bytes silently, and logs the rows that it rejects."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.delimited import column_key
from weakner.spark.note_columns import Record, find_columns, pick


def json_objects(lines: Iterable[str], source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of JSON Lines, with their line numbers."""
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            fields = json.loads(line.removeprefix("\ufeff"), strict=False, parse_float=_whole_if_it_is)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise WeaknerError(f"{source}, line {number}, is not a whole JSON object. Expected one note on each line.")
        yield number, fields


def json_records(
    lines: Iterable[str], settings: NoteSettings, source: str, usual_keys: Collection[str] = ()
) -> Iterator[Record]:
    """Writers leave out null fields, so a line may lack any of `usual_keys`, or of an earlier line's keys."""
    layouts: dict[tuple[str, ...], list[int | None]] = {}
    for number, fields in json_objects(lines, source):
        if (keys := tuple(fields)) not in layouts:
            known = chain(*layouts, usual_keys) if layouts or set(keys) <= set(usual_keys) else ()
            left_out = {column_key(key): key for key in known if column_key(key) not in map(column_key, keys)}
            if column_key("note_text") in map(column_key, keys) and settings.text_column is None:
                left_out.pop("text", None)  # this line has its text under the other usual name
            layouts[keys] = find_columns([*keys, *left_out.values()], settings, f"{source}, line {number},")
        record = pick(list(fields.values()), layouts[keys])
        if not isinstance(record[-1], str | None) or any(isinstance(value, dict | list) for value in record):
            raise WeaknerError(f"{source}, line {number}: the text must be a string, and ids and dates plain values.")
        yield record


def _whole_if_it_is(written: str) -> int | float:
    """pandas writes the id 12 as 12.0 when its column has gaps."""
    return int(written[:-2]) if written.endswith(".0") else float(written)
