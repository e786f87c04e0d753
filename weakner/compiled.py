"""The one way in which inner loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable)
Record = Any
"""One element of a structured array, whose fields Numba reads as attributes."""


def compiled(function: Function) -> Function:
    """Compile with Numba, keeping the machine code on disk where there is a writable place for it."""
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))
