"""Ops that scale and shift each channel by constants, and the views that such a map can be followed through."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unprofitable
from onnx_dialect.op_groups import VIEWS, OpGroup, is_among, spellings
from onnx_dialect.operation import constant_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.error_bound import FLOATS
from onnx_opt_passes.rules.matching.permutations import perm_of
from onnx_opt_passes.targets.target import Behavior

BatchNorm: TypeAlias = ops.BatchNormalization | ops.BatchNormalizationV7
AFFINE = (ops.Mul, ops.Div, ops.Add, ops.Sub, ops.Neg, ops.BatchNormalization, ops.BatchNormalizationV7)
_AFFINE = spellings(AFFINE)
_MOVES: OpGroup = (*VIEWS, ops.Transpose)
_MAX_MOVES = 4


class Affine(NamedTuple):
    """x * scale + shift. Both are float64 vectors, with one element or one for each position along `axis`."""

    scale: Array
    shift: Array
    axis: int | None

    @property
    def scales(self) -> bool:
        return bool((self.scale != 1).any())

    @property
    def shifts(self) -> bool:
        return bool(self.shift.any())


def is_read_once(value: Value) -> bool:
    """Whether `value` has a single user, in its own block. Fusing with a user in a loop would repeat the work."""
    reader = value.get_user_of_unique_use()
    # This is false for an argument: its owner is a block, whose parent is a region.
    return reader is not None and reader.parent is value.owner.parent


def is_inference(op: BatchNorm) -> bool:
    """Whether the op uses the statistics that it is given, one for each channel."""
    is_plain = op.spatial if isinstance(op, ops.BatchNormalizationV7) else not op.training_mode
    return len(op.results) == 1 and bool(is_plain)


def affine_source(op: Operation | Block) -> Value | None:
    """The data operand of an op that may be an affine map. This is cheap, since it reads no constant's values."""
    if not is_among(op, _AFFINE):
        return None
    x, *others = operands_of(op)
    if isinstance(op, BatchNorm):
        return x if is_inference(op) else None
    if not others or constant_of(others[0]):
        return x
    return others[0] if constant_of(x) and type(op) is not ops.Div else None


@np.errstate(all="ignore")
def affine_map(op: Operation | Block, b: Builder) -> Affine:
    """What `op`, which must have an `affine_source`, does to it."""
    x = affine_source(op)
    assert x is not None
    assert isinstance(op, ops.Node)
    if b.dtype(x) not in FLOATS:
        raise Mismatch("the data is not float, double or float16")
    one, zero = np.ones(1), np.zeros(1)
    if isinstance(op, ops.Neg):
        return Affine(-one, zero, None)
    if isinstance(op, BatchNorm):
        return _batch_norm_map(op, b)
    is_first = op.operands[0] is x
    c, axis = _per_channel(op.operands[is_first], x, b)
    if isinstance(op, ops.Mul | ops.Div):
        return Affine(c if isinstance(op, ops.Mul) else 1 / c, zero, axis)
    if isinstance(op, ops.Sub) and not is_first:
        return Affine(-one, c, axis)
    return Affine(one, c if isinstance(op, ops.Add) else -c, axis)


def _batch_norm_map(op: BatchNorm, b: Builder) -> Affine:
    if any(b.shape(each) != b.shape(op.X)[1:2] for each in op.operands[1:]):
        raise Mismatch("the BatchNormalization does not have one of each parameter per channel")
    gain, bias, mean, variance = (b.array(each).astype(np.float64) for each in op.operands[1:])
    scale = gain / np.sqrt(variance + op.epsilon)
    return Affine(scale, bias - mean * scale, 1)


def _per_channel(constant: Value, x: Value, b: Builder) -> tuple[Array, int | None]:
    """The values of a constant as a vector, and the axis of `x` along which they vary, if there is one."""
    own, shape = b.shape(constant), b.shape(x)
    varying = [(axis, size) for axis, size in enumerate(own, len(shape) - len(own)) if size != 1]
    if len(own) > len(shape) or len(varying) > 1 or any(shape[axis] != size or not size for axis, size in varying):
        raise Mismatch("the constant broadcasts the data, or varies along more than one axis")
    return b.array(constant).astype(np.float64).reshape(-1), varying[0][0] if varying else None


def behind_moves(value: Value) -> tuple[Value, list[ops.Node]]:
    """The value before the views and Transposes that compute `value`, and those ops from last to first.

    Only ops whose result has a single user are followed.
    """
    moves: list[ops.Node] = []
    while is_read_once(value) and isinstance(value.owner, _MOVES):
        if len(moves) == _MAX_MOVES:  # Only saves time
            raise Unprofitable("too many views and Transposes lie in between")
        moves.append(value.owner)
        value = operands_of(value.owner)[0]
    return value, moves


def axis_behind(moves: Sequence[ops.Node], axis: int, b: Builder) -> int:
    """The axis of the value before `moves` that becomes `axis` after them."""
    for op in moves:
        axis = perm_of(op, b)[axis] if isinstance(op, ops.Transpose) else _axis_before_view(op, axis, b)
    return axis


def _axis_before_view(op: ops.Node, axis: int, b: Builder) -> int:
    before, after = b.shape(op.operands[0]), b.shape(op.result)
    stride = math.prod(after[axis + 1 :])
    for candidate, size in enumerate(before):
        if size == after[axis] and math.prod(before[candidate + 1 :]) == stride:
            return candidate
    raise Mismatch("a view splits the axis of the constant, or merges it with another")


def replay(moves: Sequence[ops.Node], value: Value, b: Builder) -> Value:
    """Apply the ops that `behind_moves` found to another value."""
    for op in reversed(moves):
        value = b.like(op, value, *op.operands[1:])
    return value


def ends_fused_pattern(op: Operation | Block, x: Value, b: Builder) -> bool:
    """Whether `op`, with the data operand `x`, may be the last op of a written-out Gelu or normalization.

    A target that fuses such a pattern needs that op to recognize it.
    """
    if not isinstance(op, ops.Mul | ops.Add):
        return False
    if isinstance(op, ops.Add):
        return isinstance(x.owner, ops.Mul) and _is_in_fused_normalization(x, b)
    is_half = any(b.fact(each).shape in ((), (1,)) and b.splat(each) == 0.5 for each in op.operands)
    return _is_in_fused_gelu(x, b) if is_half else _is_in_fused_normalization(x, b)


def _is_in_fused_gelu(value: Value, b: Builder) -> bool:
    return b.target.has(Behavior.FUSES_GELU) and _is_computed_from(value, (ops.Erf, ops.Tanh), 4)


def _is_in_fused_normalization(value: Value, b: Builder) -> bool:
    return b.target.has(Behavior.FUSES_NORMALIZATION) and _is_computed_from(value, (ops.Sqrt,), 4)


def _is_computed_from(value: Value, kinds: OpGroup, depth: int) -> bool:
    """Whether at most `depth` arithmetic ops lead from an op of these kinds to `value`."""
    op = value.owner
    if not isinstance(op, ops.Add | ops.Mul | ops.Div | ops.Reciprocal | ops.Cast):
        return isinstance(op, kinds)
    if not depth:  # Only saves time
        return False
    return any(_is_computed_from(each, kinds, depth - 1) for each in operands_of(op))
