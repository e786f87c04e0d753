"""Counts, witnesses and a bounded sample of examples for each term, in a form that partitions can merge."""

import numpy as np
import pyarrow as pa

from weakner import ragged
from weakner.compiled import compiled
from weakner.text.batch import Batch, Shape
from weakner.text.hashing import build_index, combine, hash_bytes, slot_of
from weakner.training.examples import EXAMPLE, WINDOW, fill_window, to_examples

EXAMPLES_PER_TERM = 50
WITNESSES_PER_TERM = 32
"""Of the hashes of a term's patients, the lowest are kept: enough to count up to this many, and to estimate beyond."""
LONGEST_WINDOW = 1000

TALLY = pa.schema(
    [
        ("term_id", pa.int64()),
        ("occurrences", pa.int64()),
        ("notes", pa.int64()),
        ("witnesses", pa.list_(pa.int64())),
        ("examples", pa.list_(EXAMPLE)),
    ]
)
COUNTS = np.dtype([(name, "i8") for name in ("id", "occurrences", "notes", "last_note", "witnesses", "examples")])
POSITIVE = (1 << 63) - 1


def lowest(groups: np.ndarray, values: np.ndarray, group_count: int, most: int) -> tuple[np.ndarray, pa.Array]:
    """The indices of each group's lowest distinct values, in order, and where each group starts among them."""
    order = np.lexsort((values, groups))
    order = order[ragged.is_first(groups[order], values[order])]
    order = order[ragged.ranks(groups[order]) < most]
    return order, pa.array(ragged.starts_of(np.bincount(groups[order], minlength=group_count)), pa.int32())


class Tally:
    def __init__(self) -> None:
        self.terms = self.example_count = self._notes = 0
        self._counts = np.zeros(0, COUNTS)
        self._witnesses = np.zeros((0, WITNESSES_PER_TERM), np.int64)
        self._example_hashes = np.zeros((0, EXAMPLES_PER_TERM), np.int64)
        self._index = build_index(self._counts["id"].copy())
        self._examples: list[pa.Array] = []
        self._example_terms: list[np.ndarray] = []

    def add(self, batch: Batch, candidates: np.ndarray, ids: np.ndarray, patients: np.ndarray) -> None:
        rows, self.terms = self._rows_of(ids)
        notes = batch.note_of(candidates["first"])
        windows, hashes, contexts = _windows(batch.data, batch.tokens, candidates)
        # Without a patient, only a new context counts as a new witness: notes are copied forward.
        witnesses = np.where(patients[notes] != 0, patients[notes], contexts) & POSITIVE
        arrays = self._counts, self._witnesses, self._example_hashes
        kept = _count(rows, notes + self._notes + 1, witnesses, hashes, *arrays)
        self._examples.append(to_examples(batch, windows[kept], hashes[kept]))
        self._example_terms.append(rows[kept])
        self._notes, self.example_count = self._notes + len(batch), self.example_count + int(kept.sum())

    def _rows_of(self, ids: np.ndarray) -> tuple[np.ndarray, int]:
        rows, done, terms = np.empty(len(ids), np.int32), 0, self.terms
        while True:
            done, terms = _number(ids, rows, done, self._index, self._counts, terms)
            if done == len(ids):
                return rows, terms
            room = terms + 4096
            self._counts = np.concatenate([self._counts, np.zeros(room, COUNTS)])
            self._witnesses = np.pad(self._witnesses, ((0, room), (0, 0)))
            self._example_hashes = np.pad(self._example_hashes, ((0, room), (0, 0)))
            self._index = build_index(self._counts["id"][:terms].copy(), room)

    def rows(self) -> list[pa.RecordBatch]:
        if not self.terms:
            return []
        counts, examples = self._counts[: self.terms], pa.concat_arrays(self._examples)
        hashes = examples.field("hash").to_numpy()
        kept, starts = lowest(np.concatenate(self._example_terms), hashes, self.terms, EXAMPLES_PER_TERM)
        witnesses = self._witnesses[: self.terms][np.arange(WITNESSES_PER_TERM) < counts["witnesses"][:, None]]
        columns = [
            *(counts[name] for name in ("id", "occurrences", "notes")),
            pa.ListArray.from_arrays(pa.array(ragged.starts_of(counts["witnesses"]), pa.int32()), witnesses),
            pa.ListArray.from_arrays(starts, examples.take(kept)),
        ]
        return pa.table(columns, schema=TALLY).to_batches(max_chunksize=10_000)


@compiled
def _windows(data: np.ndarray, tokens: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each candidate's window, the hash of its exact text, and the hash of its neighbours without numbers."""
    windows = np.empty(len(candidates), WINDOW)
    hashes, contexts = np.empty(len(candidates), np.int64), np.empty(len(candidates), np.int64)
    for index, candidate in enumerate(candidates):
        window = windows[index]
        fill_window(window, tokens, candidate.first, candidate.stop)
        if window.limit - window.start > LONGEST_WINDOW:
            window.start, window.limit, window.tags = window.begin, window.end, 0
        place = (np.int64(window.begin - window.start) << 32) | window.tags
        hashes[index] = combine(hash_bytes(data, window.start, window.limit), place) & POSITIVE
        context = 1
        for step in (-2, -1, 0, 1):
            near = step + (candidate.first if step < 0 else candidate.stop)
            token = tokens[min(max(near, -1), len(tokens) - 1)]
            counts = window.start <= token.begin < window.limit and token.shape != Shape.NUMBER
            context = combine(context, token.key if counts else 0)
        contexts[index] = context
    return windows, hashes, contexts


@compiled
def _number(
    ids: np.ndarray, rows: np.ndarray, done: int, index: np.ndarray, counts: np.ndarray, terms: int
) -> tuple[int, int]:
    """Give each id its row, until all are done or `counts` is full."""
    while done < len(ids) and terms < len(counts):
        slot = index[slot_of(index, ids[done])]
        if slot.hash == 0:
            slot.hash, slot.value, counts[terms].id = ids[done], terms, ids[done]
            terms += 1
        rows[done] = slot.value
        done += 1
    return done, terms


@compiled
def _count(
    rows: np.ndarray,
    notes: np.ndarray,
    witnesses: np.ndarray,
    hashes: np.ndarray,
    counts: np.ndarray,
    lowest_witnesses: np.ndarray,
    lowest_hashes: np.ndarray,
) -> np.ndarray:
    """Count the occurrences, and say which ones are among their term's examples so far."""
    kept = np.zeros(len(rows), np.bool_)
    for index, row in enumerate(rows):
        count = counts[row]
        count.occurrences += 1
        if count.last_note != notes[index]:
            count.notes, count.last_note = count.notes + 1, notes[index]
            if _offer(lowest_witnesses, row, count.witnesses, witnesses[index]):
                count.witnesses = min(count.witnesses + 1, WITNESSES_PER_TERM)
        if _offer(lowest_hashes, row, count.examples, hashes[index]):
            kept[index], count.examples = True, min(count.examples + 1, EXAMPLES_PER_TERM)
    return kept


@compiled
def _offer(table: np.ndarray, row: int, size: int, value: int) -> bool:
    """Put a value into a sorted row of `size` values, if it is new and there is room or it is not the highest."""
    place = size
    while place > 0 and table[row, place - 1] > value:
        place -= 1
    if place == table.shape[1] or (place > 0 and table[row, place - 1] == value):
        return False
    for moved in range(min(size, table.shape[1] - 1), place, -1):
        table[row, moved] = table[row, moved - 1]
    table[row, place] = value
    return True
