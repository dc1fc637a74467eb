"""Recognizing attention that is written out: a Softmax between two products, and what is done to the scores."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.affine_maps import is_read_once
from onnx_opt_passes.rules.matching.error_bound import FLOATS, may_cross_product
from onnx_opt_passes.rules.matching.operands import either_order, with_number
from onnx_opt_passes.rules.matching.permutations import Perm, identity, is_identity, perm_of, permute

_MAX_STEPS = 8


class Step(NamedTuple):
    """An op between the first product and the Softmax, and the operand through which it reads the scores."""

    op: ops.Node
    scores: Value


@dataclass
class WrittenAttention:
    """MatMul(Softmax(steps(product)), values)"""

    product: ops.MatMul
    steps: list[Step] = field(default_factory=list)
    zeroes_nan: bool = False
    """Whether weights that are NaN become 0, which is how exporters deal with a row that is masked wholly."""
    softmax_dtype: DType = DType.UNDEFINED
    has_views: bool = False
    """Whether the batch of the scores or of the weights is split into other axes on the way."""


def written_attention(op: ops.MatMul, b: Builder) -> WrittenAttention:
    """The attention that ends in `op`. Nothing else reads its scores or its weights."""
    weights, zeroes_nan = op.A, False
    for _ in range(_MAX_STEPS):
        match weights.owner:
            case ops.Where(condition, zero, kept) if _is_nan_guard(weights, condition, zero, kept, b):
                if not is_read_once(weights):
                    break
                weights, zeroes_nan = kept, True
            case _ if len([*users_of(weights)]) > 1 + _has_nan_test(weights, zeroes_nan):
                raise Mismatch("something else reads the weights of the attention")
            case ops.Softmax(scores) | ops.SoftmaxV11(scores) as softmax if softmax.parent is op.parent:
                if softmax.axis not in (-1, b.rank(scores) - 1):
                    raise Mismatch("the Softmax does not run over the keys")
                if (found := _steps_to(scores, b, _MAX_STEPS)) is None:
                    raise Mismatch("the scores do not come from a product that nothing else reads")
                product, steps = found
                has_views = b.shape(scores) != b.shape(op.A) or any(isinstance(step, VIEWS) for step, _ in steps)
                return WrittenAttention(product, steps, zeroes_nan, b.dtype(scores), has_views)
            case ops.Node() as step if _keeps_matrices(step, b) and b.dtype(weights).bits >= b.dtype(op.A).bits:
                weights = operands_of(step)[0]
            case _:
                break
    raise Mismatch("the left operand does not come from a Softmax")


def _is_nan_guard(guarded: Value, condition: Value, zero: Value, kept: Value, b: Builder) -> bool:
    is_test = isinstance(test := condition.owner, ops.IsNaN) and test.X is kept and is_read_once(condition)
    return is_test and b.splat(zero) == 0 and b.shape(guarded) == b.shape(kept)


def _has_nan_test(weights: Value, zeroes_nan: bool) -> bool:
    return zeroes_nan and any(isinstance(user, ops.IsNaN) for user in users_of(weights))


def _keeps_matrices(op: ops.Node, b: Builder) -> bool:
    """Whether `op` only changes the precision of the scores, or how their batch is split into axes."""
    if isinstance(op, ops.Cast):
        return {b.dtype(op.input), b.dtype(op.result)} <= {*FLOATS}
    return isinstance(op, VIEWS) and b.shape(operands_of(op)[0])[-2:] == b.shape(op.result)[-2:]


def _steps_to(scores: Value, b: Builder, depth: int) -> tuple[ops.MatMul, list[Step]] | None:
    op = scores.owner
    if not isinstance(op, ops.Node):  # Only saves time.
        return None
    if not depth or not is_read_once(scores):
        return None
    if isinstance(op, ops.MatMul):
        return None if b.is_constant(op.B) else (op, [])
    sources: list[Value] = []
    if isinstance(op, ops.Add):
        sources = [first for first, _ in either_order(op)]
    elif isinstance(op, ops.Where):
        sources = [op.X, op.Y]
    elif isinstance(op, ops.Mul | ops.Div | ops.Max):
        sources = [source for source, _ in with_number(b, op)]
    elif isinstance(op, ops.Tanh) or _keeps_matrices(op, b):
        sources = [operands_of(op)[0]]
    for source in sources:
        if found := _steps_to(source, b, depth - 1):
            return found[0], [*found[1], Step(op, source)]
    return None


def scaling_of(value: Value, b: Builder) -> tuple[Value, float] | None:
    """`value` as another value times a positive number that may move across a product."""
    op = value.owner
    if not isinstance(op, ops.Mul | ops.Div) or b.dtype(value) not in FLOATS:
        return None
    for source, number in with_number(b, op):
        if number > 0 and may_cross_product(np.array(float(number)), b.dtype(value)):
            return source, float(number) if isinstance(op, ops.Mul) else 1 / float(number)
    return None


def unscaled(value: Value, b: Builder, perm: Perm | None = None) -> tuple[Value, float]:
    """Transpose(value, perm) as a value and a factor, which is taken from among the Transposes that lead to it."""
    perm, factor = perm or identity(b.rank(value)), 1.0
    while True:
        if isinstance(op := value.owner, ops.Transpose):
            value, perm = op.data, permute(perm_of(op, b), perm)
        elif scaling := scaling_of(value, b):
            value, factor = scaling[0], factor * scaling[1]
        else:
            return value if is_identity(perm) else b.Transpose(value, perm=perm), factor


def factors_of(product: ops.MatMul, b: Builder) -> tuple[Value, Value, float]:
    """The queries, keys and scale for which `product` is queries @ keysᵀ * scale."""
    rank = b.rank(product.B)
    if rank < 2:  # Only saves time, since the builder would refuse the Transpose.
        raise Mismatch("the keys are a vector")
    queries, query_scale = unscaled(product.A, b)
    keys, key_scale = unscaled(product.B, b, (*range(rank - 2), rank - 1, rank - 2))
    return queries, keys, query_scale * key_scale
