"""The one measure by which rewrites, layouts and inlining choices are compared."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xdsl.ir import Operation, OpResult

from onnx_dialect import ops
from onnx_dialect.fast_ir import operands_of, walk
from onnx_dialect.operation import constant_of

NODE_BYTES = 128
"""About what a node takes in a file, with its names and its declaration."""

_NOT_NODES = frozenset({ops.Constant, ops.NoValue, ops.Return, ops.Yield})


class Cost(NamedTuple):
    """What some ops cost. The difference of two costs is what a rewrite changes, and may be negative."""

    nodes: int = 0
    file_bytes: int = 0
    multiply_adds: int = 0
    bytes_moved: int = 0
    costly_elements: int = 0
    """The elements that go through a function such as Exp. Like the two above, for one run with typical sizes."""

    def __add__(self, other: Cost) -> Cost:  # type: ignore[override]
        return Cost(*[mine + theirs for mine, theirs in zip(self, other)])

    def __sub__(self, other: Cost) -> Cost:
        return Cost(*[mine - theirs for mine, theirs in zip(self, other)])


def is_node(op: Operation) -> bool:
    """Whether `op` counts as a node. A constant does not, since it could as well be an initializer."""
    return type(op) not in _NOT_NODES


def cost_of(operations: Iterable[Operation]) -> Cost:
    """The nodes and bytes of these ops, with those in their regions."""
    nodes = weight_bytes = 0
    for outer in operations:
        nested = [op for region in outer.regions for op in walk(region.block)] if outer.regions else ()
        for op in (outer, *nested):
            if tensor := getattr(op, "tensor", None):
                weight_bytes += tensor.nbytes
            nodes += _copies_for(op) if type(op) is ops.Yield else is_node(op)
    return Cost(nodes, weight_bytes + nodes * NODE_BYTES)


def _copies_for(terminator: ops.Yield) -> int:
    """How many Identity nodes the exporter adds, since each output of a region needs a node of its own there."""
    block, owner = terminator.parent, terminator.parent_op()
    assert block is not None
    yielded = [(index, value) for index, value in enumerate(operands_of(terminator)) if not constant_of(value)]
    computed = {value for _, value in yielded if isinstance(value, OpResult) and value.op.parent is block}
    passed_on = sum(value in block.args[index + 1 : index + 2] for index, value in yielded)
    return len(yielded) - len(computed) - (passed_on if isinstance(owner, ops.Loop) else 0)


def node_count(op: Operation) -> int:
    return cost_of([op]).nodes if op.regions else is_node(op)
