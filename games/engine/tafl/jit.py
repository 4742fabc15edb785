"""Compiles a function for the one signature that its annotations give.

Left to infer types, Numba compiles a copy for each literal argument, and a cached recursive function
then crashes the second process that loads it.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from typing import Any, Self, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from games.engine.tafl.linking import EntryCompiler, link_on_call
from games.engine.tafl.vectors import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[np.int64]
Array32 = NDArray[np.int32]
Array16 = NDArray[np.int16]
Floats = NDArray[np.float32]

_ITEMS: dict[Any, Any] = {Array: np.int64, Array32: np.int32, Array16: np.int16, Floats: np.float32}
_SCALARS: dict[Any, Any] = {int: np.int64, bool: np.bool_, float: np.float64}
_CACHE_LINE = 64
# Nothing here allocates, so counting references (the NRT) would be wasted work.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class Record:
    """Describes a NumPy record, which compiled code takes as one pointer.

    A field is a scalar or an `Annotated[Array, shape]`.
    """

    @classmethod
    def zeroed(cls) -> Self:
        dtype = _dtype(cast(type, cls))
        memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % _CACHE_LINE
        return cast(Self, memory[start : start + dtype.itemsize].view(dtype)[0])


Kind = TypeVar("Kind", bound=Record)


def reset(record: Kind, model: Kind) -> None:
    """Makes the first a copy of the second."""
    cast(Any, record).base.view(np.uint8)[:] = cast(Any, model).base.view(np.uint8)


def copy_of(record: Kind, kind: type[Kind]) -> Kind:
    copy = kind.zeroed()
    reset(copy, record)
    return copy


def address_of(record: Record) -> int:
    """Valid only while the caller keeps a reference to the record."""
    return int(cast(Any, record).base.ctypes.data)


def pointer_cast(kind: type[Kind]) -> Callable[[int], Kind]:
    """Gives compiled code the record at an address. That is how several searches share one."""
    record = numba.from_dtype(_dtype(cast(type, kind)))

    def typer(_context: Any, address: Any) -> Any:
        return record(numba.int64), lambda context, builder, _, args: builder.inttoptr(
            args[0], context.get_value_type(record)
        )

    return cast(Callable[[int], Kind], intrinsic(typer))


@cache
def _dtype(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    formats, offsets, end = [], [], 0
    for hint in hints.values():
        field = np.dtype(_SCALARS.get(hint) or (_ITEMS[get_args(hint)[0]], get_args(hint)[1]))
        end += -end % (_CACHE_LINE if field.shape else field.itemsize)  # Aligned vectors load fastest.
        formats.append(field)
        offsets.append(end)
        end += field.itemsize
    layout = {"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": end + -end % _CACHE_LINE}
    # Properties, because looking a field up in NumPy's own `record` is slower than a short search.
    fields = {name: property(itemgetter(name), partial(_set_field, name)) for name in hints}
    return np.dtype((type(record.__name__, (np.void,), fields), np.dtype(cast(Any, layout), align=True)))


def _set_field(name: str, record: Any, value: Any) -> None:
    record[name] = value


def compiled(function: Function) -> Function:
    """An entry point: callable from Python too, and runs without the GIL."""
    return _compile(function)


def reassociating(function: Function) -> Function:
    """As `compiled`, and free to add floats in any order, so that sums use vector instructions."""
    return _compile(function, fastmath=True)


def internal(function: Function) -> Function:
    """Callable only from compiled code, which is far quicker to compile."""
    link_on_call(function, _signature(function), forceinline=False, **_OPTIONS)
    return function


def inlined(function: Function) -> Function:
    """As `internal`, for a function smaller than the cost of calling it."""
    link_on_call(function, _signature(function), forceinline=True, **_OPTIONS)
    return function


def _signature(function: Function) -> Any:
    types = {
        name: numba_type(hint) or numba.from_dtype(_dtype(hint)) for name, hint in get_type_hints(function).items()
    }
    return types.pop("return")(*types.values())


def _compile(function: Function, **options: bool) -> Function:
    # With no folder named, Numba would write its cache beside the sources.
    numba.config.reload_config()
    options |= {"cache": bool(numba.config.CACHE_DIR), "nogil": True}
    jit = numba.njit(_signature(function), pipeline_class=EntryCompiler, **options, **_OPTIONS)
    return cast(Function, jit(function))
