"""A progress bar that follows Spark's tasks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from pyspark.sql import SparkSession

from weakner import console
from weakner.spark.session import is_connect

Report = Callable[[float, float], None]


@contextmanager
def spark_step(spark: SparkSession, title: str) -> Iterator[None]:
    """`console.step` for a block of Spark actions: the bar shows the tasks of the stages that are running."""
    follow = _follow_connect if is_connect(spark) else _follow_classic
    with console.step(title) as report, follow(spark, report) if console.err.is_terminal else nullcontext():
        yield


@contextmanager
def _follow_classic(spark: SparkSession, report: Report) -> Iterator[None]:
    tracker, finished = spark.sparkContext.statusTracker(), threading.Event()

    def poll() -> None:
        while not finished.wait(0.5):
            if stages := [info for stage in tracker.getActiveStageIds() if (info := tracker.getStageInfo(stage))]:
                report(sum(stage.numCompletedTasks for stage in stages), sum(stage.numTasks for stage in stages))

    poller = threading.Thread(target=poll, daemon=True)
    poller.start()
    try:
        yield
    finally:
        finished.set()
        poller.join()


@contextmanager
def _follow_connect(spark: SparkSession, report: Report) -> Iterator[None]:
    def handle(stages: Any, **_: Any) -> None:
        if stages:
            report(sum(stage.num_completed_tasks for stage in stages), sum(stage.num_tasks for stage in stages))

    handler: Any = handle
    if not hasattr(spark, "registerProgressHandler"):  # Spark 3.5
        yield
        return
    spark.registerProgressHandler(handler)
    try:
        yield
    finally:
        spark.removeProgressHandler(handler)
