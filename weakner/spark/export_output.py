"""Where an export goes: a Delta table, a folder of parts, or one file. A local one appears whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import StringType

from weakner.errors import WeaknerError, not_ours
from weakner.spark import places
from weakner.spark.tables import Table

MARKER = "_WEAKNER"
_ONE_FILE = (".csv", ".jsonl", ".conll", ".bio", ".pipe", ".txt")
# What a spreadsheet would run as a formula. A plain signed number is none.
_FORMULA = r"^(?![-+]?\d+(\.\d+)?\z)(\s*[-+=@]|[\t\r])"


@dataclass(frozen=True)
class Output:
    spark: SparkSession
    location: str
    replace: bool

    @property
    def suffix(self) -> str:
        return Path(self.location).suffix.lower()

    @property
    def is_table(self) -> bool:
        return self.suffix == ".delta" or places.is_catalog_name(self.location)

    @property
    def is_one_file(self) -> bool:
        return places.is_local(self.location) and self.suffix in _ONE_FILE

    def check(self) -> None:
        """Refuse a place that holds something else. An earlier export may have been edited, so it needs --replace."""
        if self.is_table:
            Table(self.spark, self.location, "export").exists()
        elif not places.is_local(self.location):
            if places.uris_under(self.spark, self.location):
                raise WeaknerError(f"{self.location} exists, so it is left alone. Choose another place.")
        elif (path := places.local_path(self.location)).is_file() or (path.is_dir() and any(path.iterdir())):
            if not (self.is_one_file if path.is_file() else (path / MARKER).is_file()):
                raise not_ours(path, "export")
            if not self.replace:
                raise WeaknerError(f"{path} exists, so it is left alone. Choose another place, or give --replace.")

    def write_rows(self, rows: DataFrame) -> None:
        """Write a table in the form that the location's ending asks for."""
        if self.is_table:
            Table(self.spark, self.location, "export").overwrite(rows)
        elif self.suffix == ".parquet":
            with self._parts() as parts:
                rows.write.parquet(parts)
        elif self.suffix == ".jsonl":
            with self._parts() as parts:
                rows.write.json(parts, ignoreNullFields=False)
        else:
            cells = rows.select(*(_cell(rows, name).alias(name) for name in rows.columns))
            with self._parts(header=",".join(rows.columns) + "\n") as parts:
                cells.write.csv(
                    parts,
                    header=not self.is_one_file,
                    escape='"',
                    timestampFormat="yyyy-MM-dd HH:mm:ss",
                    ignoreLeadingWhiteSpace=False,
                    ignoreTrailingWhiteSpace=False,
                )

    def write_lines(self, lines: DataFrame) -> None:
        """Write a column of strings as text."""
        with self._parts() as parts:
            lines.write.text(parts)

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """A folder to fill, which then takes the location's place."""
        with self._scratch() as scratch:
            (scratch / "new").mkdir()
            yield scratch / "new"
            (scratch / "new" / MARKER).touch()
            self._put_in_place(scratch / "new")

    @contextmanager
    def _parts(self, header: str = "") -> Iterator[str]:
        """Where Spark is to write its parts."""
        if not places.is_local(self.location):
            yield places.spark_path(self.location)
            return
        with self._scratch() as scratch:
            parts = scratch / "parts"
            yield f"file://{parts}"
            if not (files := sorted(parts.glob("part-*"), key=lambda file: int(file.name.split("-")[1]))):
                raise not_shared(self.location)
            for checksum in parts.glob(".*.crc"):
                checksum.unlink()
            (parts / MARKER).touch()
            self._put_in_place(_joined(header, files, scratch / "whole") if self.is_one_file else parts)

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        scratch = places.local_path(self.location).with_name(f".weakner-{uuid.uuid4().hex}.partial")
        scratch.mkdir(parents=True)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _put_in_place(self, new: Path) -> None:
        self.check()
        path = places.local_path(self.location)
        if path.is_dir():
            path.rename(new.with_name("earlier"))
        new.replace(path)


def not_shared(location: str) -> WeaknerError:
    return WeaknerError(f"The executors' files did not arrive at {location}. Choose a folder that all nodes share.")


def _cell(rows: DataFrame, name: str) -> Column:
    kind, column = rows.schema[name].dataType, F.col(name)
    if isinstance(kind, StringType):
        return F.when(column.rlike(_FORMULA), F.concat(F.lit("'"), column)).otherwise(column)
    return F.to_json(column) if kind.typeName() == "array" else column


def _joined(header: str, files: list[Path], target: Path) -> Path:
    with target.open("wb") as whole:
        whole.write(header.encode())
        for file in files:
            with file.open("rb") as part:
                shutil.copyfileobj(part, whole)
    return target
