"""Vector instructions. LLVM maps them to whatever the processor has.

A `traced` function runs once, as Python, while its caller is compiled: each operator writes an instruction, so its
loops are unrolled. Compiled functions can use the operators too.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, get_type_hints

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Function = TypeVar("Function", bound=Callable[..., Any])
INDEX, WORD = ir.IntType(32), ir.IntType(64)


class Vector:
    BITS: ClassVar[int]
    LANES: ClassVar[int]

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    @classmethod
    def machine_type(cls) -> Any:
        return ir.VectorType(ir.IntType(cls.BITS), cls.LANES)

    @classmethod
    def at(cls, array: Any, offset: int = 0) -> Self:
        return cls(array.builder, array.builder.load(array.address(cls.machine_type(), offset), align=cls.BITS // 8))

    def put(self, array: Any, offset: int = 0) -> None:
        self.builder.store(self.value, array.address(self.value.type, offset), align=self.BITS // 8)

    def of(self, value: Any) -> Self:
        return type(self)(self.builder, value)

    def filled(self, number: Any) -> Self:
        """The same number in every lane."""
        kind = self.machine_type()
        if isinstance(number, int):
            return self.of(kind([number] * self.LANES))
        first = self.builder.insert_element(kind(None), self.builder.trunc(number, kind.element), INDEX(0))
        return self.of(self.of(first).lanes([0] * self.LANES))

    def lanes(self, order: list[int]) -> Any:
        """A lane that does not exist reads as zero."""
        picks = [lane if 0 <= lane < self.LANES else self.LANES for lane in order]
        return self.builder.shuffle_vector(self.value, self.value.type(None), ir.VectorType(INDEX, len(picks))(picks))

    def call(self, name: str, *others: Self, gives: Any = None) -> Any:
        """Calls an LLVM intrinsic."""
        values = [self.value, *(other.value for other in others)]
        kind = ir.FunctionType(gives or self.value.type, [value.type for value in values])
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}.v{self.LANES}i{self.BITS}")
        return self.builder.call(function, values)

    def nonzero_lanes(self) -> Any:
        """A bit mask of the lanes that are not zero."""
        flags = self.builder.icmp_unsigned("!=", self.value, self.value.type(None))
        return self.builder.bitcast(flags, ir.IntType(self.LANES))

    def __or__(self, other: Self) -> Self:
        return self.of(self.builder.or_(self.value, other.value))

    def __and__(self, other: Self) -> Self:
        return self.of(self.builder.and_(self.value, other.value))

    def __xor__(self, other: Self) -> Self:
        return self.of(self.builder.xor(self.value, other.value))

    def __add__(self, other: Self) -> Self:
        return self.of(self.builder.add(self.value, other.value))

    def __sub__(self, other: Self) -> Self:
        return self.of(self.builder.sub(self.value, other.value))

    def __invert__(self) -> Self:
        return self ^ self.filled(-1)


@cache
def resized(bits: int, lanes: int) -> Any:
    return type(f"Vector{lanes}x{bits}", (Vector,), {"BITS": bits, "LANES": lanes})


class Memory:
    """How a traced function sees an array."""

    def __init__(self, builder: Any, data: Any) -> None:
        self.builder, self._data = builder, data

    def address(self, kind: Any, offset: int = 0) -> Any:
        index = INDEX(offset) if isinstance(offset, int) else offset
        return self.builder.bitcast(self.builder.gep(self._data, [index]), kind.as_pointer())


class VectorType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, kind: type[Vector]) -> None:
        self.kind = kind
        super().__init__(kind.__name__)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.kind.machine_type())


def numba_type(hint: Any) -> Any:
    """None for an annotation that is neither a scalar nor a vector."""
    if isinstance(hint, type) and issubclass(hint, Vector):
        return VectorType(hint)
    return {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}.get(hint)


def _lower(function: Callable[..., Any]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def wrapped(kind: Any, value: Any) -> Any:
            if isinstance(kind, numba.types.Array):
                return Memory(builder, context.make_array(kind)(context, builder, value).data)
            return kind.kind(builder, value) if isinstance(kind, VectorType) else value

        result = function(*map(wrapped, signature.args, values))
        return context.get_dummy_value() if result is None else result.value if isinstance(result, Vector) else result

    return emit


def traced(function: Function) -> Function:
    """A result annotated with a TypeVar has the type of the first argument."""
    hints = get_type_hints(function)
    gives = numba_type(hints.pop("return"))

    class Typer(numba.core.typing.templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, given: Any, _keywords: Any) -> Any:
            kinds = [numba_type(hint) or kind for hint, kind in zip(hints.values(), given, strict=True)]
            return (gives or given[0])(*kinds)

    numba.core.typing.templates.infer_global(function, numba.types.Function(Typer))
    lower_builtin(function, *[numba.types.Any] * len(hints))(_lower(function))
    return function


def _overload(symbol: Any, operands: int) -> None:
    def binary(left: Any, right: Any) -> Any:
        return left if isinstance(left, VectorType) and left == right else None

    def unary(operand: Any) -> Any:
        return operand if isinstance(operand, VectorType) else None

    type_callable(symbol)(lambda _context: binary if operands == 2 else unary)
    lower_builtin(symbol, *[VectorType] * operands)(_lower(symbol))


for _name in ("or_", "and_", "xor", "add", "sub", "ior", "iand", "ixor", "iadd", "isub"):
    _overload(getattr(operator, _name), 2)
_overload(operator.invert, 1)
