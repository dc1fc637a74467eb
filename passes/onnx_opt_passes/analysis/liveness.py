"""Which values an op reads, and which ops become unused when some values are replaced."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import islice

from xdsl.ir import Operation, OpResult

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of, producers_of, users_of, walk
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.effects import Effect, Effects

_MAX_DYING = 2048
"""Bounds the search, so that judging a small rewrite never walks a whole model."""


def values_read(op: Operation) -> Sequence[Value]:
    """A value for each use by `op` or by the ops in its regions."""
    if not op.regions:
        return operands_of(op)
    inner = (each for region in op.regions for each in walk(region.block))
    return [value for each in (op, *inner) for value in operands_of(each)]


def dying_ops(
    replaced: Collection[Value], kept: Collection[Value], effects: Effects, built: int = 0
) -> list[Operation]:
    """The ops that become unused if the `replaced` values lose all their uses and the `kept` ones gain some.

    The search goes further by the number of ops that the rewrite has `built`, or a large one would never seem to pay.
    """
    unused = set(replaced)
    lost_uses: dict[Value, int] = {}
    dying: dict[Operation, None] = {}
    pending = producers_of(replaced)
    while pending and len(dying) < _MAX_DYING + len(unused) + built:
        op = pending.pop()
        if op in dying or effects.of(op) is Effect.UNKNOWN:
            continue
        for result in op.results:
            if result in kept or not (result in unused or has_at_most_uses(result, lost_uses.get(result, 0))):
                break
        else:
            dying[op] = None
            read = values_read(op)
            for value in read:
                lost_uses[value] = lost_uses.get(value, 0) + 1
            pending += [each for each in producers_of(dict.fromkeys(read)) if not (op.regions and op.is_ancestor(each))]
    return [*dying]


def has_at_most_uses(value: Value, count: int) -> bool:
    if count < 2:
        return not (value.has_more_than_one_use() if count else value.first_use)
    return next(islice(users_of(value), count, None), None) is None


def is_needed_copy(op: Operation, source: Value) -> bool:
    """Whether `op` is an Identity that the exporter would put back, since ONNX gives each output a node of its own."""
    if type(op) is not ops.Identity or constant_of(source) or op.parent is None:
        return False
    terminator, use = op.parent.last_op, op.result.get_unique_use()
    if use is None or use.operation is not terminator:
        return False
    if isinstance(source, OpResult):
        return source.op.parent is not op.parent or terminator in users_of(source)
    return not (isinstance(op.parent_op(), ops.Loop) and source in op.parent.args[use.index + 1 : use.index + 2])
