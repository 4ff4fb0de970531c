"""Asking the processor for memory before it is needed. The late table is far larger than any cache."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_READ, _KEEP_CLOSE, _DATA = (ir.IntType(32)(flag) for flag in (0, 3, 1))


@intrinsic
def prefetch(typing_context: Any, array: Any, row: Any) -> Any:
    """In a kernel, `prefetch(array, row)` starts to fetch `array[row]` and does not wait for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        fields = context.make_array(array)(context, builder, arguments[0])
        offset = builder.mul(arguments[1], builder.extract_value(fields.strides, 0))
        address = builder.gep(builder.bitcast(fields.data, ir.IntType(8).as_pointer()), [offset])
        operands = [address, _READ, _KEEP_CLOSE, _DATA]
        kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), operands)

    return types.void(array, types.int64), generate
