"""Value numbering: telling when two ops compute the same."""

from __future__ import annotations

import struct
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from xdsl.dialects.builtin import ArrayAttr, FloatAttr
from xdsl.ir import Attribute, Operation

from onnx_dialect import ops
from onnx_dialect.attributes import ElidedTensor, Kind, kind_of, to_attribute, to_python
from onnx_dialect.labels import RIDERS
from onnx_dialect.linking import Value, operands_of
from onnx_dialect.operation import Attr, is_absent
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, shape_of

_COMMUTATIVE = frozenset(
    {ops.Add, ops.Mul, ops.Sum, ops.Mean, ops.Equal, ops.And, ops.Or, ops.Xor}
    | {ops.BitwiseAnd, ops.BitwiseOr, ops.BitwiseXor}
)


def op_key(op: Operation, number: Callable[[Value], Hashable] = id, level: int = 0) -> Hashable:
    """Equal for pure ops that compute the same, given that `number` is equal for operands that are."""
    cls = type(op)
    if type(op) is ops.Constant and op.tensor:
        return op.tensor
    operands = [*map(number, operands_of(op))]
    inputs = frozenset(operands) if len(operands) == 2 and _commutes(op) else tuple(operands)
    stated: list[Hashable] = []
    if op.properties:
        defaults = _defaults(cls)
        stated = [(name, key) for name, each in op.properties.items() if (key := _key(each)) != defaults.get(name)]
    if not op.attributes.keys() <= RIDERS:
        stated += [("", name, _key(each)) for name, each in op.attributes.items() if name not in RIDERS]
    results = len(op.results) == 1 or tuple(map(is_absent, op.results))
    return cls, inputs, frozenset(stated), results, op.regions and _regions_key(op, number, level)


def _commutes(op: Operation) -> bool:
    # For floats, which of 0.0 and -0.0 wins depends on the order.
    return type(op) in _COMMUTATIVE or (type(op) in (ops.Min, ops.Max) and dtype_of(op.results[0].type).is_integer)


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


def _key(attribute: Attribute) -> Hashable:
    """Equal for attributes that are equal bit for bit, and quicker to hash than they are."""
    if type(attribute) is Tensor:
        return attribute
    memo = vars(attribute)
    if "_key" not in memo:
        if isinstance(attribute, FloatAttr):
            memo["_key"] = Kind.FLOAT, struct.pack("d", to_python(attribute))
        elif isinstance(attribute, ArrayAttr):
            memo["_key"] = tuple(map(_key, attribute.data))
        elif isinstance(attribute, ElidedTensor):
            memo["_key"] = object()
        else:
            memo["_key"] = to_python(attribute) if kind_of(attribute) in (Kind.INT, Kind.STRING) else attribute
    key: Hashable = memo["_key"]
    return key


@cache
def _defaults(cls: type[Operation]) -> dict[str, Hashable]:
    accessors = (getattr(cls, name) for name in dir(cls))
    return {
        each.name: _key(to_attribute(each.default))
        for each in accessors
        if isinstance(each, Attr) and each.default is not None
    }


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
