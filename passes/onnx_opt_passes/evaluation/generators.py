"""Ops that make a tensor from a shape or a few numbers."""

from __future__ import annotations

import math

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.arguments import element_type, integers, scalar, valid_axis
from onnx_opt_passes.evaluation.numerics import EXACT_IN_DOUBLE, finite, require_one_type
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require
from onnx_opt_passes.evaluation.work import require_affordable


@evaluates(ops.Shape)
def shape(op: ops.Shape, data: Array) -> Array:
    return np.array(data.shape[op.start : op.end], np.int64)


@evaluates(ops.Size)
def size(op: ops.Size, data: Array) -> Array:
    return np.array(data.size, np.int64)


@evaluates(ops.ConstantOfShape)
def constant_of_shape(op: ops.ConstantOfShape, shape: Array) -> Array:
    value = np.zeros((), np.float32) if op.value is None else op.value.array()
    require(value.size == 1)
    with declining_on(ValueError):
        return np.broadcast_to(value.reshape(()), integers(shape))


@evaluates(ops.EyeLike)
def eye_like(op: ops.EyeLike, like: Array) -> Array:
    require(like.ndim == 2)
    rows, columns = like.shape
    return np.eye(rows, columns, op.k, like.dtype if op.dtype is None else element_type(op.dtype).numpy)


@evaluates(ops.Range)
def range_(op: ops.Range, start: Array, limit: Array, delta: Array) -> Array:
    require_one_type(start, limit, delta)
    first, end, step = scalar(start), scalar(limit), scalar(delta)
    require(start.dtype.kind in "if" and step != 0)
    count = _step_count((float(end) - float(first)) / step)
    if start.dtype.kind == "i":
        require(count == len(range(first, end, step)))  # ONNX Runtime counts in double.
    else:
        # The count must not depend on the precision it is computed in.
        require(start.dtype in (np.float32, np.float64))
        span = limit - start
        require(count == _step_count(span.item() / step) == _step_count((span / delta).item()))
    # ONNX Runtime adds the step again and again, and rounds each time.
    steps = np.full(count, step, start.dtype)
    steps[:1] = first
    return np.cumsum(steps, dtype=start.dtype)


def _step_count(quotient: float) -> int:
    require(abs(quotient) < EXACT_IN_DOUBLE)  # This also declines NaN.
    return max(math.ceil(quotient), 0)


@evaluates(ops.OneHot)
def one_hot(op: ops.OneHot, indices: Array, depth: Array, values: Array) -> Array:
    require(indices.dtype.kind in "fiu" and depth.dtype.kind in "fiu")
    count, axis = int(scalar(finite(depth))), valid_axis(op.axis, indices.ndim + 1)
    positions = indices.astype(np.int64)
    require(count > 0 and indices.ndim and values.shape == (2,) and np.array_equal(positions, indices))
    require((positions >= 0).all())  # They count from the end only from opset 11 on, but always in ONNX Runtime.
    require_affordable(8 * count, count * indices.size)
    is_hot = positions[..., None] == np.arange(count)
    return np.where(np.moveaxis(is_hot, -1, axis), values[1:], values[:1])
