"""Parses CSV notes. Spark's own parser replaces bad bytes silently, and logs the rows that it rejects."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.delimited import DELIMITERS, HEADER_SEARCH_LINES, cells_of
from weakner.formats.files import wrong_encoding
from weakner.spark.note_columns import Record, find_columns, pick
from weakner.spark.note_text import has_bad_bytes

_DIGIT = re.compile(r"\d")


def csv_records(lines: Iterator[str], settings: NoteSettings, source: str) -> Iterator[Record]:
    csv.field_size_limit(2**31 - 1)
    top = list(islice(lines, HEADER_SEARCH_LINES))
    if not any(line.strip() for line in top):
        return
    above, delimiter, header = _find_header(top, settings, source)
    positions = find_columns(header, settings, source)
    width = max(position for position, name in enumerate(header, 1) if name.strip())
    guard = _RunOnGuard(delimiter)
    rows = csv.reader(guard.watch(chain(top[above + 1 :], lines)), delimiter=delimiter, strict=True)
    try:
        for row in rows:
            if row == header or not any(cell.strip() for cell in row):
                continue
            if len(row) < width or any(cell.strip() for cell in row[len(header) :]):
                raise csv.Error(f"{len(row)} fields where the header has {len(header)}")
            *keys, text = pick(row, positions)
            note_id, person_id, note_date = ((key or "").strip() for key in keys)
            guard.check(note_id, row)
            yield [note_id or None, _person(person_id), note_date or None, text]
    except csv.Error as error:
        raise WeaknerError(
            f"{source}, line {above + 1 + rows.line_num}: {error}. Text that holds the delimiter, a quote or a line "
            "break must be in double quotes, with its own quotes doubled."
        ) from None


def _person(written: str) -> str | None:
    """In a column with gaps, databases and R write a word for each gap, and pandas writes the id 12 as 12.0."""
    if written in ("", "NULL", "\\N", "NA"):
        return None
    return whole if (whole := written.removesuffix(".0")).isdigit() else written


class _RunOnGuard:
    """Refuses the next line of an unquoted note, where its commas make it pass for a row with a word for an id."""

    def __init__(self, delimiter: str) -> None:
        self._opening_quote = f'{delimiter}"'
        self._quoted, self._may_run_on, self._ids_are_numbers = False, False, True
        self._seen: set[int | str] = set()

    def watch(self, lines: Iterator[str]) -> Iterator[str]:
        """The lines, for the parser, which does not tell whether it met quotes."""
        for line in lines:
            self._quoted = self._quoted or self._opening_quote in line or line.startswith('"')
            yield line

    def check(self, note_id: str, row: list[str]) -> None:
        """One new trait is chance, and two are prose. So is an id of several words, or a word among numbers."""
        signs = {
            "words": len(note_id.split()) > 1,
            "no digit": not _DIGIT.search(note_id),
            "space after the delimiter": any(cell.startswith(" ") for cell in row[1:2]),
        }
        traits: set[int | str] = {len(note_id), *(name for name, holds in signs.items() if holds)}
        new = traits - self._seen
        is_prose = len(new) > 1 or "words" in new or ("no digit" in new and self._ids_are_numbers)
        if is_prose and note_id and self._may_run_on and not self._quoted:
            raise csv.Error("unlike the rows before, this reads as the rest of a note that ran on")
        self._seen |= new
        self._ids_are_numbers &= note_id.isdigit()
        self._may_run_on, self._quoted = not self._quoted, False


def _find_header(top: list[str], settings: NoteSettings, source: str) -> tuple[int, str, list[str]]:
    """The first line that names the columns under some delimiter; failing that, the likeliest, for the message."""
    splits = [
        (above, delimiter, cells_of(line, delimiter)) for above, line in enumerate(top) for delimiter in DELIMITERS
    ]
    for split in splits:
        try:
            find_columns(split[2], settings, source)
        except WeaknerError:
            continue
        return split
    likeliest = next((split for split in splits if len(split[2]) > 1), splits[0])
    if has_bad_bytes(top[likeliest[0]]):
        raise wrong_encoding(source, settings.encoding, "--encoding")
    return likeliest
