"""The Delta tables that weakner owns, at a path or in a catalog."""

import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StructType

from weakner.errors import WeaknerError, check_format_version, not_ours
from weakner.spark import places

FORMAT_VERSION = 1
ATTEMPTS = 8
CREATION_SECONDS = 5
_CONFLICT = re.compile(r"Concurrent\w+Exception|(Protocol|Metadata)ChangedException|DELTA_CONCURRENT|DELTA_\w+_CHANGED")
_NO_TABLE = re.compile(r"NOT_FOUND|DOES_NOT_EXIST|DELTA_MISSING_DELTA_TABLE|not a Delta table")

Result = TypeVar("Result")


@dataclass(frozen=True)
class Table:
    """A table of one kind, such as `annotations`. Whatever else is at its location is refused and left alone."""

    spark: SparkSession
    location: str
    kind: str

    @property
    def in_catalog(self) -> bool:
        return places.is_catalog_name(self.location)

    @property
    def sql(self) -> str:
        """The table's name in a SQL statement."""
        return places.sql_name(self.location) if self.in_catalog else _delta_name(places.spark_path(self.location))

    def exists(self) -> bool:
        """Whether the table has been made. Raises if the place is taken by something else."""
        vacant = self.in_catalog or self._holds_no_data()  # asked first, as another job may be making the table
        properties = self.properties()
        if properties is None and vacant:
            return False
        if properties is None or properties.get("weakner.kind") != self.kind:
            raise not_ours(self.location, f"{self.kind} table")
        check_format_version(self.location, int(properties["weakner.format_version"]), FORMAT_VERSION)
        return True

    def properties(self) -> dict[str, str] | None:
        """The properties of whichever table is there, if any."""
        return _properties(self.spark, self.sql) if self.in_catalog else delta_properties(self.spark, self.location)

    def read(self) -> DataFrame:
        if not self.exists():
            raise WeaknerError(f"There is no {self.kind} table at {self.location}.")
        return self.spark.table(self.sql)

    def create(self, schema: StructType) -> None:
        """Make the table, empty, unless it is there. So files left by a killed write are always in a table of ours."""
        if self.exists():
            return
        columns = ", ".join(f"`{field.name}` {field.dataType.simpleString()}" for field in schema)
        # Deletion vectors, which Databricks turns on by itself, would shut out other Delta clients.
        properties = (
            f"'weakner.kind' = '{self.kind}', 'weakner.format_version' = '{FORMAT_VERSION}', "
            "'delta.enableDeletionVectors' = 'false'"
        )
        statement = f"CREATE TABLE {self.sql} ({columns}) USING delta TBLPROPERTIES ({properties})"
        try:
            self.spark.sql(statement)
        except Exception:
            time.sleep(CREATION_SECONDS)  # another job may be making the same table
            if self.exists():
                return
            if places.is_local(self.location):  # a killed job may have left a log with no commit, which Delta refuses
                _remove_empty_log(places.local_path(self.location) / "_delta_log")
            self.spark.sql(statement)

    def overwrite(self, rows: DataFrame) -> None:
        """Replace the content in one commit."""
        self.create(rows.schema)
        self._write(rows, "overwrite")

    def append(self, rows: DataFrame) -> None:
        self.create(rows.schema)
        self._write(rows, "append")

    def _write(self, rows: DataFrame, mode: str) -> None:
        writer = (
            rows.write.format("delta")
            .mode(mode)
            .option("overwriteSchema" if mode == "overwrite" else "mergeSchema", True)
        )
        if self.in_catalog:
            with_retries(lambda: writer.saveAsTable(self.sql))
        else:
            with_retries(lambda: writer.save(places.spark_path(self.location)))

    def _holds_no_data(self) -> bool:
        if not places.is_local(self.location):
            return not places.uris_under(self.spark, self.location)
        path = places.local_path(self.location)
        return not path.exists() or (path.is_dir() and all(entry.name == "_delta_log" for entry in path.iterdir()))


def with_retries(commit: Callable[[], Result]) -> Result:
    """Run a write again when another job's commit got in first."""
    for attempt in range(ATTEMPTS):
        try:
            return commit()
        except Exception as error:
            if not _CONFLICT.search(f"{type(error).__name__} {error}"):
                raise
        time.sleep(random.uniform(0, 2**attempt / 2))
    raise WeaknerError(f"Other jobs changed the table during each of {ATTEMPTS} attempts to write. Run this one again.")


def delta_properties(spark: SparkSession, location: str) -> dict[str, str] | None:
    """The properties of the Delta table at a path, or None where there is no such table."""
    if places.is_local(location):
        path = places.local_path(location)
        if path.exists() and not any(path.glob("_delta_log/*.json")):
            return None
    name = _delta_name(places.spark_path(location))
    properties = _properties(spark, name)
    return properties if properties and spark.table(name).columns else None


def _remove_empty_log(log: Path) -> None:
    with suppress(OSError):
        for unfinished in log.glob(".*"):
            unfinished.unlink()
        for folder in [*log.glob("*/"), log]:
            folder.rmdir()


def _properties(spark: SparkSession, name: str) -> dict[str, str] | None:
    try:
        return {row["key"]: row["value"] for row in spark.sql(f"SHOW TBLPROPERTIES {name}").collect()}
    except AnalysisException as error:
        if not _NO_TABLE.search(str(error)):
            raise
        return None


def _delta_name(path: str) -> str:
    return "delta.`{}`".format(path.replace("`", "``"))
