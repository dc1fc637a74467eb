"""Conversions between element types."""

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.linking import Value, operands_of
from onnx_opt_passes.driver.builder import Builder
from onnx_opt_passes.driver.rule import rewrite
from onnx_opt_passes.evaluation import evaluate
from onnx_opt_passes.op_groups import COMPARISONS

_FLOAT_FORMATS = {DType.FLOAT16: (11, 5), DType.BFLOAT16: (8, 8), DType.FLOAT: (24, 8), DType.DOUBLE: (53, 11)}
"""The bits of precision and of exponent."""


def _is_ordinary(dtype: DType) -> bool:
    """Whether casts to and from it are those of C, without saturation or parsing."""
    return dtype in _FLOAT_FORMATS or dtype is DType.BOOL or (dtype.is_integer and dtype.bits >= 8)


def is_lossless(source: DType, target: DType) -> bool:
    """Whether every value of `source` is one of `target`."""
    if not _is_ordinary(source) or not _is_ordinary(target):
        return False
    if source.is_float:
        return target.is_float and all(s <= t for s, t in zip(_FLOAT_FORMATS[source], _FLOAT_FORMATS[target]))
    low, high = source.bounds
    if target.is_float:
        return max(-low, high) <= 1 << _FLOAT_FORMATS[target][0]
    return target.bounds[0] <= low and high <= target.bounds[1]


def _is_detour(source: DType, middle: DType, target: DType) -> bool:
    if not all(map(_is_ordinary, (source, middle, target))):
        return False
    if source.is_integer and middle.is_float and not target.is_float:
        # Out of range, an integer wraps and a float does not. Either way, only 0 becomes false.
        return target is DType.BOOL or (is_lossless(source, middle) and is_lossless(source, target))
    keeps_low_bits = source.is_integer and middle.is_integer and target.is_integer and target.bits <= middle.bits
    return keeps_low_bits or is_lossless(source, middle)


def _fill_of(op: ops.ConstantOfShape) -> Array:
    return np.zeros(1, np.float32) if op.value is None else op.value.array()


def _exactly(array: Array, dtype: DType) -> Array | None:
    with np.errstate(all="ignore"):
        converted = array.astype(dtype.numpy)
        return converted if np.array_equal(converted.astype(array.dtype), array) else None


def narrowed(b: Builder, value: Value, dtype: DType) -> Value | None:
    """The same numbers in a narrower type, if that takes no Cast."""
    match value.owner if is_lossless(dtype, b.dtype(value)) else None:
        case ops.Cast(x) if b.dtype(x) is dtype:
            return x
        case ops.Constant() if (array := _exactly(b.array(value), dtype)) is not None:
            return b.constant(array)
        case ops.ConstantOfShape(shape) as op if (array := _exactly(_fill_of(op), dtype)) is not None:
            return b.ConstantOfShape(shape, value=array)
    return None


@rewrite
def drop_same_type_cast(op: ops.Cast | ops.CastLike, b: Builder) -> Value | None:
    """Cast(x) -> x, if the element type stays"""
    source = b.dtype(op.input)
    if source.is_float and source.bits <= 8:
        return None  # Saturation may still change an infinity.
    return op.input if source and source is b.dtype(op.result) else None


@rewrite
def resolve_cast_like(op: ops.CastLike, b: Builder) -> Value | None:
    """CastLike(x, y) -> Cast(x), if the element type of y is known"""
    target = b.dtype(op.target_type)
    return b.build(ops.Cast, [op.input], {**op.properties, "to": target})[0] if target else None


@rewrite
def fuse_casts(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(Cast(x)) -> Cast(x), if the first loses nothing that the second keeps"""
    match op.input.owner:
        case ops.Cast(x, to=middle) if _is_detour(b.dtype(x), middle, op.to):
            return x if b.dtype(x) is op.to else b.Cast(x, to=op.to)
    return None


@rewrite(if_smaller=True)
def cast_fill_value(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(ConstantOfShape(s, v)) -> ConstantOfShape(s, Cast(v))"""
    source = op.input.owner
    if not isinstance(source, ops.ConstantOfShape) or not _is_ordinary(op.to):
        return None
    fill = evaluate(op, b.opsets, [_fill_of(source)])
    return b.ConstantOfShape(source.input, value=fill[0]) if fill else None


@rewrite(if_smaller=True)
def cast_where_arms(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(Where(c, k, l)) -> Where(c, Cast(k), Cast(l)), for constants k and l"""
    match op.input.owner:
        case ops.Where(condition, x, y) if b.is_constant(x) and b.is_constant(y):
            first, second = (evaluate(op, b.opsets, [b.array(arm)]) for arm in (x, y))
            return b.Where(condition, first[0], second[0]) if first and second else None
    return None


@rewrite(on=COMPARISONS, if_smaller=True)
def compare_before_cast(op: ops.Node, b: Builder) -> Value | None:
    """Less(Cast(x), Cast(y)) -> Less(x, y), if the casts lose nothing; likewise with a constant, and for Equal etc."""
    for operand in operands_of(op):
        match operand.owner:
            # Runtimes compare float16 by casting it again.
            case ops.Cast(x) if b.dtype(x) not in (DType.BOOL, DType.FLOAT16):
                operands = [narrowed(b, each, b.dtype(x)) for each in operands_of(op)]
                return b.like(op, *operands) if all(operands) else None
    return None
