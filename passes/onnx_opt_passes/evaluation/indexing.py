"""Reading and writing elements at given positions."""

from __future__ import annotations

import math

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.arguments import valid_axis
from onnx_opt_passes.evaluation.numerics import has_nan, has_negative_zero, require_one_type
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require

_REDUCTIONS: dict[str, np.ufunc] = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}


@evaluates(ops.Gather)
def gather(op: ops.Gather, data: Array, indices: Array) -> Array:
    axis = valid_axis(op.axis, data.ndim)
    require(indices.dtype.kind == "i")
    if not data.size:  # NumPy checks an index only when it reads there.
        _from_front(indices, data.shape[axis])
    # A scalar index would unwrap the element of an object array.
    with declining_on(IndexError):
        taken = data.take(indices.reshape(-1), axis)
    return taken.reshape(data.shape[:axis] + indices.shape + data.shape[axis + 1 :])


@evaluates(ops.GatherElements)
def gather_elements(op: ops.GatherElements, data: Array, indices: Array) -> Array:
    return data[_element_positions(data, indices, op.axis)]


@evaluates(ops.GatherND)
def gather_nd(op: ops.GatherND, data: Array, indices: Array) -> Array:
    batch = data.shape[: op.batch_dims]
    require(0 <= op.batch_dims < indices.ndim and indices.shape[: op.batch_dims] == batch)
    per_batch = indices.reshape(math.prod(batch), math.prod(indices.shape[len(batch) : -1]), indices.shape[-1])
    positions = _tuple_positions(data.shape[len(batch) :], per_batch)
    taken: Array = data.reshape(len(per_batch), *data.shape[len(batch) :])[
        np.arange(len(per_batch))[:, None], *positions
    ]
    return taken.reshape(indices.shape[:-1] + taken.shape[2:])


@evaluates(ops.Scatter, ops.ScatterElements)
def scatter_elements(op: ops.Scatter | ops.ScatterElements, data: Array, indices: Array, updates: Array) -> Array:
    require(updates.shape == indices.shape)
    reduction = op.reduction if isinstance(op, ops.ScatterElements) else "none"
    return _scatter(data, _element_positions(data, indices, op.axis), updates, reduction)


@evaluates(ops.ScatterND)
def scatter_nd(op: ops.ScatterND, data: Array, indices: Array, updates: Array) -> Array:
    require(indices.ndim)
    depth = indices.shape[-1]
    require(depth and updates.shape == indices.shape[:-1] + data.shape[depth:])
    tuples = indices.reshape(-1, depth)
    updates = updates.reshape(len(tuples), *data.shape[depth:])
    return _scatter(data, _tuple_positions(data.shape, tuples), updates, op.reduction)


@evaluates(ops.Compress)
def compress(op: ops.Compress, data: Array, condition: Array) -> Array:
    require(data.ndim and condition.ndim == 1)
    axis = None if op.axis is None else valid_axis(op.axis, data.ndim)
    with declining_on(IndexError):
        return np.compress(condition, data, axis)


@evaluates(ops.NonZero)
def non_zero(op: ops.NonZero, x: Array) -> Array:
    require(x.ndim and x.dtype != object)  # For a scalar, ONNX Runtime gives one row and the standard none.
    return np.array(np.nonzero(x), np.int64)


def _from_front(indices: Array, size: int) -> Array:
    require(indices.dtype.kind == "i")
    require(not indices.size or (-size <= indices.min() and indices.max() < size))
    return np.where(indices < 0, indices.astype(np.int64) + size, indices)


def _element_positions(data: Array, indices: Array, axis: int) -> tuple[Array, ...]:
    """The position of each element of `indices`, with its value in place of its coordinate on `axis`."""
    axis = valid_axis(axis, data.ndim)
    require(indices.ndim == data.ndim)
    require(all(indices.shape[other] <= data.shape[other] for other in range(data.ndim) if other != axis))
    positions: list[Array] = list(np.indices(indices.shape, sparse=True))
    positions[axis] = _from_front(indices, data.shape[axis])
    return tuple(positions)


def _tuple_positions(shape: tuple[int, ...], indices: Array) -> tuple[Array, ...]:
    """The positions whose coordinates are along the last axis of `indices`."""
    require(0 < indices.shape[-1] <= len(shape))
    return tuple(_from_front(indices[..., axis], shape[axis]) for axis in range(indices.shape[-1]))


def _scatter(data: Array, positions: tuple[Array, ...], updates: Array, reduction: str) -> Array:
    require_one_type(data, updates)
    result = data.copy()
    if reduction == "none":
        if not updates.size:
            return result
        offsets = np.ravel_multi_index(positions, data.shape[: len(positions)])
        require(np.unique(offsets).size == np.size(offsets))  # Which of two writes wins is undefined.
        result[positions] = updates
        return result
    require(reduction in _REDUCTIONS)
    require(data.dtype in (np.float32, np.float64) or data.dtype.kind in "iu")
    if reduction in ("max", "min"):
        require(not any(has_nan(each) or has_negative_zero(each) for each in (data, updates)))
    _REDUCTIONS[reduction].at(result, positions, updates)
    return result
