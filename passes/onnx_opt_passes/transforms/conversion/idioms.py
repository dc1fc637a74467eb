"""Small computations that several patterns need, in a form that every opset can take."""

from __future__ import annotations

from onnx_dialect.building import Input
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.transforms.conversion.opset_limits import may_be_negative, not_negative

_INTEGER_COMPARISON_OPSET = 9


def cast(b: Builder, value: Value, dtype: DType) -> Value:
    if not dtype:
        raise Unknown("its element type is not known")
    return value if b.dtype(value) is dtype else b.Cast(value, to=dtype)


def static_shape(b: Builder, value: Value, axes: slice = slice(None)) -> tuple[int, ...]:
    if (sizes := as_ints(b.shape(value)[axes])) is None:
        raise Unknown("the sizes of its operand are not fixed")
    return sizes


def size_of(b: Builder, value: Value, axis: int) -> Value:
    """The size of one axis, as a scalar."""
    if (shape := b.fact(value).shape) is not None:
        axis = normal_axis(axis, len(shape))
        if isinstance(size := shape[axis], int):
            return b.constant(size)
    return b.Gather(b.Shape(value), b.constant(axis))


def is_negative(b: Builder, value: Value) -> Value:
    is_comparable = b.dtype(value).is_float or b.opset >= _INTEGER_COMPARISON_OPSET
    return b.Less(value if is_comparable else b.Cast(value, to=DType.FLOAT), 0)


def counted_from_front(b: Builder, indices: Value, size: Input) -> Value:
    """`indices` as int64, with `size` added to the negative ones."""
    needs_wrapping, indices = may_be_negative(indices, b), cast(b, indices, DType.INT64)
    if needs_wrapping:
        indices = b.Add(indices, b.Mul(b.Cast(is_negative(b, indices), to=DType.INT64), size))
    return not_negative(indices, b)
