"""How much arithmetic an op does and how much memory it touches, in any runtime."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import classes_with, spellings
from onnx_dialect.operation import is_absent

ShapeOf: TypeAlias = Callable[[Value], Sequence[Any]]
"""Gives a value's sizes as numbers or as symbolic expressions, and raises `Unknown` if its rank is not known."""

_WITHOUT_TRAFFIC = classes_with(traits.View) | spellings((ops.Identity, ops.Shape, ops.Size, ops.Constant))
_SELECTING = classes_with(traits.Selecting) | spellings((ops.GatherElements, ops.GatherND))
_COSTLY = classes_with(traits.Approximated, traits.Normalization) | {ops.Pow}


def multiply_adds(op: Operation, shape_of: ShapeOf) -> Any:
    """Those of products, convolutions, attention and recurrent layers. Other ops are limited by memory."""
    match op:
        case ops.MatMul() | ops.MatMulInteger() | ops.QLinearMatMul():
            return math.prod(shape_of(op.result)) * math.prod(shape_of(op.operands[0])[-1:])
        case ops.Gemm():
            return math.prod(shape_of(op.A)) * math.prod(shape_of(op.result)[-1:])
        case ops.Conv(W=weight) | ops.ConvInteger(w=weight) | ops.QLinearConv(w=weight) | ops.DeformConv(W=weight):
            return math.prod(shape_of(op.result)) * math.prod(shape_of(weight)[1:])
        case ops.ConvTranspose():
            return math.prod(shape_of(op.X)) * math.prod(shape_of(op.W)[1:])
        case ops.Attention():
            keys = sum(math.prod(shape_of(each)[-2:-1]) for each in (op.K, op.past_key) if each)
            return (math.prod(shape_of(op.Q)) + math.prod(shape_of(op.result))) * keys
        case ops.LSTM() | ops.GRU() | ops.RNN():
            return math.prod(shape_of(op.X)[:2]) * (math.prod(shape_of(op.W)) + math.prod(shape_of(op.R)))
        case ops.Einsum(Inputs=[_, _]):
            return _einsum_multiply_adds(op, shape_of)
    return 0


def _einsum_multiply_adds(op: ops.Einsum, shape_of: ShapeOf) -> Any:
    sizes: dict[str | int, Any] = {}
    for term, operand in zip(op.equation.replace(" ", "").partition("->")[0].split(","), op.Inputs):
        shape, (head, _, tail) = shape_of(operand), term.partition("...")
        batch_axes = range(len(head) + len(tail) - len(shape), 0)
        axes: list[str | int] = [*head, *batch_axes, *tail]
        sizes |= {axis: size for axis, size in zip(axes, shape) if size != 1}
    return math.prod(sizes.values())


def costly_elements(op: Operation, shape_of: ShapeOf) -> Any:
    """The elements for which `op` takes much longer than it does to move them."""
    return math.prod(shape_of(op.operands[0])) if type(op) in _COSTLY else 0


def bytes_moved(op: Operation, byte_size: Callable[[Value], int]) -> int:
    """The bytes that `op` reads and writes."""
    if type(op) in _WITHOUT_TRAFFIC or op.regions:
        return 0
    written = sum(byte_size(result) for result in op.results if not is_absent(result))
    read = sum(byte_size(operand) for operand in operands_of(op) if not is_absent(operand))
    return written + (min(read, written) if type(op) in _SELECTING else read)
