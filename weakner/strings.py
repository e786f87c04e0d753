"""Columns of strings as flat arrays, so that they can be stored and mapped like any other."""

import numpy as np
import pyarrow as pa

from weakner.store import Arrays
from weakner.text.engine import Texts, as_strings, byte_offsets


def strings_to_arrays(name: str, texts: Texts) -> dict[str, np.ndarray]:
    strings = as_strings(texts)
    offsets = byte_offsets(strings)
    data = np.frombuffer(strings.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]
    return {f"{name}.data": data, f"{name}.offsets": (offsets - offsets[0]).astype(np.int32)}


def strings_from_arrays(name: str, arrays: Arrays) -> pa.Array:
    """Without copying."""
    offsets = arrays[f"{name}.offsets"]
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(arrays[f"{name}.data"]))


def take_or_null(strings: pa.Array, indices: np.ndarray) -> pa.Array:
    """The strings at `indices`, and null for a negative index."""
    return strings.take(pa.array(indices, mask=indices < 0))


def encode(strings: pa.Array | pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """Each string's number, and the distinct strings in order of first appearance."""
    encoded = as_strings(strings).dictionary_encode()
    return encoded.indices.to_numpy().copy(), encoded.dictionary
