"""Spark's Python daemon, with a Tagger that finds nothing. All else in a tagging job stays as it is."""

import numpy as np
import pyarrow as pa
from pyspark.daemon import manager

from weakner.mention import MENTION
from weakner.tagging.tagger import Tagger


def _no_mentions(self: Tagger, texts: pa.Array, *_: object, **__: object) -> pa.ListArray:
    return pa.ListArray.from_arrays(np.zeros(len(texts) + 1, np.int32), pa.array([], MENTION))


if __name__ == "__main__":
    Tagger.tag_arrow = _no_mentions  # type: ignore[method-assign, assignment]
    manager()
