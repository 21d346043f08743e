"""The loops that Numba compiles, and caches on disk.

Numba sees that a cached function is stale only if its own file has changed. So no kernel uses a
function or a constant of another module: what they share is passed in, as arrays.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract", "reassoc"},
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Called from Python. It releases the interpreter's lock, and so holds up no other thread."""
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # There is no folder that the cache could be written to.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Part of a kernel. It makes no array, so it need not count references to any."""
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)
