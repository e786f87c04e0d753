"""Maps the Tagger over a DataFrame."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StringType, StructField, StructType

import weakner
from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH, MENTION, MENTIONS
from weakner.spark.batches import map_batches
from weakner.spark.locations import fetch_folder
from weakner.spark.nlp.analysis import with_analysis
from weakner.spark.shipping import ship
from weakner.text.parsed import nothing_analysed

if TYPE_CHECKING:
    from weakner.tagging.tagger import Tagger

STATUSES = OK, EMPTY, TOO_LONG, FAILED = "ok", "empty", "too_long", "failed"
RESULT = [StructField("status", StringType()), StructField("mentions", from_arrow_type(MENTIONS))]


def annotate(
    df: DataFrame,
    model: "str | os.PathLike[str] | Tagger",
    text_column: str | None = None,
    date_column: str = "note_date",
) -> DataFrame:
    """`df` plus a `mentions` column, which is null for a note that is too long or could not be tagged.

    The text is in `text` or `note_text` unless another column is named. Relative times are resolved against
    `date_column`, where there is one. The partitioning is kept, so repartition a `df` that comes from one large file.
    """
    wanted = [text_column] if text_column else ["text", "note_text"]
    by_name = {field.name.lower(): field for field in df.schema}
    text = next((by_name[name.lower()] for name in wanted if name.lower() in by_name), None)
    if text is None or text.dataType.typeName() not in ("string", "void"):
        raise WeaknerError(f"Expected a string column {' or '.join(wanted)}, and got {', '.join(df.columns)}.")
    date = by_name.get(date_column.lower())
    # Numbered, so that the user's columns may have any names, ours among them.
    kept = [field for field in df.schema if field.name.lower() != "mentions"]
    numbered = df.drop("mentions").toDF(*(f"c{position}" for position in range(len(kept))))
    notes = numbered.withColumns({
        "text": F.col(f"c{kept.index(text)}").cast("string"),
        "note_date": F.expr(f"try_cast({f'c{kept.index(date)}' if date else 'NULL'} AS DATE)"),
    })  # fmt: skip
    tagger = open_model(df.sparkSession, os.fspath(model)) if isinstance(model, str | os.PathLike) else model
    tagged = tag_notes(notes, tagger, numbered.columns)
    found = F.when(F.col("status").isin(OK, EMPTY), F.col("mentions"))
    return tagged.select(*numbered.columns, found).toDF(*(field.name for field in kept), "mentions")


def mentions(df: DataFrame) -> DataFrame:
    """One row for each mention, with its note's other columns. A mention's `text` takes the place of the note's."""
    if "mentions" not in df.columns:
        raise WeaknerError("Expected a mentions column: pass the result of annotate, or an annotations table.")
    replaced = [*(field.name for field in MENTION), "note_text"]
    return df.drop(*replaced).select("*", F.inline("mentions")).drop("mentions")


def open_model(spark: SparkSession, location: str) -> "Tagger":
    """The model at any location, on the driver."""
    return weakner.load(fetch_folder(spark, location, "model").path)


def tag_notes(notes: DataFrame, tagger: "Tagger", keep: list[str]) -> DataFrame:
    """The `keep` columns, `status` and `mentions` of notes that have `text` and `note_date`."""
    notes = with_analysis(notes, tagger.folder)
    shipped, model_id = ship(notes.sparkSession, tagger.folder), tagger.model_id

    def tag(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        worker_tagger = _worker_tagger(shipped.local_path(), model_id)
        for batch in batches:
            for part, statuses, found in tag_with_statuses(worker_tagger, batch):
                yield pa.record_batch([*part.select(keep).columns, statuses, found], [*keep, "status", "mentions"])

    return map_batches(notes, tag, StructType([*(notes.schema[name] for name in keep), *RESULT]))


def tag_with_statuses(tagger: "Tagger", notes: pa.RecordBatch) -> Iterator[tuple[pa.RecordBatch, pa.Array, pa.Array]]:
    """Parts of a batch in order, each with its statuses and mentions. Halving what fails finds the bad notes."""
    texts, analyses = notes["text"], notes["analysis"] if "analysis" in notes.schema.names else None
    try:
        found = tagger.tag_arrow(texts, notes["note_date"], analyses)
        blank = pc.or_(pc.equal(texts, ""), pc.utf8_is_space(texts)).fill_null(True)
    except Exception:
        if half := len(notes) // 2:
            yield from tag_with_statuses(tagger, notes[:half])
            yield from tag_with_statuses(tagger, notes[half:])
        else:
            too_long = (pc.utf8_length(texts)[0].as_py() or 0) > MAX_NOTE_LENGTH
            too_long |= analyses is not None and analyses.null_count > 0
            yield notes, pa.array([TOO_LONG if too_long else FAILED]), pa.array([[]], MENTIONS)
    else:
        yield notes, pc.if_else(blank, EMPTY, OK), found


@lru_cache(maxsize=2)
def _worker_tagger(path: Path, model_id: str) -> "Tagger":
    """Kept between tasks, as its word cache takes a while to warm."""
    tagger = weakner.load(path)
    if tagger.model_id != model_id:
        raise WeaknerError("The executors and the driver have different versions of weakner or its libraries.")
    # A fault of the set-up should end the job, and not fail its notes one by one.
    tagger.tag_arrow(["A first note."], analyses=nothing_analysed() if tagger.needs_spark_nlp else None)
    return tagger
