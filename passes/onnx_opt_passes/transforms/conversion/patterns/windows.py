"""Pools and Pad, with the options that they gained in later opsets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, size_of, static_shape
from onnx_opt_passes.transforms.conversion.opset_limits import (
    not_negative,
    window_extents,
)
from onnx_opt_passes.transforms.conversion.respelling import rebuilt

_Pool = ops.MaxPool | ops.AveragePool | ops.LpPool


class _Axis(NamedTuple):
    """How the windows of a pool lie along one axis."""

    size: int
    before: int
    after: int
    starts: range
    """Where each window starts, counted from the first element."""
    overhang: int
    """How far the last window reaches beyond the padding, as `ceil_mode` allows."""


def _axes_of(op: _Pool, b: Builder) -> Iterator[_Axis]:
    if op.auto_pad not in ("NOTSET", "VALID"):
        raise Mismatch("its padding is automatic")
    count = len(op.kernel_shape)
    pads, strides = op.pads or [0] * 2 * count, op.strides or [1] * count
    sizes = static_shape(b, op.X, slice(2, None))
    for size, extent, stride, before, after in zip(sizes, window_extents(op), strides, pads, pads[count:]):
        last = size + after - extent
        starts = range(-before, min(last + stride, size) if op.ceil_mode else last + 1, stride)
        if not starts:
            raise Mismatch("its window is larger than the image")
        yield _Axis(size, before, after, starts, max(starts[-1] - last, 0))


def _pads(axes: Sequence[_Axis]) -> list[int]:
    return [axis.before for axis in axes] + [axis.after + axis.overhang for axis in axes]


@rewrite
def pad_for_ceil_mode(op: _Pool, b: Builder) -> Replacement:
    """A pool with ceil_mode=1 -> the pool with more padding at the end"""
    if not op.ceil_mode:
        return None
    axes = [*_axes_of(op, b)]
    if isinstance(op, ops.AveragePool) and op.count_include_pad and any(axis.overhang for axis in axes):
        return None
    if any(pad >= size for pad, size in zip(_pads(axes), op.kernel_shape * 2)):
        raise Mismatch("its padding would be as large as its kernel")
    return rebuilt(op, b, ceil_mode=None, auto_pad=None, pads=_pads(axes))


@rewrite
def pool_by_convolution(op: ops.AveragePool | ops.LpPool, b: Builder) -> Replacement:
    """AveragePool(x) -> Conv(x, ones) / the number of elements in each window, and LpPool likewise"""
    axes, (channels,) = [*_axes_of(op, b)], static_shape(b, op.X, slice(1, 2))
    dtype, dilations = b.dtype(op.X), op.dilations or [1] * len(axes)

    def window_sums(x: Value) -> Value:
        ones = cast(b, b.constant(np.ones((channels, 1, *op.kernel_shape), np.float32)), dtype)
        return b.Conv(x, ones, group=channels, dilations=dilations, strides=op.strides, pads=_pads(axes))

    if isinstance(op, ops.LpPool):
        return b.Pow(window_sums(b.Pow(b.Abs(op.X), op.p)), 1 / op.p)
    counts = []
    for axis, size, dilation in zip(axes, op.kernel_shape, dilations):
        places = np.add.outer(axis.starts, dilation * np.arange(size))
        low, high = (-axis.before, axis.size + axis.after) if op.count_include_pad else (0, axis.size)
        counts.append(((low <= places) & (places < high)).sum(axis=1))
    return b.Div(window_sums(op.X), b.constant(reduce(np.multiply.outer, counts), dtype))


@rewrite
def wrap_by_gather(op: ops.Pad, b: Builder) -> Replacement:
    """Pad(x, mode="wrap") -> Gather(x, Range(-before, size + after) mod size) on each padded axis"""
    if op.mode != "wrap" or op.operand("axes"):
        return None
    x, rank, pads = op.data, b.rank(op.data), op.operands[1]
    entries = b.entries(pads)
    for axis in (axis for axis in range(rank) if entries[axis::rank] != [0, 0]):
        before, after = (b.Gather(pads, b.constant(place)) for place in (axis, axis + rank))
        # Negative amounts cut first, and what is left wraps.
        first = b.Max(b.Neg(before), 0)
        size = size_of(b, x, axis)
        period = b.Sub(b.Add(size, b.Min(after, 0)), first)
        places = b.Range(b.Sub(b.Neg(before), first), b.Sub(b.Add(size, after), first), 1)
        x = b.Gather(x, not_negative(b.Add(b.Mod(places, b.Max(period, 1)), first), b), axis=axis)
    return x
