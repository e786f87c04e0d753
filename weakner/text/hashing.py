"""Stable 64-bit hashes of words, and an index from hashes to numbers.

Words are known by these hashes wherever they outlive a process. Zero is never a hash: it marks an empty slot.
"""

from collections.abc import Sequence

import numpy as np

from weakner.compiled import compiled

SEED = -3750763034362895579  # FNV-1a's offset basis and prime
PRIME = 1099511628211
SLOT = np.dtype([("hash", "i8"), ("value", "i8")])


@compiled
def scramble(state: int) -> int:
    """Spread a running hash over all its bits."""
    state = (state ^ ((state >> 32) & 0xFFFFFFFF)) * -7046029254386353131
    state ^= (state >> 29) & 0x7FFFFFFFF
    return state if state else 1


@compiled
def combine(first: int, second: int) -> int:
    """The hash of a pair; order matters."""
    return scramble(first * -4658895280553007687 + second)


@compiled
def hash_bytes(data: np.ndarray, begin: int, end: int) -> int:
    state = SEED
    for position in range(begin, end):
        state = (state ^ data[position]) * PRIME
    return scramble(state)


def pack(strings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Strings without line breaks as UTF-8: string `i` is `data[starts[i] : starts[i + 1] - 1]`."""
    data = np.frombuffer(bytearray("\n".join(["", *strings, ""]), "utf-8"), np.uint8)
    return data, np.flatnonzero(data == 10) + 1


def hash_strings(strings: Sequence[str]) -> np.ndarray:
    return _hash_packed(*pack(strings))


@compiled
def _hash_packed(data: np.ndarray, starts: np.ndarray) -> np.ndarray:
    hashes = np.empty(len(starts) - 1, np.int64)
    for index in range(len(hashes)):
        hashes[index] = hash_bytes(data, starts[index], starts[index + 1] - 1)
    return hashes


@compiled
def combine_all(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    hashes = np.empty(len(firsts), np.int64)
    for index in range(len(hashes)):
        hashes[index] = combine(firsts[index], seconds[index])
    return hashes


@compiled
def slot_of(slots: np.ndarray, key: int) -> int:
    """Where `key` is in an open-addressed table with a `hash` field, or else the empty slot where it belongs."""
    slot = (((key >> 32) & 0xFFFFFFFF) * len(slots)) >> 32
    while slots[slot].hash != key and slots[slot].hash != 0:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@compiled
def build_index(keys: np.ndarray, room: int = 0) -> np.ndarray:
    """An index from each hash to its first position, with room for more."""
    index = np.zeros(2 * (len(keys) + room) + 1, SLOT)
    for position in range(len(keys) - 1, -1, -1):
        slot = index[slot_of(index, keys[position])]
        slot.hash, slot.value = keys[position], position
    return index


@compiled
def find(index: np.ndarray, key: int) -> int:
    """The position of a hash, or -1."""
    slot = index[slot_of(index, key)]
    return slot.value if slot.hash else -1


@compiled
def find_all(index: np.ndarray, keys: np.ndarray) -> np.ndarray:
    positions = np.empty(len(keys), np.int64)
    for number in range(len(keys)):
        positions[number] = find(index, keys[number])
    return positions
