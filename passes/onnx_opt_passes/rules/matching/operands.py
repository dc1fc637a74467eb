"""Looking at the operands of elementwise ops, which may broadcast."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from xdsl.traits import Commutative

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_opt_passes.rewriting.builder import Builder

_SYMMETRIC = classes_with(Commutative, traits.CommutativeOnIntegers)
"""Min and Max count too: for floats, the order only decides the sign of a zero that wins a tie."""


def either_order(op: ops.Node) -> tuple[tuple[Value, Value], ...]:
    """The operands of a binary op, as they stand and swapped."""
    operands = operands_of(op)
    return ((operands[0], operands[1]), (operands[1], operands[0])) if len(operands) == 2 else ()


def commuted(op: ops.Node) -> tuple[tuple[Value, Value], ...]:
    """The orders in which a binary op's operands give its result."""
    return either_order(op) if type(op) in _SYMMETRIC else either_order(op)[:1]


def fits_into(b: Builder, small: Value, large: Value) -> bool:
    """Whether broadcasting the two gives the shape of `large`."""
    inner, outer = b.fact(small).shape, b.fact(large).shape
    if inner is None or outer is None:
        return inner == () or small is large
    return len(inner) <= len(outer) and all(size in (1, other) for size, other in zip(inner[::-1], outer[::-1]))


def has_result_shape(b: Builder, op: ops.Node, value: Value) -> bool:
    """Whether `op` does not broadcast `value`."""
    shape = b.fact(value).shape
    if shape is not None and shape == b.fact(op.result).shape:
        return True
    return all(fits_into(b, operand, value) for operand in operands_of(op))


def with_number(b: Builder, op: ops.Node) -> Iterator[tuple[Value, Any]]:
    """The ways to read `op` as `op(x, number)`, where the number does not broadcast `x`."""
    for x, other in commuted(op):
        if (number := b.splat(other)) is not None and has_result_shape(b, op, x):
            yield x, number


def with_constant(op: ops.Node) -> Iterator[tuple[Value, Value]]:
    """The ways to read `op` as `op(x, constant)`."""
    return ((x, other) for x, other in commuted(op) if constant_of(other) is not None)


def filled(b: Builder, like: Value, number: float) -> Value | None:
    """A tensor like `like` that is filled with `number`, if the shape is static. The element type must be known."""
    shape = b.fact(like).static_shape
    if shape is None:
        return None
    return b.ConstantOfShape(np.array(shape, np.int64), value=np.full(1, number, b.dtype(like).numpy))
