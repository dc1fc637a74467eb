"""What a rewrite costs, once the new ops on constants have been folded."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from xdsl.ir import Operation

from onnx_dialect.fast_ir import operands_of, users_of
from onnx_dialect.match_failure import Unknown
from onnx_dialect.operation import constant_of, is_absent
from onnx_opt_passes.evaluation import can_evaluate
from onnx_opt_passes.rewriting.context import MIN_FOLD_LIMIT
from onnx_opt_passes.rewriting.queries import Queries
from onnx_opt_passes.targets.cost import Cost


def net_cost(built: Sequence[Operation], dying: Sequence[Operation], b: Queries, *, with_work: bool) -> Cost:
    """What the model gains if the `built` ops take the place of the `dying` ones."""
    constant_bytes: dict[Operation, int] = {}
    remaining = []
    for op in built:
        if tensor := getattr(op, "tensor", None):
            constant_bytes[op] = tensor.nbytes
            continue
        inputs = [value for value in operands_of(op) if not is_absent(value)]
        sizes = [b.fact(result).byte_size for result in op.results]
        if can_evaluate(op) and None not in sizes and all(constant_of(v) or v.owner in constant_bytes for v in inputs):
            freed = [
                value
                for value in inputs
                if value.owner in constant_bytes or all(user in built or user in dying for user in users_of(value))
            ]
            growth = sum(filter(None, sizes)) - sum(b.fact(value).byte_size or 0 for value in freed)
            if growth <= MIN_FOLD_LIMIT:
                constant_bytes[op] = growth
                continue
        remaining.append(op)
    cost = b.cost(remaining) + Cost(file_bytes=sum(constant_bytes.values())) - b.cost(dying)
    with suppress(Unknown):  # Without the ranks, the nodes alone decide.
        return cost + b.work(remaining) - b.work(dying) if with_work else cost
    return cost
