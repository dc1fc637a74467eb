"""Changing the layout of a whole region of connected ops, so that the Transposes on its border cancel."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from xdsl.ir import Block, Operation, SSAValue

from onnx_dialect import labels, ops
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.layout_ops import LAYOUT_AGNOSTIC, Relayout, data_operands, relayout
from onnx_opt_passes.rules.matching.permutations import (
    Perm,
    identity,
    inverse,
    is_identity,
    keeps_order,
    perm_of,
    permute,
    swaps_last_two,
    without_axes,
)
from onnx_opt_passes.targets.cost import Cost
from onnx_opt_passes.targets.target import Behavior

_WIDE = 16
"""An op with more operands and results than this joins only one region per sweep and layout."""


class Reach(IntEnum):
    """How far a region grows from its first value."""

    EVERYWHERE = auto()
    ONE_WAY = auto()
    ONE_STEP = auto()


class Recipe(NamedTuple):
    """A value that is needed on the border: Unsqueeze(Transpose(origin, perm), axes), with `origin` as rebuilt."""

    origin: Value
    perm: Perm
    axes: tuple[int, ...]


class LayoutRegion:
    """Ops of one block, each with the layout that it would get."""

    def __init__(self, block: Block, b: Builder) -> None:
        self.block = block
        self.b = b
        self.members: dict[Operation, Relayout] = {}

    def grow(self, start: Value, perm: Perm, reach: Reach, *, downstream: bool) -> None:
        """Take in the ops around `start` that can work with it transposed by `perm`."""
        goes_down, goes_up = (True, True) if reach is Reach.EVERYWHERE else (downstream, not downstream)
        pending = [(start, perm)]
        while pending:
            value, perm = pending.pop()
            if is_identity(perm):  # Only saves time, since ops from here on would keep their layout.
                continue
            if not self.b.first_time((value, perm, reach, downstream)):  # Only saves time: the sweep stays linear.
                continue
            found = self._admit(value.owner, perm, reach, of_result=True) if goes_up else []  # Only saves time.
            # A value from outside, such as a mask, is no reason to take in its other readers.
            if goes_down and (value is start or value.owner in self.members or isinstance(value.owner, ops.Transpose)):
                for user in users_of(value):
                    found += self._admit(user, perm, reach, of_result=False)
            for op in found if reach is not Reach.ONE_STEP else ():
                operand_perm, result_perm, *_ = self.members[op]
                if goes_down:  # Only saves time.
                    pending += [(result, result_perm) for result in op.results]
                if goes_up:  # Only saves time.
                    pending += [(each, operand_perm) for each in data_operands(op)]

    def _admit(self, op: Operation | Block, perm: Perm, reach: Reach, *, of_result: bool) -> list[Operation]:
        if type(op) not in LAYOUT_AGNOSTIC or op.parent is not self.block or op in self.members:
            return []
        assert isinstance(op, ops.Node)
        # Each operand of a wide op could start a region that reads all the others, which would take quadratic time.
        is_wide = len(operands_of(op)) + len(op.results) > _WIDE
        was_tried = is_wide and not self.b.first_time((op, perm, reach, of_result))
        if was_tried:  # Only saves time.
            return []
        self._look_ahead(op.result)
        if (found := relayout(op, perm, self.b, of_result=of_result)) is None:
            return []
        self.members[op] = found
        return [op]

    def _look_ahead(self, value: Value) -> None:
        """Infer the shape of a value that the sweep has not reached yet, and of what it is computed from."""
        b, pending = self.b, [(value, False)]
        while pending:
            value, is_ready = pending.pop()
            op = self._local_producer(value)
            if op is None:
                continue
            if op.regions:  # Only saves time, since the sweep will infer the regions anyway.
                continue
            if is_ready:  # Only saves time, since the next sweep would know the shape.
                b.infer_early(op)
            elif b.fact(value).shape is None and b.first_time((op, "look ahead")):  # Only saves time.
                pending += [(value, True), *((each, False) for each in operands_of(op))]

    def _local_producer(self, value: Value) -> Operation | None:
        """The op that computes `value`, unless that is an argument or comes from an enclosing block."""
        return value.owner if value.owner.parent is self.block else None

    # The border

    def _is_local_transpose(self, op: Operation | Block) -> bool:
        return isinstance(op, ops.Transpose) and op.parent is self.block

    def _is_exit(self, op: Operation) -> bool:
        return self._is_local_transpose(op) and op.operands[0].owner in self.members

    @cached_property
    def transposes(self) -> list[Operation]:
        """The Transposes that would be removed: all that read the region, and those that only the region reads."""
        exits = [user for op in self.members for result in op.results for user in users_of(result)]
        entries = dict.fromkeys(value.owner for op in self.members for value in data_operands(op))
        unshared = [
            op
            for op in entries
            if isinstance(op, ops.Transpose) and all(user in self.members for user in users_of(op.result))
        ]
        return [op for op in dict.fromkeys([*exits, *unshared]) if self._is_local_transpose(op)]

    @cached_property
    def _escaping(self) -> list[Value]:
        """The values that others go on reading in their present layout."""
        results = [result for op in (*self.members, *self.transposes) for result in op.results]
        return [
            value
            for value in results
            if not all(user in self.members or self._is_exit(user) for user in users_of(value))
        ]

    def _recipe(self, value: Value, wanted: Perm | None = None) -> Recipe:
        """How to get `value`, broadcast to the rank of `wanted` and transposed by it."""
        self._look_ahead(value)
        shape = self.b.shape(value)
        wanted = identity(len(shape)) if wanted is None else wanted
        missing = range(len(wanted) - len(shape))
        perm, axes = without_axes(wanted, missing), tuple(sorted(map(wanted.index, missing)))
        if is_identity(axes) or all(size == 1 for size in shape):
            axes = ()
        if isinstance(entry := self._local_producer(value), ops.Transpose):
            value, perm = entry.data, permute(perm_of(entry, self.b), perm)
            shape = self.b.shape(value)
        if member := self.members.get(value.owner):  # type: ignore[arg-type]
            shape, perm = permute(shape, member.result_perm), permute(inverse(member.result_perm), perm)
        if keeps_order(perm, shape) and permute(shape, perm) == shape:
            perm = identity(len(perm))
        return Recipe(value, perm, axes)

    def _operand_recipes(self, op: Operation) -> list[Recipe]:
        return [self._recipe(value, self.members[op].operand_perm) for value in data_operands(op)]

    # Judging

    def saving(self) -> int:
        """How many nodes fewer there would be; 0 if the model might get slower."""
        removed = [self._transpose_cost(op.operands[0]) for op in self.transposes if not self._is_free(op)]
        saving = sum(removed, Cost())
        needed: set[Recipe] = set()
        for recipe in self._border_recipes() if removed else ():  # Only saves time.
            if recipe not in needed and not self.b.is_constant(recipe.origin):
                needed.add(recipe)
                saving -= Cost(nodes=bool(recipe.axes))
                saving -= Cost() if is_identity(recipe.perm) else self._transpose_cost(recipe.origin)
                if saving.nodes <= 0:
                    return 0
        if saving.bytes_moved < 0:
            return 0
        if self.b.target.has(Behavior.FUSES_QUANTIZED_OPS) and any(self._splits_quantized_unit()):
            return 0
        return saving.nodes

    def _border_recipes(self) -> Iterator[Recipe]:
        yield from map(self._recipe, self._escaping)
        for op, member in self.members.items():
            for value in data_operands(op):
                source = self.members.get(value.owner)  # type: ignore[arg-type]
                if source is None or source.result_perm != member.operand_perm:  # Only saves time.
                    yield self._recipe(value, member.operand_perm)

    def _transpose_cost(self, value: Value) -> Cost:
        return Cost(nodes=1, bytes_moved=2 * self.b.typical_bytes(value))

    def _is_free(self, op: Operation) -> bool:
        """Whether the target does this Transpose for free, as part of the products that read it."""
        assert isinstance(op, ops.Transpose)
        if not self.b.target.has(Behavior.FUSES_TRANSPOSE_INTO_PRODUCT):
            return False
        is_factor = all(isinstance(user, ops.MatMul) for user in users_of(op.result))
        return is_factor and swaps_last_two(perm_of(op, self.b)) and not is_identity(self._recipe(op.result).perm)

    def _splits_quantized_unit(self) -> Iterator[bool]:
        """No new Transpose may follow a DequantizeLinear or lead to a QuantizeLinear."""
        for op in self.members:
            for value, recipe in zip(data_operands(op), self._operand_recipes(op)):
                if recipe.axes or not is_identity(recipe.perm):
                    yield isinstance(op, ops.QuantizeLinear) or isinstance(value.owner, ops.DequantizeLinear)
        for value in self._escaping:
            if value.owner in self.members and not is_identity(self._recipe(value).perm):
                yield isinstance(value.owner, ops.DequantizeLinear)
                yield any(isinstance(user, ops.QuantizeLinear) for user in users_of(value))

    # Rewriting

    def rebuild(self) -> dict[Value, Value]:
        """Build the region in its new layout. Returns the replacement for each value that others read."""
        rebuilt: dict[Value, Value] = {}
        made: dict[Recipe, Value] = {}

        def follow(recipe: Recipe) -> Value:
            if recipe not in made:
                with self.b.before(self._place_after(recipe.origin)):
                    made[recipe] = self._make(rebuilt.get(recipe.origin, recipe.origin), recipe)
            return made[recipe]

        def updated(parameter: object) -> object:
            """A parameter that the region computes, such as Gather's indices, must not keep the old ops alive."""
            if not isinstance(parameter, SSAValue):
                return parameter
            return follow(self._recipe(parameter)) if parameter.owner in self.members else parameter

        recipes = {op: self._operand_recipes(op) for op in self.members}
        reads = {op: [*(each.origin for each in recipes[op]), *operands_of(op)] for op in recipes}
        sources = {op: [value.owner for value in reads[op] if value.owner in recipes] for op in recipes}
        for op in TopologicalSorter(sources).static_order():
            assert isinstance(op, ops.Node)
            data, member = [*map(follow, recipes[op])], self.members[op]
            parameters = [*map(updated, member.parameters)]
            with self.b.before(op):
                new = self.b.like(op, *data, *parameters, **member.attributes).owner
            assert isinstance(new, Operation)
            new.location = op.location
            if labels.NODE_NAME in op.attributes:
                new.attributes[labels.NODE_NAME] = op.attributes[labels.NODE_NAME]
            rebuilt.update(zip(op.results, new.results))
        return {value: follow(self._recipe(value)) for value in self._escaping}

    def _place_after(self, value: Value) -> Operation:
        """The op in front of which ops that read the rebuilt `value` belong."""
        producer = self._local_producer(value)
        if producer in self.members:
            return producer  # A member's replacement is built in front of it.
        place = self.block.first_op if producer is None else producer.next_op
        assert place is not None
        return place

    def _make(self, value: Value, recipe: Recipe) -> Value:
        if is_identity(recipe.perm) and not recipe.axes:
            return value
        if self.b.is_constant(value):
            return self.b.constant(np.expand_dims(self.b.array(value).transpose(recipe.perm), recipe.axes))
        if not is_identity(recipe.perm):  # Only saves time, since such a Transpose would be dropped later.
            value = self.b.Transpose(value, perm=recipe.perm)
        return self.b.Unsqueeze(value, recipe.axes) if recipe.axes else value


def regions_around(op: ops.Transpose, b: Builder) -> Iterator[LayoutRegion]:
    """Regions on either side of `op` whose new layout would make it unnecessary."""
    assert op.parent is not None
    perm = perm_of(op, b)
    for start, wanted, downstream in (op.result, inverse(perm), True), (op.data, perm, False):
        is_alone = False
        for reach in Reach:
            # If the widest region borders on no other Transpose, a part of it will hardly do better.
            if (
                reach is Reach.ONE_WAY  # Only saves time.
                and is_alone
            ):
                continue
            region = LayoutRegion(op.parent, b)
            region.grow(start, wanted, reach, downstream=downstream)
            if region.members:  # Only saves time.
                is_alone = region.transposes == [op]
                yield region
