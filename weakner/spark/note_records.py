"""Parses JSON Lines and CSV notes. Spark's own parsers replace bad bytes silently, and log the rows they reject."""

import codecs
import csv
import io
import json
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.delimited import DELIMITERS, HEADER_SEARCH_LINES, column_key
from weakner.spark.note_columns import find_columns

Record = list[Any]
"""The values of note_columns.COLUMNS."""


def decode_lines(raw_lines: Iterable[bytes], encoding: str, source: str) -> Iterator[str]:
    """Lines of text, with their endings, from bytes that were cut at each 0x0A."""
    decoder = codecs.getincrementaldecoder(encoding)()
    rest = ""
    for number, raw in enumerate(raw_lines, 1):
        try:
            text = rest + decoder.decode(raw + b"\n")
        except UnicodeError:
            raise WeaknerError(
                f"{source}, line {number}, has bytes that are not {encoding}. Name the file's encoding with "
                "--encoding, such as cp1252 or utf-16."
            ) from None
        lines = io.StringIO(text.removeprefix("\ufeff") if number == 1 else text, newline="").readlines()
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield from lines
    if rest:
        yield rest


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
        record = _pick(list(fields.values()), layouts[keys])
        if not isinstance(record[-1], str | None) or any(isinstance(value, dict | list) for value in record):
            raise WeaknerError(f"{source}, line {number}: the text must be a string, and ids and dates plain values.")
        yield record


def csv_records(lines: Iterator[str], settings: NoteSettings, source: str) -> Iterator[Record]:
    csv.field_size_limit(2**31 - 1)
    top = list(islice(lines, HEADER_SEARCH_LINES))
    if not any(line.strip() for line in top):
        return
    above, delimiter, header = _find_header(top, settings, source)
    positions = find_columns(header, settings, source)
    width = max(position for position, name in enumerate(header, 1) if name.strip())
    rows = csv.reader(chain(top[above + 1 :], lines), delimiter=delimiter, strict=True)
    spaced_ids = True  # until a row shows otherwise
    try:
        for row in rows:
            if row == header or not any(cell.strip() for cell in row):
                continue
            if len(row) < width or any(cell.strip() for cell in row[len(header) :]):
                raise csv.Error(f"{len(row)} fields where the header has {len(header)}")
            *keys, text = _pick(row, positions)
            words_in_id = len((keys[0] or "").split())
            if words_in_id > 1 and not spaced_ids:
                raise csv.Error("several words where the rows before have one id, as if a note ran on")
            spaced_ids = words_in_id != 1
            yield [*((key or "").strip() or None for key in keys), text]
    except csv.Error as error:
        raise WeaknerError(
            f"{source}, line {above + 1 + rows.line_num}: {error}. Text that holds the delimiter, a quote or a line "
            "break must be in double quotes, with its own quotes doubled."
        ) from None


def _whole_if_it_is(written: str) -> int | float:
    """pandas writes the id 12 as 12.0 when its column has gaps."""
    return int(written[:-2]) if written.endswith(".0") else float(written)


def _pick(values: list[Any], positions: list[int | None]) -> Record:
    return [None if position is None or position >= len(values) else values[position] for position in positions]


def _find_header(top: list[str], settings: NoteSettings, source: str) -> tuple[int, str, list[str]]:
    """The first line that names the columns under some delimiter; failing that, the likeliest, for the message."""
    splits = [
        (above, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for above, line in enumerate(top)
        for delimiter in DELIMITERS
    ]
    for split in splits:
        try:
            find_columns(split[2], settings, source)
        except WeaknerError:
            continue
        return split
    return next((split for split in splits if len(split[2]) > 1), splits[0])
