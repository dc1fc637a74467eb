"""Axes that are only known when the model runs, for the opsets that keep axes in an attribute."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.op_groups import REDUCTIONS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import static_shape
from onnx_opt_passes.transforms.conversion.opset_limits import not_negative
from onnx_opt_passes.transforms.conversion.respelling import rebuilt


def _computed_axes(op: ops.Node, b: Builder) -> Value | None:
    axes = op.operand("axes")
    return None if axes is None or b.is_constant(axes) else axes


def _marks(b: Builder, axes: Value, rank: int) -> Value:
    """A vector with a 1 for each of the axes, and a 0 for the others."""
    return b.ReduceSum(b.Gather(np.eye(rank, dtype=np.int64), b.Reshape(axes, [-1])), [0], keepdims=0)


def _unmarked_sizes(b: Builder, value: Value, marks: Value, count: int) -> Value:
    others = b.Compress(b.Shape(value), b.Equal(marks, 0), axis=0)
    return b.Reshape(others, [b.rank(value) - count]) if count < b.rank(value) else b.constant([])


def _literal_zeros(b: Builder, value: Value) -> int | None:
    return 1 if b.may_be_empty(value, slice(None)) else None


@rewrite(on=REDUCTIONS)
def resolve_empty_axes(op: Any, b: Builder) -> Replacement:
    """A reduction that says what no axes mean -> one that need not

    Reducing no axes still applies the op's own function, such as the Abs of ReduceL1, so a new axis is reduced.
    """
    axes = op.operand("axes")
    if axes and static_shape(b, axes) != (0,):
        return rebuilt(op, b, noop_with_empty_axes=None) if op.noop_with_empty_axes else None
    if op.noop_with_empty_axes:
        return b.build(op.newest_spelling(), [b.Unsqueeze(op.data, [0]), [0]], {"keepdims": 0})
    return rebuilt(op, b, axes=None) if axes else None


@rewrite(on=REDUCTIONS)
def reduce_computed_axes(op: Any, b: Builder) -> Replacement:
    """A reduction over computed axes -> a reduction over the odd axes of a Reshape

    Each axis of size n becomes two, which are [1, n] if it is reduced and [n, 1] if not.
    """
    if not (axes := _computed_axes(op, b)):
        return None
    count = math.prod(static_shape(b, axes))
    rank, allowzero = b.rank(op.data), _literal_zeros(b, op.data)
    marks, excess = _marks(b, axes, rank), b.Sub(b.Shape(op.data), 1)
    halves = [b.Unsqueeze(b.Add(b.Mul(excess, each), 1), [1]) for each in (b.Sub(1, marks), marks)]
    paired = b.Reshape(op.data, b.Reshape(b.Concat(*halves, axis=1), [2 * rank]), allowzero=allowzero)
    (kept,) = b.build(op.newest_spelling(), [paired, [*range(1, 2 * rank, 2)]], {"keepdims": 0})
    return kept if op.keepdims else b.Reshape(kept, _unmarked_sizes(b, op.data, marks, count), allowzero=allowzero)


@rewrite
def squeeze_computed_axes(op: ops.Squeeze, b: Builder) -> Replacement:
    """Squeeze(x, computed axes) -> Reshape(x, the sizes of the other axes)"""
    if not (axes := _computed_axes(op, b)):
        return None
    count = math.prod(static_shape(b, axes))
    if not count:
        return b.Squeeze(op.data)
    sizes = _unmarked_sizes(b, op.data, _marks(b, axes, b.rank(op.data)), count)
    return b.Reshape(op.data, sizes, allowzero=_literal_zeros(b, op.data))


@rewrite
def unsqueeze_computed_axes(op: ops.Unsqueeze, b: Builder) -> Replacement:
    """Unsqueeze(x, computed axes) -> Reshape(x, its sizes with a 1 at each of the axes)"""
    if not (axes := _computed_axes(op, b)):
        return None
    count = math.prod(static_shape(b, axes))
    is_old = b.Sub(1, _marks(b, axes, b.rank(op.data) + count))
    places = not_negative(b.Mul(b.CumSum(is_old, b.constant(0)), is_old), b)
    sizes = b.Gather(b.Concat(b.constant([1]), b.Shape(op.data), axis=0), places)
    return b.Reshape(op.data, sizes, allowzero=_literal_zeros(b, op.data))


@rewrite
def pad_all_axes(op: ops.Pad, b: Builder) -> Replacement:
    """Pad(x, pads, axes) -> Pad(x, pads with zeros for the other axes)"""
    if not (axes := op.operand("axes")):
        return None
    spread = b.Gather(np.eye(b.rank(op.data), dtype=np.int64), axes)
    pads = b.MatMul(b.Reshape(op.operands[1], [2, -1]), spread)
    return rebuilt(op, b, pads=b.Reshape(pads, [-1]), axes=None)
