"""The width of the values of an Attention on three axes must stay visible to ONNX's own inference.

Where that sees no number, it takes the result's width to be 0, and a runtime then refuses the model.
"""

from __future__ import annotations

from collections.abc import Callable

from xdsl.ir import Block

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.types import shape_of
from onnx_opt_passes.analysis.shapes.facts import Fact


def is_attended(value: Value) -> bool:
    """Whether `value` is the V of an Attention that splits it into heads itself."""
    return any(isinstance(user, ops.Attention) and user.V is value and user.kv_num_heads for user in users_of(value))


def has_evident_width(value: Value, fact: Callable[[Value], Fact]) -> bool:
    """False if the last size of `value` is only known from what other ops have proven about an open input."""

    def width(of: Value) -> object:
        return (fact(of).shape or ())[-1:]

    sources, seen = [value], {value}
    for source in sources:
        op = source.owner
        if isinstance(op, Block):
            if (shape_of(source.type) or ())[-1:] != (None,):
                return True
            continue
        alike = [operand for operand in operands_of(op) if width(operand) == width(value)]
        if not alike or (isinstance(op, ops.Reshape) and (fact(op.shape).content or ())[-1:] == width(value)):
            return True
        sources += [operand for operand in alike if operand not in seen]
        seen.update(alike)
    return False
