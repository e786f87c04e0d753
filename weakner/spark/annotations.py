"""The annotations table: one row for each note, and the ways in which it changes."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from weakner.errors import WeaknerError
from weakner.spark import places
from weakner.spark.census import VERSION
from weakner.spark.note_types import id_as_string
from weakner.spark.tables import Table, with_retries
from weakner.spark.tagging import FAILED

COLUMNS = ("note_id", *VERSION, "model_id", "run_id", "tagged_at", "status", "mentions")
EDITED = " OR ".join(f"NOT (old.{column} <=> new.{column})" for column in VERSION)
STALE = f"{EDITED} OR old.status = '{FAILED}' OR NOT (old.model_id <=> new.model_id)"
"""When the row `old` does not stand for the note `new`."""


@dataclass(frozen=True)
class Annotations(Table):
    kind: str = "annotations"

    def conformed(self, notes: DataFrame) -> DataFrame:
        """The notes with their ids in this table's types, provided that no id is changed by it."""
        for column in ("note_id", "person_id"):
            stored, given = (frame.schema[column].dataType.simpleString() for frame in (self.rows(), notes))
            if stored == given:
                continue
            converted = id_as_string(notes, column) if stored == "string" else F.expr(f"try_cast({column} AS {stored})")
            if stored != "string" and notes.where(~converted.cast(given).eqNullSafe(F.col(column))).head(1):
                raise WeaknerError(
                    f"{column} is {stored} in {self.location}, and these notes have {given} values that do not fit. "
                    "Tag them into another table."
                )
            notes = notes.withColumn(column, converted)
        return notes

    def rows(self) -> DataFrame:
        """`read`, for a table that is known to be there."""
        return self.spark.table(self.sql)

    def merge(self, rows: DataFrame, first_id: Any, last_id: Any, replace: bool) -> None:
        """Commit rows whose ids lie in a range, without ever giving a note a second row.

        Delta does far less work when it need not `replace`, and the range lets it skip the table's other files.
        """
        bounds = " AND ".join(_literal(bound, rows) for bound in (first_id, last_id))
        with _as_view(rows) as view:
            statement = (
                f"MERGE INTO {self.sql} old USING {view} new "
                f"ON old.note_id BETWEEN {bounds} AND old.note_id = new.note_id "
                + (f"WHEN MATCHED AND ({STALE}) THEN UPDATE SET * " if replace else "")
                + "WHEN NOT MATCHED THEN INSERT *"
            )
            with_retries(lambda: self.spark.sql(statement))

    def delete(self, ids: DataFrame) -> None:
        with _as_view(ids) as view:
            statement = (
                f"MERGE INTO {self.sql} old USING {view} gone ON old.note_id = gone.note_id WHEN MATCHED THEN DELETE"
            )
            with_retries(lambda: self.spark.sql(statement))

    def create_flat_view(self) -> None:
        """In a catalog, `<table>_mentions` has one row for each mention. Anything else of that name is left alone."""
        if self.in_catalog and not self.spark.catalog.tableExists(view := places.sibling(self.location, "mentions")):
            self.spark.sql(
                f"CREATE VIEW IF NOT EXISTS {view} AS "
                f"SELECT note_id, person_id, note_date, model_id, inline(mentions) FROM {self.sql}"
            )


def _literal(note_id: Any, rows: DataFrame) -> str:
    """An id in SQL, spelled in hexadecimal so that nothing in it can be read as SQL."""
    return f"CAST(CAST(X'{str(note_id).encode().hex()}' AS STRING) AS {rows.schema['note_id'].dataType.simpleString()})"


@contextmanager
def _as_view(frame: DataFrame) -> Iterator[str]:
    name = f"weakner_{uuid.uuid4().hex}"
    frame.createTempView(name)
    try:
        yield name
    finally:
        frame.sparkSession.catalog.dropTempView(name)
