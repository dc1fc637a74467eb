"""Which conversions between element types keep every value, and how to undo them."""

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.rewriting.builder import Builder

_FLOAT_FORMATS = {DType.FLOAT16: (11, 5), DType.BFLOAT16: (8, 8), DType.FLOAT: (24, 8), DType.DOUBLE: (53, 11)}
"""For each float type, its bits of precision and its bits of exponent."""


def is_ordinary(dtype: DType) -> bool:
    """Whether casts to and from `dtype` work as in C, without saturation or parsing."""
    return dtype in _FLOAT_FORMATS or dtype is DType.BOOL or (dtype.is_integer and dtype.bits >= 8)


def is_lossless(source: DType, target: DType) -> bool:
    """Whether `target` can hold every value of `source` exactly."""
    if not is_ordinary(source) or not is_ordinary(target):
        return False
    if source.is_float:
        return target.is_float and all(s <= t for s, t in zip(_FLOAT_FORMATS[source], _FLOAT_FORMATS[target]))
    low, high = source.bounds
    if target.is_float:
        return max(-low, high) <= 1 << _FLOAT_FORMATS[target][0]
    return target.bounds[0] <= low and high <= target.bounds[1]


def fill_value_of(op: ops.ConstantOfShape) -> Array:
    return np.zeros(1, np.float32) if op.value is None else op.value.array()


def _converted_exactly(array: Array, dtype: DType) -> Array | None:
    with np.errstate(all="ignore"):
        converted = array.astype(dtype.numpy)
        return converted if np.array_equal(converted.astype(array.dtype), array) else None


def in_narrower_type(b: Builder, value: Value, dtype: DType) -> Value:
    """The numbers of `value` in `dtype`, without a new Cast: it must be a constant, or a Cast from that type."""
    match value.owner if is_lossless(dtype, b.dtype(value)) else None:
        case ops.Cast(x) if b.dtype(x) is dtype:
            return x
        case ops.Constant() if (array := _converted_exactly(b.array(value), dtype)) is not None:
            return b.constant(array)
        case ops.ConstantOfShape(shape) as op if (array := _converted_exactly(fill_value_of(op), dtype)) is not None:
            return b.ConstantOfShape(shape, value=array)
    raise Mismatch(f"an operand is neither a lossless Cast from {dtype} nor a constant that {dtype} holds exactly")
