"""Value numbering: telling when two ops compute the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

from xdsl.ir import Operation
from xdsl.traits import Commutative

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.labels import METADATA
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import is_absent
from onnx_dialect.types import dtype_of, shape_of
from onnx_opt_passes.analysis.attribute_keys import attribute_key, properties_key

_NEVER_EQUAL = classes_with(traits.QuantizePair)
_COMMUTATIVE = classes_with(Commutative)
_COMMUTATIVE_ON_INTEGERS = classes_with(traits.CommutativeOnIntegers)


def op_key(op: Operation, number: Callable[[Value], Hashable] = id, level: int = 0) -> Hashable:
    """Equal for pure ops that compute the same, given that `number` is equal for operands that are."""
    if type(op) is ops.Constant and op.tensor:
        return op.tensor
    if type(op) in _NEVER_EQUAL:
        return op
    operands = tuple(map(number, operands_of(op)))
    inputs = frozenset(operands) if len(operands) == 2 and _commutes(op) else operands
    others = None if METADATA.issuperset(op.attributes) else _attributes_key(op)
    results = len(op.results) == 1 or tuple(map(is_absent, op.results))
    return type(op), inputs, properties_key(op), others, results, op.regions and _regions_key(op, number, level)


def _attributes_key(op: Operation) -> Hashable:
    return frozenset((name, attribute_key(each)) for name, each in op.attributes.items() if name not in METADATA)


def _commutes(op: Operation) -> bool:
    cls = type(op)
    return cls in _COMMUTATIVE or (cls in _COMMUTATIVE_ON_INTEGERS and dtype_of(op.results[0].type).is_integer)


def _regions_key(op: Operation, outer: Callable[[Value], Hashable], level: int) -> Hashable:
    """Values from inside are numbered by where they are defined, so that equal regions get equal keys."""
    inner: dict[Value, Hashable] = {}
    keys: list[Hashable] = []

    def define(values: Sequence[Value], key: Hashable) -> None:
        inner.update({value: (level, len(keys), index) for index, value in enumerate(values)})
        keys.append(key)

    for region in op.regions:
        define(region.block.args, tuple(shape_of(argument.type) for argument in region.block.args))
        for each in region.block.ops:
            define(each.results, op_key(each, lambda value: inner.get(value) or outer(value), level + 1))
    return tuple(keys)


class Available:
    """Values by key, among those that the op being visited may use."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}
        self._shadowed: list[tuple[Hashable, Value | None]] = []

    def find(self, key: Hashable) -> Value | None:
        value = self._values.get(key)
        return value if value is not None and value.owner.parent is not None else None

    def add(self, key: Hashable, value: Value) -> None:
        self._shadowed.append((key, self._values.get(key)))
        self._values[key] = value

    @contextmanager
    def scope(self) -> Iterator[None]:
        mark = len(self._shadowed)
        yield
        while len(self._shadowed) > mark:
            key, previous = self._shadowed.pop()
            if previous is None:
                del self._values[key]
            else:
                self._values[key] = previous
