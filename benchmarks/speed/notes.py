"""Makes any number of notes from a pool of real text, with fresh numbers and rare words at each repeat."""

import gzip
import itertools
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

MEAN_BYTES = 3200
NOTES_PER_PERSON = 5
SCHEMA = pa.schema(
    [("note_id", pa.int64()), ("person_id", pa.int64()), ("note_date", pa.date32()), ("text", pa.string())]
)
_DAYS = (np.datetime64("2010-01-01").astype(int), np.datetime64("2025-01-01").astype(int))
# A number keeps its first digit and a year its century, so that "type 2", doses and most dates stay plausible.
_NUMBER_TAIL = re.compile(rb"\b(?:(?:19|20)(?=\d\d\b)|\d)(\d+)")
_LONG_WORD = re.compile(rb"\b[A-Za-z][a-z]{5,}\b")


def read_share(folder: Path, held_out: bool) -> list[str]:
    """A folder's distinct raw texts: the third that is held out, or the two thirds that models are trained on."""
    texts: list[str] = []
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            texts += [json.loads(line)["text"] for line in file]
    return [text for text in dict.fromkeys(texts) if (zlib.crc32(text.encode()) % 3 == 0) == held_out]


def generate(pool: Sequence[str], count: int, seed: int = 0) -> Iterator[pa.RecordBatch]:
    """`count` notes, in one batch for each pass over the pool. The first pass has the real text unchanged."""
    random = np.random.default_rng(seed)
    made = 0
    for texts in _passes(pool, random):
        notes = _joined(texts, random)[: count - made]
        ids = np.arange(made, made + len(notes))
        days = random.integers(*_DAYS, len(notes), dtype=np.int32)
        yield pa.record_batch([ids, ids // NOTES_PER_PERSON, pa.array(days).cast(pa.date32()), notes], schema=SCHEMA)
        made += len(notes)
        if made == count:
            return


def _passes(pool: Sequence[str], random: np.random.Generator) -> Iterator[pa.StringArray]:
    real = pa.array([f"{text}\n\n" for text in pool])
    yield real
    _, offsets, buffer = real.buffers()
    content = buffer.to_pybytes()
    digits = np.array([at for match in _NUMBER_TAIL.finditer(content) for at in range(*match.span(1))], np.int64)
    letters = _rare_letters(content)
    for _ in itertools.count():
        fresh = np.frombuffer(content, np.uint8).copy()
        fresh[digits] = random.integers(ord("0"), ord("9") + 1, len(digits))
        fresh[letters] = random.integers(ord("a"), ord("z") + 1, len(letters))
        yield pa.StringArray.from_buffers(len(real), offsets, pa.py_buffer(fresh))


def _rare_letters(content: bytes) -> np.ndarray:
    """Where the second to fourth letters are, of each long word that occurs once. Its case and ending stay."""
    words = [(match[0].lower(), match.start()) for match in _LONG_WORD.finditer(content)]
    counts = Counter(word for word, _ in words)
    starts = np.array([start for word, start in words if counts[word] == 1], np.int64)
    return (starts[:, None] + np.arange(1, 4)).ravel()


def _joined(texts: pa.StringArray, random: np.random.Generator) -> pa.StringArray:
    """Shuffle whole texts and run neighbours together, so that notes have the wanted mean length."""
    _, offsets, buffer = texts.take(random.permutation(len(texts))).buffers()
    ends = np.frombuffer(offsets, np.int32)[1 : len(texts) + 1]
    count = int(np.clip(round(ends[-1] / MEAN_BYTES), 1, len(texts)))
    cuts = np.sort(random.choice(ends[:-1], count - 1, replace=False))
    return pa.StringArray.from_buffers(count, pa.py_buffer(np.r_[0, cuts, ends[-1]].astype(np.int32)), buffer)
