"""Gathers and Scatters whose indices are known, or follow a pattern."""

from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.shapes.indexing import Window
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.ramps import grid_windows, ramp_of, window_of
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.slicing import (
    axis_of,
    is_shape_vector,
    joined,
    parts_of,
    sliced,
    with_adjacent_parts_joined,
)

_MAX_OPERANDS = 256
"""Each Gather of a Concat searches its operands, so Concats with more operands than this are left alone."""
_MAX_SCATTERS = 64
"""Each Scatter looks at all users of its indices, so indices with more users than this are left alone."""


@rewrite
def squeeze_unit_gather(op: ops.Gather, b: Builder) -> Value | None:
    """Gather(x, i) -> Squeeze(x), for one index on an axis of size 1"""
    if b.shape(op.data)[axis_of(op, b)] != 1 or is_shape_vector(op.data, b):
        return None
    return reshaped(b, op.data, b.shape(op.result)) if set(b.shape(op.indices)) <= {1} else None


@rewrite
def slice_for_gather(op: ops.Gather, b: Builder) -> Value | None:
    """Gather(x, [i, i + k, i + 2k ...]) or Gather(x, Range) -> Slice(x), or x if that takes all"""
    shape = b.shape(op.indices)
    if len(shape) != 1:  # Only saves time, as the driver refuses a replacement of another rank.
        return None
    if (ramp := ramp_of(op.indices, b)).axis is None:
        return None
    axis = axis_of(op, b)
    part = sliced(b, op.data, {axis: window_of(ramp, shape, b.shape(op.data)[axis], b)})
    return part if part is op.data or not is_shape_vector(op.data, b) else None


@rewrite
def slice_for_gather_elements(op: ops.GatherElements, b: Builder) -> Value | None:
    """GatherElements(x, indices that count along the axis) -> Slice(x), or x if that takes all"""
    axis, shape, ramp = axis_of(op, b), b.shape(op.indices), ramp_of(op.indices, b)
    if ramp.axis != axis and not (ramp.axis is None and shape[axis] == 1):
        return None
    windows = {index: Window(0, size, 1) for index, size in enumerate(shape)}
    return sliced(b, op.data, windows | {axis: window_of(ramp, shape, b.shape(op.data)[axis], b)})


@rewrite(if_cheaper=True)
def slice_for_gather_nd(op: ops.GatherND, b: Builder) -> Value | None:
    """GatherND(x, a grid of indices) -> Slice(x), or x if that takes all"""
    if op.batch_dims:
        return None
    return reshaped(b, sliced(b, op.data, grid_windows(op.indices, op.data, b)), b.shape(op.result))


@rewrite(if_cheaper=True)
def fuse_gathers(op: ops.Gather, b: Builder) -> Value | None:
    """Gather(Gather(x, i), j) or Gather(Slice(x, i), j) -> Gather(x, i[j]), for constants i and j"""
    if not b.is_constant(op.indices):  # Only saves time.
        return None
    match op.data.owner:
        case ops.Gather(source, listed) as earlier:
            axis, within = axis_of(earlier, b), axis_of(op, b) - axis_of(earlier, b)
            if 0 <= within < b.rank(listed):
                picks = np.take(b.array(listed), _positions(op, b), within)
                return b.Gather(source, b.constant(picks), axis=axis)
        case ops.Slice() as earlier:
            for source, axis, start, _, step, _ in parts_of(earlier, b):
                if axis == axis_of(op, b) and isinstance(start, int):
                    return b.Gather(source, b.constant(start + step * _positions(op, b)), axis=axis)
    return None


@rewrite(if_smaller=True)
def join_gathers(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(Gather(x, i), Gather(x, j)) -> Gather(x, Concat(i, j)), with a view if the rows are laid side by side

    Indices that were split join again.
    """
    runs = [(lookup, [*run]) for lookup, run in groupby(op.inputs, lambda value: _lookup_of(value, b))]
    if not any(lookup and run[1:] for lookup, run in runs):  # Only saves time.
        return None
    axis, pieces = axis_of(op, b), []
    for lookup, run in runs:
        pieces += [_gathered_at_once(lookup, run, axis, b)] if lookup and run[1:] else run
    return joined(b, pieces, axis)


class _Lookup(NamedTuple):
    """What Gathers must share to become one."""

    table: Value
    axis: int
    index_type: DType


def _lookup_of(value: Value, b: Builder) -> _Lookup | None:
    match value.owner:
        case ops.Gather(table, indices) as gather if value.has_one_use() and not is_shape_vector(table, b):
            return _Lookup(table, axis_of(gather, b), b.dtype(indices))
    return None


def _gathered_at_once(lookup: _Lookup, values: list[Value], axis: int, b: Builder) -> Value:
    """The Concat along `axis` of `values`, which Gathers give."""
    indices = [operands_of(value.owner)[1] for value in values]  # type: ignore[arg-type]
    within, rank = axis - lookup.axis, b.rank(indices[0])
    if 0 <= within < rank:
        return b.Gather(lookup.table, _rejoined(indices, within, b), axis=lookup.axis)
    if within != rank:
        raise Mismatch("the Concat's axis is neither an axis of the indices nor the one after them")
    columns = [_as_column(each, b) for each in indices]
    shape = [*b.shape(values[0])]
    shape[axis] *= len(values)
    return reshaped(b, b.Gather(lookup.table, _rejoined(columns, b.rank(columns[0]) - 1, b), axis=lookup.axis), shape)


def _rejoined(indices: list[Value], axis: int, b: Builder) -> Value:
    return joined(b, with_adjacent_parts_joined(b, indices, axis), axis)


def _as_column(indices: Value, b: Builder) -> Value:
    """`indices` with a last axis of size 1, taken from before the op that removed that axis if there is one."""
    shape = b.shape(indices)
    if shape[-1:] == (1,):
        return indices
    if isinstance(view := indices.owner, VIEWS):
        return reshaped(b, operands_of(view)[0], (*shape, 1))
    for part in parts_of(indices.owner, b):
        if part.axis == len(shape):  # A Gather with a scalar index has removed it.
            return sliced(b, part.source, {part.axis: part.window})
    return reshaped(b, indices, (*shape, 1))


@rewrite
def gather_concat_operand(op: ops.Gather, b: Builder) -> Value | None:
    """Gather(Concat(x, y), i) -> Gather(y, j), if it takes from y alone"""
    concat = op.data.owner
    if not isinstance(concat, ops.Concat) or is_shape_vector(op.data, b):
        return None
    if len(concat.operands) > _MAX_OPERANDS:  # Only saves time.
        return None
    axis, indices = axis_of(op, b), b.array(op.indices).astype(np.int64)
    if axis_of(concat, b) != axis or not indices.size:
        return None
    # Negative indices are searched from the last operand on, so the sizes of the first ones need not be known.
    is_from_end = bool((indices < 0).all())
    if not is_from_end:
        indices = _positions(op, b)
    for operand in reversed(concat.inputs) if is_from_end else concat.inputs:
        size = b.shape(operand)[axis]
        reach = int(-indices.min() if is_from_end else indices.max() + 1)
        if b.sizes.at_most(reach, size):
            return b.Gather(operand, b.constant(indices), axis=axis)
        if not isinstance(size, int) or (~indices if is_from_end else indices).min() < size:
            return None
        indices = indices + size if is_from_end else indices - size
    return None


def _positions(op: ops.Gather, b: Builder) -> Array:
    """The constant indices of `op`, counted from the front. If the size is not known, they may be out of range."""
    indices, size = b.array(op.indices).astype(np.int64), b.shape(op.data)[axis_of(op, b)]
    if isinstance(size, int):
        indices = np.where(indices < 0, indices + size, indices)
    if (indices < 0).any() or (isinstance(size, int) and (indices >= size).any()):
        raise Unknown("an index is out of range, or counts from the end of an axis of unknown size")
    return indices


@rewrite(on=VIEWS, if_cheaper=True)
def view_gather_indices(op: ops.Node, b: Builder) -> Value | None:
    """view(Gather(x, i)) -> Gather(x, view(i)), if the view only concerns the axes of i"""
    gather = operands_of(op)[0].owner
    if not isinstance(gather, ops.Gather) or is_shape_vector(gather.data, b):
        return None
    axis, indices = axis_of(gather, b), gather.indices
    shape = _index_shape(b.shape(gather.data), axis, b.shape(op.result), b)
    if isinstance(view := indices.owner, VIEWS):
        indices = operands_of(view)[0]
    return b.Gather(gather.data, reshaped(b, indices, shape), axis=axis)


@rewrite(on=VIEWS, if_cheaper=True)
def gather_squeezed_slice(op: ops.Node, b: Builder) -> Value | None:
    """Squeeze(Slice(x, i:i + 1)) -> Gather(x, i)"""
    cut = operands_of(op)[0].owner
    if not isinstance(cut, ops.Slice) or is_shape_vector(cut.data, b):
        return None
    for source, axis, start, length, _, _ in parts_of(cut, b):
        sizes = b.shape(source)
        index = start if isinstance(start, int) else start - sizes[axis]
        if length == 1 and isinstance(index, int):
            rank = len(_index_shape(sizes, axis, b.shape(op.result), b))
            return b.Gather(source, b.constant(np.full([1] * rank, index), DType.INT64), axis=axis)
    return None


def _index_shape(data: Shape, axis: int, result: Shape, b: Builder) -> Shape:
    """The shape of the indices with which a Gather gives `result`."""
    end = len(result) - len(data) + axis + 1
    if end < axis:  # Only saves time, as the driver refuses a replacement of another rank.
        raise Mismatch("the view removes axes that do not come from the indices")
    if result[:axis] != data[:axis] or result[end:] != data[axis + 1 :]:
        raise Mismatch("the view changes axes that do not come from the indices")
    shape = result[axis:end]
    # If another axis is empty, the view has no elements for any number of indices, so that number may differ.
    if any(size != 1 for size in shape) and not all(map(b.sizes.is_positive, data[:axis] + data[axis + 1 :])):
        raise Unknown("another axis may be empty")
    return shape


@rewrite
def drop_overwritten_scatter(op: ops.ScatterND, b: Builder) -> Value | None:
    """ScatterND(ScatterND(x, i, u), i, v) -> ScatterND(x, i, v)"""
    match op.data.owner:
        case ops.ScatterND(data, indices) if indices is op.indices and op.reduction == "none":
            return b.ScatterND(data, indices, op.updates)
    return None


@rewrite
def concat_for_scatter(op: ops.ScatterND, b: Builder) -> Value | None:
    """ScatterND(x, a grid of indices, u) -> u if it overwrites all, else Concat(Slice(x), u, Slice(x)) if that pays"""
    if op.reduction != "none":
        return None
    shape, windows = b.shape(op.data), grid_windows(op.indices, op.data, b)
    if any(window.step != 1 for window in windows.values()):
        return None
    partial = [axis for axis, window in windows.items() if window.count != shape[axis]]
    updates = reshaped(b, op.updates, [*(window.count for window in windows.values()), *shape[len(windows) :]])
    if not partial:
        return updates
    if len(partial) > 1:
        return None
    (axis,) = partial
    start, count, _ = windows[axis]
    assert start is not None
    rest = Window(0, start, 1), Window(start + count, shape[axis] - start - count, 1)
    before, after = ([sliced(b, op.data, {axis: each})] if each.count != 0 else [] for each in rest)
    added = len(before) + len(after) + (updates is not op.updates)
    return joined(b, [*before, updates, *after], axis) if _pays_for(op.indices, added, b) else None


def _pays_for(indices: Value, added: int, b: Builder) -> bool:
    """Whether removing `indices` saves as many nodes as are needed to add `added` for each Scatter that uses them."""
    users = [*islice(users_of(indices), _MAX_SCATTERS + 1)]
    if len(users) > _MAX_SCATTERS:  # Only saves time.
        return False
    if not all(isinstance(user, ops.ScatterND) for user in users):
        return False
    return added * len(users) <= b.saving_without([indices]).nodes
