"""Mentions as rows of the OMOP common data model's NOTE_NLP table, version 5.4."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, StringType, StructField, StructType

from weakner.formats.document import ASSERTIONS
from weakner.spark.batches import map_batches

SNIPPET_CONTEXT = 60
"""Characters on each side of a mention."""
_MODIFIERS = ("label", "concept_id", *ASSERTIONS, "section", "time_type", "time_value")


def note_nlp(notes: DataFrame, concepts: DataFrame | None) -> DataFrame:
    """`concepts` gives each concept id's `source_concept` and `standard_concept`."""
    rows = _with_snippets(notes).select(
        "note_id", "model_id", "tagged_at", F.inline(F.arrays_zip("mentions", "snippets"))
    )
    rows = rows.select("note_id", "model_id", "tagged_at", "snippets", "mentions.*")
    if concepts is None:
        rows = rows.withColumns({"source_concept": F.lit(None), "standard_concept": F.lit(None)})
    else:
        rows = rows.join(concepts, "concept_id", "left")
    absent = F.greatest("negated", "uncertain", "family")
    identity = F.xxhash64(F.col("note_id").cast("string"), "spans", "label")
    columns = {
        "note_nlp_id": F.shiftrightunsigned(identity, 1),
        "note_id": F.col("note_id"),
        "section_concept_id": F.lit(0),
        "snippet": _cut(F.col("snippets"), 250),
        "offset": F.col("begin").cast("string"),
        "lexical_variant": _cut(F.col("text"), 250),
        "note_nlp_concept_id": F.coalesce(F.col("standard_concept").cast("bigint"), F.lit(0)),
        "note_nlp_source_concept_id": F.coalesce(F.col("source_concept").cast("bigint"), F.lit(0)),
        "nlp_system": _cut(F.concat(F.lit("weakner "), "model_id"), 250),
        "nlp_date": F.to_date("tagged_at"),
        "nlp_datetime": F.col("tagged_at"),
        "term_exists": F.when(absent, "N").when(~absent, "Y"),
        "term_temporal": F.when(F.col("historical"), "past"),
        "term_modifiers": _cut(F.concat_ws(";", *map(_modifier, _MODIFIERS)), 2000),
    }
    return rows.select(*(column.alias(name) for name, column in columns.items()))


def _cut(text: Column, limit: int) -> Column:
    return F.substring(F.regexp_replace(text, r"\s+", " "), 1, limit)


def _modifier(name: str) -> Column:
    return F.concat(F.lit(f"{name}="), F.col(name).cast("string"))


def _with_snippets(notes: DataFrame) -> DataFrame:
    """In Python, since Spark's `substring` walks a note from its start for every mention."""

    def with_snippets(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            snippets = map(_snippets, batch["text"].to_pylist(), batch["mentions"])
            yield batch.drop_columns("text").append_column("snippets", pa.array(snippets, pa.list_(pa.string())))

    schema = StructType([*notes.drop("text").schema, StructField("snippets", ArrayType(StringType()))])
    return map_batches(notes, with_snippets, schema)


def _snippets(text: str | None, mentions: pa.ListScalar) -> list[str | None]:
    if not mentions.is_valid:
        return []
    begins, ends = (mentions.values.field(name).to_pylist() for name in ("begin", "end"))
    return [
        text and text[max(0, begin - SNIPPET_CONTEXT) : end + SNIPPET_CONTEXT].strip()
        for begin, end in zip(begins, ends, strict=True)
    ]
