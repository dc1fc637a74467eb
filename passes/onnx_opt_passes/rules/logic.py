"""Comparisons, boolean ops and Where."""

import operator

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.op_groups import COMPARISONS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.operands import either_order, fits_into, has_result_shape, with_number
from onnx_opt_passes.targets.target import Behavior

_OPPOSITES: dict[type[object], type[ops.Node]] = {
    ops.Less: ops.GreaterOrEqual,
    ops.LessOrEqual: ops.Greater,
    ops.Greater: ops.LessOrEqual,
    ops.GreaterOrEqual: ops.Less,
}
_TESTS = {
    "Equal": operator.eq,
    "Xor": operator.ne,
    "Less": operator.lt,
    "LessOrEqual": operator.le,
    "Greater": operator.gt,
    "GreaterOrEqual": operator.ge,
}


@rewrite(if_cheaper=True)
def invert_comparison(op: ops.Not, b: Builder) -> Value | None:
    """Not(Less(x, y)) -> GreaterOrEqual(x, y) and so on, for integers, which have no NaN"""
    test = op.X.owner
    if isinstance(test, ops.Less | ops.LessOrEqual | ops.Greater | ops.GreaterOrEqual) and b.dtype(test.A).is_integer:
        return b.build(_OPPOSITES[type(test)], test.operands, {})[0]
    return None


@rewrite(if_cheaper=True)
def cast_nonzero_test(op: ops.Not, b: Builder) -> Value | None:
    """Not(Equal(x, 0)) -> Cast(x) to bool"""
    for x, number in with_number(b, op.X.owner) if isinstance(op.X.owner, ops.Equal) else ():
        if number == 0:
            return b.Cast(x, to=DType.BOOL)
    return None


@rewrite(if_cheaper=True)
def fuse_comparisons(op: ops.Or, b: Builder) -> Value | None:
    """Or(Less(x, y), Equal(x, y)) -> LessOrEqual(x, y), and likewise for Greater"""
    for first, second in either_order(op):
        match first.owner, second.owner:
            case ops.Less(x, y) | ops.Greater(x, y) as strict, ops.Equal() as equal if (x, y) in either_order(equal):
                return b.LessOrEqual(x, y) if isinstance(strict, ops.Less) else b.GreaterOrEqual(x, y)
    return None


def _before_numeric_cast(value: Value) -> Value:
    """The operand of a Cast that would turn booleans into 0 and 1, or `value` itself if it is no such Cast."""
    match value.owner:
        case ops.Cast(x, to=to) if to.is_integer or to in (DType.FLOAT16, DType.FLOAT, DType.DOUBLE):
            return x
    return value


@rewrite(on=(*COMPARISONS, ops.Xor))
def resolve_flag_comparison(op: ops.Node, b: Builder) -> Value | None:
    """Equal(c, true), Greater(Cast(c), 0) and the like -> c or Not(c), for a boolean c"""
    test = _TESTS[op.op_type]
    for index, (value, other) in enumerate(either_order(op)):
        flag = _before_numeric_cast(value)
        if b.dtype(flag) is DType.BOOL and (number := b.splat(other)) is not None and has_result_shape(b, op, value):
            if_false, if_true = (test(number, bit) if index else test(bit, number) for bit in (0, 1))
            if if_false != if_true:
                return flag if if_true else b.Not(flag)
    return None


@rewrite(if_cheaper=True)
def factor_out_not(op: ops.And | ops.Or, b: Builder) -> Value | None:
    """And(Not(x), Not(y)) -> Not(Or(x, y)), and the other way round"""
    match op.A.owner, op.B.owner:
        case ops.Not(x), ops.Not(y):
            return b.Not(b.Or(x, y) if isinstance(op, ops.And) else b.And(x, y))
    return None


def _is_negative_zero(number: object) -> bool:
    return repr(number) == "-0.0"


@rewrite
def swap_where_arms(op: ops.Where, b: Builder) -> Value | None:
    """Where(Not(c), x, y) -> Where(c, y, x)"""
    match op.condition.owner:
        case ops.Not(condition) if not _is_fragile_zero(op.X, b) and not _is_fragile_zero(op.Y, b):
            return b.Where(condition, op.Y, op.X)
    return None


@rewrite
def drop_decided_where(op: ops.Where, b: Builder) -> Value | None:
    """Where(true, x, y), Where(false, y, x) or Where(c, x, x) -> x, expanded if need be"""
    decision = True if op.X is op.Y else b.splat(op.condition)
    if decision is None:
        return None
    chosen = op.X if decision else op.Y
    if has_result_shape(b, op, chosen):
        return chosen
    shape = b.fact(op.result).static_shape
    return b.Expand(chosen, shape) if shape else None  # Only saves time, since the builder would refuse the op.


@rewrite
def fuse_nested_wheres(op: ops.Where, b: Builder) -> Value | None:
    """Where(c, Where(c, x, y), z) -> Where(c, x, z), and likewise in the other arm"""
    for index in (1, 2):
        inner = op.operands[index].owner
        if isinstance(inner, ops.Where) and inner.condition is op.condition:
            operands, skipped = [*op.operands], inner.operands[3 - index]
            operands[index] = inner.operands[index]
            if any(fits_into(b, skipped, operand) for operand in operands):
                return b.Where(*operands)
    return None


@rewrite
def cast_where_condition(op: ops.Where, b: Builder) -> Value | None:
    """Where(c, 1, 0) -> Cast(c)"""
    is_zero = (otherwise := b.splat(op.Y)) == 0 and not _is_negative_zero(otherwise)
    is_indicator = is_zero and b.splat(op.X) == 1 and has_result_shape(b, op, op.condition)
    return b.Cast(op.condition, to=b.dtype(op.result)) if is_indicator else None


def _is_fragile_zero(arm: Value, b: Builder) -> bool:
    """Whether the arm is a -0.0 whose sign the target might lose in the other arm."""
    return b.target.has(Behavior.WHERE_KEEPS_ZERO_SIGN_IN_ONE_ARM) and _is_negative_zero(b.splat(arm))
