"""How to reach Spark."""

from weakner.config.base import Settings


class SparkSettings(Settings):
    master: str | None = None
    """The Spark master. By default an active session or spark-submit's is used, and otherwise local[*]."""
