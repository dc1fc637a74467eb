"""Copying ops, several times faster than xDSL's `clone`, which allows for uses before definitions."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block, Operation, Region

from onnx_dialect.fast_ir import Value, append_op, new_op, operands_of, set_arguments, set_name_hint
from onnx_dialect.operation import DialectOp


def copy_op(op: Operation, mapping: dict[Value, Value]) -> Operation:
    """A detached copy that reads what `mapping` has for its operands. The values that it defines are added there."""
    if not isinstance(op, DialectOp):
        return op.clone(mapping)
    operands = [mapping.get(value, value) for value in operands_of(op)]
    regions = [Region(_copy_block(region.block, mapping)) for region in op.regions]
    copy = new_op(type(op), operands, op.result_types, {**op.properties}, {**op.attributes}, regions)
    copy.location = op.location
    _pair(op.results, copy.results, mapping)
    return copy


def _copy_block(block: Block, mapping: dict[Value, Value]) -> Block:
    set_arguments(copy := Block(), block.arg_types)
    _pair(block.args, copy.args, mapping)
    for op in block.ops:
        append_op(copy, copy_op(op, mapping))
    return copy


def _pair(originals: Sequence[Value], copies: Sequence[Value], mapping: dict[Value, Value]) -> None:
    for original, copy in zip(originals, copies):
        mapping[original] = copy
        set_name_hint(copy, original.name_hint)
