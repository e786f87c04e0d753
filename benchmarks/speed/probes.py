"""Measurements of the Tagger, each made in a process of its own."""

import ctypes
import itertools
import re
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pyarrow as pa

import weakner
from benchmarks.speed import throughput
from benchmarks.speed.throughput import memory, read_texts

BATCH_NOTES = 1000


def first_note(model: str) -> int:
    return len(weakner.load(model).tag("Seen on 3 May 2021 for chest pain. No fever or cough."))


def rate(model: str, warm_up: str, notes: str, seconds: float) -> dict[str, float]:
    tag = partial(_count_mentions, weakner.load(model).tag_arrow)
    return throughput.measure(tag, pa.array, BATCH_NOTES, warm_up, notes, seconds)


def calls(model: str, warm_up: str, notes: str) -> dict[str, float]:
    """Median wall-clock seconds of each Python entry point, each call on text of its own."""
    tagger = weakner.load(model)
    known = list(itertools.islice(read_texts(warm_up), throughput.WARM_UP_NOTES))
    tagger.tag_many(known)
    tagger.qualify(known[0], _some_words(known[0]))
    texts = read_texts(notes)

    def take(count: int) -> list[str]:
        return list(itertools.islice(texts, count))

    def sentences() -> list[str]:
        return re.findall(r"[A-Z][^.\n]{40,160}\.", " ".join(take(100)))

    return {
        "`tag`, a sentence": _median(partial(tagger.tag, text) for text in sentences()),
        "`tag`, a note": _median(partial(tagger.tag, text) for text in take(100)),
        "`qualify`, a sentence": _median(partial(tagger.qualify, text, _some_words(text)) for text in sentences()),
        "`qualify`, a note": _median(partial(tagger.qualify, text, _some_words(text)) for text in take(100)),
        "`tag_many`, 1,000 notes": _median([partial(tagger.tag_many, take(1000))]),
    }


def long_note(model: str, warm_up: str, notes: str, kind: str, length: int) -> dict[str, float]:
    """CPU time for one note, and how far it raises the resident size."""
    tagger = weakner.load(model)
    tagger.tag_arrow(pa.array(itertools.islice(read_texts(warm_up), 100)))
    note = pa.array([_long_text(notes, kind, length)])
    _reset_peak()
    before, started = memory("VmRSS"), time.process_time()
    mentions = _count_mentions(tagger.tag_arrow, note)
    return {"seconds": time.process_time() - started, "MB": memory("VmHWM") - before, "mentions": mentions}


def _reset_peak() -> None:
    """Freed memory is handed back first, or what comes next would reuse it unseen."""
    pa.default_memory_pool().release_unused()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")


def _long_text(notes: str, kind: str, length: int) -> str:
    text = "chest pain " if kind == "one repeated term" else "".join(read_texts(notes))
    if kind == "no punctuation":
        text = re.sub(r"[\W_]+", " ", text)
    return (text * (length // len(text) + 1))[:length]


def _count_mentions(tag_arrow: Callable[[pa.Array], pa.ListArray], texts: pa.Array) -> int:
    return len(tag_arrow(texts).flatten())


def _some_words(text: str) -> list[tuple[int, int]]:
    return [word.span() for word in re.finditer(r"\w{9,}", text)]


def _median(actions: Iterable[Callable[[], object]]) -> float:
    seconds = []
    for action in actions:
        started = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)
