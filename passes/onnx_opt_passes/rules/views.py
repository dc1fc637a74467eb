"""Reshape, Squeeze, Unsqueeze and Flatten."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import mul

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import BROADCASTING, VIEWS, classes_with, is_among, spellings
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.elementwise_trees import Tree, is_elementwise
from onnx_opt_passes.rules.matching.reshaping import reshaped, reshaped_by, target_for
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder

_VIEWS = spellings(VIEWS)
_REDUCING = classes_with(traits.Reduction, traits.IndexReduction)


def _view_source(value: Value) -> Value | None:
    """The tensor that `value` is a view of, if it is one."""
    return operands_of(value.owner)[0] if type(value.owner) in _VIEWS else None  # type: ignore[arg-type]


@rewrite(on=VIEWS)
def fuse_views(op: ops.Node, b: Builder) -> Value | None:
    """view(view(x)) -> view(x), where a view is a Reshape, Squeeze, Unsqueeze or Flatten"""
    if (source := _view_source(operands_of(op)[0])) is None:
        return None
    if not isinstance(op, ops.Reshape):
        return reshaped(b, source, b.shape(op.result))
    entries = b.fact(op.shape).content
    if op.allowzero or (entries is not None and all(entry == -1 or b.sizes.is_positive(entry) for entry in entries)):
        return b.like(op, source, op.shape)
    try:
        return reshaped(b, source, b.shape(op.result))
    except MatchFailure:
        return reshaped_by(b, source, op.shape, b.shape(op.result))


@rewrite(on=(ops.Squeeze, ops.Unsqueeze, ops.Flatten, ops.Reshape), if_cheaper=True)
def fuse_into_computed_reshape(op: ops.Node, b: Builder) -> Value | None:
    """view(Reshape(x, computed sizes)) -> Reshape(x, other computed sizes)"""
    match operands_of(op)[0].owner:
        case ops.Reshape(source, target):
            shape, sizes = b.shape(op.result), SizeBuilder(b, [target, source])
            entries = shape if b.opset >= 14 else target_for(b, b.fact(source).shape, shape)
            return reshaped_by(b, source, sizes.vector(entries), shape)
    return None


@rewrite
def fuse_unranked_views(op: ops.Squeeze | ops.Unsqueeze, b: Builder) -> Value | None:
    """Squeeze(Unsqueeze(x, a), a) -> x, the reverse, and Unsqueeze(Unsqueeze(x)) -> Unsqueeze(x), at any rank"""
    inner = op.data.owner
    if not isinstance(inner, ops.Squeeze | ops.Unsqueeze) or not op.axes or not inner.axes:
        return None
    if op.op_type != inner.op_type:
        return inner.data if sorted(op.axes) == sorted(inner.axes) else None
    if isinstance(op, ops.Squeeze) or min(*op.axes, *inner.axes) < 0:
        return None
    others = [axis for axis in range(max(inner.axes) + len(op.axes) + 1) if axis not in op.axes]
    return b.Unsqueeze(inner.data, sorted([*op.axes, *(others[axis] for axis in inner.axes)]))


@rewrite(on=VIEWS, if_cheaper=True)
def cancel_views_around_elementwise(op: ops.Node, b: Builder) -> Value | None:
    """view(f(view(x), y)) -> f(x, view(y)), for any tree f of elementwise ops"""
    value = operands_of(op)[0]
    if not is_elementwise(value.owner):
        return None
    if not value.has_one_use():  # Only saves time, since computing it twice would not be cheaper.
        return None
    tree = Tree(value.owner)
    if not any(_view_source(leaf) and tree.owns(leaf) for leaf in tree.leaves):
        return None
    return _computed_in_shape(b, tree, b.shape(op.result))


@rewrite(on=BROADCASTING, if_cheaper=True)
def merge_views_of_operands(op: ops.Node, b: Builder) -> Value | None:
    """f(view(x), view(y)) -> view(f(x, y)), for any tree f of elementwise ops"""
    if not any(map(_view_source, operands_of(op)[:3])):
        return None
    tree = Tree(op)
    views = [(leaf, source) for leaf in tree.leaves if (source := _view_source(leaf)) and tree.owns(leaf)]
    shape = b.shape(op.result)
    full = [source for leaf, source in views if b.fact(leaf).shape == shape]
    if len(views) < 2:  # Only saves time, since a single view would merely move.
        return None
    if not full:
        return None
    return reshaped(b, _computed_in_shape(b, tree, b.shape(full[0])), shape)


def _computed_in_shape(b: Builder, tree: Tree, shape: Shape) -> Value:
    """Rebuild `tree` so that it computes the same elements, in the same order, under `shape`."""
    old = b.shape(tree.ops[0].result)

    def exchange(leaf: Value) -> Value:
        wanted, source = _regrouped(b.shape(leaf), old, shape), _view_source(leaf) or leaf
        # Broadcasting supplies leading axes of size 1.
        have = b.shape(source)
        is_at_hand = (1,) * (len(wanted) - len(have)) + have == wanted
        return source if is_at_hand else reshaped(b, source, wanted)

    return reshaped(b, tree.rebuild(b, exchange), shape)


def _regrouped(operand: Shape, old: Shape, new: Shape) -> Shape:
    """The shape in which an operand that broadcasts against `old` does the same against `new`."""
    operand = (1,) * (len(old) - len(operand)) + operand
    if operand == old:
        return new
    sizes: list[Dim] = []
    for (start, new_start), (end, new_end) in pairwise(_common_boundaries(old, new)):
        if operand[start:end] == old[start:end]:
            sizes += new[new_start:new_end]
        elif set(operand[start:end]) == {1}:
            sizes += [1] * (new_end - new_start)
        else:
            raise Mismatch("an operand broadcasts along only some of the axes that the view regroups")
    return tuple(sizes)


def _common_boundaries(old: Shape, new: Shape) -> Iterator[tuple[int, int]]:
    """The pairs of axes before which both shapes have the same number of elements."""
    before_old = {count: axis for axis, count in enumerate(accumulate(old, mul, initial=1))}
    before_new = {count: axis for axis, count in enumerate(accumulate(new, mul, initial=1))}
    yield 0, 0
    yield from ((axis, before_new[count]) for count, axis in before_old.items() if count in before_new)
    yield len(old), len(new)


@rewrite(on=(*BROADCASTING, ops.Expand))
def drop_leading_unit_axes(op: ops.Node, b: Builder) -> Value | None:
    """Add(Unsqueeze(x, [0]), y) -> Add(x, y), if y has the full rank; likewise for any op that broadcasts"""
    operands = [*operands_of(op)]
    for index, value in enumerate(operands[: 1 if isinstance(op, ops.Expand) else 3]):
        if (source := _view_source(value)) is None:
            continue
        short, long = b.shape(source), b.shape(value)
        others = operands[:index] + operands[index + 1 :]
        rank = len(b.entries(op.shape)) if isinstance(op, ops.Expand) else max(map(b.rank, others), default=0)
        if (1,) * (rank - len(short)) + short == (1,) * (rank - len(long)) + long:
            operands[index] = source
            return b.like(op, *operands)
    return None


@rewrite(on=VIEWS, if_cheaper=True)
def fuse_view_into_reduction(op: ops.Node, b: Builder) -> Value | None:
    """Unsqueeze(Reduce(x, axes, keepdims=0), axes) -> Reduce(x, axes, keepdims=1), and the reverse with Squeeze"""
    reduction = operands_of(op)[0].owner
    if not is_among(reduction, _REDUCING):
        return None
    data, rest = operands_of(reduction)[0], operands_of(reduction)[1:]
    shape, keep = b.shape(data), not reduction.keepdims  # type: ignore[attr-defined]
    if isinstance(reduction, ops.ArgMax | ops.ArgMin):
        axes = [normal_axis(reduction.axis, len(shape))]
    else:
        axes = b.reduced_axes(reduction)
    if b.shape(op.result) != tuple(
        1 if axis in axes else n for axis, n in enumerate(shape) if keep or axis not in axes
    ):
        return None
    return b.like(reduction, data, *rest, keepdims=int(keep))


@rewrite(on=VIEWS, if_cheaper=True)
def fuse_view_into_fill(op: ops.Node, b: Builder) -> Value | None:
    """view(ConstantOfShape(s)) -> ConstantOfShape(other sizes)"""
    fill = operands_of(op)[0].owner
    if not isinstance(fill, ops.ConstantOfShape):
        return None
    shape = b.shape(op.result)
    return b.like(fill, as_ints(shape) or SizeBuilder(b, [fill.input, *operands_of(op)[1:]]).vector(shape))
