"""How to reach Spark."""

from pydantic import field_validator

from weakner.config.base import Repeated, Settings


class SparkSettings(Settings):
    master: str | None = None
    """The Spark master, or sc://host for Spark Connect. By default an active session or spark-submit's is used, and
    otherwise local[*]."""
    jars: str | None = None
    """A folder with Delta's jars, for a machine that cannot reach Maven Central. WEAKNER_JARS also sets it."""
    spark_conf: Repeated = ()
    """A `key=value` setting for a session that weakner starts, such as spark.driver.memory=8g."""

    @field_validator("spark_conf")
    @classmethod
    def _pairs(cls, pairs: tuple[str, ...]) -> tuple[str, ...]:
        if not all("=" in pair for pair in pairs):
            raise ValueError("expected key=value")
        return pairs
