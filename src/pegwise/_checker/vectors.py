"""How Numba compiles `lanes`: each step is one vector instruction of LLVM, for any processor.

By itself Numba vectorises only inner loops, and keeps their sums in memory. That is several times
as slow. Without Numba this file is not read.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable

from . import lanes
from .lanes import BLOCK


class Vector(types.Type):  # type: ignore[misc]
    """Lanes of unsigned numbers with so many bits."""

    def __init__(self, bits: int) -> None:
        super().__init__(f"Vector({bits})")
        self.bits = bits


def llvm_type(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), BLOCK)


@register_model(Vector)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, llvm_type(vector.bits))


def as_vector(builder: Any, value: Any, bits: int) -> Any:
    """Widen a vector, or put a number into every lane."""
    vector = llvm_type(bits)
    if isinstance(value.type, ir.VectorType):
        return builder.zext(value, vector)
    resize = builder.trunc if value.type.width > bits else builder.zext
    first = builder.insert_element(vector(None), resize(value, vector.element), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, llvm_type(32)(None))


def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    name = f"llvm.{name}.v{BLOCK}{values[0].type.element}"
    return builder.call(get_or_insert_function(builder.module, signature, name), values)


def address(context: Any, builder: Any, row_type: Any, row: Any, start: Any) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    vector = llvm_type(row_type.dtype.bitwidth)
    return builder.bitcast(builder.gep(data, [start]), vector.as_pointer())


def define(function: Any, arguments: list[Any], typer: Any, lower: Any) -> None:
    type_callable(function)(lambda context: typer)
    lower_builtin(function, *arguments)(lower)


def define_binary(function: Any, emit: Callable[..., Any], compares: bool = False) -> None:
    """Of two vectors, or a vector and a number. It works in the widest vector's bits."""

    def widest(*operands: Any) -> int:
        return max((each.bits for each in operands if isinstance(each, Vector)), default=0)

    def typer(left: Any, right: Any) -> Vector | None:
        if not widest(left, right):
            return None
        return Vector(1 if compares else widest(left, right))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = widest(*signature.args)
        return emit(builder, *(as_vector(builder, value, bits) for value in values))

    define(function, [Vector, Vector], typer, lower)
    lower_builtin(function, Vector, types.Integer)(lower)
    lower_builtin(function, types.Integer, Vector)(lower)


for function in (operator.add, operator.iadd):
    define_binary(function, ir.IRBuilder.add)
for function in (operator.or_, operator.ior):
    define_binary(function, ir.IRBuilder.or_)
for function in (operator.and_, operator.iand):
    define_binary(function, ir.IRBuilder.and_)
define_binary(operator.xor, ir.IRBuilder.xor)
define_binary(operator.sub, ir.IRBuilder.sub)
define_binary(operator.lshift, ir.IRBuilder.shl)
define_binary(operator.eq, lambda builder, a, b: builder.icmp_unsigned("==", a, b), compares=True)
define_binary(operator.le, lambda builder, a, b: builder.icmp_unsigned("<=", a, b), compares=True)
define_binary(lanes.least, lambda builder, a, b: call(builder, "umin", a.type, a, b))
define_binary(lanes.excess, lambda builder, a, b: call(builder, "usub.sat", a.type, a, b))


def lower_zeros(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return llvm_type(signature.return_type.bits)(None)


def lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(address(context, builder, signature.args[0], *values), align=1)


def lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, start, vector = values
    vector = as_vector(builder, vector, signature.args[0].dtype.bitwidth)
    builder.store(vector, address(context, builder, signature.args[0], row, start), align=1)
    return context.get_dummy_value()


def lower_bits_set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return call(builder, "ctpop", values[0].type, values[0])


def lower_largest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    most = call(builder, "vector.reduce.umax", values[0].type.element, values[0])
    return builder.zext(most, ir.IntType(64))


def lower_mask_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.bitcast(values[0], ir.IntType(BLOCK))


def lower_first_in(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], ir.IntType(1)(0))


ROW = [types.Array(dtype, 1, "C") for dtype in (types.uint8, types.uint16, types.uint32)]
define(lanes.zeros, [types.Any], lambda kind: Vector(kind.dtype.bitwidth), lower_zeros)
define(
    lanes.load,
    [types.Array, types.int64],
    lambda row, start: Vector(row.dtype.bitwidth) if row in ROW else None,
    lower_load,
)
define(
    lanes.store,
    [types.Array, types.int64, Vector],
    lambda row, start, vector: types.none if row in ROW else None,
    lower_store,
)
define(lanes.bits_set, [Vector], lambda vector: vector, lower_bits_set)
define(lanes.largest, [Vector], lambda vector: types.int64, lower_largest)
define(lanes.mask_of, [Vector(1)], lambda truths: types.int64, lower_mask_of)
define(lanes.first_in, [types.int64], lambda mask: types.int64, lower_first_in)
