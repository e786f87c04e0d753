"""Finds the Spark session to work in, or starts one."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pyspark.sql import SparkSession

from weakner import console
from weakner.config.spark import SparkSettings
from weakner.errors import WeaknerError
from weakner.spark import java
from weakner.spark.failures import plain_errors

DELTA = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
CORES_IF_UNKNOWN = 64


@contextmanager
def spark_session(settings: SparkSettings, packages: Sequence[str] = ()) -> Iterator[SparkSession]:
    """The session for a job. `packages` are Maven coordinates that a new session needs besides Delta.

    Spark's errors leave the block as WeaknerError, and only a session that was started here is stopped.
    """
    with plain_errors():
        if active := SparkSession.getActiveSession():
            yield active
        elif "DATABRICKS_RUNTIME_VERSION" in os.environ:
            yield SparkSession.builder.getOrCreate()
        else:
            with console.step("Starting Spark"):
                spark = _start(settings, packages)
            try:
                yield spark
            finally:
                spark.stop()


def is_connect(spark: SparkSession) -> bool:
    """Whether this is a Spark Connect client, which has no SparkContext and no JVM."""
    return ".connect." in type(spark).__module__


def cores(spark: SparkSession) -> int:
    """How many tasks can run at once."""
    return CORES_IF_UNKNOWN if is_connect(spark) else spark.sparkContext.defaultParallelism


def _start(settings: SparkSettings, packages: Sequence[str]) -> SparkSession:
    master = settings.master or os.environ.get("SPARK_REMOTE") or "local[*]"
    chosen = dict(pair.split("=", 1) for pair in settings.spark_conf)
    if master.startswith("sc://"):
        return SparkSession.builder.remote(master).config(map={**chosen}).getOrCreate()
    if "PYSPARK_GATEWAY_PORT" in os.environ:  # spark-submit has started the JVM and chosen the master
        return SparkSession.builder.config(map={**chosen}).getOrCreate()
    java.check_java()
    jars = [str(jar) for jar in java.find_jars(settings.jars, packages)]
    conf = _quiet_driver() | DELTA | {"spark.master": master}
    if master == "local" or master.startswith("local["):
        os.environ["PYSPARK_PYTHON"] = sys.executable
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        conf |= _one_machine() | {"spark.driver.extraClassPath": os.pathsep.join(jars)}
    else:
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        conf["spark.jars"] = ",".join(jars)
    return _launch(conf | chosen)


def _quiet_driver() -> dict[str, str]:
    logging = Path(__file__).with_name("quiet.log4j2.properties").as_uri()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return {
        "spark.app.name": "weakner",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.memory": f"{max(1024, min(memory // 4 >> 20, 2048 + 768 * (os.cpu_count() or 1)))}m",
        "spark.driver.defaultJavaOptions": f"-Dlog4j2.configurationFile={logging} -XX:+UseParallelGC",
        "spark.python.sql.dataFrameDebugging.enabled": "false",
        **{f"spark.executorEnv.{name}": "1" for name in THREAD_LIMITS},
    }


def _one_machine() -> dict[str, str]:
    return {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.maxResultSize": "0",
        "spark.sql.shuffle.partitions": str(2 * (os.cpu_count() or 1)),
        "spark.databricks.delta.snapshotPartitions": "1",
        # Listing a local folder is quicker than starting the tasks that would share the work.
        "spark.sql.sources.parallelPartitionDiscovery.threshold": "1000000",
        "spark.sql.artifact.isolation.enabled": "false",
    }


def _launch(conf: dict[str, str]) -> SparkSession:
    with tempfile.TemporaryFile() as jvm_output:
        try:
            with _stderr_to(jvm_output):
                return SparkSession.builder.config(map={**conf}).getOrCreate()
        except Exception as error:
            # No note has been read yet, so the JVM's own words are safe to pass on.
            jvm_output.seek(0)
            lines = [*jvm_output.read().decode(errors="replace").splitlines(), *str(error).splitlines()]
            causes = [line for line in lines if line.strip() and not line.startswith(("\t", "WARNING"))]
            raise WeaknerError(f"Spark did not start: {' '.join(causes[:3])}") from None


@contextmanager
def _stderr_to(file: IO[bytes]) -> Iterator[None]:
    """Processes started in this block, and their children, keep the file as their standard error."""
    original = os.dup(2)
    os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
