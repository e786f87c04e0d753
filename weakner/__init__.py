"""Clinical named-entity recognition that needs no manual annotation."""

from __future__ import annotations

import importlib
import os
from typing import TYPE_CHECKING, Any

from weakner.errors import WeaknerError

if TYPE_CHECKING:
    from weakner.tagging.tagger import Tagger

__all__ = ["WeaknerError", "load"]
__version__ = "0.1.0"


def load(model: str | os.PathLike[str]) -> Tagger:
    """Open a model folder for tagging in this process. Needs neither Spark nor Java."""
    from weakner.tagging.tagger import Tagger

    return Tagger(model)


def __getattr__(name: str) -> Any:
    # `weakner.spark.annotate` works after a bare `import weakner`, without every user paying for pyspark.
    if name == "spark":
        return importlib.import_module("weakner.spark")
    raise AttributeError(f"module 'weakner' has no attribute {name!r}")
