"""Counts the notes and checks their ids, from fingerprints, so that no text is shuffled for it."""

from dataclasses import dataclass

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from weakner.errors import WeaknerError
from weakner.spark.batches import partitions_for

VERSION = ("person_id", "note_date", "text_hash")
"""The columns that tell one version of a note from another."""


@dataclass(frozen=True)
class Census:
    notes: int
    """Distinct notes."""
    size: int
    """Their bytes of text."""
    duplicates: int
    """Further rows that repeat a note exactly."""


def id_as_string(notes: DataFrame, name: str) -> Column:
    """pandas turns the id 12 into 12.0 when its column has gaps, and it must still be "12"."""
    column = F.col(name)
    if notes.schema[name].dataType.typeName() not in ("float", "double"):
        return column.cast("string")
    return F.when(column % 1 == 0, column.cast("decimal(38,0)").cast("string")).otherwise(column.cast("string"))


def text_hash() -> Column:
    """Of the `text` column, as 16 hexadecimal digits. It only has to tell a note from its own earlier versions."""
    return F.when(F.col("text").isNotNull(), F.lpad(F.hex(F.xxhash64("text")), 16, "0"))


def fingerprints(notes: DataFrame) -> DataFrame:
    """One small row for each id: its note's other columns, `text_hash`, `size`, `copies`, and whether they `differ`."""
    version = F.xxhash64(F.concat_ws("|", *(F.coalesce(F.col(c).cast("string"), F.lit("")) for c in VERSION)))
    rows = notes.select("*", text_hash().alias("text_hash"), F.octet_length("text").alias("size")).drop("text")
    return rows.groupBy("note_id").agg(
        *(F.max(column).alias(column) for column in (*VERSION, "size")),
        F.count("*").alias("copies"),
        (F.min(version) != F.max(version)).alias("differ"),
    )


def take_census(prints: DataFrame) -> Census:
    """Count fingerprints. Fails on a note without an id, and on an id that stands for different notes."""
    nameless = F.col("note_id").isNull() | (F.trim(F.col("note_id").cast("string")) == "")
    [found] = prints.agg(
        F.count("*").alias("notes"),
        F.sum("size").alias("size"),
        F.sum("copies").alias("rows"),
        F.sum(F.when(nameless, F.col("copies"))).alias("nameless"),
        F.count_if("differ").alias("conflicts"),
        F.min(F.when(F.col("differ"), F.col("note_id"))).alias("example"),
    ).collect()
    if found["nameless"]:
        raise WeaknerError(f"Every note needs a note_id, and it is empty in {found['nameless']:,} of the rows.")
    if found["conflicts"]:
        raise WeaknerError(
            f"Duplicate note_id {str(found['example'])[:80]} stands for notes that differ in text, patient or date "
            f"(ids like this: {found['conflicts']:,}). Keep one version of each, or name another --id-column."
        )
    return Census(found["notes"], found["size"] or 0, (found["rows"] or 0) - found["notes"])


def spread(notes: DataFrame, size: int, has_duplicates: bool) -> DataFrame:
    """Each note once, in partitions of even work, however the source was laid out."""
    notes = notes.repartition(partitions_for(notes.sparkSession, size), "note_id")
    return notes.dropDuplicates(["note_id"]) if has_duplicates else notes


def distinct_notes(notes: DataFrame) -> DataFrame:
    """Check the ids now, and return each note once, spread over all cores."""
    census = take_census(fingerprints(notes))
    return spread(notes, census.size, census.duplicates > 0)
