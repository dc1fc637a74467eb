"""Concats with fewer operands, and Concats that only put back what was cut apart."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, product

import numpy as np
from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, users_of
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axes
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.slicing import (
    axis_of,
    is_shape_vector,
    joined,
    moves_long_rows,
    narrowing_windows,
    parts_along,
    starts_quantized_ops,
    with_adjacent_parts_joined,
)

_MAX_LISTED = 256
"""The most indices or signs that a rule writes into a new constant."""
_MAX_REPEATED_OPERANDS = 64
"""Without a limit, a chain of Concats that each double a value would get exponentially many operands."""


@rewrite
def drop_empty_concat_operands(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(x, empty, y) -> Concat(x, y)"""
    axis = op.axis
    kept = [each for each in op.inputs if not _is_empty_along(each, axis, b)]
    return joined(b, kept, axis) if 0 < len(kept) < len(op.operands) else None


def _is_empty_along(value: Value, axis: int, b: Builder) -> bool:
    shape = b.fact(value).shape or ()
    return -len(shape) <= axis < len(shape) and shape[axis] == 0


@rewrite
def flatten_concats(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(Concat(x, y), z) -> Concat(x, y, z), on the same axis"""
    # The outermost Concat absorbs all the others at once, which keeps a long chain linear.
    if _nested_operands(op.result, b):  # Only saves time.
        return None
    operands, pending = [], [*reversed(op.inputs)]
    while pending:
        value = pending.pop()
        if nested := _nested_operands(value, b):
            pending += reversed(nested)
        else:
            operands.append(value)
    return b.Concat(*operands, axis=op.axis) if len(operands) > len(op.operands) else None


def _nested_operands(value: Value, b: Builder) -> Sequence[Value]:
    """The operands of the Concat that gives `value`, if its only use is in a Concat that can absorb it."""
    use = value.get_unique_use()
    return _operands_within(value, use.operation, b) if use else ()


def _operands_within(value: Value, outer: Operation, b: Builder) -> Sequence[Value]:
    """The operands of the Concat that gives `value`, if `outer` is a Concat in the same block and on its axis."""
    inner = value.owner
    if not isinstance(inner, ops.Concat) or not isinstance(outer, ops.Concat):
        return ()
    rank = len(b.fact(value).shape or ())
    return inner.inputs if inner.parent is outer.parent and abs(inner.axis - outer.axis) in (0, rank) else ()


@rewrite
def flatten_repeated_concat(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(c, z, c) -> Concat(x, y, z, x, y), if nothing else uses c = Concat(x, y)"""
    for value, count in Counter(op.inputs).items():
        if count == 1:  # Only saves time, as flatten_concats takes those.
            continue
        nested = _operands_within(value, op, b)
        if not nested or len(op.inputs) + count * (len(nested) - 1) > _MAX_REPEATED_OPERANDS:
            continue
        if all(user is op for user in users_of(value)):
            return b.Concat(*(new for old in op.inputs for new in (nested if old is value else [old])), axis=op.axis)
    return None


@rewrite
def merge_concat_constants(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(x, c, d) -> Concat(x, constant), for constants c and d"""
    runs = [(is_constant, [*run]) for is_constant, run in groupby(op.inputs, b.is_constant)]
    if len(runs) == 1:  # Only saves time, as a Concat of constants alone is left to folding.
        return None
    if not any(is_constant and len(run) > 1 for is_constant, run in runs):
        return None
    if is_shape_vector(op.result, b):
        return None
    operands = []
    for is_constant, run in runs:
        operands += [_merged_constant(run, axis_of(op, b), b)] if is_constant and run[1:] else run
    return b.Concat(*operands, axis=op.axis)


def _merged_constant(constants: list[Value], axis: int, b: Builder) -> Value:
    # Exporters write empty operands of any shape, although ONNX does not allow that.
    if len({(*shape[:axis], None, *shape[axis + 1 :]) for shape in map(b.shape, constants)}) > 1:
        raise Mismatch("the constants differ in size on another axis")
    return b.constant(np.concatenate([*map(b.array, constants)], axis))


@rewrite(if_cheaper=True)
def join_adjacent_parts(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(Slice(x, i:j), Slice(x, j:k)) -> Slice(x, i:k), and Concat(Split(x)) -> x"""
    sources = map(_cut_from, op.inputs)
    if not any(source and source is following for source, following in pairwise(sources)):  # Only saves time.
        return None
    values = with_adjacent_parts_joined(b, op.inputs, axis_of(op, b))
    if len(values) == len(op.operands):  # Only saves time.
        return None
    return joined(b, values, op.axis)


def _cut_from(value: Value) -> Value | None:
    """The operand of the Slice, Split or Gather that gives `value`."""
    return value.owner.operands[0] if isinstance(value.owner, ops.Slice | ops.Split | ops.Gather) else None


@rewrite(if_cheaper=True, late=True)
def gather_reordered_parts(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(Slice(x, k:n), Slice(x, 0:k)) -> Gather(x, indices), where that is no slower"""
    source, *others = {*map(_cut_from, op.inputs)}
    if source is None:  # Only saves time.
        return None
    if others:
        return None
    axis, length = axis_of(op, b), b.shape(op.result)[axis_of(op, b)]
    if not isinstance(length, int) or length > _MAX_LISTED:
        return None
    indices: list[int] = []
    for value, part in zip(op.inputs, parts_along(op.inputs, axis, b)):
        match value.owner:
            case ops.Gather(indices=listed) as gather if b.rank(listed) == 1 and axis_of(gather, b) == axis:
                indices += b.array(listed).tolist()
            case _ if part and (part.length == 1 or moves_long_rows(b.shape(value), axis)):
                indices += part.positions
            case _:
                return None
    return b.Gather(source, b.constant(indices), axis=axis)


@rewrite(if_cheaper=True)
def concat_before_unsqueeze(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(Unsqueeze(x), Unsqueeze(y)) -> view(Concat(x, y))"""
    views = [value.owner for value in op.inputs if isinstance(value.owner, ops.Unsqueeze)]
    if len(views) < len(op.operands) or any(starts_quantized_ops(view.data, b) for view in views):
        return None
    axis, rank = axis_of(op, b), b.rank(op.result)
    added = {frozenset(normal_axes(view.axes, rank)) for view in views}
    # Joining on an added axis gives the elements in the same order as joining on the next axis that the operands had.
    later = [each for each in range(axis, rank) if all(each not in axes for axes in added)]
    if len(added) > 1 or not later:
        return None
    (axes,) = added
    together = b.Concat(*(view.data for view in views), axis=later[0] - sum(each < later[0] for each in axes))
    return reshaped(b, together, b.shape(op.result)) if axis in axes else b.Unsqueeze(together, sorted(axes))


@rewrite(if_cheaper=True)
def transpose_strided_slices(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(x[0::2, 0::2], x[0::2, 1::2], ...) -> SpaceToDepth(x), or Reshape(Transpose(Reshape(x)))"""
    slices = [value.owner for value in op.inputs if isinstance(value.owner, ops.Slice)]
    if (
        len(slices) < len(op.operands)
        or len({each.data for each in slices}) > 1
        or starts_quantized_ops(slices[0].data, b)
    ):
        return None
    source, axis = slices[0].data, axis_of(op, b)
    shape, steps = b.shape(source), _interleaving(slices, b)
    if axis in steps:
        return None
    if len(shape) == 4 and axis == 1 and [*steps] == [2, 3] and steps[2] == steps[3]:
        return b.SpaceToDepth(source, blocksize=steps[2])
    if len(shape) - 1 in steps:
        return None  # A Transpose that moves the last axis is several times slower than the Slices.
    blocked: list[Dim] = []
    places, offsets = [], {}
    for index, size in enumerate(shape):
        places.append(len(blocked))
        offsets[index] = len(blocked) + 1
        blocked += [b.sizes.floor_div(size, steps[index]), steps[index]] if index in steps else [size]
    perm = [*places[:axis], *(offsets[index] for index in steps), *places[axis:]]
    return reshaped(b, b.Transpose(reshaped(b, source, blocked), perm=perm), b.shape(op.result))


def _interleaving(slices: list[ops.Slice], b: Builder) -> dict[int, int]:
    """The step on each sliced axis, if the Slices start at every combination of offsets in turn.

    The axis whose offset changes most slowly comes first.
    """
    shape, windows = b.shape(slices[0].data), [narrowing_windows(each, b) for each in slices]
    steps = {axis: window.step for axis, window in windows[0].items()}
    for each in windows:
        if {axis: window.step for axis, window in each.items()} != steps:
            raise Mismatch("the Slices differ in their axes or steps")
        if any(window.step < 2 or window.count * window.step != shape[axis] for axis, window in each.items()):
            raise Mismatch("a Slice does not stride evenly over a whole axis")
    order = sorted(steps, key=lambda axis: -next((i for i, each in enumerate(windows) if each[axis].start != 0), 0))
    offsets = [as_ints([each[axis].start for axis in order]) for each in windows]
    if math.prod(steps.values()) != len(slices):  # Only saves time, as the steps may be large.
        raise Mismatch("there is not one Slice for each offset")
    if offsets != [*product(*(range(steps[axis]) for axis in order))]:
        raise Mismatch("the Slices do not go through the offsets in order")
    return {axis: steps[axis] for axis in order}


@rewrite(late=True)
def move_signs_to_shared_factor(op: ops.Mul, b: Builder) -> Value | None:
    """Concat(Neg(x), y) * s -> Concat(x, y) * (s * signs), if s is constant or has other users

    The rotary embeddings of all layers then share one product, and none needs a Neg.
    """
    value, factor = op.operands if isinstance(op.operands[0].owner, ops.Concat) else reversed(op.operands)
    concat = value.owner
    if not isinstance(concat, ops.Concat) or not value.has_one_use() or not b.dtype(value).is_float:
        return None
    negated = {each: each.owner.X for each in concat.inputs if isinstance(each.owner, ops.Neg) and each.has_one_use()}
    if not negated or (factor.has_one_use() and not b.is_constant(factor)):
        return None
    axis = axis_of(concat, b) - b.rank(value)
    lengths = as_ints([b.shape(each)[axis] for each in concat.inputs])
    if lengths is None or sum(lengths) > _MAX_LISTED or b.rank(factor) < -axis or b.shape(factor)[axis] != sum(lengths):
        return None
    signs = np.repeat([-1 if each in negated else 1 for each in concat.inputs], lengths)
    signed = b.Mul(factor, b.constant(signs.reshape(-1, *[1] * (-axis - 1)), b.dtype(value)))
    return b.Mul(b.Concat(*(negated.get(each, each) for each in concat.inputs), axis=concat.axis), signed)
