"""Computations on sizes, and the operands that they end in."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import VIEWS, OpGroup
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.reshaping import constant_view, reshaped_by, target_for, unit_axes_view
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder

_PICKING: OpGroup = (*VIEWS, ops.Gather, ops.Slice, ops.Cast)
_ON_SIZES: OpGroup = (
    *(ops.Shape, ops.Size, ops.Concat, ops.Where, ops.Expand, ops.ReduceProd),
    *(ops.Add, ops.Sub, ops.Mul, ops.Div, ops.Mod, ops.Neg, ops.Min, ops.Max),
    *_PICKING,
)


@rewrite
def fix_reshape_target(op: ops.Reshape, b: Builder) -> Value | None:
    """Reshape(x, computed sizes) -> Reshape(x, constant with 0 and -1), or Flatten, Squeeze or Unsqueeze"""
    if b.is_constant(op.shape):
        return None
    shape = b.shape(op.result)
    return constant_view(b, op.data, shape) or unit_axes_view(b, op.data, shape)


@rewrite(if_smaller=True)
def shorten_reshape_target(op: ops.Reshape, b: Builder) -> Value | None:
    """Reshape(x, computed sizes) -> Reshape(x, fewer computed sizes, with 0 and -1 for the others)"""
    if b.is_constant(op.shape):  # Only saves time, since no node would be removed.
        return None
    shape = b.shape(op.result)
    target = b.find(DType.INT64, [len(shape)], shape)
    if target is None or target is op.shape:
        if not op.shape.has_one_use():  # Only saves time, since no node would be removed.
            return None
        target = SizeBuilder(b, [op.shape, op.data]).vector(target_for(b, b.shape(op.data), shape))
    return reshaped_by(b, op.data, target, shape)


@rewrite(if_no_larger=True)
def shorten_expand_target(op: ops.Expand, b: Builder) -> Value | None:
    """Expand(x, computed sizes) -> Expand(x, 1 for each size that x has already)"""
    if b.is_constant(op.shape):
        return None
    shape, source = b.shape(op.result), b.shape(op.input)
    target = [1 if old == new else new for old, new in zip((1,) * (len(shape) - len(source)) + source, shape)]
    if as_ints(target) is not None:
        return b.Expand(op.input, b.constant(target, DType.INT64))  # type: ignore[arg-type]
    if not op.shape.has_one_use() or sum(map(_is_computed, target)) >= sum(map(_is_computed, b.content(op.shape))):
        return None
    return b.Expand(op.input, SizeBuilder(b, [op.shape, op.input]).vector(target))


def _is_computed(size: object) -> bool:
    return not isinstance(size, int)


def _sizes_in(b: Builder, value: Value) -> Shape | None:
    """The elements of `value`, if it is an int64 scalar or vector and they are known."""
    fact = b.fact(value)
    if fact.dtype is not DType.INT64:  # Only saves time: the driver would refuse a result of another type.
        return None
    return fact.content if b.rank(value) <= 1 else None  # Only saves time: the same holds for another rank.


@rewrite(on=_ON_SIZES, if_smaller=True, late=True)
def recompute_sizes(op: ops.Node, b: Builder) -> Value | None:
    """a computation of sizes -> a shorter one that gives the same expressions, from any shape at hand"""
    if (content := _sizes_in(b, op.result)) is None:
        return None
    near = [*operands_of(op)]
    if isinstance(op, ops.Shape | ops.Size) and isinstance(producer := near[0].owner, ops.Node):
        # A tensor that is only measured need not be computed, if its sizes follow from those of its operands.
        near = [*operands_of(producer)]
    sizes = SizeBuilder(b, near)
    return sizes.vector(content) if b.rank(op.result) else sizes.scalar(content[0])


@rewrite(on=_PICKING, late=True)
def pick_from_shape(op: ops.Node, b: Builder) -> Value | None:
    """Unsqueeze(Gather(Shape(x), i)) and other ways to pick sizes in several steps -> Gather(Shape(x), [i])"""
    if (content := _sizes_in(b, op.result)) is None:
        return None
    source, steps = operands_of(op)[0], 0
    while isinstance(step := source.owner, _PICKING):
        source, steps = operands_of(step)[0], steps + 1
    if not steps or not isinstance(step, ops.Shape) or not set(content) <= set(sizes := b.content(source)):
        return None
    indices = [*map(sizes.index, content)]
    return b.Gather(source, b.constant(indices if b.rank(op.result) else indices[0], DType.INT64))
