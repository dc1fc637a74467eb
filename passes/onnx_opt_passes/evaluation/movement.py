"""Ops that rearrange elements without looking at them."""

from __future__ import annotations

import itertools
import math

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.arguments import argument, distinct_axes, integers, scalar, valid_axis
from onnx_opt_passes.evaluation.numerics import broadcast_shape
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require

_OPEN_ENDS = (2**31 - 1, 2**63 - 1)


@evaluates(ops.Identity)
def identity(op: ops.Identity, data: Array) -> Array:
    return data


@evaluates(ops.Reshape)
def reshape(op: ops.Reshape, data: Array, shape: Array) -> Array:
    sizes = integers(shape)
    require(min(sizes, default=0) >= -1)
    if not op.allowzero:
        require(all(sizes[data.ndim :]))
        sizes = [size or data.shape[axis] for axis, size in enumerate(sizes)]
    with declining_on(ValueError):
        return data.reshape(sizes)


@evaluates(ops.Flatten)
def flatten(op: ops.Flatten, data: Array) -> Array:
    require(abs(op.axis) <= data.ndim)
    return data.reshape(math.prod(data.shape[: op.axis]), math.prod(data.shape[op.axis :]))


@evaluates(ops.Squeeze)
def squeeze(op: ops.Squeeze, data: Array, axes: Array | None = None) -> Array:
    chosen = argument(op, "axes", axes)
    if chosen is None:
        return data.squeeze()
    require(chosen or 1 not in data.shape)  # For an empty list, the standard drops no axis and ONNX Runtime all.
    dropped = distinct_axes(chosen, data.ndim)
    require(all(data.shape[axis] == 1 for axis in dropped))
    return data.squeeze(dropped)


@evaluates(ops.Unsqueeze)
def unsqueeze(op: ops.Unsqueeze, data: Array, axes: Array | None = None) -> Array:
    chosen = argument(op, "axes", axes if axes is None else np.atleast_1d(axes))
    with declining_on(ValueError, OverflowError):
        return np.expand_dims(data, chosen)


@evaluates(ops.Transpose)
def transpose(op: ops.Transpose, data: Array) -> Array:
    require(op.perm is None or sorted(op.perm) == [*range(data.ndim)])
    return data.transpose(op.perm)


@evaluates(ops.Expand)
def expand(op: ops.Expand, data: Array, shape: Array) -> Array:
    return np.broadcast_to(data, broadcast_shape(data.shape, tuple(integers(shape))))


@evaluates(ops.Tile)
def tile(op: ops.Tile, data: Array, repeats: Array) -> Array:
    counts = integers(repeats)
    require(len(counts) == data.ndim and min(counts, default=0) >= 0)
    if not data.size or 0 in counts:  # NumPy would first repeat the data along the other axes.
        with declining_on(ValueError):
            return np.empty([size * count for size, count in zip(data.shape, counts)], data.dtype)
    return np.tile(data, counts)


@evaluates(ops.Concat)
def concatenate(op: ops.Concat, *parts: Array) -> Array:
    axis = valid_axis(op.axis, parts[0].ndim)
    with declining_on(ValueError, TypeError):
        joined = np.concatenate(parts, axis)
    require(joined.dtype in (parts[0].dtype, object))
    return joined


@evaluates(ops.Split)
def split(op: ops.Split, data: Array, split: Array | None = None) -> list[Array]:
    count, total = len(op.results), data.shape[valid_axis(op.axis, data.ndim)]
    sizes = argument(op, "split", split)
    if op.num_outputs is not None:
        chunk = -(-total // count)
        require(sizes is None and op.num_outputs == count and chunk * (count - 1) < total)
        sizes = [chunk] * (count - 1) + [total - chunk * (count - 1)]
    elif sizes is None:
        sizes = [total // count] * count
    require(len(sizes) == count and sum(sizes) == total and min(sizes) >= 0)
    return np.split(data, list(itertools.accumulate(sizes[:-1])), op.axis)


@evaluates(ops.Slice)
def slice_(
    op: ops.Slice,
    data: Array,
    starts: Array | None = None,
    ends: Array | None = None,
    axes: Array | None = None,
    steps: Array | None = None,
) -> Array:
    firsts, chosen, strides = argument(op, "starts", starts), argument(op, "axes", axes), argument(op, "steps", steps)
    lasts = argument(op, "ends", ends)
    chosen = distinct_axes(range(len(firsts)) if chosen is None else chosen, data.ndim)
    strides = [1] * len(firsts) if strides is None else strides
    require(data.ndim and len(chosen) == len(firsts) == len(lasts) == len(strides) and all(strides))
    windows = [slice(None)] * data.ndim
    for axis, start, end, step in zip(chosen, firsts, lasts, strides):
        # Going backwards, ONNX Runtime takes the largest integer for "to the front"; the standard, for "nothing".
        require(step > 0 or end not in _OPEN_ENDS)
        require(end != _OPEN_ENDS[0] or data.shape[axis] <= end)
        # Unlike Python, ONNX moves a start before the first element onto it, in either direction.
        windows[axis] = slice(max(start, -data.shape[axis]), end, step)
    return data[tuple(windows)]


@evaluates(ops.Pad)
def pad(
    op: ops.Pad, data: Array, pads: Array | None = None, value: Array | None = None, axes: Array | None = None
) -> Array:
    amounts = argument(op, "pads", pads)
    chosen = range(data.ndim) if axes is None else distinct_axes(integers(axes), data.ndim)
    require(data.ndim and data.dtype != object and len(amounts) == 2 * len(chosen))
    windows, widths = [slice(None)] * data.ndim, [(0, 0)] * data.ndim
    for axis, before, after in zip(chosen, amounts, amounts[len(chosen) :]):
        start, end = max(-before, 0), data.shape[axis] - max(-after, 0)
        require(start <= end)
        windows[axis], widths[axis] = slice(start, end), (max(before, 0), max(after, 0))
    kept = data[tuple(windows)]

    if op.mode == "constant":
        require(value is None or (value.size == 1 and value.dtype == data.dtype))
        padded = np.empty([size + sum(width) for size, width in zip(kept.shape, widths)], data.dtype)
        padded[...] = (op.constant_value or 0) if value is None else value.reshape(())
        padded[tuple(slice(before, before + size) for size, (before, _) in zip(kept.shape, widths))] = kept
        return padded
    require(op.mode in ("edge", "reflect", "wrap") and kept.size)
    if op.mode != "edge":
        require(kept.shape == data.shape)  # The standard does not say whether cropping comes first.
        require(all(max(width) <= size - (op.mode == "reflect") for size, width in zip(kept.shape, widths)))
    return np.pad(kept, widths, op.mode)  # type: ignore[call-overload, no-any-return]


@evaluates(ops.Trilu)
def triangle(op: ops.Trilu, data: Array, k: Array | None = None) -> Array:
    require(data.ndim >= 2 and data.dtype != object and (k is None or k.dtype.kind == "i"))
    rows, columns = data.shape[-2:]
    diagonal = 0 if k is None else min(max(scalar(k), -rows), columns)
    return np.triu(data, diagonal) if op.upper else np.tril(data, diagonal)


@evaluates(ops.DepthToSpace)
def depth_to_space(op: ops.DepthToSpace, data: Array) -> Array:
    require(data.ndim == 4 and op.blocksize > 0 and op.mode in ("DCR", "CRD"))
    (batch, channels, height, width), block = data.shape, op.blocksize
    depth = channels // block**2
    unpacked, order = {
        "DCR": ((block, block, depth), (0, 3, 4, 1, 5, 2)),
        "CRD": ((depth, block, block), (0, 1, 4, 2, 5, 3)),
    }[op.mode]
    require(channels % block**2 == 0)
    blocks = data.reshape(batch, *unpacked, height, width).transpose(order)
    return blocks.reshape(batch, depth, height * block, width * block)


@evaluates(ops.SpaceToDepth)
def space_to_depth(op: ops.SpaceToDepth, data: Array) -> Array:
    require(data.ndim == 4 and op.blocksize > 0 and op.mode in ("DCR", "CRD"))
    (batch, channels, height, width), block = data.shape, op.blocksize
    require(height % block == width % block == 0)
    order = {"DCR": (0, 3, 5, 1, 2, 4), "CRD": (0, 1, 3, 5, 2, 4)}[op.mode]
    blocks = data.reshape(batch, channels, height // block, block, width // block, block).transpose(order)
    return blocks.reshape(batch, channels * block**2, height // block, width // block)
