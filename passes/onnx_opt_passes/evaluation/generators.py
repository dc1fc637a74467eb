"""Ops that make a tensor from a shape or a few numbers."""

from __future__ import annotations

import math

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_opt_passes.evaluation.arguments import integers, scalar
from onnx_opt_passes.evaluation.numerics import require_one_type
from onnx_opt_passes.evaluation.registry import evaluates, require


@evaluates(ops.Shape)
def shape(op: ops.Shape, data: Array) -> Array:
    return np.array(data.shape[op.start : op.end], np.int64)


@evaluates(ops.Size)
def size(op: ops.Size, data: Array) -> Array:
    return np.array(data.size, np.int64)


@evaluates(ops.ConstantOfShape)
def constant_of_shape(op: ops.ConstantOfShape, shape: Array) -> Array:
    value = np.zeros((), np.float32) if op.value is None else op.value.array().reshape(())
    return np.broadcast_to(value, integers(shape))


@evaluates(ops.EyeLike)
def eye_like(op: ops.EyeLike, like: Array) -> Array:
    rows, columns = like.shape
    return np.eye(rows, columns, op.k, like.dtype if op.dtype is None else DType(op.dtype).numpy)


@evaluates(ops.Range)
def range_(op: ops.Range, start: Array, limit: Array, delta: Array) -> Array:
    require_one_type(start, limit, delta)
    first, end, step = scalar(start), scalar(limit), scalar(delta)
    count = max(math.ceil((float(end) - float(first)) / step), 0)
    if start.dtype.kind == "i":
        require(count == len(range(first, end, step)))  # ONNX Runtime counts in double.
    else:
        # The count must not depend on the precision it is computed in.
        require(start.dtype in (np.float32, np.float64))
        span = limit - start
        require(count == max(math.ceil(span.item() / step), 0) == max(math.ceil((span / delta).item()), 0))
    # ONNX Runtime adds the step again and again, and rounds each time.
    steps = np.full(count, step, start.dtype)
    steps[:1] = first
    return np.cumsum(steps, dtype=start.dtype)


@evaluates(ops.OneHot)
def one_hot(op: ops.OneHot, indices: Array, depth: Array, values: Array) -> Array:
    count, axis = int(scalar(depth)), normalize_axis_index(op.axis, indices.ndim + 1)
    positions = indices.astype(np.int64)
    require(count > 0 and indices.ndim and values.shape == (2,) and np.array_equal(positions, indices))
    require((positions >= 0).all())  # They count from the end only from opset 11 on, but always in ONNX Runtime.
    is_hot = positions[..., None] == np.arange(count)
    return np.where(np.moveaxis(is_hot, -1, axis), values[1:], values[:1])
