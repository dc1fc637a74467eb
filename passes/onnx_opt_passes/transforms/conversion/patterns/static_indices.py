"""Gather and ScatterND whose indices are known in advance, as Slices and Concats."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axis
from onnx_opt_passes.analysis.shapes.indexing import Window
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.ramps import grid_windows
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder
from onnx_opt_passes.rules.matching.slicing import joined
from onnx_opt_passes.transforms.conversion.patterns.axes import END, axis_from_front, slice_axis, split_axis

_MAX_SLICES = 4096
_REDUCTIONS: dict[str, type[ops.Node]] = {"add": ops.Add, "mul": ops.Mul, "max": ops.Max, "min": ops.Min}


@rewrite
def decompose_gather(op: ops.Gather, b: Builder) -> Value:
    """Gather(x, constant indices) -> Concat(Slice(x), ...), with one Slice for each evenly rising run of indices"""
    indices, axis = _known_indices(b, op.indices), axis_from_front(b, op.data, op.axis)
    sizes = b.static_sizes(op.data)
    if sizes and (size := sizes[axis]) is not None:
        if indices.size and not -size <= indices.min() <= indices.max() < size:
            raise Mismatch("an index lies outside the axis")
        indices = np.where(indices < 0, indices + size, indices)
    runs = [*islice(_runs(indices.reshape(-1).tolist()), _MAX_SLICES + 1)]
    if len(runs) > _MAX_SLICES:
        raise Mismatch(f"its indices would take more than {_MAX_SLICES} Slices")
    slices = {run: _slice_of_run(b, op.data, axis, run) for run in dict.fromkeys(runs)}
    result = joined(b, [slices[run] for run in runs], axis)
    if indices.ndim < 2:
        return result if indices.ndim else b.Squeeze(result, [axis])
    axis = normal_axis(axis, b.rank(result))
    if indices.size:
        return split_axis(b, result, axis, indices.shape)
    # A Reshape would take a 0 to mean a copied size, so the axes around the empty one are broadcast.
    new_axes = [axis + each for each in range(indices.ndim) if each != indices.shape.index(0)]
    return b.Expand(b.Unsqueeze(result, new_axes), [*indices.shape, *[1] * (b.rank(result) - 1 - axis)])


def _known_indices(b: Builder, indices: Value) -> Array:
    if b.is_constant(indices):
        return b.array(indices).astype(np.int64)
    fact = b.fact(indices)
    if fact.content is None or (numbers := as_ints(fact.content)) is None:
        raise Unknown("its indices are not constant")
    return np.array(numbers, np.int64).reshape(fact.static_shape or ())


def _runs(indices: Sequence[int]) -> Iterator[range]:
    """Cut `indices` into runs that rise evenly, or one empty run. None passes from negative indices to the others."""
    run = range(0)
    for index in indices:
        if run and (index < 0) == (run[0] < 0) and index > run[-1] and (len(run) == 1 or index == run[-1] + run.step):
            run = range(run[0], index + 1, index - run[-1])
            continue
        if run:
            yield run
        run = range(index, index + 1)
    yield run


def _slice_of_run(b: Builder, data: Value, axis: int, run: range) -> Value:
    return slice_axis(b, data, axis, run.start, END if run.start < 0 == run.stop else run.stop, run.step)


@rewrite
def decompose_scatter_nd(op: ops.ScatterND, b: Builder) -> Value:
    """ScatterND(x, a grid of indices, u) -> Concat(Slice(x), u, Slice(x)) on each axis, or a Gather for a stride"""
    windows, shape, sizes = _windows(b, op), b.shape(op.data), SizeBuilder(b, operands_of(op))

    def overwritten(data: Value, axis: int) -> Value:
        """`data`, which is already cut to the grid on the earlier axes, with the updates in it."""
        if axis == len(windows):
            updates = reshaped(b, op.updates, [*(each.count for each in windows.values()), *shape[axis:]])
            return updates if op.reduction == "none" else b.build(_REDUCTIONS[op.reduction], [data, updates], {})[0]
        start, count, step = window = windows[axis]
        assert start is not None
        if step != 1:
            kept, order = _interleaving(window, shape[axis])
            inside = overwritten(b.Gather(data, kept, axis=axis), axis + 1)
            return b.Gather(b.Concat(data, inside, axis=axis), order, axis=axis)
        if count == shape[axis]:
            return overwritten(data, axis + 1)
        first, end = sizes.vector([start]), sizes.vector([start + count])
        before = [] if start == 0 else [slice_axis(b, data, axis, 0, first)]
        after = [] if start + count == shape[axis] else [slice_axis(b, data, axis, end, END)]
        return joined(b, [*before, overwritten(slice_axis(b, data, axis, first, end), axis + 1), *after], axis)

    if op.reduction not in ("none", *_REDUCTIONS):
        raise Mismatch("its reduction is none of add, mul, max and min")
    return overwritten(op.data, 0)


def _windows(b: Builder, op: ops.ScatterND) -> dict[int, Window]:
    try:
        return grid_windows(op.indices, op.data, b)
    except MatchFailure as failure:
        if windows := _constant_box(b, op):
            return windows
        raise Mismatch(f"its indices are not known to form a grid ({failure})") from None


def _constant_box(b: Builder, op: ops.ScatterND) -> dict[int, Window] | None:
    """The box that constant indices fill. It need not be proven to fit a dynamic size, since the op fails otherwise."""
    if not b.is_constant(op.indices) or not (indices := b.array(op.indices)).size:
        return None
    points, shape = indices.reshape(-1, indices.shape[-1]), b.shape(op.data)
    starts, counts = points[0].tolist(), (points[-1] - points[0] + 1).tolist()
    if len(starts) > len(shape) or min(starts) < 0 or min(counts) < 1:
        return None
    if math.prod(counts) != len(points):  # Only saves time
        return None
    if any(b.sizes.at_most(size + 1, start + count) for size, start, count in zip(shape, starts, counts)):
        return None
    if not np.array_equal(points - points[0], np.indices(counts).reshape(len(counts), -1).T):
        return None
    return {axis: Window(start, count, 1) for axis, (start, count) in enumerate(zip(starts, counts))}


def _interleaving(window: Window, length: Dim) -> tuple[Array, Array]:
    """The positions in `window`, and the indices that take them from behind the axis and the rest from the axis."""
    if (numbers := as_ints([*window, length])) is None:
        raise Unknown("it writes with a stride to an axis whose size is not static")
    start, count, step, size = numbers
    written, order = start + step * np.arange(count, dtype=np.int64), np.arange(size, dtype=np.int64)
    order[written] = size + np.arange(count)
    return written, order
