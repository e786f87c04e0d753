"""What the sequence taggers ask of SPAN records."""

from collections.abc import Sequence

import numpy as np

from weakner.compiled import compiled
from weakner.text.trie import span_hash


def extents(spans: np.ndarray) -> np.ndarray:
    """One number for each span's first and last token, which sorts as `in_order` does."""
    return (spans["first"].astype(np.int64) << 32) | spans["stop"]


def of_classes(spans: np.ndarray, labels: Sequence[int]) -> np.ndarray:
    return spans.compress(np.isin(spans["label"], labels))


@compiled
def is_continuous(spans: np.ndarray) -> np.ndarray:
    return spans["holes"][:, 0, 1] == 0


@compiled
def owners_of_tokens(spans: np.ndarray, size: int) -> np.ndarray:
    """The span that each token is in, or -1."""
    owners = np.full(size, -1, np.int32)
    for index, span in enumerate(spans):
        owners[span.first : span.stop] = index
    return owners


def covered(spans: np.ndarray, size: int) -> np.ndarray:
    """Whether each token is in a span."""
    return owners_of_tokens(spans, size) >= 0


@compiled
def phrases_of(tokens: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The hash of each span's words, from its first to its last."""
    phrases = np.empty(len(spans), np.int64)
    for index, span in enumerate(spans):
        phrases[index] = span_hash(tokens, span.first, span.stop, 0)
    return phrases
