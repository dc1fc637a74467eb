"""Making, fusing and removing Splits."""

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.op_groups import VIEWS
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.analysis.sizes.expressions import product, total
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.covers import cover_starting_with, split_for
from onnx_opt_passes.rules.matching.elementwise_trees import is_elementwise
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.slicing import (
    axis_of,
    is_shape_vector,
    part_of_concat,
    parts_of,
    sliced,
    starts_quantized_ops,
)

_MAX_PAIRS = 1 << 16
"""The most pairs of a Split's result and a Concat's operand that are compared."""
_MAX_FUSED = 128
"""The most results of a Split that takes in another. It is rebuilt each time, so a long chain would be quadratic."""
_MAX_VIEWED = 16
"""The most results of a Split whose views are moved. The view of each result looks at all the others."""


@rewrite(late=True)
def split_covered_axis(op: ops.Gather | ops.Slice, b: Builder) -> Value | None:
    """Slice(x, 0:k), Gather(x, k) ... Slice(x, m:n) -> Split(x), if they cover the axis once and no node is added"""
    if is_shape_vector(op.data, b) or starts_quantized_ops(op.data, b):
        return None
    cover = cover_starting_with(op, b)
    return None if all(part.is_squeezed for part in cover.values()) else split_for(cover, op, b)


@rewrite(if_cheaper=True)
def cancel_split_of_concat(op: ops.Split, b: Builder) -> Replacement:
    """Split(Concat(x, y, z)) -> x, Concat(y, z)"""
    concat = op.input.owner
    if not isinstance(concat, ops.Concat) or axis_of(concat, b) != axis_of(op, b):
        return None
    axis = axis_of(op, b)
    if [b.shape(operand)[axis] for operand in concat.inputs] == [*b.split_sizes(op)]:
        return concat.inputs
    if len(op.results) * len(concat.operands) > _MAX_PAIRS:  # Only saves time
        return None
    parts = zip(op.results, parts_of(op, b))
    return [part_of_concat(b, concat, part.start, part.length) if old.first_use else None for old, part in parts]


@rewrite
def narrow_split_to_slice(op: ops.Split, b: Builder) -> Replacement:
    """Split(x) -> Slice(x), if only one result is used"""
    used = [result.index for result in op.results if result.first_use]
    if len(used) != 1:  # Only saves time: the driver refuses a replacement that misses a used result.
        return None
    if is_shape_vector(op.input, b) or not (parts := parts_of(op, b)):
        return None
    part = parts[used[0]]
    return [*[None] * used[0], sliced(b, op.input, {part.axis: part.window})]


@rewrite
def fuse_splits(op: ops.Split, b: Builder) -> Replacement:
    """Split(Split(x)[i]) -> Split(x), on the same axis"""
    outer = op.input.owner
    if not isinstance(outer, ops.Split) or outer.parent is not op.parent or not op.input.has_one_use():
        return None
    if len(outer.results) > _MAX_FUSED:  # Only saves time
        return None
    axis, index = axis_of(op, b), outer.results.index(op.input)
    around, inner = b.split_sizes(outer), b.split_sizes(op)
    lengths = as_ints([*around[:index], *inner, *around[index + 1 :]])
    if lengths is None or axis_of(outer, b) != axis:
        return None
    with b.before(outer):
        results = b.Split(outer.input, lengths, axis=axis, results=len(lengths))
    for old, new in zip(outer.results, [*results[: index + 1], *results[index + len(inner) :]]):
        if old is not op.input:
            b.replace(old, new)
    return results[index : index + len(inner)]


@rewrite(if_cheaper=True)
def split_before_reversal(op: ops.Split, b: Builder) -> Replacement:
    """Split(Slice(x, step=-1)) -> the results of Split(x) in reverse, if each has size 1"""
    match op.input.owner:
        case ops.Slice(source) as reversal if set(b.split_sizes(op)) == {1}:
            axis = axis_of(op, b)
            # A Slice that changes an axis but keeps its size can only be reversing it.
            if any(part.axis == axis and part.length == b.shape(source)[axis] for part in parts_of(reversal, b)):
                return b.Split(source, [1] * len(op.results), axis=axis, results=len(op.results))[::-1]
    return None


@rewrite(on=VIEWS, if_cheaper=True, late=True)
def view_before_split(op: ops.Node, b: Builder) -> Value | None:
    """view(Split(x)[0]), view(f(Split(x)[1])) -> Split(view(x))[0], f(Split(view(x))[1]), for an elementwise f"""
    split = operands_of(op)[0].owner
    if varying := _only_varying_operand(split):
        split = varying.owner
    if not isinstance(split, ops.Split):
        return None
    if len(split.results) > _MAX_VIEWED:  # Only saves time
        return None
    if is_shape_vector(split.input, b) or starts_quantized_ops(split.input, b):
        return None
    paths = [_path_to_view(result, split) for result in split.results]
    shapes = [b.shape(view.result) for _, view in paths]
    axis = _viewed_axis(split, shapes, b)
    lengths = as_ints([shape[axis] for shape in shapes])
    if lengths is None:
        return None
    with b.before(split):
        whole = reshaped(b, split.input, [*shapes[0][:axis], total(lengths), *shapes[0][axis + 1 :]])
        parts = b.Split(whole, lengths, axis=axis, results=len(lengths))
    for old, new, (step, view) in zip(split.results, parts, paths):
        if step:
            with b.before(step):
                new = b.like(step, *(new if each is old else each for each in step.operands))
        b.replace(view.result, new)
    return b.replaced.get(op.result)


def _only_varying_operand(op: Operation | Block | None) -> Value | None:
    """The operand of an elementwise op whose other operands are all constant scalars, which suit any shape."""
    if not is_elementwise(op):
        return None
    varying = [each for each in op.operands if (tensor := constant_of(each)) is None or tensor.shape]
    return varying[0] if len(varying) == 1 else None


def _path_to_view(part: Value, split: ops.Split) -> tuple[ops.Node | None, ops.Node]:
    """The view that alone reads `part`, and the elementwise op on the way to it, if any."""
    step, user = None, part.get_user_of_unique_use()
    match user:
        case ops.Node() if _only_varying_operand(user) is part:
            step, part, user = user, user.result, user.result.get_user_of_unique_use()
    if not isinstance(user, VIEWS) or user.parent is not split.parent or user.operands[0] is not part:
        raise Mismatch("a result of the Split does not lead to exactly one view in the same block")
    return step, user


def _viewed_axis(split: ops.Split, shapes: list[Shape], b: Builder) -> int:
    """The axis along which tensors of these shapes join to give the elements of `split`'s operand in order."""
    old_axis = axis_of(split, b)
    rows = [product(b.shape(result)[old_axis:]) for result in split.results]
    for axis in range(min(map(len, shapes))):
        is_aligned = len({(shape[:axis], shape[axis + 1 :]) for shape in shapes}) == 1
        if is_aligned and rows == [product(shape[axis:]) for shape in shapes]:
            return axis
    raise Mismatch("the views cannot be joined along any axis")
