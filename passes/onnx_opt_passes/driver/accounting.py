"""What a change would remove, and what it may add."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, producers_of, users_of, walk
from onnx_opt_passes.analysis.effects import Effect, Effects
from onnx_opt_passes.analysis.shapes.facts import Fact

NODE_BYTES = 128
"""About what a node takes in a file, with its names and its declaration."""
MIN_FOLD_LIMIT = 1024
_SHARE_OF_WEIGHTS = 512
_LEAST_OP_BYTES = 32
_DECLARATION_BYTES = 64
_MAX_SAVINGS = 1 << 20
_MAX_DYING = 2048
_STRING_BYTES = 16
_NO_NODES = (ops.Constant, ops.NoValue, ops.Return, ops.Yield)


class Footprint(NamedTuple):
    """The size of a function."""

    ops: int
    weight_bytes: int

    @staticmethod
    def of(body: Block) -> Footprint:
        tensors = [getattr(op, "tensor", None) for op in walk(body)]
        return Footprint(len(tensors), sum([tensor.nbytes for tensor in tensors if tensor]))

    @property
    def fold_limit(self) -> int:
        """The default for how much one fold may grow it."""
        return max(MIN_FOLD_LIMIT, self.weight_bytes // _SHARE_OF_WEIGHTS)

    def savings_since(self, original: Footprint) -> int:
        """The bytes that can be added before the file is as large as it was, to be on the safe side."""
        saved = original.weight_bytes - self.weight_bytes + _LEAST_OP_BYTES * (original.ops - self.ops)
        return min(max(saved - _DECLARATION_BYTES * self.ops, 0), _MAX_SAVINGS)


def byte_size(fact: Fact) -> int | None:
    """What the value would take as a constant; `None` if its shape is not static."""
    shape = fact.static_shape
    if shape is None or not fact.dtype:
        return None
    return math.prod(shape) * (8 * _STRING_BYTES if fact.dtype is DType.STRING else fact.dtype.bits) // 8


def values_read(op: Operation) -> Sequence[Value]:
    """A value for each use by `op` or by the ops in its regions."""
    if not op.regions:
        return operands_of(op)
    inner = (each for region in op.regions for each in walk(region.block))
    return [value for each in (op, *inner) for value in operands_of(each)]


def dying_ops(replaced: Collection[Value], kept: Collection[Value], effects: Effects) -> list[Operation]:
    """The ops that go if the `replaced` values lose their uses and the `kept` ones gain some."""
    unused = set(replaced)
    lost: dict[Value, int] = {}
    dying: dict[Operation, None] = {}
    pending = producers_of(replaced)
    while pending and len(dying) < _MAX_DYING + len(unused):
        op = pending.pop()
        if op in dying or effects.of(op) is Effect.UNKNOWN:
            continue
        for result in op.results:
            if result in kept or not (result in unused or has_at_most_uses(result, lost.get(result, 0))):
                break
        else:
            dying[op] = None
            read = values_read(op)
            for value in read:
                lost[value] = lost.get(value, 0) + 1
            pending += [each for each in producers_of(dict.fromkeys(read)) if not (op.regions and op.is_ancestor(each))]
    return [*dying]


def has_at_most_uses(value: Value, count: int) -> bool:
    if count < 2:
        return not (value.has_more_than_one_use() if count else value.first_use)
    return next(islice(users_of(value), count, None), None) is None


def is_node(op: Operation) -> bool:
    """Whether `op` counts as a node. Whether a constant is one is a matter of spelling."""
    return type(op) not in _NO_NODES


def node_count(op: Operation) -> int:
    if not op.regions:
        return is_node(op)
    return 1 + sum(is_node(inner) for region in op.regions for inner in walk(region.block))


def freed_bytes(dying: Iterable[Operation]) -> int:
    return sum(tensor.nbytes if (tensor := getattr(op, "tensor", None)) else NODE_BYTES * is_node(op) for op in dying)
