"""The English side of a transfer as a DataFrame of pairs, from whichever of its four sources is given."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from weakner.config.transfer import TransferSettings
from weakner.errors import WeaknerError
from weakner.formats.document import Document, GoldMention
from weakner.formats.gold import read_gold
from weakner.mention import Mention
from weakner.spark.batches import map_batches, partitions_for
from weakner.spark.census import distinct_notes
from weakner.spark.locations import fetch_files
from weakner.spark.sources import read_notes
from weakner.spark.tagging import OK, open_model, tag_notes
from weakner.text.engine import Engine
from weakner.transfer.english import sentences, with_gold
from weakner.transfer.pairs import ENGLISH, PAIRS, Pair, to_batch
from weakner.transfer.parallel import read_parallel

if TYPE_CHECKING:
    from weakner.tagging.tagger import Tagger

Facts = dict[str, object]


def english_side(spark: SparkSession, settings: TransferSettings) -> tuple[DataFrame, Facts]:
    """The pairs with their English mentions, and counts of what was left out."""
    tagger = _english_model(spark, settings) if settings.model else None
    if tagger and settings.notes:
        return _from_notes(spark, settings, tagger)
    if not settings.parallel:
        engine = Engine(ENGLISH)
        return _frame(spark, [pair for note in _gold(spark, settings) for pair in sentences(note, engine)]), {}
    files = _local(spark, settings.parallel)
    pairs, one_sided = read_parallel(files, settings.language, settings.parallel_encoding)
    facts: Facts = {"lines with one side only": one_sided} if one_sided else {}
    if tagger:
        return _tag_pairs(_frame(spark, pairs), tagger), facts
    if not (annotated := with_gold(pairs, _gold(spark, settings))):
        raise WeaknerError("No English sentence of --parallel stands in --gold. They must be the same text.")
    return _frame(spark, annotated), facts | {"pairs not in the gold": len(pairs) - len(annotated)}


def _english_model(spark: SparkSession, settings: TransferSettings) -> "Tagger":
    tagger = open_model(spark, str(settings.model))
    if (language := tagger.folder.manifest["language"]) != ENGLISH:
        raise WeaknerError(f"--model must tag English, and {settings.model} is for language {language}.")
    _check_labels(settings, tagger.labels, "--model")
    return tagger


def _gold(spark: SparkSession, settings: TransferSettings) -> list[Document]:
    documents = read_gold(_local(spark, settings.gold), settings.gold_encoding, settings.gold_labels)
    if len({document.note_id for document in documents}) < len(documents):
        raise WeaknerError("Two different notes of --gold have the same id. Transfer one corpus at a time.")
    _check_labels(settings, {mention.label for document in documents for mention in document.mentions}, "--gold")
    return documents


def _check_labels(settings: TransferSettings, labels: Iterable[str], option: str) -> None:
    if missing := settings.labels.difference(labels):
        raise WeaknerError(f"{option} has no class {', '.join(sorted(missing))}. It has {', '.join(sorted(labels))}.")


def _local(spark: SparkSession, sources: Iterable[str]) -> list[str]:
    return [str(fetch_files(spark, source)) if ":/" in source else source for source in sources]


def frame_of(spark: SparkSession, table: pa.Table) -> DataFrame:
    if hasattr(DataFrame, "toArrow"):
        return spark.createDataFrame(table)
    return spark.createDataFrame(table.to_pylist(), from_arrow_schema(table.schema))  # Spark 3.5


def _frame(spark: SparkSession, pairs: list[Pair]) -> DataFrame:
    size = sum(len(pair.source) for pair in pairs)
    return frame_of(spark, pa.table(to_batch(pairs))).repartition(partitions_for(spark, size))


def _tag_pairs(pairs: DataFrame, tagger: "Tagger") -> DataFrame:
    def convert(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            # A pair that could not be tagged loses its translation, so that it is no silver.
            yield to_batch(
                Pair(row["note_id"], row["text"], row["target"] if row["status"] == OK else "", _mentions(row))
                for row in batch.to_pylist()
            )

    notes = pairs.select(
        "note_id", F.col("source").alias("text"), "target", F.lit(None).cast("date").alias("note_date")
    )
    return map_batches(tag_notes(notes, tagger, ["note_id", "text", "target"]), convert, PAIRS)


def _mentions(row: dict[str, Any]) -> tuple[GoldMention, ...]:
    return tuple(GoldMention.from_tagged(Mention.from_row(mention)) for mention in row["mentions"])


def _from_notes(spark: SparkSession, settings: TransferSettings, tagger: "Tagger") -> tuple[DataFrame, Facts]:
    """Notes are tagged whole, so that their headings and abbreviations count, and then cut into sentences."""

    def cut(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        engine = Engine(ENGLISH)
        for row in (row for batch in batches for row in batch.to_pylist()):
            yield to_batch(sentences(Document(row["note_id"], row["text"], _mentions(row)), engine, row["person_id"]))

    notes = distinct_notes(read_notes(spark, settings), settings.max_failed_share)
    notes = notes.withColumns({name: F.col(name).cast("string") for name in ("note_id", "person_id")})
    results = tag_notes(notes, tagger, ["note_id", "person_id", "text"])
    facts = {f"notes {status}": count for status, count in sorted(results.groupBy("status").count().collect())}
    return map_batches(results.where(F.col("status") == OK), cut, PAIRS), facts
