"""Machine instructions that Numba has no name for."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic

from games.engine.tafl.jit import Array

_ZERO_IS_UNDEFINED = ir.IntType(1)(1)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(_context: Any, mask: Any) -> Any:
        return int64(int64), lambda _context, builder, _signature, args: emit(builder, args[0])

    instruction: Callable[[int], int] = intrinsic(typer)
    return instruction


count_bits = _instruction(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _instruction(lambda builder, mask: builder.cttz(mask, _ZERO_IS_UNDEFINED))
highest_bit = _instruction(lambda builder, mask: builder.sub(mask.type(63), builder.ctlz(mask, _ZERO_IS_UNDEFINED)))


def _load_atomically(_context: Any, flag: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load_atomic(context.make_array(flag)(context, builder, args[0]).data, "monotonic", 8)

    return int64(flag), emit


# The first item of an array that another thread writes. A plain read would be hoisted out of a loop.
load_atomically: Callable[[Array], int] = intrinsic(_load_atomically)
