"""Mentions while they are being worked on: records over a batch's tokens."""

import numpy as np

from weakner.compiled import Record, compiled

MOST_HOLES = 2
SPAN = np.dtype(
    [
        ("first", "i4"),  # tokens, `stop` exclusive
        ("stop", "i4"),
        ("holes", "i4", (MOST_HOLES, 2)),  # in order, the (first, stop) left out of a discontinuous span; else zeros
        ("term", "i4"),  # the lexicon's term that names it, or -1
        ("score", "f4"),
        ("label", "i2"),  # index into the model's classes
        ("evidence", "u1"),
    ],
    align=True,
)


def new_spans(first: np.ndarray, stop: np.ndarray, **fields: object) -> np.ndarray:
    """Continuous spans without a term, unless `fields` say otherwise."""
    spans = np.zeros(len(first), SPAN)
    spans["first"], spans["stop"], spans["term"] = first, stop, -1
    for name, values in fields.items():
        spans[name] = values
    return spans


@compiled
def clear(span: Record) -> None:
    """Make a slot of `np.empty` ready to fill. That lets a loop have room for a span at every token, at no cost."""
    span.stop, span.holes[:] = 0, 0


def in_order(spans: np.ndarray) -> np.ndarray:
    """By first token and then by last; ties keep their order."""
    return spans.take(np.argsort((spans["first"].astype(np.int64) << 32) | spans["stop"], kind="stable"))


def without_overlaps(spans: np.ndarray, priority: np.ndarray) -> np.ndarray:
    """Of spans that overlap, those of the highest priority; in order."""
    if not len(spans):
        return spans
    return in_order(spans.take(_claim_tokens(spans, np.argsort(-priority, kind="stable"))))


def with_longer(spans: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Both kinds together. Where they overlap the longer wins, and at equal length the first kind."""
    if not len(others):
        return spans
    both = np.concatenate([spans, others])
    return without_overlaps(both, both["stop"] - both["first"])


@compiled
def _claim_tokens(spans: np.ndarray, order: np.ndarray) -> np.ndarray:
    claimed = np.zeros(spans["stop"].max(), np.bool_)
    kept = np.empty_like(order)
    count = 0
    for index in order:
        span = spans[index]
        free = True
        for token in range(span.first, span.stop):
            free = free and not claimed[token]
        if free:
            for token in range(span.first, span.stop):
                claimed[token] = True
            kept[count] = index
            count += 1
    return kept[:count]
