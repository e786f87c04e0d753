"""Lists of lists, held as one flat array and the index at which each list starts."""

import numpy as np


def starts_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners(starts: np.ndarray) -> np.ndarray:
    """For each item, the list that it is in."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def select(starts: np.ndarray, lists: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the items of the chosen lists, and where each list starts among them."""
    lengths = starts[lists + 1] - starts[lists]
    new_starts = starts_of(lengths)
    return np.repeat(starts[lists] - new_starts[:-1], lengths) + np.arange(new_starts[-1]), new_starts


def is_first(*sorted_columns: np.ndarray) -> np.ndarray:
    """Which rows differ from the row before."""
    first = np.zeros(len(sorted_columns[0]), bool)
    first[:1] = True
    for column in sorted_columns:
        first[1:] |= column[1:] != column[:-1]
    return first


def ranks(sorted_groups: np.ndarray) -> np.ndarray:
    """Each row's position within its group."""
    positions = np.arange(len(sorted_groups))
    return positions - np.maximum.accumulate(np.where(is_first(sorted_groups), positions, 0))


def distinct_pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct pairs of non-negative 32-bit numbers, in order."""
    pairs = np.sort((first.astype(np.int64) << 32) | second)
    pairs = pairs[is_first(pairs)]
    return pairs >> 32, pairs & 0xFFFFFFFF


def count_distinct(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """The number of distinct values in each of `size` groups."""
    return np.bincount(distinct_pairs(groups, values)[0], minlength=size)
