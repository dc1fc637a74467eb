"""Elementwise ops that older opsets lack, or lack for some element types."""

from __future__ import annotations

import math
from functools import reduce

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, is_negative
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type, lowest

_BROADCASTING_OPSET = 8
_ACCURATE_LOG_ABOVE = 0.5


@rewrite
def select_integer_extreme(op: ops.Min | ops.Max, b: Builder) -> Replacement:
    """Min(x, y) of integers -> Where(x < y, x, y), and so for Max"""
    if not b.dtype(op.result).is_integer:
        return None
    beats = b.Less if isinstance(op, ops.Min) else b.Greater
    return reduce(lambda x, y: b.Where(beats(x, y), x, y), op.operands)


@rewrite
def broadcast_before_extreme(op: ops.Min | ops.Max, b: Builder) -> Replacement:
    """Min(x, y) -> Min(x + 0, y + 0) with zeros of the result's shape, and so for Max"""
    if b.opset >= _BROADCASTING_OPSET:
        return None
    false = reduce(b.And, [b.Less(each, each) for each in op.operands])
    zeros = cast(b, false, b.dtype(op.result))
    return b.like(op, *(b.Add(each, zeros) for each in op.operands))


@rewrite
def clip_by_extremes(op: ops.Clip, b: Builder) -> Replacement:
    """Clip(x, low, high) -> Min(Max(x, low), high)"""
    x, dtype = op.input, element_type(b, op.input)
    if dtype in (DType.FLOAT16, DType.BFLOAT16) and b.has(ops.Clip) and not b.has(ops.ClipV6):
        return None
    # Without a bound, an infinity still becomes the largest finite number.
    smallest, largest = (lowest(dtype), -lowest(dtype)) if dtype.is_float else (None, None)
    for extreme, name, default in ((b.Max, "min", smallest), (b.Min, "max", largest)):
        bound = op.operand(name) or getattr(op, name)
        if (bound := default if bound is None else bound) is not None:
            x = extreme(x, bound)
    return x


@rewrite
def equate_floats(op: ops.Equal, b: Builder) -> Replacement:
    """x == y of floats -> not (x < y or x > y or either is NaN)"""
    if not b.dtype(op.A).is_float:
        return None
    return b.Not(reduce(b.Or, [b.Less(op.A, op.B), b.Greater(op.A, op.B), b.IsNaN(op.A), b.IsNaN(op.B)]))


@rewrite
def compare_for_nan(op: ops.IsNaN, b: Builder) -> Replacement:
    """IsNaN(x) -> not (x < 1 or x > 0)"""
    return b.Not(b.Or(b.Less(op.X, 1), b.Greater(op.X, 0)))


@rewrite
def compare_for_infinity(op: ops.IsInf, b: Builder) -> Replacement:
    """IsInf(x) -> x > the largest finite number or x < the lowest"""
    if b.has(ops.IsInf):
        return None
    x = op.X if element_type(b, op.X) is DType.DOUBLE else cast(b, op.X, DType.FLOAT)
    largest = float(np.finfo(b.dtype(x).numpy).max)
    above = b.Greater(x, largest if op.detect_positive else math.inf)
    return b.Or(above, b.Less(x, -largest if op.detect_negative else -math.inf))


@rewrite
def compare_for_sign(op: ops.Sign, b: Builder) -> Replacement:
    """Sign(x) -> (x > 0) - (x < 0), and NaN for NaN"""
    dtype = element_type(b, op.input)
    x = op.input if dtype is DType.DOUBLE else cast(b, op.input, DType.FLOAT)
    positive, negative, is_number = (
        b.Cast(each, to=DType.FLOAT) for each in (b.Greater(x, 0), b.Less(x, 0), b.Not(b.IsNaN(x)))
    )
    return cast(b, b.Div(b.Sub(positive, negative), is_number), dtype)


@rewrite
def round_by_floor(op: ops.Round, b: Builder) -> Replacement:
    """Round(x) -> Floor(x), plus 1 if more than a half is left, or a half is left and the floor is odd"""
    if b.has(ops.Round):
        return None
    floor = b.Floor(op.X)
    rest, half = b.Sub(op.X, floor), b.Mul(floor, 0.5)
    goes_up = b.Or(b.Greater(rest, 0.5), b.And(b.Not(b.Less(rest, 0.5)), b.Greater(half, b.Floor(half))))
    return b.Add(floor, cast(b, goes_up, b.dtype(op.X)))


@rewrite
def take_remainder(op: ops.Mod, b: Builder) -> Replacement:
    """Mod(x, y) -> the remainder r with the sign of x, plus y where r and y have opposite signs"""
    x, y, dtype = op.A, op.B, element_type(b, op.A)
    rest = b.Mod(x, y, fmod=1) if dtype.is_float else b.Sub(x, b.Mul(b.Div(x, y), y))
    if op.fmod or not (dtype.is_float or dtype.bounds[0]):
        return rest
    is_opposite = b.And(b.Cast(rest, to=DType.BOOL), b.Xor(is_negative(b, rest), is_negative(b, y)))
    if dtype.is_float:
        return b.Where(is_opposite, b.Add(rest, y), rest)
    return b.Add(rest, b.Mul(b.Cast(is_opposite, to=dtype), y))


@rewrite
def expm1_by_tanh(op: ops.Expm1, b: Builder) -> Replacement:
    """Expm1(x) -> Tanh(x / 2) * (Exp(x) + 1), which stays accurate near 0"""
    return b.Mul(b.Tanh(b.Mul(op.input, 0.5)), b.Add(b.Exp(op.input), 1))


@rewrite
def log1p_by_correction(op: ops.Log1p, b: Builder) -> Replacement:
    """Log1p(x) -> Log(1 + x), plus near 0 what rounding the sum has lost"""
    x, total = op.input, b.Add(op.input, 1)
    lost = b.Div(b.Sub(x, b.Sub(total, 1)), total)
    return b.Add(b.Log(total), b.Where(b.Less(b.Abs(x), _ACCURATE_LOG_ABOVE), lost, 0))
