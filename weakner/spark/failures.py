"""Turns failures in Spark and its workers into messages that never quote a note."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from weakner.errors import WeaknerError

MARK = "WeaknerError: "
"""What precedes a message of ours in the text of Spark's exception."""

_OURS = re.compile(rf"(?:errors\.|\] ){MARK}(.*?)(?: SQLSTATE: \w+)?$", re.MULTILINE)
_CONDITION = re.compile(r"(?:^|(?:Exception|Error): )\[([A-Z][A-Z_.]{5,})\]", re.MULTILINE)
_CLASS = re.compile(r"^(?:Caused by: |: |.*\): )?(?:\w+\.)+(\w+(?:Exception|Error))\b", re.MULTILINE)
_FILE = re.compile(r"while reading file (\S+?)\.(?:\s|$)")
_ADVICE = {
    r"No module named '(?:weakner|numba|pyarrow|numpy|pandas|pydantic)": (
        "The executors' Python lacks weakner or one of its dependencies. Install it there, or ship a packed "
        "environment with --archives."
    ),
    r"Failed to find (?:the )?data source: delta|DELTA_CONFIGURE_SPARK_SESSION|ClassNotFoundException: \S*delta": (
        "This Spark session has no Delta Lake. Start it with the settings in conf/cluster.properties."
    ),
    r"OutOfMemoryError": "Spark ran out of memory. Raise spark.driver.memory (local) or spark.executor.memory.",
    r"No space left on device": "A disk that Spark writes to is full.",
}
# These quote names and paths, never rows.
_HARMLESS = re.compile(
    r'No FileSystem for scheme "\w+"|Class [\w.]+ not found|(?:AccessControl|AccessDenied|UnknownHost)Exception: .*'
    r"|Mkdirs failed to create \S+|\S+ \(Permission denied\)"
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Let Spark's errors out as WeaknerError."""
    loggers = _query_loggers()
    for logger in loggers:  # pyspark would log the message before raising it
        logger.addFilter(_nothing)
    try:
        yield
    except Exception as error:
        if not type(error).__module__.startswith(("pyspark", "py4j", "delta", "grpc")):
            raise
        raise WeaknerError(explain(error)) from None
    finally:
        for logger in loggers:
            logger.removeFilter(_nothing)


@contextmanager
def worker_errors() -> Iterator[None]:
    """In a worker, keep a library's message out of the executor's log: only its type and place are passed on."""
    try:
        yield
    except WeaknerError as error:
        raise WeaknerError(str(error)) from None
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise WeaknerError(f"A worker failed with {type(error).__name__} at {place.filename}:{place.lineno}.") from None


def explain(error: Exception) -> str:
    """The cause of a Spark error, built from the parts of its message that cannot hold data."""
    message = str(error)
    if ours := _OURS.search(message):
        return ours[1].strip()
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, message):
            return advice
    if harmless := _HARMLESS.search(message):
        return f"Spark failed: {harmless[0]}"
    if type(error).__name__ == "AnalysisException":  # raised before any row is read
        return f"Spark failed: {message.splitlines()[0]}"
    kinds = dict.fromkeys([*_CONDITION.findall(message), *_CLASS.findall(message)] or [type(error).__name__])
    file = _FILE.search(message)
    subject = f"Spark cannot read {file[1]}, which may be damaged or cut short" if file else "Spark failed"
    return f"{subject}: {', '.join(kinds)}. The full message is withheld, as it may quote a note."


def _query_loggers() -> list[logging.Logger]:
    try:
        from pyspark.logger import PySparkLogger
    except ImportError:  # Spark 3.5 has none
        return []
    return [PySparkLogger.getLogger(name) for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger")]


def _nothing(record: logging.LogRecord) -> bool:
    return False
