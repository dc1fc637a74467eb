"""Ops that rank elements. NaN has no rank, so they all decline it."""

from __future__ import annotations

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.arguments import argument, scalar, valid_axis
from onnx_opt_passes.evaluation.numerics import has_nan, has_negative_zero, promote_half
from onnx_opt_passes.evaluation.registry import evaluates, require


@evaluates(ops.ArgMax, ops.ArgMin)
def position_of_extreme(op: ops.ArgMax | ops.ArgMin, x: Array) -> Array:
    require(x.size and not has_nan(x))
    axis = valid_axis(op.axis, x.ndim)
    find = np.argmax if isinstance(op, ops.ArgMax) else np.argmin
    found = find(promote_half(np.flip(x, axis) if op.select_last_index else x), axis, keepdims=bool(op.keepdims))
    return np.asarray(x.shape[axis] - 1 - found if op.select_last_index else found, np.int64)


@evaluates(ops.TopK)
def top_k(op: ops.TopK, x: Array, k: Array | None = None) -> list[Array]:
    count = scalar(np.asarray(argument(op, "K", k)))
    require(op.sorted and x.dtype != object and 0 <= count <= x.shape[valid_axis(op.axis, x.ndim)] and not has_nan(x))
    keys = promote_half(x)
    if op.largest:
        keys = -keys if keys.dtype.kind == "f" else ~keys  # Negating an integer may overflow.
    positions = np.argsort(keys, op.axis, kind="stable").take(np.arange(count), op.axis)
    return [np.take_along_axis(x, positions, op.axis), positions.astype(np.int64)]


@evaluates(ops.Unique)
def unique(op: ops.Unique, x: Array) -> list[Array]:
    require(x.size and x.ndim and not has_nan(x) and not has_negative_zero(x))
    axis = None if op.axis is None else valid_axis(op.axis, x.ndim)
    require(axis is None or x.dtype != object)
    _, firsts, inverse, counts = np.unique(promote_half(x), True, True, True, axis)
    if not op.sorted:
        order = np.argsort(firsts)
        firsts, inverse, counts = firsts[order], np.argsort(order)[inverse], counts[order]
    return [x.take(firsts, op.axis), *(each.reshape(-1).astype(np.int64) for each in (firsts, inverse, counts))]
