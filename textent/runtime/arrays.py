"""Array types, and the one way in which kernels are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile with Numba, keep the machine code on disk, and release the interpreter lock."""
    import numba

    from textent.runtime.kernel_cache import KernelCache

    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    # With no folder to write to, the kernel is compiled in each process.
    with suppress(RuntimeError):
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def offsets_of(lengths: Integers | Booleans | list[int]) -> Integers:
    """Return where each of the segments with these lengths starts once joined, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets
