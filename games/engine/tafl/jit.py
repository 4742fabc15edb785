"""Compiles a function for the one signature that its annotations give.

Left to infer types, Numba compiles a copy for each literal argument, and a cached recursive function
then crashes the second process that loads it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Self, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[np.int64]

_SCALARS = {int: numba.int64, bool: numba.boolean, type(None): numba.void}


class Record:
    """Describes a NumPy record, which compiled code takes as one pointer.

    A field is an `int`, a `bool` or an `Annotated[Array, shape]`.
    """

    @classmethod
    def zeroed(cls) -> Self:
        return cast(Self, np.zeros(1, _dtype(cast(type, cls)))[0])


@cache
def _dtype(record: type) -> np.dtype[Any]:
    fields = [
        (name, np.bool_) if hint is bool else (name, np.int64, *get_args(hint)[1:])
        for name, hint in get_type_hints(record, include_extras=True).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def compiled(function: Function) -> Function:
    """Callable from Python too, and runs without the GIL."""
    return _compile(function, nogil=True)


def internal(function: Function) -> Function:
    """Callable only from compiled code, which saves compiling a wrapper."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """As `internal`, for a function smaller than the cost of calling it."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def _compile(function: Function, **options: bool) -> Function:
    types = {
        name: _SCALARS[hint] if hint in _SCALARS else numba.from_dtype(_dtype(hint))
        for name, hint in get_type_hints(function).items()
    }
    signature = types.pop("return")(*types.values())
    # With no folder named, Numba would write its cache beside the sources.
    numba.config.reload_config()
    options |= {"cache": bool(numba.config.CACHE_DIR), "no_cfunc_wrapper": True}
    # Nothing here allocates, so counting references (the NRT) would be wasted work.
    return cast(Function, numba.njit(signature, error_model="numpy", _nrt=False, **options)(function))
