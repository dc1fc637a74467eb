"""Looking through, and rebuilding, the elementwise ops that a value is computed by."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeGuard

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import BROADCASTING, UNARY, spellings
from onnx_opt_passes.analysis.liveness import has_at_most_uses
from onnx_opt_passes.rewriting.builder import Builder

ELEMENTWISE = (*UNARY, *BROADCASTING)

_BROADCASTING = spellings(BROADCASTING)
_ELEMENTWISE = spellings(ELEMENTWISE)
_MAX_OPS = 16
_MAX_OPERANDS = 8


def data_operands(op: ops.Node) -> Sequence[Value]:
    """The operands of an elementwise op that line up with its result."""
    return operands_of(op) if type(op) in _BROADCASTING else operands_of(op)[:1]


class Tree:
    """The elementwise ops that exist only to compute `root`, and the values that they start from."""

    def __init__(self, root: ops.Node) -> None:
        self.ops = [root]
        """The ops of the tree, each listed after the ops that use it."""
        seen: dict[Value, int] = {}
        for op in self.ops:
            for value in data_operands(op):
                seen[value] = seen.get(value, 0) + 1
                producer = value.owner
                if is_elementwise(producer) and producer.parent is root.parent and has_at_most_uses(value, seen[value]):
                    has_room = len(self.ops) < _MAX_OPS
                    if has_room and len(operands_of(producer)) <= _MAX_OPERANDS:
                        self.ops.append(producer)
                        del seen[value]
        self.leaves = seen
        """The values that the tree starts from, each with the number of times that the tree uses it."""

    def owns(self, leaf: Value) -> bool:
        """Whether nothing outside the tree uses `leaf`."""
        return has_at_most_uses(leaf, self.leaves[leaf])

    def rebuild(self, b: Builder, exchange: Callable[[Value], Value]) -> Value:
        """Build the same computation, with each leaf replaced by what `exchange` gives for it."""
        values = {leaf: exchange(leaf) for leaf in self.leaves}
        for op in reversed(self.ops):
            data = [values[value] for value in data_operands(op)]
            is_same = data == [*data_operands(op)]
            values[op.result] = op.result if is_same else b.like(op, *data, *operands_of(op)[len(data) :])
        return values[self.ops[0].result]


def is_elementwise(op: object) -> TypeGuard[ops.Node]:
    return type(op) in _ELEMENTWISE
