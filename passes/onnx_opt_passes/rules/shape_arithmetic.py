"""Computations on sizes, and the operands that they end in."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.linking import Value, operands_of
from onnx_opt_passes.driver.builder import Builder
from onnx_opt_passes.driver.rule import rewrite
from onnx_opt_passes.op_groups import VIEWS, OpGroup
from onnx_opt_passes.patterns.reshaping import constant_view, reshaped, reshaped_by, target_for
from onnx_opt_passes.patterns.size_vectors import SizeBuilder
from onnx_opt_passes.shapes.facts import as_ints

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
    if (view := constant_view(b, op.data, shape)) is not None:
        return view
    has_same_sizes = [size for size in shape if size != 1] == [size for size in b.shape(op.data) if size != 1]
    if has_same_sizes and len(shape) != b.rank(op.data):
        view = reshaped(b, op.data, shape)
        return None if isinstance(view.owner, ops.Reshape) else view
    return None


@rewrite(if_smaller=True)
def shorten_reshape_target(op: ops.Reshape, b: Builder) -> Value | None:
    """Reshape(x, computed sizes) -> Reshape(x, fewer computed sizes, with 0 and -1 for the others)"""
    if b.is_constant(op.shape):
        return None
    shape = b.shape(op.result)
    target = b.find(DType.INT64, [len(shape)], shape)
    if target is None or target is op.shape:
        if not op.shape.has_one_use():
            return None
        target = SizeBuilder(b, [op.shape, op.data]).vector(target_for(b, b.shape(op.data), shape))
    return None if target is op.shape else reshaped_by(b, op.data, target, shape)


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


@rewrite(on=_ON_SIZES, if_smaller=True, late=True)
def recompute_sizes(op: ops.Node, b: Builder) -> Value | None:
    """a computation of sizes -> a shorter one that gives the same expressions, from any shape at hand"""
    fact = b.fact(op.result)
    if fact.content is None or fact.dtype is not DType.INT64 or b.rank(op.result) > 1:
        return None
    near = [*operands_of(op)]
    if (
        isinstance(op, ops.Shape | ops.Size)
        and isinstance(producer := near[0].owner, ops.Node)
        and near[0].has_one_use()
    ):
        near = [*operands_of(producer)]
    sizes = SizeBuilder(b, near)
    return sizes.vector(fact.content) if fact.shape else sizes.scalar(fact.content[0])


@rewrite(on=_PICKING, late=True)
def pick_from_shape(op: ops.Node, b: Builder) -> Value | None:
    """Unsqueeze(Gather(Shape(x), i)) and other ways to pick sizes in several steps -> Gather(Shape(x), [i])"""
    fact, source = b.fact(op.result), operands_of(op)[0]
    if fact.content is None or fact.dtype is not DType.INT64 or b.rank(op.result) > 1:
        return None
    steps = 0
    while isinstance(step := source.owner, _PICKING):
        source, steps = operands_of(step)[0], steps + 1
    if not steps or not isinstance(step, ops.Shape) or not set(fact.content) <= set(sizes := b.content(source)):
        return None
    indices = [*map(sizes.index, fact.content)]
    return b.Gather(source, b.constant(indices if fact.shape else indices[0], DType.INT64))
