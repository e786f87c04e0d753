"""Brings to the driver the bounded sample of notes from which sequence taggers learn."""

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from weakner.config.training import TrainSettings
from weakner.errors import WeaknerError
from weakner.sequence.fitting.inputs import SAMPLE_CHARACTERS, SAMPLE_NOTES
from weakner.spark.progress import spark_step
from weakner.spark.sources import read_notes


def sample_for_tagger(spark: SparkSession, settings: TrainSettings) -> list[str]:
    """It depends on the texts alone, not on how the source is laid out."""
    if settings.chosen_tagger == "subspace":
        return []
    if not settings.notes:
        raise WeaknerError(f"--tagger {settings.chosen_tagger} learns from the notes' text too, so give --notes.")
    notes = read_notes(spark, settings).where(F.octet_length("text") > 0)
    # As bytes, because a note may not be valid UTF-8.
    start = F.substring("text", 1, SAMPLE_CHARACTERS).cast("binary")
    with spark_step(spark, "Sampling notes"):
        rows = notes.select(F.md5("text").alias("hash"), start).orderBy("hash").limit(SAMPLE_NOTES).collect()
    return list({row[0]: row[1].decode(errors="replace") for row in rows}.values())
