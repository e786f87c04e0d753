"""Everything that touches Spark. No other package imports pyspark."""

import importlib.util

from weakner.errors import WeaknerError

if importlib.util.find_spec("pyspark") is None:
    raise WeaknerError('This needs pyspark, which is not installed: run pip install "weakner[spark]".')

from weakner.spark.tagging import annotate, mentions

__all__ = ["annotate", "mentions"]
