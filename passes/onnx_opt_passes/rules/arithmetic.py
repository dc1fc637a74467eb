"""Identities of arithmetic. Those that NaN, infinity or overflow would break are for integers only."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unprofitable
from onnx_dialect.op_groups import group_with
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.error_bound import FLOATS, may_combine_factors, may_combine_terms
from onnx_opt_passes.rules.matching.formulas import gelu_of, is_rounded
from onnx_opt_passes.rules.matching.operands import (
    commuted,
    either_order,
    filled,
    has_result_shape,
    with_constant,
    with_number,
)
from onnx_opt_passes.targets.target import Behavior

_NEUTRAL: dict[type[ops.Node], int] = {
    **dict.fromkeys((ops.Add, ops.Sub, ops.Or, ops.Xor, ops.BitwiseOr, ops.BitwiseXor, ops.BitShift), 0),
    **dict.fromkeys((ops.Mul, ops.Div, ops.Pow, ops.And), 1),
}
_ROUNDINGS = group_with(traits.RoundsToWhole)


# Neutral, absorbing and repeated operands


@rewrite(on=tuple(_NEUTRAL))
def drop_neutral_operand(op: ops.Node, b: Builder) -> Value | None:
    """x + 0, x - 0, x * 1, x / 1, Pow(x, 1), And(x, true), Or(x, false) and the like -> x"""
    return next((x for x, number in with_number(b, op) if number == _NEUTRAL[type(op)]), None)


@rewrite(on=tuple(_NEUTRAL))
def expand_for_neutral_operand(op: ops.Node, b: Builder) -> Value | None:
    """x + zeros, x * ones and the like -> Expand(x), if all they do is broadcast"""
    for x, other in commuted(op):
        if b.splat(other) != _NEUTRAL[type(op)]:
            continue
        match other.owner:
            case ops.ConstantOfShape(shape):
                return b.Expand(x, shape)
            case ops.Expand(source, shape) if b.rank(source) <= b.rank(x) and set(b.shape(source)) <= {1}:
                return b.Expand(x, shape)
            case ops.Constant(Tensor(shape=sizes)):
                return b.Expand(x, sizes)
    return None


@rewrite(if_cheaper=True)
def keep_absorbing_operand(op: ops.Mul | ops.And | ops.Or | ops.BitwiseAnd, b: Builder) -> Value | None:
    """And(x, false) -> false, Or(x, true) -> true, and for integers x * 0 -> 0"""
    absorbing = int(isinstance(op, ops.Or))
    for operand in operands_of(op):
        if b.splat(operand) == absorbing and not b.dtype(operand).is_float:
            return operand if has_result_shape(b, op, operand) else filled(b, op.result, absorbing)
    return None


@rewrite(on=(ops.And, ops.Or, ops.BitwiseAnd, ops.BitwiseOr, ops.Min, ops.Max))
def drop_repeated_operand(op: ops.Node, b: Builder) -> Value | None:
    """And(x, x), Or(x, x), Min(x, x) or Max(x, x) -> x"""
    return next((x for x, y in either_order(op) if x is y), None)


@rewrite(if_cheaper=True)
def cancel_integer_terms(op: ops.Add | ops.Sub, b: Builder) -> Value | None:
    """(x + y) - y or (x - y) + y -> x, and x - x -> 0, for integers"""
    if not b.dtype(op.result).is_integer:
        return None
    if isinstance(op, ops.Sub) and op.A is op.B:
        return filled(b, op.result, 0)
    for first, y in commuted(op):
        inner = first.owner
        if isinstance(inner, ops.Add | ops.Sub) and type(inner) is not type(op):
            for x, term in commuted(inner):
                if term is y and has_result_shape(b, inner, x):
                    return x
    return None


# Unary ops in a row


@rewrite
def cancel_double_negation(op: ops.Neg | ops.Not | ops.BitwiseNot, b: Builder) -> Value | None:
    """Neg(Neg(x)), Not(Not(x)) or BitwiseNot(BitwiseNot(x)) -> x"""
    inner = op.X.owner
    return inner.X if isinstance(inner, type(op)) else None


@rewrite(on=(ops.Abs, ops.Sign, *_ROUNDINGS))
def drop_idempotent_op(op: ops.Node, b: Builder) -> Value | None:
    """Abs(Abs(x)) -> Abs(x), likewise for Sign, and Floor(x), Ceil(x) or Round(x) -> x, if x is whole"""
    x = operands_of(op)[0]
    if not isinstance(op, _ROUNDINGS):
        return x if type(x.owner) is type(op) else None
    is_cast_integer = isinstance(x.owner, ops.Cast) and b.dtype(x.owner.input).is_integer
    return x if is_cast_integer or isinstance(x.owner, _ROUNDINGS) else None


# Signs


def _negated(b: Builder, value: Value) -> Value | None:
    """The x of `-x` or `x * -1`."""
    match value.owner:
        case ops.Neg(x):
            return x
        case ops.Mul() as op:
            return next((x for x, number in with_number(b, op) if number == -1), None)
    return None


@rewrite(if_cheaper=True)
def absorb_negated_term(op: ops.Add | ops.Sub, b: Builder) -> Value | None:
    """x + -y -> x - y, and x - -y -> x + y"""
    for x, term in commuted(op):
        if y := _negated(b, term):
            return b.Sub(x, y) if isinstance(op, ops.Add) else b.Add(x, y)
    return None


@rewrite(if_cheaper=True)
def absorb_negated_factor(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """-x * c -> x * -c and -x * -y -> x * y, and likewise for Div of floats"""
    if isinstance(op, ops.Div) and not b.dtype(op.result).is_float:
        return None
    if not any(isinstance(operand.owner, ops.Neg) for operand in (op.A, op.B)):  # Only saves time
        return None
    return b.like(op, *(each.owner.X if isinstance(each.owner, ops.Neg) else b.Neg(each) for each in (op.A, op.B)))


@rewrite(if_cheaper=True)
def absorb_negated_result(op: ops.Neg, b: Builder) -> Value | None:
    """-(x * c) -> x * -c, likewise for Div of floats, and for integers -(x - y) -> y - x"""
    match op.X.owner:
        case ops.Sub(x, y) if b.dtype(x).is_integer:
            return b.Sub(y, x)
        case ops.Mul(x, y) | ops.Div(x, y) as inner if isinstance(inner, ops.Mul) or b.dtype(x).is_float:
            return b.like(inner, *((b.Neg(x), y) if b.is_constant(x) else (x, b.Neg(y))))
    return None


# Quotients


@rewrite(if_cheaper=True, rounds=True)
def divide_by_reciprocal_operand(op: ops.Mul, b: Builder) -> Value | None:
    """x * Reciprocal(y) or x * (1 / y) -> x / y, where y is a square root"""
    for x, inverse in either_order(op):
        match inverse.owner:
            case ops.Reciprocal(y):
                pass
            case ops.Div(one, y) as quotient if b.splat(one) == 1 and has_result_shape(b, quotient, y):
                pass
            case _:
                continue
        # The reciprocal of a tiny number overflows where the quotient need not. That of a root never does.
        if isinstance(y.owner, ops.Sqrt):
            return b.Div(x, y)
    return None


# Constants in consecutive ops


class Step(NamedTuple):
    """An op on `x` and a constant. A sign of -1 means that the operand is subtracted, or is the divisor."""

    x: Value
    constant: Value
    x_sign: int
    constant_sign: int


def _step(b: Builder, op: Operation | Block, plain: type[ops.Node], inverse: type[ops.Node]) -> Step | None:
    if not isinstance(op, (plain, inverse)):
        return None
    (first, second), sign = operands_of(op), 1 if isinstance(op, plain) else -1
    if b.is_constant(second):
        return Step(first, second, 1, sign)
    return Step(second, first, sign, 1) if b.is_constant(first) else None  # Only saves time


def _two_steps(b: Builder, op: ops.Node, plain: type[ops.Node], inverse: type[ops.Node]) -> tuple[Step, Step] | None:
    """The step that computes the operand of `op`, and then `op` itself."""
    if (outer := _step(b, op, plain, inverse)) is None:
        return None
    if not outer.x.has_one_use():  # Only saves time
        return None
    inner = _step(b, outer.x.owner, plain, inverse)
    return (inner, outer) if inner else None


def _constants(b: Builder, inner: Step, outer: Step) -> tuple[Array, Array]:
    """The values of the two constants. Floats are returned as doubles."""
    first, second = b.array(inner.constant), b.array(outer.constant)
    dtype = b.dtype(inner.constant)
    sizes = zip(first.shape[::-1], second.shape[::-1])
    if not all(1 in pair or pair[0] == pair[1] for pair in sizes):
        raise Mismatch("the two constants do not broadcast")
    if np.broadcast(first, second).size > max(first.size, second.size):
        raise Unprofitable("the combined constant would be larger than either")
    if dtype.is_integer:
        return first, second
    if dtype not in FLOATS:
        raise Mismatch(f"{dtype} has too few digits to combine constants in")
    return first.astype(np.float64), second.astype(np.float64)


@rewrite(if_cheaper=True, late=True, rounds=True)
def combine_constant_terms(op: ops.Add | ops.Sub, b: Builder) -> Value | None:
    """(x + c) + d -> x + (c + d), and likewise with Sub, unless floats would cancel, vanish or overflow"""
    if (steps := _two_steps(b, op, ops.Add, ops.Sub)) is None:
        return None
    inner, outer = steps
    dtype, (first, second) = b.dtype(outer.constant), _constants(b, inner, outer)
    with np.errstate(all="ignore"):
        first = first if inner.constant_sign == outer.x_sign else -first
        second = second if outer.constant_sign > 0 else -second
        if dtype.is_float and not may_combine_terms(first, second, dtype):
            return None
        total = b.constant(first + second, dtype)
    return b.Add(inner.x, total) if inner.x_sign == outer.x_sign else b.Sub(total, inner.x)


@rewrite(if_cheaper=True, late=True, rounds=True)
def combine_constant_factors(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """(x * c) * d -> x * (c * d), and for floats likewise with Div, unless that moves an overflow or underflow"""
    if (steps := _two_steps(b, op, ops.Mul, ops.Div)) is None:
        return None
    inner, outer = steps
    if min(inner.x_sign, outer.x_sign) < 0:
        return None
    if b.target.has(Behavior.FUSES_GELU) and gelu_of(b, outer.x):
        return None
    dtype, constants = b.dtype(outer.constant), _constants(b, inner, outer)
    if dtype.is_integer and min(inner.constant_sign, outer.constant_sign) < 0:
        return None
    with np.errstate(all="ignore"):
        first, second = (c if step.constant_sign > 0 else 1 / c for c, step in zip(constants, (inner, outer)))
        if dtype.is_float and not may_combine_factors(first, second, dtype):
            return None
        return b.Mul(inner.x, b.constant(first * second, dtype))


@rewrite(
    on=(ops.Min, ops.Max, ops.And, ops.Or, ops.Xor, ops.BitwiseAnd, ops.BitwiseOr, ops.BitwiseXor), if_cheaper=True
)
def combine_constant_operands(op: ops.Node, b: Builder) -> Value | None:
    """Max(Max(x, c), d) -> Max(x, Max(c, d)), and likewise for Min, And, Or and Xor"""
    for value, second in with_constant(op):
        for x, first in with_constant(value.owner) if isinstance(value.owner, type(op)) else ():
            return b.like(op, x, b.like(op, first, second))
    return None


# Reductions


@rewrite(if_cheaper=True, rounds=True)
def recompose_mean(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """ReduceSum(x) / n or ReduceSum(x) * (1 / n) -> ReduceMean(x), if n floats are summed"""
    for value, number in with_number(b, op):
        total, dtype = value.owner, b.dtype(value)
        # A sum of float16 overflows long before the mean does.
        if isinstance(total, ops.ReduceSum) and dtype in (DType.FLOAT, DType.DOUBLE):
            axes = b.reduced_axes(total)
            count = product([b.shape(total.data)[axis] for axis in axes])
            if not isinstance(count, int) or count < 2:
                return None
            if is_rounded(number, count if isinstance(op, ops.Div) else 1 / count, dtype):
                return b.ReduceMean(total.data, axes, keepdims=total.keepdims)
    return None


@rewrite(if_cheaper=True, rounds=True)
def fuse_reductions(op: ops.ReduceSum | ops.ReduceMean | ops.ReduceMin | ops.ReduceMax, b: Builder) -> Value | None:
    """ReduceSum(ReduceSum(x)) -> ReduceSum(x), over neighboring axes; likewise ReduceMean, ReduceMin and ReduceMax"""
    inner = op.data.owner
    if not isinstance(inner, type(op)) or inner.keepdims != op.keepdims:
        return None
    # Sums of integers saturate and their means truncate. For floats, whether a minimum or maximum is NaN depends on
    # the order of the elements.
    dtype = b.dtype(op.data)
    if not (dtype.is_float if isinstance(op, ops.ReduceSum | ops.ReduceMean) else dtype.is_integer):
        return None
    first = b.reduced_axes(inner)
    left = [axis for axis in range(b.rank(inner.data)) if inner.keepdims or axis not in first]
    axes = sorted({*first, *(left[axis] for axis in b.reduced_axes(op))})
    if (np.diff(axes) != 1).any() and b.target.has(Behavior.REDUCES_SCATTERED_AXES_SLOWLY):
        return None
    return b.like(op, inner.data, axes, axes=None)
