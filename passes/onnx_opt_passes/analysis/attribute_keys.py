"""Telling when two ops state the same attributes."""

from __future__ import annotations

import struct
from collections.abc import Hashable
from functools import cache

from xdsl.dialects.builtin import ArrayAttr, FloatAttr
from xdsl.ir import Attribute, Operation

from onnx_dialect.attributes import ElidedTensor, Kind, kind_of, to_attribute, to_python
from onnx_dialect.operation import Attr
from onnx_dialect.tensor import Tensor


def properties_key(op: Operation) -> Hashable:
    """Equal for ops of one class whose schema attributes mean the same: a default may be stated or not."""
    if not op.properties:
        return None
    defaults, stated = _defaults(type(op)), []
    for name, attribute in op.properties.items():
        if (key := attribute_key(attribute)) != defaults.get(name):
            stated.append((name, key))
    return frozenset(stated) or None


def attribute_key(attribute: Attribute) -> Hashable:
    """Equal for attributes that are equal bit for bit, and quicker to hash than they are."""
    if type(attribute) is Tensor:
        return attribute
    memo = attribute.__dict__
    if "_key" not in memo:
        if isinstance(attribute, FloatAttr):
            memo["_key"] = Kind.FLOAT, struct.pack("d", to_python(attribute))
        elif isinstance(attribute, ArrayAttr):
            memo["_key"] = tuple(map(attribute_key, attribute.data))
        elif isinstance(attribute, ElidedTensor):
            memo["_key"] = object()
        else:
            memo["_key"] = to_python(attribute) if kind_of(attribute) in (Kind.INT, Kind.STRING) else attribute
    key: Hashable = memo["_key"]
    return key


@cache
def _defaults(cls: type[Operation]) -> dict[str, Hashable]:
    accessors = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}
    return {
        each.name: attribute_key(to_attribute(each.default))
        for each in accessors.values()
        if isinstance(each, Attr) and each.default is not None
    }
