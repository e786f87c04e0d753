"""The part of the label tables that `fit` learns from."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

FIT_TERMS = 60_000
FIT_EXAMPLES_PER_TERM = 20
"""`fit` reads the commonest terms, and the first examples of each."""


@dataclass(frozen=True)
class Labels:
    """The sample of the three label tables that `fit` learns from, in a fixed order."""

    terms: pa.Table
    contexts: pa.Table
    """`term_id`, `feature` and `count`."""
    examples: pa.Table
    """`term_id`, `position` within the term, and the fields of EXAMPLE."""

    @classmethod
    def of(cls, terms: pa.Table, contexts: pa.Table, examples: pa.Table) -> "Labels":
        return cls(
            terms.sort_by("term_id").combine_chunks(),
            contexts.sort_by([("term_id", "ascending"), ("feature", "ascending")]).combine_chunks(),
            examples.sort_by([("term_id", "ascending"), ("position", "ascending")]).combine_chunks(),
        )

    def rows_of(self, table: pa.Table) -> np.ndarray:
        """For each row of `contexts` or `examples`, its term's row."""
        return np.searchsorted(self.terms["term_id"].to_numpy(), table["term_id"].to_numpy())
