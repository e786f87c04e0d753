"""One way to open a table of strings, whether it is delimited text or Parquet."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from weakner.errors import WeaknerError
from weakner.formats.delimited import DelimitedFile, column_key, position_of, tidied
from weakner.terminology.readers.building import ENCODING_OPTION


@dataclass(frozen=True)
class ParquetFile:
    path: Path
    columns: tuple[str, ...]

    def read(self, wanted: Iterable[str]) -> pa.Table:
        """As `DelimitedFile.read`. A list becomes its elements, separated by bars."""
        table = pq.ParquetFile(self.path).read()
        return pa.table({name: self._strings(table[position_of(name, self.columns, self.path)]) for name in wanted})

    def _strings(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        try:
            if pa.types.is_list(column.type):
                column = pc.binary_join(column.cast(pa.list_(pa.string())), "|")
            return tidied(column.cast(pa.string()))
        except pa.ArrowException:
            raise WeaknerError(f"{self.path} has a column of {column.type} where text was expected.") from None


TableFile = DelimitedFile | ParquetFile


def open_table(path: Path, encoding: str, is_header: Callable[[Collection[str]], bool]) -> TableFile | None:
    """The table, if it has the wanted columns."""
    if path.suffix.lower() != ".parquet":
        return DelimitedFile.open(path, encoding, ENCODING_OPTION, is_header)
    try:
        columns = tuple(map(column_key, pq.read_schema(path).names))
    except pa.ArrowException:
        raise WeaknerError(f"{path} is not a whole Parquet file.") from None
    return ParquetFile(path, columns) if is_header(columns) else None
