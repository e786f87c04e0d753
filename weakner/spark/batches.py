"""A DataFrame's rows in batches: shared out evenly, mapped by Python, kept, or brought to the driver."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from weakner.spark.failures import worker_errors
from weakner.spark.session import cores

SMALLEST_PARTITION = 500_000
LARGEST_PARTITION = 64_000_000
"""In bytes of text: enough to pay for starting a task, and a few seconds of tagging."""

BatchFunction = Callable[[Iterator[pa.RecordBatch]], Iterable[pa.RecordBatch]]


def map_batches(frame: DataFrame, function: BatchFunction, schema: pa.Schema | StructType) -> DataFrame:
    """`mapInArrow`, with no library's error message left in the executor's log."""

    def guarded(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        with worker_errors():
            yield from function(iter(batches))

    return frame.mapInArrow(guarded, from_arrow_schema(schema) if isinstance(schema, pa.Schema) else schema)


def partitions_for(spark: SparkSession, size: int) -> int:
    """How many partitions keep every core busy with `size` bytes of text, in whole waves of tasks."""
    slots = cores(spark)
    waves = math.ceil(size / LARGEST_PARTITION / slots)
    return max(1, min(waves * slots, size // SMALLEST_PARTITION))


@contextmanager
def kept(frame: DataFrame) -> Iterator[DataFrame]:
    """Compute a DataFrame once for several uses, on the executors' disks."""
    try:
        frame.persist(StorageLevel.DISK_ONLY)
    except PySparkException:  # serverless compute has no cache, and computes it each time
        yield frame
        return
    try:
        yield frame
    finally:
        frame.unpersist()


def collected(frame: DataFrame) -> pa.Table:
    """All the rows, on the driver."""
    if hasattr(frame, "toArrow"):
        return frame.toArrow()
    batches = cast(Any, frame)._collect_as_arrow()  # Spark 3.5
    return pa.Table.from_batches(batches, to_arrow_schema(frame.schema))
