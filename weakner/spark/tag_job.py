"""`weakner tag`: check the notes, tag those that need it chunk by chunk, and record the run."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner import console
from weakner.config.tagging import TagSettings
from weakner.errors import WeaknerError
from weakner.spark import pending, places
from weakner.spark.annotations import COLUMNS, Annotations
from weakner.spark.batches import kept
from weakner.spark.census import VERSION, fingerprints, take_census, text_hash
from weakner.spark.nlp.library import packages_for
from weakner.spark.progress import spark_step
from weakner.spark.runs import Run
from weakner.spark.session import spark_session
from weakner.spark.sources import notes_to_reread
from weakner.spark.tables import Table
from weakner.spark.tagging import FAILED, STATUSES, TOO_LONG, open_model, tag_notes

if TYPE_CHECKING:
    from weakner.tagging.tagger import Tagger

IDS_IN_SUMMARY = 5


def run_tag(settings: TagSettings) -> None:
    with spark_session(settings, packages_for(settings.model, "model")) as spark:
        job = TagJob.of(spark, settings)
        excess = job.perform()
        console.summarise(f"Tagged into {settings.out}", job.facts())
    if excess:
        raise WeaknerError(
            f"{excess} failed, which is more than --max-failed-share {settings.max_failed_share}. The others are in "
            f"the table. If the notes are not {settings.encoding}, set --encoding."
        )


@dataclass(frozen=True)
class TagJob:
    spark: SparkSession
    settings: TagSettings
    tagger: "Tagger"
    table: Annotations
    runs: Table
    run: Run

    @classmethod
    def of(cls, spark: SparkSession, settings: TagSettings) -> "TagJob":
        tagger = open_model(spark, settings.model)
        runs = Table(spark, places.sibling(settings.out, "runs"), "runs")
        run = Run(model=settings.model, model_id=tagger.model_id)
        return cls(spark, settings, tagger, Annotations(spark, settings.out), runs, run)

    def perform(self) -> str | None:
        """Nothing is written until the notes and both tables have passed their checks. Returns any excess failures."""
        exists, _ = self.table.exists(), self.runs.exists()
        with notes_to_reread(self.spark, self.settings) as given:
            notes = self.table.conformed(given) if exists else given
            earlier = self.table.rows() if exists else None
            with kept(pending.with_states(fingerprints(notes), earlier, self.run.model_id)) as states:
                with spark_step(self.spark, "Checking notes"):
                    chunks = self._plan(states, exists)
                try:
                    self._write(notes, states, chunks)
                except Exception:
                    with suppress(Exception):  # the first error is the one to report
                        self._count()
                        self.run.record(self.runs)
                    raise
        self._count()
        excess = self.run.excess_failures(self.runs, self.settings.max_failed_share)
        self.run.outcome = "too_many_failed" if excess else "ok"
        self.run.record(self.runs)
        return excess

    def facts(self) -> dict[str, object]:
        run = self.run
        facts: dict[str, object] = {
            "notes": f"{run.notes:,} ({run.new:,} new, {run.changed:,} changed, {run.unchanged:,} unchanged)",
            "tagged": run.tagged,
            "mentions": run.mentions,
            **{name: count for name in ("retried", "empty", "duplicates", "deleted") if (count := getattr(run, name))},
        }
        for status, hint in ((TOO_LONG, ""), (FAILED, "; bytes that do not decode? See --encoding")):
            if count := getattr(run, status):
                ids = self._written().where(F.col("status") == status).select("note_id").head(IDS_IN_SUMMARY)
                facts[status] = f"{count:,} (note_id {', '.join(str(row[0]) for row in ids)}{hint})"
        return facts | {"model": run.model_id, "seconds": run.seconds}

    def _plan(self, states: DataFrame, exists: bool) -> list[pending.Chunk]:
        census = take_census(states, self.settings.max_failed_share)
        if not census.notes and self.settings.delete_missing:
            raise WeaknerError("The input is empty, so --delete-missing would delete every row. Nothing was changed.")
        if not census.notes and not exists:
            raise WeaknerError(f"There are no notes in {', '.join(self.settings.notes)}.")
        chunks, counts = pending.plan_chunks(states, self.settings.chunk_size)
        vars(self.run).update(counts, notes=census.notes, duplicates=census.duplicates)
        self.run.planning_seconds = self.run.elapsed()
        return chunks

    def _write(self, notes: DataFrame, states: DataFrame, chunks: list[pending.Chunk]) -> None:
        self.table.create(self._tagged(notes).schema)
        self.table.create_flat_view()
        for number, chunk in enumerate(chunks, 1):
            with spark_step(self.spark, f"Tagging {chunk.state} notes, chunk {number} of {len(chunks)}"):
                all_alike = getattr(self.run, chunk.state) == self.run.notes
                rows = self._tagged(pending.notes_of(chunk, notes, states, all_alike))
                self.table.merge(rows, chunk.first_id, chunk.last_id, replace=chunk.state != pending.NEW)
                if chunk.state == pending.RETRIED:
                    self.run.failed_again = self._written().where(F.col("status") == FAILED).count()
        if self.settings.delete_missing:
            with spark_step(self.spark, "Deleting missing notes"):
                missing = self.table.rows().select("note_id").join(states.select("note_id"), "note_id", "left_anti")
                if count := missing.count():
                    self.table.delete(missing)
                    self.run.deleted = count

    def _tagged(self, notes: DataFrame) -> DataFrame:
        # Hashed again here, so that a row always describes the text that was tagged, even if the source has moved on.
        tagged = tag_notes(notes.withColumn("text_hash", text_hash()), self.tagger, ["note_id", *VERSION])
        stamp = {"model_id": F.lit(self.run.model_id), "run_id": F.lit(self.run.run_id), "tagged_at": F.now()}
        return tagged.withColumns(stamp).select(*COLUMNS)

    def _written(self) -> DataFrame:
        return self.table.rows().where(F.col("run_id") == self.run.run_id)

    def _count(self) -> None:
        """From the table, which unlike an accumulator does not count a retried task twice."""
        if self.run.unchanged == self.run.notes:
            return
        by_status = (F.count_if(F.col("status") == status).alias(status) for status in STATUSES)
        found = F.coalesce(F.sum(F.size("mentions.begin")), F.lit(0)).alias("mentions")
        [counts] = self._written().agg(F.count("*").alias("tagged"), found, *by_status).collect()
        vars(self.run).update(counts.asDict())
