"""Operands, attributes and values that ops gained in later opsets, expressed without them."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.facts import normal_axes
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.reshaping import constant_view
from onnx_opt_passes.transforms.conversion.idioms import counted_from_front, size_of
from onnx_opt_passes.transforms.conversion.opset_limits import (
    WITH_AXES,
    WITH_AXIS,
    may_be_negative,
)
from onnx_opt_passes.transforms.conversion.respelling import rebuilt

_NEGATIVE_AXES_OPSET = 11


@rewrite(on=[*WITH_AXIS, ops.TopK, ops.OneHot])
def count_axis_from_front(op: Any, b: Builder) -> Replacement:
    """A negative axis -> the same axis, counted from the front"""
    if (op.axis or 0) >= 0:
        return None
    return rebuilt(op, b, axis=op.axis + b.rank(op.operands[0]) + isinstance(op, ops.OneHot))


@rewrite(on=WITH_AXES)
def count_axes_from_front(op: ops.Node, b: Builder) -> Replacement:
    """Negative axes -> the same axes, counted from the front"""
    if b.opset >= _NEGATIVE_AXES_OPSET or min(axes := b.ints(op, "axes") or [0]) >= 0:
        return None
    rank = b.rank(op.operands[0]) + len(axes) * isinstance(op, ops.Unsqueeze)
    return rebuilt(op, b, axes=normal_axes(axes, rank))


@rewrite
def sort_squeezed_axes(op: ops.Squeeze, b: Builder) -> Replacement:
    """Squeeze(x, axes) -> Squeeze(x, sorted axes)"""
    return rebuilt(op, b, axes=sorted(b.ints(op, "axes") or []))


@rewrite
def count_indices_from_front(op: ops.Gather | ops.Scatter, b: Builder) -> Replacement:
    """Gather(x, i) -> Gather(x, i + size where i < 0), and so for Scatter"""
    if b.opset >= _NEGATIVE_AXES_OPSET or not may_be_negative(op.indices, b):
        return None
    return rebuilt(op, b, indices=counted_from_front(b, op.indices, size_of(b, op.data, op.axis)))


@rewrite
def slice_whole_shape(op: ops.Shape, b: Builder) -> Replacement:
    """Shape(x, start, end) -> Slice(Shape(x), start, end)"""
    return b.Slice(b.Shape(op.data), [op.start], [DType.INT64.bounds[1] if op.end is None else op.end])


@rewrite
def state_split_sizes(op: ops.Split, b: Builder) -> Replacement:
    """Split(x, num_outputs) -> Split(x, sizes)"""
    if not op.num_outputs:
        return None
    count, size = len(op.results), size_of(b, op.input, op.axis)
    chunk = b.Div(b.Add(size, count - 1), count)
    sizes = b.Add(b.Mul(chunk, [1] * (count - 1) + [1 - count]), b.Mul(size, [0] * (count - 1) + [1]))
    return b.Split(op.input, sizes, axis=op.axis, results=count)


@rewrite
def split_by_slices(op: ops.Split, b: Builder) -> Replacement:
    """Split(x, computed sizes) -> a Slice for each part"""
    if not (sizes := op.operand("split")):
        return None
    parts, start = [], b.constant([0])
    for index in range(len(op.results)):
        end = b.Add(start, b.Gather(sizes, [index]))
        parts.append(b.Slice(op.input, start, end, [op.axis]))
        start = end
    return parts


@rewrite
def copy_zeros_in_reshape(op: ops.Reshape, b: Builder) -> Replacement:
    """Reshape(x, shape, allowzero=1) -> Reshape(x with a size of 0 wherever shape has one, shape)

    If the target has a 0, then x is empty and can be given any sizes. Otherwise the Expand changes nothing.
    """
    if not op.allowzero:
        return None
    if (shape := b.fact(op.result).shape) is not None and (view := constant_view(b, op.data, shape)):
        return view
    column = b.Reshape(op.data, [-1] + [1] * (len(b.entries(op.shape)) - 1))
    zero_or_one = b.Cast(b.Cast(op.shape, to=DType.BOOL), to=DType.INT64)
    return b.Reshape(b.Expand(column, zero_or_one), op.shape)


@rewrite
def search_reversed(op: ops.ArgMax | ops.ArgMin, b: Builder) -> Replacement:
    """ArgMax(x, select_last_index=1) -> size - 1 - ArgMax(x reversed), and so for ArgMin"""
    if not op.select_last_index:
        return None
    backward = b.Slice(op.data, [-1], [-DType.INT64.bounds[1]], [op.axis], [-1])
    (index,) = rebuilt(op, b, data=backward, select_last_index=None)
    return b.Sub(b.Sub(size_of(b, op.data, op.axis), 1), index)


@rewrite
def give_gemm_a_bias(op: ops.Gemm, b: Builder) -> Replacement:
    """Gemm(a, b) -> Gemm(a, b, 0)"""
    return None if op.C or not b.has(ops.Gemm) else rebuilt(op, b, C=[0], beta=None)


@rewrite
def bypass_dropout(op: ops.Dropout, b: Builder) -> Replacement:
    """Dropout(x) outside training -> x, and a mask that is all true

    Before opset 12, ONNX does not define the mask, and ONNX Runtime fills it with zeros.
    """
    if op.training_mode and b.fact(op.training_mode).content != (0,):
        raise Mismatch("it may run in training mode")
    masks = [mask for mask in op.results[1:] if mask.first_use]
    fills = [np.full(1, not isinstance(op, ops.DropoutV10), (b.dtype(mask) or DType.BOOL).numpy) for mask in masks]
    return op.data, *(b.ConstantOfShape(b.Shape(op.data), value=fill) for fill in fills)


@rewrite
def put_time_first(op: ops.RNN | ops.GRU | ops.LSTM, b: Builder) -> Replacement:
    """RNN(x, layout=1) -> RNN(x) between Transposes, and so for GRU and LSTM"""
    if not op.layout:
        return None
    given = {name: op.operand(name) for name in ("X", "initial_h", "initial_c")}
    swapped = {name: b.Transpose(value, perm=[1, 0, 2]) for name, value in given.items() if value}
    outputs, *states = rebuilt(op, b, layout=None, **swapped)
    return b.Transpose(outputs, perm=[2, 0, 1, 3]), *(b.Transpose(state, perm=[1, 0, 2]) for state in states)


@rewrite
def broadcast_by_pairs(op: ops.Sum | ops.Mean, b: Builder) -> Replacement:
    """Sum(x, y, z) -> x + y + z, and Mean(x, y, z) -> (x + y + z) / 3"""
    total = reduce(b.Add, op.operands)
    return b.Div(total, len(op.operands)) if isinstance(op, ops.Mean) else total


@rewrite
def bypass_identity(op: ops.Identity, b: Builder) -> Replacement:
    """Identity(x) -> x"""
    return op.input


@rewrite
def unwrap_plain_value(op: ops.OptionalGetElement | ops.OptionalHasElement, b: Builder) -> Replacement:
    """OptionalGetElement(x) -> x and OptionalHasElement(x) -> true, where x is a tensor and not an optional"""
    if not (value := op.operand("input")):
        return b.constant(False, DType.BOOL)
    if not b.dtype(value):
        return None
    return value if isinstance(op, ops.OptionalGetElement) else b.constant(True, DType.BOOL)
