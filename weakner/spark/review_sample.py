"""Brings a bounded sample of notes to the driver, for choosing sentences to review."""

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from weakner.config.notes import NoteSettings
from weakner.spark.census import distinct_notes
from weakner.spark.sources import read_notes

LONGEST_NOTE = 100_000


def sample_notes(spark: SparkSession, settings: NoteSettings, count: int) -> dict[str, str]:
    """Texts by id. The sample depends on the ids alone, not on how the source is laid out."""
    notes = distinct_notes(read_notes(spark, settings), settings.max_failed_share)
    notes = notes.where(F.length("text").between(1, LONGEST_NOTE))
    note_id = F.col("note_id").cast("string")
    rows = notes.orderBy(F.xxhash64(note_id), note_id).limit(count).select(note_id, "text").collect()
    return {row[0]: row[1] for row in rows}
