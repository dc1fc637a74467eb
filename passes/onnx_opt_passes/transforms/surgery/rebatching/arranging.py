"""Building the ops that put the new batch where it is needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import Any, TypeAlias

from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.generated.builder import OpBuilder
from onnx_dialect.match_failure import Unknown
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.transforms.surgery.rebatching.places import Place, leading_count
from onnx_opt_passes.transforms.surgery.rebatching.sameness import items_of

Size: TypeAlias = int | Value
"""A number, or a vector of one element that has it at run time."""


class Arranger(OpBuilder):
    """An item's shape is the original's, with the old batch divided out."""

    def __init__(self, known: FactTable, old: int) -> None:
        super().__init__(known.opsets)
        self.known = known
        self.old = old
        self.new: Size = old

    # Sizes

    def vector(self, sizes: Sequence[Size]) -> Value:
        parts: list[Value] = []
        for are_numbers, group in groupby(sizes, lambda size: isinstance(size, int)):
            run: list[Any] = [*group]
            parts += [self.constant(run, DType.INT64)] if are_numbers else run
        return self.Concat(*parts, axis=0) if len(parts) > 1 else parts[0] if parts else self.constant([])

    def times(self, first: Size, second: Size) -> Size:
        if isinstance(first, int) and isinstance(second, int):
            return first * second
        if first == 1 or second == 1:
            return second if first == 1 else first
        return self.Mul(self.vector([first]), self.vector([second]))

    def over(self, dividend: Size, divisor: Size) -> Size:
        if isinstance(dividend, int) and isinstance(divisor, int):
            return dividend // divisor
        return dividend if divisor == 1 else self.Div(self.vector([dividend]), self.vector([divisor]))

    def product(self, sizes: Sequence[Size]) -> Size:
        return reduce(self.times, sizes) if sizes else 1

    def entries(self, vector: Value) -> list[Size]:
        known = self.known.entries(vector)
        return [
            each if isinstance(each, int) else self.Gather(vector, self.vector([at])) for at, each in enumerate(known)
        ]

    def item_sizes(self, value: Value, shape: Shape, place: Place | None, is_old: bool = False) -> list[Size]:
        """`value` had `shape` in the original. With `is_old`, it still has."""
        actual, sizes = self.Shape(value), list[Size]()
        for axis, size in enumerate(shape):
            holds_batch = place is not None and not place.is_extra and axis == place.axis
            if isinstance(size, int):
                sizes.append(size // self.old if holds_batch else size)
            else:
                found = self.Gather(actual, self.vector([axis]))
                sizes.append(self.over(found, self.old if is_old else self.new) if holds_batch else found)
        return sizes

    def with_batch(self, item: Sequence[Size], place: Place, batch: Size) -> list[Size]:
        if place.is_extra:
            return [*item[: place.axis], batch, *item[place.axis :]]
        return [self.times(size, batch) if axis == place.axis else size for axis, size in enumerate(item)]

    # Tensors

    def reshaped(self, value: Value, sizes: Sequence[Size]) -> Value:
        may_be_empty = any(not isinstance(size, int) or size == 0 for size in sizes if size is not self.new)
        return self.Reshape(value, self.vector(sizes), allowzero=1 if may_be_empty and self.opset >= 14 else None)

    def _around(self, item: Sequence[Size], place: Place) -> tuple[Size, Size]:
        """How many of an item's elements come before and after the batch, in the order of the axes."""
        if not isinstance(place.outer, int):
            raise Unknown("the batch would have to be taken out of an axis whose size is open")
        before, after = self.product(item[: place.axis]), self.product(item[place.axis :])
        return self.times(before, place.outer), self.over(after, place.outer)

    def moved(self, value: Value, item: Sequence[Size], shape: Shape, source: Place, target: Place) -> Value:
        if source == target:
            return value
        if leading_count(shape, source) != leading_count(shape, target):
            before, after = self._around(item, source)
            if before != 1:
                value = self.Transpose(self.reshaped(value, [before, self.new, after]), perm=[1, 0, 2])
            before, after = self._around(item, target)
            if before != 1:
                value = self.Transpose(self.reshaped(value, [self.new, before, after]), perm=[1, 0, 2])
        return self.reshaped(value, self.with_batch(item, target, self.new))

    def repeated(self, value: Value, place: Place, may_broadcast: bool) -> Value:
        """A value that is the same for all items, once for each of the new batch."""
        shape = self.known.shape(value)
        item = self.item_sizes(value, shape, place, is_old=True)
        value = self._first_item(value, item, place)
        if not place.is_extra and item[place.axis] == 1:
            sizes = self.with_batch([1] * len(item), place, self.new)
            return value if may_broadcast else self.Expand(value, self.vector(sizes))
        before, after = self._around(item, place)
        copies = self.Expand(self.reshaped(value, [before, 1, after]), self.vector([1, self.new, 1]))
        return self.reshaped(copies, self.with_batch(item, place, self.new))

    def _first_item(self, value: Value, item: Sequence[Size], place: Place) -> Value:
        if self.old == 1:
            return value
        if (tensor := constant_of(value)) and not tensor.is_large:
            return self.constant(items_of(tensor, place, self.old)[0])
        if item[place.axis] == 1:
            return self.Slice(value, [0], [1], [place.axis])
        before, after = self._around(item, place)
        return self.Slice(self.reshaped(value, [before, self.old, after]), [0], [1], [1])
