"""Inference for ops that select, join and reorder elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from onnx_dialect import ops
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Fact, Result, as_ints, normal_axes, normal_axis
from onnx_opt_passes.analysis.shapes.rearranging import rearranged
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.algebra import Impossible, Sizes
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, Function, total

# ONNX Runtime reads either as "to the end", in whichever direction.
OPEN_ENDS = ((1 << 31) - 1, MAX_SIZE)


class Window(NamedTuple):
    """What a Slice takes along one axis: `count` elements, `step` apart, from `start` on."""

    start: Dim | None
    count: Dim  # type: ignore[assignment]  # It hides tuple.count.
    step: int


def _position(sizes: Sizes, index: Dim, size: Dim, low: int, high: Dim) -> Dim | None:
    """An index counted from the front, and clamped."""
    if sizes.at_most(0, index):
        return high if isinstance(index, int) and index >= MAX_SIZE - 1 else sizes.min(index, high)
    if sizes.at_most(index, -1):
        from_front = low if isinstance(index, int) and index <= 1 - MAX_SIZE else sizes.max(index + size, low)
        return sizes.min(from_front, high)
    return None


def slice_window(sizes: Sizes, size: Dim, start: Dim, end: Dim, step: int) -> Window:
    if step == 0:
        raise Impossible
    if step < 0 and end in OPEN_ENDS:
        raise Mismatch("runtimes disagree about a backward Slice that ends at the largest integer")
    if step > 0:
        first = _position(sizes, start, size, 0, size)
        last = size if end in OPEN_ENDS else _position(sizes, end, size, 0, size)
    else:
        first, last = _position(sizes, start, size, 0, size - 1), _position(sizes, end, size, -1, size - 1)
    if first is None or last is None:
        return Window(first, sizes.opaque(Function.SLICED, size, start, end, step), step)
    span = sizes.max(last - first if step > 0 else first - last, 0)
    if step > 0 and first != start and span != last - first and sizes.at_most(0, start):
        # A start beyond the end gives an empty window whether it is clamped or not, and this form is simpler.
        span = sizes.max(last - start, 0)
    return Window(first, sizes.ceil_div(span, abs(step)), step)


def slice_windows(op: ops.Slice, known: FactTable) -> dict[int, Window]:
    """The window on each axis that the op names."""
    shape = known.shape(op.data)
    starts, ends = known.dims(op, "starts") or (), known.dims(op, "ends") or ()
    axes = normal_axes(known.ints(op, "axes") or range(len(starts)), len(shape))
    steps = known.ints(op, "steps") or [1] * len(starts)
    if not len(set(axes)) == len(axes) == len(starts) == len(ends) == len(steps):
        raise Mismatch("the Slice repeats an axis, or its lists differ in length")
    bounds = zip(axes, starts, ends, steps)
    return {axis: slice_window(known.sizes, shape[axis], start, end, step) for axis, start, end, step in bounds}


@infers(ops.Slice, by_facts_alone=True)
def _slice(op: ops.Slice, known: FactTable) -> Result:
    shape, content = known.shape(op.data), known.fact(op.data).content
    try:
        windows = slice_windows(op, known)
    except MatchFailure:
        named = known.fact(axes).content if (axes := op.operand("axes")) else None
        touched = normal_axes(ints, len(shape)) if named and (ints := as_ints(named)) else range(len(shape))
        return Result([None if axis in touched else size for axis, size in enumerate(shape)])
    sliced = [windows[axis].count if axis in windows else size for axis, size in enumerate(shape)]
    if content is not None and len(shape) == 1 and windows and (window := as_ints(windows[0])):
        return Result(sliced, [content[window[0] + index * window[2]] for index in range(window[1])])
    return rearranged(op, known, sliced)


@infers(ops.Gather, by_facts_alone=True)
def _gather(op: ops.Gather, known: FactTable) -> Result:
    shape, data, indices = known.shape(op.data), known.fact(op.data), known.fact(op.indices)
    axis = normal_axis(op.axis, len(shape))
    gathered = [*shape[:axis], *known.shape(op.indices), *shape[axis + 1 :]]
    picks = as_ints(indices.content or ())
    if picks:
        needed = max(max(picks) + 1, -min(picks))
        if known.sizes.at_most(shape[axis] + 1, needed):
            raise Impossible
        known.sizes.learn_at_most(needed, shape[axis])
        if data.content is not None and len(shape) == 1:
            return Result(gathered, [data.content[pick] for pick in picks])
    return rearranged(op, known, gathered)


@infers(ops.GatherElements)
def _gather_elements(op: ops.GatherElements, known: FactTable) -> Result:
    return Result(known.shape(op.indices))


@infers(ops.GatherND)
def _gather_nd(op: ops.GatherND, known: FactTable) -> Result:
    indices = known.shape(op.indices)
    if not indices or not isinstance(depth := indices[-1], int):
        raise Unknown("the length of an index is unknown")
    return Result([*indices[:-1], *known.shape(op.data)[op.batch_dims + depth :]])


@infers(ops.Concat, by_facts_alone=True)
def _concat(op: ops.Concat, known: FactTable) -> Result:
    facts = [*map(known.fact, op.inputs)]
    shapes = [fact.shape for fact in facts if fact.shape is not None]
    if len({len(shape) for shape in shapes}) != 1:
        raise Unknown("the operands are not known to have one rank")
    axis = normal_axis(op.axis, len(shapes[0]))
    joined: list[Dim | None] = []
    for index, column in enumerate(zip(*shapes)):
        if index == axis:
            joined.append(total(column) if len(shapes) == len(facts) else None)
            continue
        distinct = [*dict.fromkeys(column)]
        # ONNX Runtime lets an empty operand have any shape, so sizes that are seen to differ prove nothing.
        if any(known.sizes.differ(distinct[0], size) for size in distinct[1:]):
            if all(known.sizes.is_positive(size) for shape in shapes for size in shape):
                raise Impossible
            return Result([None] * len(shapes[0]))
        for size in distinct[1:]:
            known.sizes.learn_equal(distinct[0], size)
        joined.append(next((size for size in distinct if isinstance(size, int)), distinct[0]))
    if axis == 0 and all(fact.content is not None for fact in facts):
        return Result(joined, [dim for fact in facts for dim in fact.content or ()])
    return rearranged(op, known, joined, len(facts))


def split_sizes(op: ops.Split, known: FactTable) -> Sequence[Dim]:
    """The size of each result along the axis."""
    shape, count = known.shape(op.input), len(op.results)
    size = shape[normal_axis(op.axis, len(shape))]
    if stated := known.dims(op, "split"):
        if len(stated) != count:
            raise Mismatch("the Split does not have one size for each result")
        known.sizes.require_equal(size, total(stated))
        return stated
    if op.num_outputs is None:
        return [known.sizes.divide_exactly(size, count)] * count
    chunk = known.sizes.ceil_div(size, count)
    last = size - chunk * (count - 1)
    if op.num_outputs != count or known.sizes.at_most(last, 0):
        raise Mismatch("num_outputs does not fit the results, or leaves the last one empty")
    return [*[chunk] * (count - 1), last if known.sizes.at_most(0, last) else known.sizes.max(last, 0)]


@infers(ops.Split, by_facts_alone=True)
def _split(op: ops.Split, known: FactTable) -> list[Result | Fact]:
    shape, content = known.shape(op.input), known.fact(op.input).content
    axis = normal_axis(op.axis, len(shape))
    parts: Sequence[Dim | None]
    try:
        parts = split_sizes(op, known)
    except MatchFailure:
        parts = [None] * len(op.results)
    counts = as_ints(parts)
    if content is None or len(shape) != 1 or counts is None or min(counts) < 0:
        return [Result([*shape[:axis], part, *shape[axis + 1 :]]) for part in parts]
    return [Result([count], content[sum(counts[:index]) :][:count]) for index, count in enumerate(counts)]


@infers(ops.Transpose, by_facts_alone=True)
def _transpose(op: ops.Transpose, known: FactTable) -> Result:
    shape = known.fact(op.data).shape
    if shape is None:
        return Result([None] * len(op.perm) if op.perm else None)
    if op.perm is not None and sorted(op.perm) != [*range(len(shape))]:
        raise Impossible if op.perm else Mismatch("the permutation is empty")
    return rearranged(op, known, [shape[axis] for axis in op.perm] if op.perm else shape[::-1])


def pad_amounts(op: ops.Pad, known: FactTable) -> list[tuple[Dim, Dim]]:
    """What is added before and after each axis."""
    rank, pads = len(known.shape(op.data)), known.dims(op, "pads") or ()
    stated = known.ints(op, "axes")
    axes = normal_axes(range(rank) if stated is None else stated, rank)
    if len(pads) != 2 * len(axes) or len(set(axes)) != len(axes):
        raise Mismatch("the Pad repeats an axis, or does not have two amounts for each")
    amounts = dict(zip(axes, zip(pads, pads[len(axes) :])))
    return [amounts.get(axis, (0, 0)) for axis in range(rank)]


@infers(ops.Pad, by_facts_alone=True)
def _pad(op: ops.Pad, known: FactTable) -> Result:
    shape = known.shape(op.data)
    try:
        padded = [size + before + after for size, (before, after) in zip(shape, pad_amounts(op, known))]
    except MatchFailure:
        return Result([None] * len(shape))
    for size in padded:
        known.sizes.learn_at_most(0, size)
    return Result(padded)


@infers(ops.NonZero)
def _non_zero(op: ops.NonZero, known: FactTable) -> Result:
    shape = known.fact(op.X).shape
    return Result([len(shape) if shape else None, None])


@infers(ops.TopK)
def _top_k(op: ops.TopK, known: FactTable) -> list[Result | Fact]:
    shape: list[Dim | None] = [*known.shape(op.X)]
    axis, operand = normal_axis(op.axis, len(shape)), op.operand("K")
    if operand is not None and known.fact(operand).static_shape not in (None, (1,)):
        raise Impossible
    shape[axis] = count = op.K if operand is None else (known.fact(operand).content or [None])[0]
    if count is not None and known.sizes.at_most(known.shape(op.X)[axis] + 1, count):
        raise Impossible
    return [Result(shape)] * 2
