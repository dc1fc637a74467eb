"""Value numbering for the elements of a row, which finds what a graph computes however it moves the elements about.

A row is made of the last axes of a tensor, whose sizes are static. Each position in it is a lane, and gets a number.
Lanes with the same number hold the same element in every row, and lanes with opposite numbers hold opposite elements.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from hashlib import blake2b
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_dialect.op_groups import UNARY, VIEWS
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.permutations import perm_of
from onnx_opt_passes.rules.matching.slicing import axis_of, narrowing_windows, parts_of

Frame: TypeAlias = tuple[int | None, ...]
"""For each axis in front of the row, the axis of the root that it lines up with, or `None` if its size is 1."""

_Columns: TypeAlias = list[tuple[int, Hashable]]

_MAX_LANES = 2048
_MAX_DEPTH = 24
_ONE = 1
"""The number of a lane that holds the constant 1."""


class Traced(NamedTuple):
    value: Value
    axes: tuple[int, ...]
    """The axes of the root along which its rows differ."""
    lanes: list[int]


class Lanes:
    """Numbers the lanes of the last axis of `root`, and those of the values that it is computed from."""

    def __init__(self, b: Builder, root: Value) -> None:
        self._b = b
        self._numbers: dict[Hashable, int] = {}
        self._arithmetic: dict[tuple[type, int], tuple[int, int]] = {}
        self._traced: dict[tuple[Value, tuple[int, ...]], Array] = {}
        self._depth = 0
        self.root: list[int] = self._trace(root, range(b.rank(root) - 1)).tolist()

    def traced(self) -> Iterator[Traced]:
        """The values that were met, each after those that it is computed from."""
        return (Traced(value, axes, lanes.ravel().tolist()) for (value, axes), lanes in self._traced.items())

    def terms(self, lane: int) -> tuple[int, int] | None:
        return self._operands(lane, ops.Add)

    def factors(self, lane: int) -> tuple[int, int] | None:
        return self._operands(lane, ops.Mul)

    def _operands(self, lane: int, cls: type) -> tuple[int, int] | None:
        if (cls, abs(lane)) not in self._arithmetic:
            return None
        first, second = self._arithmetic[cls, abs(lane)]
        return (first, second) if lane > 0 else (-first, -second if cls is ops.Add else second)

    def add(self, first: int, second: int) -> int:
        return self._combine(ops.Add, first, second)

    def multiply(self, first: int, second: int) -> int:
        if _ONE in (abs(first), abs(second)):
            return first * second
        return _sign(first * second) * self._combine(ops.Mul, abs(first), abs(second))

    def _combine(self, cls: type, first: int, second: int) -> int:
        key = cls, min(first, second), max(first, second)
        self._arithmetic[cls, number := self._number(key)] = key[1:]
        return number

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + _ONE + 1)

    def _trace(self, value: Value, frame: Sequence[int | None]) -> Array:
        shape = self._b.shape(value)
        frame = tuple(None if size == 1 else axis for axis, size in zip(frame, shape))
        row = as_ints(shape[len(frame) :])
        if row is None or not 0 < math.prod(row) <= _MAX_LANES:
            raise Unknown("a row is empty, too long or not static")
        key = value, tuple(axis for axis in frame if axis is not None)
        if key not in self._traced:  # Only saves time
            self._depth += 1
            try:
                lanes = np.broadcast_to(self._follow(value, frame), row)
            except MatchFailure:
                lanes = np.array([self._number((key, lane)) for lane in range(math.prod(row))])
            self._depth -= 1
            self._traced[key] = lanes
        return self._traced[key].reshape(row)

    def _follow(self, value: Value, frame: Frame) -> Array:
        """The lanes of `value`, from those of its operands. Raises a `MatchFailure` if they do not follow."""
        b, op, shape = self._b, value.owner, self._b.shape(value)
        lead = len(frame)

        def broadcast(operand: Value) -> Array:
            return self._trace(operand, frame[len(shape) - b.rank(operand) :])

        def other_rows(lanes: Array) -> Array:
            return _each(lambda lane: _sign(lane) * self._number((value, frame, abs(lane))), lanes)

        if self._depth > _MAX_DEPTH:  # Only saves time, by bounding the recursion.
            raise Unknown("the value is too far from the root")
        if tensor := constant_of(value):
            if lead not in (known := _known_columns().setdefault(tensor, {})):  # Only saves time
                known[lead] = _columns(tensor, lead)
            columns = [sign * self._number((frame, key)) if key else sign for sign, key in known[lead]]
            return np.reshape(columns, tensor.shape[lead:])
        match op:
            case ops.Neg(x):
                return -broadcast(x)
            case ops.Add(x, y):
                return _each(self.add, broadcast(x), broadcast(y))
            case ops.Sub(x, y):
                return _each(self.add, broadcast(x), -broadcast(y))
            case ops.Mul(x, y):
                return _each(self.multiply, broadcast(x), broadcast(y))
            case ops.Div(x, y):
                return _each(lambda *lanes: self._number((ops.Div, *lanes)), broadcast(x), broadcast(y))
            case ops.Node() if isinstance(op, UNARY):
                return _each(lambda lane: self._number((op, lane)), broadcast(operands_of(op)[0]))
            case ops.Expand(x):
                return broadcast(x)
            case ops.Tile(x) if b.shape(x)[:lead] == shape[:lead]:
                lanes = self._trace(x, frame)
                return np.tile(lanes, [tiled // size for tiled, size in zip(as_ints(shape[lead:]) or (), lanes.shape)])
            case ops.Concat() if (axis := axis_of(op, b)) >= lead:
                return np.concatenate([self._trace(each, frame) for each in op.inputs], axis - lead)
            case ops.Node() if isinstance(op, VIEWS):
                source = operands_of(op)[0]
                return self._trace(source, _frame_before_view(b.shape(source), shape, frame)).reshape(shape[lead:])  # type: ignore[arg-type]
            case ops.Transpose(x) if sorted((perm := perm_of(op, b))[:lead]) == [*range(lead)]:
                lanes = self._trace(x, [frame[perm.index(axis)] for axis in range(lead)])
                return lanes.transpose([axis - lead for axis in perm[lead:]])
            case ops.Slice(x) if all(axis < lead for axis in narrowing_windows(op, b)):
                return other_rows(self._trace(x, _unrelated(lead)))
            case ops.Gather(x) if axis_of(op, b) < (before := b.rank(x) - len(shape) + lead):
                return other_rows(self._trace(x, _unrelated(before)))
            case ops.Gather(x, indices) if (axis := axis_of(op, b)) >= lead:
                positions, size = b.array(indices), b.shape(x)[axis]
                if isinstance(size, int) and ((-size <= positions) & (positions < size)).all():
                    return self._trace(x, frame).take(positions, axis - lead)
            case ops.Slice(x) | ops.Split(x) if parts := parts_of(op, b):
                part = parts[op.results.index(value)]
                if part.axis >= lead:
                    return self._trace(x, frame).take(part.positions, part.axis - lead)
        raise Mismatch("the op mixes lanes or rows")


def _sign(number: int) -> int:
    return 1 if number > 0 else -1


def _each(function: Callable[..., int], *lanes: Array) -> Array:
    return np.array(np.frompyfunc(function, len(lanes), 1)(*lanes), np.int64)


def _unrelated(rank: int) -> Frame:
    """A frame for a value whose rows do not line up with those of the root."""
    return tuple(range(-rank, 0))


def _frame_before_view(source: Shape, shape: Shape, frame: Frame) -> Frame:
    """The frame of a view's operand, if the view only adds or removes unit axes in front of the row."""
    rows = [(size, axis) for size, axis in zip(shape, frame) if size != 1]
    for lead in range(len(source) + 1):
        has_same_rows = [size for size in source[:lead] if size != 1] == [size for size, _ in rows]
        if has_same_rows and product(source[lead:]) == product(shape[len(frame) :]):
            axes = (axis for _, axis in rows)
            return tuple(None if size == 1 else next(axes) for size in source[:lead])
    raise Mismatch("the view regroups the rows")


@cache
def _known_columns() -> WeakKeyDictionary[Tensor, dict[int, _Columns]]:
    """All layers of a model share their tables, which may be large and are therefore read only once."""
    return WeakKeyDictionary()


def _columns(tensor: Tensor, lead: int) -> _Columns:
    """A sign and a key for each lane of a constant. Equal or opposite lanes share a key. A table of signs has none."""
    if not tensor.dtype.is_float or not tensor.size:
        raise Mismatch("the constant holds no floats")
    table = tensor.array().reshape(math.prod(tensor.shape[:lead]), -1)
    signs = np.where(np.signbit(table[-1]), -1, 1).tolist()
    if len(table) == 1 and (abs(table) == 1).all():
        return [(sign, None) for sign in signs]
    columns = (column if sign > 0 else -column for sign, column in zip(signs, table.T))
    return [(sign, (column.dtype, blake2b(column.tobytes()).digest())) for sign, column in zip(signs, columns)]
