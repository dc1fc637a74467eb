"""Clamps, which keep a value within a range: Relu, Clip, and Min or Max with a number."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.operands import with_number

_CLAMPS = (ops.Relu, ops.Clip, ops.Min, ops.Max)


class Clamp(NamedTuple):
    """`Min(Max(x, low), high)`, with `low <= high`."""

    x: Value
    low: float
    high: float

    def applied_to(self, number: float) -> float:
        return min(max(number, self.low), self.high)


def _extremes(dtype: DType) -> tuple[float, float]:
    return dtype.bounds if dtype.is_integer else (-math.inf, math.inf)


def _clip_bounds(op: ops.Clip, dtype: DType) -> tuple[float | None, float | None]:
    """The bounds of a Clip, with `None` for one that is not certain.

    An absent bound is the type's least or greatest finite number. For float16, ONNX leaves open whether that is
    the number of float16 or of float.
    """
    least: float | None = None
    most: float | None = None
    if dtype.is_integer:
        least, most = dtype.bounds
    elif dtype in (DType.FLOAT, DType.DOUBLE):
        least, most = float(np.finfo(dtype.numpy).min), float(np.finfo(dtype.numpy).max)
    elif isinstance(op, ops.ClipV6):
        return None, None
    return least if op.min is None else op.min, most if op.max is None else op.max


def _clamp_of(b: Builder, op: Operation | Block) -> Clamp | None:
    if not isinstance(op, _CLAMPS) or not (dtype := b.dtype(op.result)):
        return None
    least, most = _extremes(dtype)
    if isinstance(op, ops.Relu):
        return Clamp(op.X, 0, most)
    if isinstance(op, ops.Clip):
        low, high = _clip_bounds(op, dtype)
        if low is None or high is None or math.isnan(low) or math.isnan(high):
            return None
        return Clamp(op.input, min(low, high), high)
    for x, bound in with_number(b, op):
        if not math.isnan(bound):
            return Clamp(x, bound, most) if isinstance(op, ops.Max) else Clamp(x, least, bound)
    return None


@rewrite(on=_CLAMPS)
def drop_idle_clamp(op: ops.Node, b: Builder) -> Value | None:
    """Relu(x), Clip(x), Min(x, c) or Max(x, c) -> x, if x is always within the bounds"""
    if not (clamp := _clamp_of(b, op)):
        return None
    low, high = _extremes(b.dtype(op.result))
    if inner := _clamp_of(b, clamp.x.owner):
        _, low, high = inner
    elif isinstance(clamp.x.owner, ops.Abs | ops.Exp | ops.Sqrt) and b.dtype(clamp.x).is_float:
        low = 0
    return clamp.x if clamp.low <= low and high <= clamp.high else None


@rewrite(on=_CLAMPS, if_cheaper=True)
def fuse_clamps(op: ops.Node, b: Builder) -> Value | None:
    """Two of Relu, Clip, Min(x, c) and Max(x, c) in a row -> one"""
    if not (outer := _clamp_of(b, op)) or not (inner := _clamp_of(b, outer.x.owner)):
        return None
    low, high = outer.applied_to(inner.low), outer.applied_to(inner.high)
    least, most = _extremes(b.dtype(op.result))
    if high == most:
        return b.Max(inner.x, low)
    return b.Min(inner.x, high) if low == least else b.Clip(inner.x, low, high)


@rewrite
def recompose_relu(op: ops.Max | ops.Clip, b: Builder) -> Value | None:
    """Max(x, 0) or Clip(x, 0, inf) -> Relu(x), for floats"""
    match _clamp_of(b, op):
        case x, 0, math.inf:
            return b.Relu(x)
    return None
