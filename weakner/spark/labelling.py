"""`label` on Spark: executors tally their notes, the tallies are merged by term, and three Delta tables hold them."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH
from weakner.spark.batches import collected, map_batches
from weakner.spark.nlp.analysis import analysable, with_analysis
from weakner.spark.places import child
from weakner.spark.session import cores
from weakner.spark.shipping import Shipped, ship
from weakner.spark.tables import Table
from weakner.store import open_folder
from weakner.terminology.lexicon import Lexicon
from weakner.training.contexts import SUMMARY, TERMS, summarise_terms
from weakner.training.labelling import tally_notes
from weakner.training.labels import FIT_EXAMPLES_PER_TERM, FIT_TERMS, Labels
from weakner.training.tally import TALLY

TEXT_PER_MERGE = 100_000_000
"""Bytes of notes whose tallies one task merges in memory."""


def label_notes(notes: DataFrame, size: int, lexicon: Lexicon) -> DataFrame:
    """A SUMMARY row for each term, from `size` bytes of notes."""
    shipped = ship(notes.sparkSession, lexicon.folder)

    def tally(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return tally_notes(batches, _open(shipped))

    def merge(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        if tallies := list(batches):
            yield from summarise_terms(pa.Table.from_batches(tallies), _open(shipped)).to_batches(max_chunksize=5000)

    readable = notes.where((F.octet_length("text") <= MAX_NOTE_LENGTH) | (F.length("text") <= MAX_NOTE_LENGTH))
    readable = with_analysis(analysable(readable.select("text", "person_id"), lexicon.folder), lexicon.folder)
    # As bytes, so that a note that is not UTF-8 reaches the labeller, which passes over it.
    casts = {"text": F.col("text").cast("binary"), "person_id": F.col("person_id").cast("string")}
    tallies = map_batches(readable.withColumns(casts), tally, TALLY)
    merges = max(min(cores(notes.sparkSession), size // 2_000_000), size // TEXT_PER_MERGE, 1)
    return map_batches(tallies.repartition(merges, "term_id"), merge, SUMMARY)


def _open(shipped: Shipped) -> Lexicon:
    return Lexicon(open_folder(shipped.local_path(), "lexicon"))


@dataclass(frozen=True)
class LabelTables:
    """Each row carries a `labelling` id, so that `fit` notices tables that come from different runs or lexicons."""

    spark: SparkSession
    work: str

    @property
    def tables(self) -> list[Table]:
        return [Table(self.spark, child(self.work, name), name) for name in ("terms", "contexts", "examples")]

    def check_writable(self) -> None:
        for table in self.tables:
            table.exists()

    def write(self, summary: DataFrame, lexicon: Lexicon) -> None:
        stamp = F.lit(f"{lexicon.folder.id}-{uuid.uuid4().hex[:8]}")
        for table, rows in zip(self.tables, as_tables(summary), strict=True):
            table.overwrite(rows.withColumn("labelling", stamp))

    def read(self, lexicon: Lexicon) -> Labels:
        frames = [table.read() for table in self.tables]
        stamps = {row["labelling"] for frame in frames for row in frame.select("labelling").limit(1).collect()}
        if len(stamps) != 1 or not stamps.pop().startswith(lexicon.folder.id):
            raise WeaknerError(
                f"The tables in {self.work} are unfinished, or older than its lexicon. Run `weakner label`."
            )
        return sample(*(frame.drop("labelling") for frame in frames))


def as_tables(summary: DataFrame) -> tuple[DataFrame, DataFrame, DataFrame]:
    """The terms, contexts and examples."""
    contexts = summary.select("term_id", "term", F.inline("contexts"))
    examples = summary.select("term_id", "term", F.posexplode("examples").alias("position", "example"))
    return summary.select(*TERMS.names), contexts, examples.select("term_id", "term", "position", "example.*")


def sample(terms: DataFrame, contexts: DataFrame, examples: DataFrame) -> Labels:
    """Bring a bounded part of the tables to the driver."""
    commonest = terms.orderBy(F.desc("occurrences"), "term_id").limit(FIT_TERMS)
    chosen = F.broadcast(commonest.select("term_id"))
    examples = examples.where(F.col("position") < FIT_EXAMPLES_PER_TERM)
    details = (frame.drop("term").join(chosen, "term_id", "left_semi") for frame in (contexts, examples))
    return Labels.of(collected(commonest), *map(collected, details))
