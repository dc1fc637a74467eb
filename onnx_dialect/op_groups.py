"""The op classes that have a trait, in forms that are quicker to test than `op.has_trait`."""

from __future__ import annotations

from typing import TypeGuard

from xdsl.ir import Operation
from xdsl.traits import OpTrait

from onnx_dialect import ops, traits

OpGroup = tuple[type[ops.Node], ...]
"""For `isinstance` and for a rule's `on=`. Older spellings are subclasses, so they are covered."""


_ALL_CLASSES: list[type[Operation]] = [*ops.NODE_CLASSES, ops.NoValue, ops.Return, ops.Yield]


def group_with(*wanted: type[OpTrait]) -> OpGroup:
    """The ops that have one of these traits."""
    return tuple(cls for cls in ops.NODE_CLASSES if cls.__base__ is ops.Node and _has_any(cls, wanted))


def classes_with(*wanted: type[OpTrait]) -> frozenset[type]:
    """Every class that has one of these traits. `type(op) in` a large set is much quicker than `isinstance`."""
    return frozenset(cls for cls in _ALL_CLASSES if _has_any(cls, wanted))


def _has_any(cls: type[Operation], wanted: tuple[type[OpTrait], ...]) -> bool:
    # `isinstance` is slow on xDSL's abstract classes, and this runs at every start.
    return any(base in wanted for trait in cls.traits for base in type(trait).__mro__)


def spellings(group: OpGroup) -> frozenset[type[ops.Node]]:
    """Every class in a group, with the older spellings."""
    return frozenset(each for cls in group for each in (cls, *cls.__subclasses__()))


def is_among(op: object, classes: frozenset[type]) -> TypeGuard[ops.Node]:
    return type(op) in classes


UNARY = group_with(traits.Unary)
BROADCASTING = group_with(traits.Broadcasting)
COMPARISONS = group_with(traits.Comparison)
REDUCTIONS = group_with(traits.Reduction)
VIEWS = group_with(traits.View)
