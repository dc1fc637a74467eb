"""Fusing Slices, making their bounds constant, and slicing what was just joined or padded."""

from itertools import islice

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, users_of
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axes
from onnx_opt_passes.analysis.shapes.indexing import Window
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.covers import is_covered
from onnx_opt_passes.rules.matching.slicing import (
    Bounds,
    axis_of,
    is_shape_vector,
    narrowing_windows,
    part_of_concat,
    slice_of,
    slice_of_slice,
    sliced,
)

_MAX_SHARING = 8
"""The most Slices of one Slice that are each fused with it."""
_MAX_OPERANDS = 256
"""Each Slice of a Concat searches its operands, so Concats with more operands than this are left alone."""


@rewrite
def make_slice_bounds_constant(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(x, size - k : size) -> Slice(x, -k : end), where that is exact for every size"""
    if all(map(b.is_constant, op.operands[1:3])):  # A SliceV1, whose bounds are attributes, stops here too.
        return None
    starts, ends = op.operands[1:3]
    shape, axes, steps = b.shape(op.data), _axes(op, b), _steps(op, b)
    if any(step < 0 for step in steps):
        return None

    def as_constant(bounds: Value) -> tuple[int, ...] | None:
        if b.is_constant(bounds) or (content := b.fact(bounds).content) is None:
            return None
        return as_ints([_constant_index(index, shape[axis], b) for index, axis in zip(content, axes)])

    new_starts, new_ends = as_constant(starts), as_constant(ends)
    if not (new_starts or new_ends) or b.dtype(starts) is not DType.INT64:
        return None
    return b.Slice(op.data, new_starts or starts, new_ends or ends, op.operand("axes"), op.operand("steps"))


def _constant_index(index: Dim, size: Dim, b: Builder) -> Dim:
    """A number that a forward Slice clamps to the same position as `index`, or else `index`."""
    if isinstance(index, int):
        return index
    if b.sizes.at_most(size, index):
        return MAX_SIZE
    if b.sizes.at_most(index, -size):
        return 0
    # If size - k is negative, the Slice counts it from the end. That agrees with -k only for k up to 2.
    from_end = index - size
    return from_end if isinstance(from_end, int) and (from_end >= -2 or b.sizes.at_most(0, index)) else index


@rewrite
def fuse_slices(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(Slice(x)) -> Slice(x)"""
    earlier = op.data.owner
    if not isinstance(earlier, ops.Slice) or not _is_only_sliced(op.data, b):
        return None
    try:
        return slice_of(b, earlier.data, _chained_bounds(earlier, op, b))
    except MatchFailure:
        return slice_of_slice(b, earlier, narrowing_windows(op, b))


def _is_only_sliced(value: Value, b: Builder) -> bool:
    """Whether all users of `value` are Slices that can bypass it, and that would not be better off as one Split."""
    if value.has_one_use():
        return True
    users = [*islice(users_of(value), _MAX_SHARING + 1)]
    slices = [user for user in users if isinstance(user, ops.Slice) and user.data is value]
    if len(users) > _MAX_SHARING:  # Only saves time.
        return False
    if len(slices) < len(users) or is_shape_vector(value, b):
        return False
    return len(slices) == 2 or not is_covered(slices, b)


def _chained_bounds(first: ops.Slice, second: ops.Slice, b: Builder) -> dict[int, Bounds]:
    """The bounds of one Slice that does the work of both, whatever the sizes are."""
    before, after = _bounds(first, b), _bounds(second, b)
    if len({axis < 0 for axis in (*before, *after)}) != 1:
        raise Unknown("without the rank, a negative axis cannot be compared with a positive one")
    return before | {axis: _chained(before[axis], each) if axis in before else each for axis, each in after.items()}


def _chained(first: Bounds, second: Bounds) -> Bounds:
    if first.step < 0 or second.step < 0 or second.start < 0 or (first.start < 0 and second.start != 0):
        raise Unknown("the combined start depends on the size of the axis")
    if second.end == MAX_SIZE:
        end = first.end
    elif second.end >= 0 and first.start >= 0 and first.end >= 0:
        end = min(first.end, first.start + second.end * first.step)
    elif second.end < 0 and first.step == 1 and (first.end < 0 or first.end == MAX_SIZE):
        end = max(min(first.end, 0) + second.end, -MAX_SIZE)
    else:
        raise Unknown("the combined end depends on the size of the axis")
    start, step = first.start + second.start * first.step, first.step * second.step
    return Bounds(min(start, MAX_SIZE), end, min(step, MAX_SIZE))


@rewrite
def fuse_computed_slices(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(Slice(x, s, e), t, f) -> Slice(x, Concat(s, t), Concat(e, f)), on different axes, if no node is added"""
    earlier = op.data.owner
    if not isinstance(earlier, ops.Slice) or not op.data.has_one_use():
        return None
    axes, steps = [*_axes(earlier, b), *_axes(op, b)], [*_steps(earlier, b), *_steps(op, b)]
    if b.fact(op.data).shape is None or len(set(axes)) < len(axes) or isinstance(op, ops.SliceV1):
        return None
    starts, ends = ([each.operands[index] for each in (earlier, op)] for index in (1, 2))
    if not any(all(map(b.is_constant, pair)) for pair in (starts, ends)):
        return None
    return b.Slice(earlier.data, b.Concat(*starts, axis=0), b.Concat(*ends, axis=0), axes, steps)


@rewrite
def slice_concat_operand(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(Concat(x, y)) -> Slice(y), if it takes from y alone"""
    concat = op.data.owner
    if not isinstance(concat, ops.Concat) or is_shape_vector(op.data, b):
        return None
    if len(concat.operands) > _MAX_OPERANDS:  # Only saves time.
        return None
    axis, windows = axis_of(concat, b), narrowing_windows(op, b)
    if axis not in windows or (first := windows[axis].start) is None:
        return None
    _, count, step = windows[axis]
    last = first + (count - 1) * step
    low, high = (first, last) if step > 0 else (last, first)
    end: Dim = 0
    for operand in concat.inputs:
        start, end = end, end + b.shape(operand)[axis]
        if b.sizes.at_most(start, low) and b.sizes.at_most(high + 1, end):
            return sliced(b, operand, windows | {axis: Window(first - start, count, step)})
    return None


@rewrite(if_cheaper=True)
def slice_concat_operands(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(Concat(x, y, z)) -> Concat(Slice(x), y)"""
    concat = op.data.owner
    if not isinstance(concat, ops.Concat):
        return None
    if len(concat.operands) > _MAX_OPERANDS:  # Only saves time.
        return None
    windows = narrowing_windows(op, b)
    if [*windows] != [axis_of(concat, b)]:
        return None
    ((start, count, step),) = windows.values()
    return None if start is None or step != 1 else part_of_concat(b, concat, start, count)


@rewrite
def slice_inside_padding(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(Pad(x)) -> Slice(x), or x, if it takes none of the padding"""
    pad = op.data.owner
    if not isinstance(pad, ops.Pad):
        return None
    windows, at_most = narrowing_windows(op, b), b.sizes.at_most
    for axis, (size, (before, after)) in enumerate(zip(b.shape(pad.data), b.pad_amounts(pad))):
        if before == after == 0:
            continue
        if axis not in windows:
            return None
        start, count, step = windows[axis]
        if start is None or step != 1 or not (at_most(0, before) and at_most(0, after)):
            return None
        if not (at_most(before, start) and at_most(start + count, before + size)):
            return None
        windows[axis] = Window(start - before, count, 1)
    return sliced(b, pad.data, windows)


def _axes(op: ops.Slice, b: Builder) -> list[int]:
    """The axes that `op` slices. They are counted from the front if the rank is known."""
    axes, shape = b.ints(op, "axes"), b.fact(op.data).shape
    axes = tuple(range(len(b.dims(op, "starts") or ()))) if axes is None else axes
    if len(set(normal := [*axes] if shape is None else normal_axes(axes, len(shape)))) < len(axes):
        raise Mismatch("the Slice names an axis twice")
    return normal


def _steps(op: ops.Slice, b: Builder) -> list[int]:
    return [*(b.ints(op, "steps") or [1] * len(_axes(op, b)))]


def _bounds(op: ops.Slice, b: Builder) -> dict[int, Bounds]:
    # Exporters also write the largest int32 to mean "to the end".
    ends = [MAX_SIZE if end == DType.INT32.bounds[1] else end for end in op.ends]
    return dict(zip(_axes(op, b), map(Bounds, op.starts, ends, _steps(op, b))))
