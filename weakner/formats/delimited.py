"""Delimited tables as people save them: any usual separator, title rows, padded cells and ragged rows."""

import csv
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from weakner.errors import WeaknerError
from weakner.formats.files import HEAD, codec_of, has_wide_characters, open_text

DELIMITERS = "\t,;|"
HEADER_SEARCH_LINES = 50


def column_key(name: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def position_of(name: str, columns: Sequence[str], path: Path) -> int:
    """Where the one column of this name stands."""
    if columns.count(name) != 1:
        raise WeaknerError(f"{path} has {'more than one' if name in columns else 'no'} column called '{name}'.")
    return columns.index(name)


def tidied(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cells without padding, and null where that leaves nothing."""
    column = pc.utf8_trim_whitespace(pc.utf8_rtrim(pc.replace_substring(column, "\u00a0", " "), "\0"))
    return pc.if_else(pc.equal(column, ""), None, column)


@dataclass(frozen=True)
class DelimitedFile:
    """A table whose header has been found."""

    path: Path
    encoding: str
    encoding_option: str
    delimiter: str
    header_line: int
    columns: tuple[str, ...]
    """As `column_key` spells them."""

    @classmethod
    def open(
        cls, path: Path, encoding: str, encoding_option: str, is_header: Callable[[Collection[str]], bool]
    ) -> "DelimitedFile | None":
        """Find the first line that, split at some delimiter, has the wanted columns."""
        with open_text(path, encoding, encoding_option) as text:
            for number, line in enumerate(itertools.islice(text, HEADER_SEARCH_LINES), 1):
                if has_wide_characters(line[:HEAD]):
                    raise UnicodeError
                for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
                    columns = tuple(map(column_key, cells_of(line[: csv.field_size_limit()], delimiter)))
                    if is_header(columns):
                        return cls(path, encoding, encoding_option, delimiter, number, columns)
        return None

    def read(self, wanted: Iterable[str]) -> pa.Table:
        """These columns as trimmed strings, with null for an empty cell. Rows with none of them are left out."""
        positions = {name: position_of(name, self.columns, self.path) for name in wanted}
        table = self._parse()
        if self.delimiter != "\t":
            self._check_quotes(table)
        table = pa.table({name: _unquoted(tidied(table[str(position)])) for name, position in positions.items()})
        is_data = pa.repeat(False, len(table))
        for column in table.columns:
            is_data = pc.or_(is_data, pc.is_valid(column))
        return self._without_repeated_headers(table.filter(is_data))

    def _parse(self) -> pa.Table:
        names = [str(position) for position in range(len(self.columns))]
        ragged: list[pyarrow.csv.InvalidRow] = []

        def set_aside(row: pyarrow.csv.InvalidRow) -> str:
            ragged.append(row)
            return "skip"

        # Tab-separated terminologies are published without quoting, and hold stray quotation marks.
        quoted = self.delimiter != "\t"
        encoding = codec_of(self.encoding, self.encoding_option)
        try:
            table = pyarrow.csv.read_csv(
                pa.input_stream(self.path, "gzip" if self.path.suffix.lower() == ".gz" else None),
                pyarrow.csv.ReadOptions(
                    column_names=names, skip_rows=self.header_line, encoding=encoding, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter,
                    quote_char='"' if quoted else False,
                    newlines_in_values=quoted,
                    invalid_row_handler=set_aside,
                ),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            )
        except (pa.ArrowInvalid, UnicodeError, OSError) as error:
            raise self._explained(error) from None
        padded = [dict(zip(names, self._fitted(row), strict=False)) for row in ragged]
        if not padded:
            return table
        # Back into their places, since a concept's first term may be its name.
        is_ragged = np.isin(np.arange(len(table) + len(padded)), [row.number - self.header_line - 1 for row in ragged])
        places = np.argsort(np.argsort(is_ragged, kind="stable"))
        return pa.concat_tables([table, pa.Table.from_pylist(padded, table.schema)]).take(places)

    def _explained(self, error: Exception) -> WeaknerError:
        with open_text(self.path, self.encoding, self.encoding_option) as text:
            lines = sum(1 for _ in text)  # names a wrong encoding or a damaged archive, if that is the cause
        if lines <= self.header_line:
            return WeaknerError(f"{self.path} has a header and no rows.")
        return WeaknerError(f"{self.path} cannot be read as a table; look for an unclosed quotation mark. {error}")

    def _fitted(self, row: pyarrow.csv.InvalidRow) -> list[str]:
        cells = cells_of(row.text, self.delimiter)
        if self.delimiter == "\t" and re.search(r'(^|\t)"[^"]*$', row.text):
            raise WeaknerError(f"{self.path}, row {row.number}, has a line break inside a cell. Remove it.")
        if any(cell.strip() for cell in cells[len(self.columns) :]) and not row.text.startswith("#"):
            raise WeaknerError(
                f"{self.path}, row {row.number}, has {len(cells)} cells and the header has {len(self.columns)}. "
                f"Put quotation marks around a cell that holds {self.delimiter!r}."
            )
        return [] if row.text.startswith("#") else cells

    def _check_quotes(self, table: pa.Table) -> None:
        """A quotation mark that is never closed swallows the rows after it."""
        whole_row = f"[\r\n]([^\r\n{self.delimiter}]*[{self.delimiter}]){{{len(self.columns) - 1}}}"
        for column in table.columns:
            if len(swallowed := column.filter(pc.match_substring_regex(column, whole_row))):
                start = swallowed[0].as_py().splitlines()[0][:60]
                raise WeaknerError(f"{self.path}: the quotation mark before '{start}' is not closed on its line.")

    @staticmethod
    def _without_repeated_headers(table: pa.Table) -> pa.Table:
        """Files joined end to end repeat their header."""
        is_header = pa.repeat(True, len(table))
        for name in table.column_names:
            pattern = r"^[\W_]*" + r"[\W_]*".join(name) + r"[\W_]*$"
            is_header = pc.and_(is_header, pc.match_substring_regex(table[name], pattern, ignore_case=True))
            if not pc.any(is_header).as_py():
                return table
        return table.filter(pc.invert(is_header.fill_null(False)))


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _unquoted(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Spreadsheets quote cells in tab-separated files too, and people put a space before the quote."""
    if not pc.any(pc.starts_with(column, '"')).as_py():
        return column
    inside = pc.replace_substring(pc.utf8_slice_codeunits(column, 1, -1), '""', '"')
    return tidied(pc.if_else(pc.match_substring_regex(column, '^"([^"]|"")*"$'), inside, column))
