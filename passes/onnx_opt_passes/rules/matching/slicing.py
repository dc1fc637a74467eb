"""Reading Slice, Split and Gather alike as parts of a value, and building the op that takes a given part."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.shapes.indexing import Window, slice_window
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, Function, arguments_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.targets.target import Behavior

_LONG_ROW = 32
"""From this many contiguous elements for each index on, a Gather copies as fast as a Slice."""


class Part(NamedTuple):
    """`length` elements of `source` along `axis`, `step` apart, from `start` on."""

    source: Value
    axis: int
    start: Dim
    length: Dim
    step: int = 1
    is_squeezed: bool = False
    """Whether the axis is gone, as after a Gather with a scalar index."""

    @property
    def window(self) -> Window:
        return Window(self.start, self.length, self.step)

    @property
    def positions(self) -> range:
        if (numbers := as_ints([self.start, self.length])) is None:
            raise Unknown("the start or the length of a part is not known")
        return range(numbers[0], numbers[0] + numbers[1] * self.step, self.step)


def is_shape_vector(value: Value, b: Builder) -> bool:
    """Whether `value` is an integer scalar or short vector. The rules for shape arithmetic take care of those."""
    fact = b.fact(value)
    return fact.content is not None and len(fact.shape or ()) <= 1


def starts_quantized_ops(value: Value, b: Builder) -> bool:
    """Whether the target fuses each user of `value` with the QuantizeLinear after it, so that they must stay apart."""
    return b.target.has(Behavior.FUSES_QUANTIZED_OPS) and isinstance(value.owner, ops.DequantizeLinear)


def moves_long_rows(shape: Shape, axis: int) -> bool:
    """Whether a Gather along `axis` is as fast as a Slice. It makes one copy per index, so short rows are slow."""
    return math.prod(size for size in shape[axis + 1 :] if isinstance(size, int)) >= _LONG_ROW


def axis_of(op: ops.Concat | ops.Gather | ops.GatherElements | ops.Split, b: Builder) -> int:
    return normal_axis(op.axis, b.rank(op.operands[0]))


def narrowing_windows(op: ops.Slice, b: Builder) -> dict[int, Window]:
    """The windows of `op` on those axes that it may shorten or reverse."""
    return _without_full_windows(op.data, b.slice_windows(op), b)


def _without_full_windows(source: Value, windows: Mapping[int, Window], b: Builder) -> dict[int, Window]:
    shape = b.shape(source)
    return {axis: window for axis, window in windows.items() if window.step < 0 or window.count != shape[axis]}


def parts_of(op: Operation | Block, b: Builder) -> list[Part]:
    """The part of its operand that each result of `op` is. Empty unless `op` cuts one axis at known positions."""
    try:
        match op:
            case ops.Slice(source) if len(windows := narrowing_windows(op, b)) == 1:
                ((axis, (start, length, step)),) = windows.items()
                return [] if start is None else [Part(source, axis, start, length, step)]
            case ops.Split(source):
                axis, lengths = axis_of(op, b), b.split_sizes(op)
                return [Part(source, axis, *each) for each in zip(accumulate([0, *lengths]), lengths)]
            case ops.Gather(source, indices) if b.shape(indices) in ((), (1,)):
                axis, (index,) = axis_of(op, b), b.content(indices)
                if isinstance(index, int):
                    start = index + b.shape(source)[axis] if index < 0 else index
                    return [Part(source, axis, start, 1, is_squeezed=b.shape(indices) == ())]
    except MatchFailure:
        pass
    return []


def parts_along(values: Sequence[Value], axis: int, b: Builder) -> Iterator[Part | None]:
    """Each value as a part of another along `axis`, or `None` if it is no such part."""
    known: dict[Operation | Block, dict[Value, Part]] = {}
    for value in values:
        cut = value.owner
        if cut not in known:  # Only saves time.
            known[cut] = dict(zip(cut.results, parts_of(cut, b))) if isinstance(cut, Operation) else {}
        part = known[cut].get(value)
        if part is None or part.is_squeezed:
            yield None
        else:
            yield part if part.axis == axis else None  # Only saves time, since the result would have another shape.


def with_adjacent_parts_joined(b: Builder, values: Sequence[Value], axis: int) -> list[Value]:
    """Operands for the same Concat along `axis`, with one Slice for each run of parts that follow each other."""
    pieces: list[Value | Part] = []
    last: Part | None = None
    for value, part in zip(values, parts_along(values, axis, b)):
        if part and last and _follows(part, last):
            pieces[-1] = last = last._replace(length=last.length + part.length)
        else:
            pieces.append(value)
            last = part
    return [sliced(b, each.source, {each.axis: each.window}) if isinstance(each, Part) else each for each in pieces]


def _follows(part: Part, last: Part) -> bool:
    return part.source is last.source and part.step == last.step == 1 and part.start == last.start + last.length


def _within(outer: Window, inner: Window) -> Window:
    """The window on a value that gives what `inner` takes from the result of `outer`."""
    if outer.start is None or inner.start is None:
        raise Unknown("the position at which a Slice starts is not known")
    return Window(outer.start + inner.start * outer.step, inner.count, outer.step * inner.step)


def sliced(b: Builder, source: Value, windows: Mapping[int, Window]) -> Value:
    """Take `windows` from `source` with constant bounds. If a Slice made `source`, the two are fused if possible."""
    windows = _without_full_windows(source, windows, b)
    if not windows:
        return source
    if isinstance(earlier := source.owner, ops.Slice):
        try:
            return slice_of_slice(b, earlier, windows)
        except MatchFailure:
            pass
    return _constant_slice(b, source, windows)


def slice_of_slice(b: Builder, earlier: ops.Slice, windows: Mapping[int, Window]) -> Value:
    """Take what `windows` select from `earlier`'s result directly from its operand."""
    outer = narrowing_windows(earlier, b)
    inner = {axis: _within(outer[axis], each) if axis in outer else each for axis, each in windows.items()}
    composed = _without_full_windows(earlier.data, outer | inner, b)
    return _constant_slice(b, earlier.data, composed) if composed else earlier.data


def _constant_slice(b: Builder, source: Value, windows: Mapping[int, Window]) -> Value:
    shape = b.shape(source)
    return slice_of(b, source, {axis: constant_bounds(b, shape[axis], each) for axis, each in windows.items()})


class Bounds(NamedTuple):
    """A Slice's operands for one axis."""

    start: int
    end: int
    step: int


def slice_of(b: Builder, source: Value, bounds: Mapping[int, Bounds]) -> Value:
    axes = sorted(bounds)
    starts, ends, steps = zip(*(bounds[axis] for axis in axes))
    return b.Slice(source, starts, ends, axes, None if set(steps) == {1} else steps)


def constant_bounds(b: Builder, size: Dim, window: Window) -> Bounds:
    """Constant bounds that select `window` from an axis of `size` in every run."""
    first, count, step = window
    if count == 0:
        return Bounds(0, 0, 1)
    if first is None:
        raise Unknown("the position at which a Slice starts is not known")
    if abs(step) > MAX_SIZE:
        raise Mismatch("the step does not fit in 64 bits")
    direction = 1 if step > 0 else -1
    ends = [*_candidate_indices(first + (count - 1) * step + direction, size), direction * MAX_SIZE]
    for start, end in product(_candidate_indices(first, size), ends):
        if slice_window(b.sizes, size, start, end, step) == window:
            return Bounds(start, end, step)
    raise Unknown("no constant bounds select the same elements for every size")


def _candidate_indices(position: Dim, size: Dim) -> Iterator[int]:
    """Constant indices that a Slice may resolve to `position`. The caller has to check each of them."""
    for each in arguments_of(position, Function.MIN) or arguments_of(position, Function.MAX) or [position]:
        if isinstance(each, int):
            yield each
        elif isinstance(from_end := each - size, int):
            yield from_end


def part_of_concat(b: Builder, op: ops.Concat, start: Dim, length: Dim) -> Value:
    """A stretch of `op`'s result along its axis, made from the operands that it overlaps.

    If it overlaps none, the builder refuses the Concat without operands, and so the rule does not fire.
    """
    axis, end, at_most = axis_of(op, b), start + length, b.sizes.at_most
    pieces = []
    high: Dim = 0
    for operand in op.inputs:
        low, high = high, high + b.shape(operand)[axis]
        if at_most(end, low):
            break
        if not at_most(high, start):
            first, last = b.sizes.max(start, low), b.sizes.min(end, high)
            pieces.append(sliced(b, operand, {axis: Window(first - low, last - first, 1)}))
    return joined(b, pieces, axis)


def joined(b: Builder, pieces: list[Value], axis: int) -> Value:
    return pieces[0] if len(pieces) == 1 else b.Concat(*pieces, axis=axis)
