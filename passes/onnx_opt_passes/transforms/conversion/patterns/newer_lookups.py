"""Ways of indexing and of making tensors that older opsets lack."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.element_types import fill_value_of
from onnx_opt_passes.transforms.conversion.idioms import cast, counted_from_front, size_of, static_shape
from onnx_opt_passes.transforms.conversion.opset_limits import (
    not_negative,
)


def _strides(sizes: Sequence[int]) -> list[int]:
    return [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]


def _offsets(counts: Sequence[int], strides: Sequence[int]) -> Array:
    """The place in a flat tensor of each element of a grid. An axis with a stride of 0 is left to broadcasting."""
    ranges = [np.arange(count if stride else 1, dtype=np.int64) * stride for count, stride in zip(counts, strides)]
    return np.asarray(sum(np.ix_(*ranges)), np.int64)


@rewrite
def gather_elements_flat(op: ops.GatherElements, b: Builder) -> Replacement:
    """GatherElements(x, i) -> Gather(x flattened, i * stride + the offsets along the other axes)"""
    sizes = static_shape(b, op.data)
    axis, strides = normal_axis(op.axis, len(sizes)), _strides(sizes)
    along = b.Mul(counted_from_front(b, op.indices, sizes[axis]), strides[axis])
    strides[axis] = 0
    places = b.Add(along, _offsets(static_shape(b, op.indices), strides))
    return b.Gather(b.Reshape(op.data, [-1]), not_negative(places, b))


@rewrite
def gather_tuples_flat(op: ops.GatherND, b: Builder) -> Replacement:
    """GatherND(x, i) -> Gather(x with the indexed axes merged, the places of the tuples in that axis)"""
    batch, (length,) = op.batch_dims, static_shape(b, op.indices, slice(-1, None))
    indexed, last = batch + length, b.rank(op.indices) - 1
    rows = b.Reshape(
        op.data, b.Concat(_product(b, op.data, 0, indexed), b.Shape(op.data, start=indexed), axis=0), allowzero=1
    )
    strides = b.Concat(*(_product(b, op.data, axis + 1, indexed) for axis in range(batch, indexed)), axis=0)
    tuples = counted_from_front(b, op.indices, b.Shape(op.data, start=batch, end=indexed))
    places = b.Squeeze(b.MatMul(tuples, b.Unsqueeze(strides, [1])), [last])
    if batch:
        count, step = (b.Squeeze(_product(b, op.data, *span), [0]) for span in ((0, batch), (batch, indexed)))
        layout = b.Concat(b.Shape(op.data, end=batch), b.constant([1] * (last - batch), DType.INT64), axis=0)
        places = b.Add(places, b.Reshape(b.Mul(b.Range(0, count, 1), step), layout, allowzero=1))
    return b.Gather(rows, not_negative(places, b))


def _product(b: Builder, value: Value, start: int, end: int) -> Value:
    """The product of some of a value's sizes, as a vector of one element."""
    return b.Unsqueeze(reduce(b.Mul, [size_of(b, value, axis) for axis in range(start, end)] or [b.constant(1)]), [0])


@rewrite
def rename_scatter(op: ops.Scatter | ops.ScatterElements, b: Builder) -> Replacement:
    """Scatter <-> ScatterElements"""
    if isinstance(op, ops.Scatter):
        return b.ScatterElements(*op.operands, axis=op.axis)
    if op.reduction != "none":
        return None
    return b.build(ops.Scatter, op.operands, {"axis": op.axis})


@rewrite
def one_hot_by_comparison(op: ops.OneHot, b: Builder) -> Replacement:
    """OneHot(i, depth, values) -> Gather(values, i == Range(depth))"""
    rank = b.rank(op.indices) + 1
    axis, depth = normal_axis(op.axis, rank), b.Reshape(cast(b, op.depth, DType.INT64), [])
    classes = b.Reshape(b.Range(0, depth, 1), [-1] + [1] * (rank - 1 - axis))
    is_hot = b.Equal(b.Unsqueeze(counted_from_front(b, cast(b, op.indices, DType.INT64), depth), [axis]), classes)
    return b.Gather(op.values, not_negative(b.Cast(is_hot, to=DType.INT64), b))


@rewrite
def step_by_gather(op: ops.Slice, b: Builder) -> Replacement:
    """Slice(x) with steps -> a Gather on each axis"""
    x = op.data
    for axis, (start, count, step) in b.slice_windows(op).items():
        if not isinstance(start, int) or not isinstance(count, int):
            raise Unknown("what it takes is not fixed")
        x = b.Gather(x, start + step * np.arange(count, dtype=np.int64), axis=axis)
    return x


@rewrite
def fill_by_expand(op: ops.ConstantOfShape, b: Builder) -> Replacement:
    """ConstantOfShape(shape, value) -> Expand(value, shape)"""
    return b.Expand(fill_value_of(op).reshape(()), op.input)


@rewrite
def range_by_non_zero(op: ops.Range, b: Builder) -> Replacement:
    """Range(start, limit, delta) -> start + delta * NonZero(as many ones as it has elements)"""
    start, limit, delta = (cast(b, each, DType.DOUBLE) for each in op.operands)
    count = b.Cast(b.Relu(b.Ceil(b.Div(b.Sub(limit, start), delta))), to=DType.INT64)
    steps = b.Squeeze(b.NonZero(b.ConstantOfShape(b.Reshape(count, [1]), value=np.ones(1, bool))), [0])
    return b.Add(b.Mul(cast(b, steps, b.dtype(op.start)), op.delta), op.start)


@rewrite
def accumulate_by_doubling(op: ops.CumSum | ops.CumProd, b: Builder) -> Replacement:
    """CumSum(x) -> x plus itself shifted by 1, that plus itself shifted by 2, then 4 and on, and so for CumProd"""
    x, rank = op.x, b.rank(op.x)
    axis = normal_axis(b.array(op.axis).item(), rank) if rank > 1 else 0
    (size,) = static_shape(b, x, slice(axis, axis + 1))
    combine, neutral = (b.Add, 0) if isinstance(op, ops.CumSum) else (b.Mul, 1)

    def part(value: Value, start: int, end: int) -> Value:
        start, end = (size - end, size - start) if op.reverse else (start, end)
        return b.Slice(value, [start], [end], [axis])

    def joined(first: Value, rest: Value) -> Value:
        return b.Concat(*((rest, first) if op.reverse else (first, rest)), axis=axis)

    if op.exclusive and size:
        fill = cast(b, b.constant([neutral]), b.dtype(x))
        x = joined(b.ConstantOfShape(b.Shape(part(x, 0, 1)), value=b.array(fill)), part(x, 0, size - 1))
    for shift in (1 << power for power in range(max(size - 1, 0).bit_length())):
        x = joined(part(x, 0, shift), combine(part(x, shift, size), part(x, 0, size - shift)))
    return x
