"""Counts and checks the notes by their fingerprints, so that their text is shuffled only once, to share it out."""

from dataclasses import dataclass

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from weakner import console
from weakner.errors import WeaknerError
from weakner.spark.batches import partitions_for
from weakner.spark.note_text import UNDECODABLE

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
    undecodable: int
    """Notes whose bytes are not in the encoding."""


def too_many(failed: int, notes: int, max_failed_share: float) -> bool:
    """One bad note never ends a job."""
    return failed > max(1, max_failed_share * notes)


def text_hash() -> Column:
    """Of the `text` column, as 16 hexadecimal digits. It only has to tell a note from its own earlier versions."""
    return F.when(F.col("text").isNotNull(), F.lpad(F.hex(F.xxhash64("text")), 16, "0"))


def fingerprints(notes: DataFrame) -> DataFrame:
    """One small row for each id: VERSION, `size`, `undecodable`, `copies`, and whether they `differ`."""
    version = F.xxhash64(F.concat_ws("|", *(F.coalesce(F.col(c).cast("string"), F.lit("")) for c in VERSION)))
    rows = notes.withColumns({"text_hash": text_hash(), "size": F.octet_length("text"), "undecodable": _undecodable()})
    return (
        rows.drop("text")
        .groupBy("note_id")
        .agg(
            *(F.max(column).alias(column) for column in (*VERSION, "size", "undecodable")),
            F.count("*").alias("copies"),
            (F.min(version) != F.max(version)).alias("differ"),
        )
    )


def take_census(prints: DataFrame, max_failed_share: float) -> Census:
    """Count fingerprints. Fails on a wrong encoding, a missing id, and an id that stands for different notes."""
    nameless = F.col("note_id").isNull() | (F.trim(F.col("note_id").cast("string")) == "")
    [found] = prints.agg(
        F.count("*").alias("notes"),
        F.sum("size").alias("size"),
        F.sum("copies").alias("rows"),
        F.sum(F.when(nameless, F.col("copies"))).alias("nameless"),
        F.count_if("undecodable").alias("undecodable"),
        F.count_if("differ").alias("conflicts"),
        F.min(F.when(F.col("differ"), F.col("note_id"))).alias("example"),
    ).collect()
    if too_many(found["undecodable"], found["notes"], max_failed_share):
        raise WeaknerError(
            f"{found['undecodable']:,} of {found['notes']:,} notes do not decode, which is more than "
            f"--max-failed-share {max_failed_share}. Name their files' encoding with --encoding, such as cp1252, "
            "utf-16 or utf-16-le."
        )
    if found["nameless"]:
        raise WeaknerError(f"Every note needs a note_id, and it is empty in {found['nameless']:,} of the rows.")
    if found["conflicts"]:
        raise WeaknerError(
            f"Duplicate note_id {str(found['example'])[:80]} stands for notes that differ in text, patient or date "
            f"(ids like this: {found['conflicts']:,}). Keep one version of each, or name another --id-column."
        )
    return Census(found["notes"], found["size"] or 0, (found["rows"] or 0) - found["notes"], found["undecodable"])


def spread(notes: DataFrame, size: int, has_duplicates: bool) -> DataFrame:
    """Each note once, in partitions of even work, however the source was laid out."""
    notes = notes.repartition(partitions_for(notes.sparkSession, size), "note_id")
    return notes.dropDuplicates(["note_id"]) if has_duplicates else notes


def distinct_notes(notes: DataFrame, max_failed_share: float) -> DataFrame:
    """Check the notes now, and return each once, spread over all cores, without those that do not decode."""
    census = take_census(fingerprints(notes), max_failed_share)
    if census.undecodable:
        console.err.print(f"Passing over notes that do not decode: {census.undecodable:,}. See --encoding.")
        notes = notes.where(~_undecodable())
    return spread(notes, census.size, census.duplicates > 0)


def _undecodable() -> Column:
    return F.col("text").startswith(F.lit(UNDECODABLE).cast("string")).eqNullSafe(True)
