"""Bounds on the elements of a tensor that is put together from constants and conditions, as masks are."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import classes_with
from onnx_opt_passes.rewriting.builder import Builder

_MAX_DEPTH = 10
_MAX_FLOAT16 = 65504
_REARRANGING = classes_with(traits.Selecting, traits.View)
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ops.Add: operator.add,
    ops.Sub: operator.sub,
    ops.Mul: operator.mul,
}


class ValueRange(NamedTuple):
    """Holds each element that is not NaN. The bounds are not rounded, so they may lie outside the element type."""

    low: float = -math.inf
    high: float = math.inf


def range_of(value: Value, b: Builder, depth: int = _MAX_DEPTH) -> ValueRange:
    op = value.owner
    if b.dtype(value) is DType.BOOL:
        return ValueRange(0, 1)
    if not b.dtype(value).is_float or not depth:  # Integers may wrap around.
        return ValueRange()
    if (number := b.splat(value)) is not None:
        return _around(number)
    if b.is_constant(value):
        return _around(array.min(), array.max()) if (array := b.array(value)).size else ValueRange()
    if not isinstance(op, ops.Node):
        return ValueRange()
    operands = operands_of(op)
    if type(op) in _REARRANGING:
        return range_of(operands[0], b, depth - 1)
    if isinstance(op, ops.Cast):
        # Larger numbers may have overflowed, before the Cast or in it.
        low, high = range_of(op.input, b, depth - 1)
        return ValueRange(low if low >= -_MAX_FLOAT16 else -math.inf, high if high <= _MAX_FLOAT16 else math.inf)
    if isinstance(op, ops.Trilu):
        return _around(0, *range_of(op.input, b, depth - 1))
    if isinstance(op, ops.Where):
        return _around(*range_of(op.X, b, depth - 1), *range_of(op.Y, b, depth - 1))
    if combine := _ARITHMETIC.get(type(op)):
        left, right = (range_of(each, b, depth - 1) for each in operands)
        return _around(*(combine(x, y) for x in left for y in right))
    return ValueRange()


def _around(*numbers: float) -> ValueRange:
    return ValueRange() if any(map(math.isnan, numbers)) else ValueRange(float(min(numbers)), float(max(numbers)))
