"""The runs table: one row for each run of `weakner tag`."""

import uuid
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from pyspark.sql import functions as F

import weakner
from weakner.spark.census import too_many
from weakner.spark.tables import Table

_SQL_TYPES = {str: "string", int: "bigint", float: "double", datetime: "timestamp"}


@dataclass
class Run:
    """Filled in as the run goes on."""

    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    outcome: str = "error"
    model: str = ""
    model_id: str = ""
    weakner_version: str = weakner.__version__
    notes: int = 0
    duplicates: int = 0
    new: int = 0
    changed: int = 0
    retried: int = 0
    unchanged: int = 0
    tagged: int = 0
    ok: int = 0
    empty: int = 0
    too_long: int = 0
    failed: int = 0
    failed_again: int = 0
    mentions: int = 0
    deleted: int = 0
    planning_seconds: float = 0.0
    seconds: float = 0.0

    def elapsed(self) -> float:
        return round((datetime.now(UTC) - self.started_at).total_seconds(), 1)

    def excess_failures(self, table: Table, max_failed_share: float) -> str | None:
        """The failures that make this run an error, in words.

        Notes that fail every night neither hide nor condemn a night's new ones. A run with none of its own answers
        for the last one that had some, so that a scheduler's retry does not turn an error into a success.
        """
        if too_many(self.failed, self.notes, max_failed_share):
            return f"{self.failed:,} of {self.notes:,} notes"
        latest = asdict(self) if self.new or self.changed or self.failed < 2 else _last_with_fresh_notes(table)
        failed = min(self.failed, latest.get("failed", 0) - (latest.get("failed_again") or 0))
        fresh = latest.get("new", 0) + latest.get("changed", 0)
        return f"{failed:,} of {fresh:,} new or changed notes" if too_many(failed, fresh, max_failed_share) else None

    def record(self, table: Table) -> None:
        self.seconds = self.elapsed()
        columns = [F.lit(value).cast(_SQL_TYPES[type(value)]).alias(name) for name, value in asdict(self).items()]
        table.append(table.spark.range(1, numPartitions=1).select(*columns))


def _last_with_fresh_notes(table: Table) -> dict[str, Any]:
    rows = table.read().where("new + changed > 0").orderBy(F.desc("started_at")).head(1) if table.exists() else []
    return rows[0].asDict() if rows else {}
