"""Sums, products and extremes along axes."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.arguments import argument, distinct_axes, scalar, valid_axis
from onnx_opt_passes.evaluation.numerics import (
    arithmetic,
    finite,
    has_nan,
    has_negative_zero,
    is_float,
    require_exact,
)
from onnx_opt_passes.evaluation.registry import evaluates, require

Axes: TypeAlias = tuple[int, ...]


def _accumulate(operation: np.ufunc, x: Array, axes: Axes) -> Any:
    if is_float(x):
        # An overflow on the way depends on the order, and NumPy's order loses precision across rows in float32.
        result = operation.reduce(x, axes, np.float64, keepdims=True).astype(x.dtype)
        require(np.isfinite(operation.reduce(_magnitudes(operation, x), axes)).all())
        return result
    require(x.dtype != bool)
    require_exact(operation.reduce(np.abs(x, dtype=np.float64), axes), x.dtype)
    return operation.reduce(x, axes, x.dtype, keepdims=True)


def _magnitudes(operation: np.ufunc, x: Array) -> Any:
    """Terms whose sum or product is an upper bound on every partial result, in any order."""
    return np.maximum(np.abs(x), operation.identity)


def _sum(x: Array, axes: Axes) -> Any:
    return _accumulate(np.add, x, axes)


def _squares(x: Array) -> Any:
    require(x.dtype != bool)
    if not is_float(x):
        require_exact(np.square(x, dtype=np.float64), x.dtype)
    return np.square(x)


def _mean(x: Array, axes: Axes) -> Any:
    total, count = _sum(x, axes), math.prod(x.shape[axis] for axis in axes)
    require(count and (is_float(x) or count <= np.iinfo(x.dtype).max))
    return total / count if is_float(x) else (total - np.fmod(total, count)) // count


def _extreme(operation: np.ufunc, x: Array, axes: Axes) -> Any:
    require(all(x.shape[axis] for axis in axes) and not has_nan(x))
    result = operation.reduce(x, axes, keepdims=True)
    require(result.all() or not has_negative_zero(x))
    return result


def _log_sum_exp(x: Array, axes: Axes) -> Any:
    require(all(x.shape[axis] for axis in axes))
    peak = finite(x).max(axes, keepdims=True)
    return peak + np.log(_sum(np.exp(x - peak), axes))


_REDUCTIONS: dict[type[Node], Callable[[Array, Axes], Any]] = {
    ops.ReduceL1: lambda x, axes: _sum(np.abs(x), axes),
    ops.ReduceL2: lambda x, axes: np.sqrt(_sum(_squares(x), axes)),
    ops.ReduceLogSum: lambda x, axes: np.log(_sum(x, axes)),
    ops.ReduceLogSumExp: _log_sum_exp,
    ops.ReduceMax: lambda x, axes: _extreme(np.maximum, x, axes),
    ops.ReduceMean: _mean,
    ops.ReduceMin: lambda x, axes: _extreme(np.minimum, x, axes),
    ops.ReduceProd: lambda x, axes: _accumulate(np.multiply, x, axes),
    ops.ReduceSum: _sum,
    ops.ReduceSumSquare: lambda x, axes: _sum(_squares(x), axes),
}
_BY_OP_TYPE = {cls.op_type: reduction for cls, reduction in _REDUCTIONS.items()}


@evaluates(*_REDUCTIONS)
@arithmetic
def reduce(op: Any, x: Array, axes: Array | None = None) -> Any:
    stated = argument(op, "axes", axes)
    chosen = distinct_axes(stated or (() if op.noop_with_empty_axes else range(x.ndim)), x.ndim)
    require(x.size or min(stated or [0]) >= 0)  # ONNX Runtime ignores a negative axis of an empty tensor.
    result = np.asarray(_BY_OP_TYPE[op.op_type](x, chosen))
    require(result.dtype == x.dtype)  # Roots and logarithms of integers are not defined.
    return result if op.keepdims else result.squeeze(chosen)


@evaluates(ops.CumSum, ops.CumProd)
@arithmetic
def cumulate(op: ops.CumSum | ops.CumProd, x: Array, axis: Array) -> Array:
    operation: np.ufunc = np.add if isinstance(op, ops.CumSum) else np.multiply
    along, direction = valid_axis(scalar(axis), x.ndim), -1 if op.reverse else 1
    totals = operation.accumulate(x.swapaxes(0, along)[::direction], dtype=x.dtype)
    if op.exclusive:
        totals = np.concatenate([np.full_like(totals[:1], operation.identity), totals[:-1]])
    return totals[::direction].swapaxes(0, along)
