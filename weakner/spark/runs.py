"""The runs table: one row for each run of `weakner tag`."""

import uuid
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from pyspark.sql import functions as F

import weakner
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
    unchanged: int = 0
    tagged: int = 0
    ok: int = 0
    empty: int = 0
    too_long: int = 0
    failed: int = 0
    mentions: int = 0
    deleted: int = 0
    planning_seconds: float = 0.0
    seconds: float = 0.0

    def elapsed(self) -> float:
        return round((datetime.now(UTC) - self.started_at).total_seconds(), 1)

    def record(self, table: Table) -> None:
        self.seconds = self.elapsed()
        columns = [F.lit(value).cast(_SQL_TYPES[type(value)]).alias(name) for name, value in asdict(self).items()]
        table.append(table.spark.range(1, numPartitions=1).select(*columns))
