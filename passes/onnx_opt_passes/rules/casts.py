"""Conversions between element types."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.linking import Value
from onnx_opt_passes.driver.builder import Builder
from onnx_opt_passes.driver.rule import rewrite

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
