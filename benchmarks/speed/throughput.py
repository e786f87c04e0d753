"""The one timed loop for weakner and its peers. It runs in any environment, so it needs only the standard library."""

import gzip
import itertools
import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

WARM_UP_NOTES = 1000
WARM_UP_SECONDS = 2
FIRST_BYTES = 5_000_000
"""The start of a run is also timed apart: it is less than one pass over the pool, so no sentence has come before."""


def read_texts(path: str) -> Iterator[str]:
    with gzip.open(path, "rt") as file:
        yield from (json.loads(line)["text"] for line in file)


def memory(name: str) -> float:
    """One of Linux's figures for this process, such as RssAnon, in MB."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:")) * 1024 / 1e6


def measure(
    count_mentions: Callable[[Any], int],
    prepare: Callable[[list[str]], Any],
    batch_notes: int,
    warm_up: str,
    notes: str,
    seconds: float,
) -> dict[str, float]:
    """Rates by CPU time, after a warm-up on other text. Reading and `prepare` are not timed."""

    def totals(texts: Iterator[str], limit: float) -> Iterator[tuple[int, float, int, float]]:
        size, spent, mentions = 0, 0.0, 0
        while spent < limit and (batch := list(itertools.islice(texts, batch_notes))):
            prepared = prepare(batch)
            started = time.process_time()
            mentions += count_mentions(prepared)
            spent += time.process_time() - started
            size += sum(len(text.encode()) for text in batch)
            yield size, spent, mentions, memory("RssAnon")

    list(totals(itertools.islice(read_texts(warm_up), WARM_UP_NOTES), WARM_UP_SECONDS))
    progress = list(totals(read_texts(notes), seconds))
    size, spent, mentions, _ = progress[-1]
    first_size, first_spent, *_ = max((step for step in progress if step[0] <= FIRST_BYTES), default=progress[0])
    return {
        "MB/s": size / 1e6 / spent,
        "MB/s at first": first_size / 1e6 / first_spent,
        "MB tagged": size / 1e6,
        "Mentions per kB": mentions / size * 1e3,
        "Private MB": max(step[3] for step in progress),
        "Mapped MB": memory("RssFile") + memory("RssShmem"),
    }
