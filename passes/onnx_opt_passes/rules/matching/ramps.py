"""Recognizing index tensors that count along an axis, which is how exporters spell slices as Gathers and Scatters."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.shapes.indexing import Window
from onnx_opt_passes.analysis.sizes.expressions import Dim, product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.slicing import axis_of, parts_of

_MAX_DEPTH = 12
"""The most ops through which a ramp is traced."""


class Ramp(NamedTuple):
    """An integer tensor whose elements are `start + step * position` along `axis`, or all `start` without one."""

    start: Dim
    step: int = 0
    axis: int | None = None


def ramp_of(value: Value, b: Builder, depth: int = _MAX_DEPTH) -> Ramp:
    """The ramp that `value` holds. Raises a `MatchFailure` if it is not known to hold one."""
    shape, content = b.shape(value), b.fact(value).content
    if content and len(set(content)) == 1:
        return Ramp(content[0])
    if b.is_constant(value):
        return _ramp_of_array(b.array(value))
    if not depth:  # Only saves time.
        raise Unknown("too many ops compute the indices")
    match value.owner:
        case ops.Range(start, _, delta) if isinstance(step := b.content(delta)[0], int):
            return Ramp(b.content(start)[0], step, 0)
        case ops.ConstantOfShape(value=Tensor(splat=int(fill))):
            return Ramp(fill)
        case ops.Add(x, offset) if len(b.content(offset)) == 1 and b.shape(x) == shape:
            ramp = ramp_of(x, b, depth - 1)
            return ramp._replace(start=ramp.start + b.content(offset)[0])
        case ops.Slice(x) as op if len(shape) == 1:
            for part in parts_of(op, b):
                ramp = ramp_of(x, b, depth - 1)
                return Ramp(ramp.start + part.start * ramp.step, ramp.step * part.step, ramp.axis)
        case ops.Expand(x):
            return _expanded(ramp_of(x, b, depth - 1), b.shape(x), shape)
        case ops.Node() as op if isinstance(op, VIEWS):
            x = operands_of(op)[0]
            return _viewed(ramp_of(x, b, depth - 1), b.shape(x), shape)
    raise Unknown("the indices are not known to count along one axis")


def _ramp_of_array(array: Array) -> Ramp:
    if not array.size:
        raise Mismatch("there are no indices")
    start = int(array.flat[0])
    if (array == start).all():
        return Ramp(start)
    for axis, size in enumerate(array.shape):
        lines = np.moveaxis(array, axis, -1)
        step = int(lines.flat[1]) - start
        if abs(step) < 1 << 31 and (lines == start + step * np.arange(size)).all():
            return Ramp(start, step, axis)
    raise Mismatch("the indices do not count along one axis")


def _expanded(ramp: Ramp, before: Shape, after: Shape) -> Ramp:
    if ramp.axis is None:
        return ramp
    axis = ramp.axis + len(after) - len(before)
    if after[axis] != before[ramp.axis]:
        raise Unknown("an Expand may broadcast the axis along which the indices count")
    return ramp._replace(axis=axis)


def _viewed(ramp: Ramp, before: Shape, after: Shape) -> Ramp:
    if ramp.axis is None:
        return ramp
    wanted = before[ramp.axis], product(before[ramp.axis + 1 :])
    for axis, size in enumerate(after):
        if (size, product(after[axis + 1 :])) == wanted:
            return ramp._replace(axis=axis)
    raise Mismatch("a view splits or merges the axis along which the indices count")


def window_of(ramp: Ramp, shape: Shape, size: Dim, b: Builder) -> Window:
    """What indices of this `shape` select from an axis of `size`, if they are all within it."""
    count, step = (1, 1) if ramp.axis is None else (shape[ramp.axis], ramp.step)
    first = ramp.start + size if b.sizes.at_most(ramp.start, -1) else ramp.start
    last = first + (count - 1) * step
    low, high = (first, last) if step > 0 else (last, first)
    if not b.sizes.at_most(0, low) or not b.sizes.at_most(high + 1, size):
        raise Unknown("the indices may wrap around or lie outside the axis")
    return Window(first, count, step)


def grid_windows(indices: Value, data: Value, b: Builder) -> dict[int, Window]:
    """The box of `data` that a GatherND or ScatterND addresses, if `indices` list each element once and in order."""
    *grid, _ = shape = b.shape(indices)
    ramps, sizes = _coordinates(indices, b), b.shape(data)
    counting = [ramp.axis for ramp in ramps if ramp.axis is not None]
    if counting != [axis for axis, size in enumerate(grid) if size != 1]:
        raise Mismatch("the indices do not go through a box in order")
    if len(ramps) > len(sizes):
        raise Mismatch("the indices have more coordinates than the data has axes")
    return {axis: window_of(ramp, shape, sizes[axis], b) for axis, ramp in enumerate(ramps)}


def _coordinates(indices: Value, b: Builder) -> list[Ramp]:
    """A ramp for each coordinate, that is, for each position on the last axis of `indices`."""
    shape, op = b.shape(indices), indices.owner
    if shape[-1] == 1:
        return [ramp_of(indices, b)]
    if isinstance(op, ops.Concat) and axis_of(op, b) == len(shape) - 1:
        return [ramp for operand in op.inputs for ramp in _coordinates(operand, b)]
    return [_ramp_of_array(column) for column in np.moveaxis(b.array(indices), -1, 0)]
