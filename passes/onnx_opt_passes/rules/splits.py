"""Making, fusing and removing Splits."""

from onnx_dialect import ops
from onnx_dialect.linking import Value
from onnx_opt_passes.covers import cover_starting_with, split_for
from onnx_opt_passes.driver.builder import Builder
from onnx_opt_passes.driver.rule import Replacement, rewrite
from onnx_opt_passes.shapes.facts import as_ints
from onnx_opt_passes.shapes.indexing import split_sizes
from onnx_opt_passes.slicing import axis_of, is_dequantized, is_shape_vector, part_of_concat, parts_of, sliced

_MAX_PAIRS = 1 << 16
"""Of a Split's results and a Concat's operands. Each pair costs a comparison."""
_MAX_FUSED = 128
"""Results of a Split that is rebuilt for each further Split of a chain."""


@rewrite(late=True)
def split_covered_axis(op: ops.Gather | ops.Slice, b: Builder) -> Value | None:
    """Slice(x, 0:k), Gather(x, k) ... Slice(x, m:n) -> Split(x), if they cover the axis once and no node is added"""
    if is_shape_vector(op.data, b) or is_dequantized(op.data):
        return None
    cover = cover_starting_with(op, b)
    return None if all(part.is_squeezed for part in cover.values()) else split_for(cover, op, b)


@rewrite(if_smaller=True)
def cancel_split_of_concat(op: ops.Split, b: Builder) -> Replacement:
    """Split(Concat(x, y, z)) -> x, Concat(y, z)"""
    concat = op.input.owner
    if not isinstance(concat, ops.Concat) or axis_of(concat, b) != axis_of(op, b):
        return None
    axis = axis_of(op, b)
    if [b.shape(operand)[axis] for operand in concat.inputs] == [*split_sizes(op, b.known)]:
        return concat.inputs
    if len(op.results) * len(concat.operands) > _MAX_PAIRS:
        return None
    parts = zip(op.results, parts_of(op, b))
    return [part_of_concat(b, concat, part.start, part.length) if old.first_use else None for old, part in parts]


@rewrite
def narrow_split_to_slice(op: ops.Split, b: Builder) -> Replacement:
    """Split(x) -> Slice(x), if only one result is used"""
    used = [result.index for result in op.results if result.first_use]
    if len(used) != 1 or is_shape_vector(op.input, b) or not (parts := parts_of(op, b)):
        return None
    part = parts[used[0]]
    return [*[None] * used[0], sliced(b, op.input, {part.axis: part.window})]


@rewrite
def fuse_splits(op: ops.Split, b: Builder) -> Replacement:
    """Split(Split(x)[i]) -> Split(x), on the same axis"""
    outer = op.input.owner
    if not isinstance(outer, ops.Split) or outer.parent is not op.parent or not op.input.has_one_use():
        return None
    if len(outer.results) > _MAX_FUSED:
        return None
    axis, index = axis_of(op, b), outer.results.index(op.input)
    around, inner = split_sizes(outer, b.known), split_sizes(op, b.known)
    lengths = as_ints([*around[:index], *inner, *around[index + 1 :]])
    if lengths is None or axis_of(outer, b) != axis:
        return None
    with b.before(outer):
        results = b.Split(outer.input, lengths, axis=axis, results=len(lengths))
    for old, new in zip(outer.results, [*results[: index + 1], *results[index + len(inner) :]]):
        if old is not op.input:
            b.replace(old, new)
    return results[index : index + len(inner)]


@rewrite(if_smaller=True)
def split_before_reversal(op: ops.Split, b: Builder) -> Replacement:
    """Split(Slice(x, step=-1)) -> the results of Split(x) in reverse, if each has size 1"""
    if not isinstance(op.input.owner, ops.Slice) or set(split_sizes(op, b.known)) != {1}:
        return None
    for source, axis, _, length, step, _ in parts_of(op.input.owner, b):
        if step == -1 and axis == axis_of(op, b) and length == b.shape(source)[axis]:
            return b.Split(source, [1] * len(op.results), axis=axis, results=len(op.results))[::-1]
    return None
