"""Works out which notes need tagging, and cuts that work into chunks that commit one by one."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from weakner.spark.annotations import EDITED, STALE
from weakner.spark.census import spread
from weakner.spark.tagging import FAILED

STATES = RETRIED, NEW, CHANGED, UNCHANGED = "retried", "new", "changed", "unchanged"
"""In the order of their chunks. Earlier failures come first, so that this run's are not taken for them."""
CHUNK_SIZE = 250_000
MOST_CHUNKS = 10
"""Each chunk scans the source for its range of ids. Bounding their number keeps the job linear when no file can be
skipped, without a second copy of the text."""
SAMPLES_PER_CHUNK = 200
MOST_IDS_TO_BROADCAST = 1_000_000


@dataclass(frozen=True)
class Chunk:
    """The notes in one state whose ids lie in a range. `notes` and `size` are estimates."""

    state: str
    first_id: Any
    last_id: Any
    includes_last: bool
    notes: int
    size: int

    @property
    def holds_id(self) -> Column:
        note_id = F.col("note_id")
        return (note_id >= self.first_id) & (note_id <= self.last_id if self.includes_last else note_id < self.last_id)


def with_states(prints: DataFrame, annotations: DataFrame | None, model_id: str) -> DataFrame:
    """Fingerprints with a `state`: new, retried (failed as it stands), changed (or by another model) or unchanged."""
    if annotations is None:
        return prints.withColumn("state", F.lit(NEW))
    new, old = prints.withColumn("model_id", F.lit(model_id)).alias("new"), annotations.alias("old")
    state = (
        F.when(F.col("old.note_id").isNull(), NEW)
        .when((F.col("old.status") == FAILED) & ~F.expr(EDITED), RETRIED)
        .when(F.expr(STALE), CHANGED)
        .otherwise(UNCHANGED)
    )
    joined = new.join(old, F.expr("new.note_id = old.note_id"), "left")
    return joined.select("new.note_id", "size", "undecodable", "copies", "differ", state.alias("state"))


def plan_chunks(states: DataFrame, chunk_size: int | None) -> tuple[list[Chunk], dict[str, int]]:
    """The chunks, and the number of notes in each state."""
    totals = states.groupBy("state").agg(F.count("*"), F.sum("size"), F.min("note_id"), F.max("note_id")).collect()
    chunks = []
    for state, notes, size, first_id, last_id in sorted(totals, key=lambda total: STATES.index(total[0])):
        if state == UNCHANGED:
            continue
        wanted = math.ceil(notes / (chunk_size or max(CHUNK_SIZE, math.ceil(notes / MOST_CHUNKS))))
        ranges = list(pairwise([first_id, *_cuts(states.where(F.col("state") == state), notes, wanted), last_id]))
        chunks += [
            Chunk(state, low, high, number == len(ranges), notes // len(ranges), (size or 0) // len(ranges))
            for number, (low, high) in enumerate(ranges, 1)
        ]
    return chunks, dict.fromkeys(STATES, 0) | {state: notes for state, notes, *_ in totals}


def notes_of(chunk: Chunk, notes: DataFrame, states: DataFrame, all_alike: bool) -> DataFrame:
    """A chunk's notes, spread over all cores. `all_alike` says that every note is in the chunk's state."""
    notes = notes.where(chunk.holds_id)
    if not all_alike:
        ids = states.where(chunk.holds_id & (F.col("state") == chunk.state)).select("note_id")
        notes = notes.join(F.broadcast(ids) if chunk.notes <= MOST_IDS_TO_BROADCAST else ids, "note_id", "left_semi")
    # The source may have gained a duplicate since it was checked.
    return spread(notes, chunk.size, has_duplicates=True)


def _cuts(states: DataFrame, notes: int, chunks: int) -> list[Any]:
    """Ids that divide the notes about evenly, from a sample in Spark's own order."""
    if chunks == 1:
        return []
    one_in = max(1, notes // (chunks * SAMPLES_PER_CHUNK))
    sample = states.where(F.pmod(F.xxhash64("note_id"), F.lit(one_in)) == 0).select("note_id")
    ids = [row["note_id"] for row in sample.coalesce(1).sortWithinPartitions("note_id").collect()]
    return [ids[len(ids) * number // chunks] for number in range(1, chunks)]
