"""Machine operations that only this engine needs. They work only inside compiled code."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_UNBOUNDED = 1 << 40


def _instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


@_instruction
def reverse_bits(_typing: Any, bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.bitreverse(arguments[0])

    return types.int64(types.int64), generate


@_instruction
def words_at(_typing: Any, address: Any) -> Any:
    """The int64 array at an address.

    A record cannot hold an array whose size varies, and each array argument costs a recursive call
    seven words. So records hold addresses, and Python keeps the arrays alive.
    """
    kind = types.int64[::1]

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(arguments[0], array.data.type)
        size, stride = (context.get_constant(types.intp, value) for value in (_UNBOUNDED, 8))
        context.populate_array(
            array, data=data, shape=[size], strides=[stride], itemsize=stride, meminfo=None
        )
        return array._getvalue()

    return kind(types.int64), generate


def _sum_of_integer_products(builder: Any, vectors: list[Any]) -> Any:
    wide = ir.VectorType(ir.IntType(32), vectors[0].type.count)
    shape = ir.FunctionType(wide.element, [wide])
    total = cgutils.get_or_insert_function(builder.module, shape, f"llvm.vector.reduce.add.v{wide.count}i32")
    return builder.call(total, [builder.mul(*(builder.sext(vector, wide) for vector in vectors))])


def _sum_of_float_products(builder: Any, vectors: list[Any]) -> Any:
    kind = vectors[0].type
    shape = ir.FunctionType(kind.element, [kind.element, kind])
    total = cgutils.get_or_insert_function(builder.module, shape, f"llvm.vector.reduce.fadd.v{kind.count}f32")
    return builder.call(total, [kind.element(0), builder.fmul(*vectors, flags=["fast"])], fastmath=["fast"])


def dot_product(length: int) -> Callable[..., Any]:
    """The dot product of two arrays of this length, in vector instructions.

    They are float32, or int16 with a result that fits int32.
    """

    @_instruction
    def dot(_typing: Any, left: Any, right: Any) -> Any:
        is_float = left.dtype == types.float32

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pointer = ir.VectorType(context.get_value_type(left.dtype), length).as_pointer()
            vectors = [
                builder.load(
                    builder.bitcast(context.make_array(kind)(context, builder, array).data, pointer), align=2
                )
                for kind, array in zip(signature.args, arguments, strict=True)
            ]
            return (_sum_of_float_products if is_float else _sum_of_integer_products)(builder, vectors)

        return (types.float32 if is_float else types.int32)(left, right), generate

    return dot
