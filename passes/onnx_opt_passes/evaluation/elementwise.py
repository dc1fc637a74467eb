"""Arithmetic, logic and comparisons, element by element."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.arguments import scalar
from onnx_opt_passes.evaluation.numerics import (
    arithmetic,
    broadcast_shape,
    has_nan,
    has_negative_zero,
    is_float,
    promote_half,
    require_combinable,
    require_exact,
)
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require


def erf(x: Array) -> Array:
    return np.fromiter(map(math.erf, x.flat), x.dtype, x.size).reshape(x.shape)


_OF_FLOATS: dict[type[Node], Callable[[Array], Any]] = {
    ops.Acos: np.arccos,
    ops.Acosh: np.arccosh,
    ops.Asin: np.arcsin,
    ops.Asinh: np.arcsinh,
    ops.Atan: np.arctan,
    ops.Atanh: np.arctanh,
    ops.Ceil: np.ceil,
    ops.Cos: np.cos,
    ops.Cosh: np.cosh,
    ops.Erf: erf,
    ops.Exp: np.exp,
    ops.Expm1: np.expm1,
    ops.Floor: np.floor,
    ops.Log: np.log,
    ops.Log1p: np.log1p,
    ops.Reciprocal: np.reciprocal,
    ops.Round: np.rint,
    ops.Sin: np.sin,
    ops.Sinh: np.sinh,
    ops.Sqrt: np.sqrt,
    ops.Tan: np.tan,
    ops.Tanh: np.tanh,
}
_UNARY: dict[type[Node], np.ufunc] = {
    ops.Abs: np.absolute,
    ops.BitwiseNot: np.invert,
    ops.Neg: np.negative,
    ops.Not: np.logical_not,
}
_COMBINING: dict[type[Node], np.ufunc] = {
    ops.Add: np.add,
    ops.And: np.logical_and,
    ops.BitwiseAnd: np.bitwise_and,
    ops.BitwiseOr: np.bitwise_or,
    ops.BitwiseXor: np.bitwise_xor,
    ops.Greater: np.greater,
    ops.GreaterOrEqual: np.greater_equal,
    ops.Less: np.less,
    ops.LessOrEqual: np.less_equal,
    ops.Mul: np.multiply,
    ops.Or: np.logical_or,
    ops.Sub: np.subtract,
    ops.Sum: np.add,
    ops.Xor: np.logical_xor,
}


@evaluates(*_OF_FLOATS)
@arithmetic
def function_of_float(op: Node, x: Array) -> Any:
    require(is_float(x))
    return _OF_FLOATS[type(op)](x)


@evaluates(*_UNARY)
@arithmetic
def unary(op: Node, x: Array) -> Any:
    with declining_on(TypeError):
        return _UNARY[type(op)](x)


@evaluates(*_COMBINING)
@arithmetic
def combine(op: Node, *operands: Array) -> Array:
    require_combinable(*operands)
    with declining_on(TypeError):
        return functools.reduce(_COMBINING[type(op)], operands)


@evaluates(ops.Mean)
@arithmetic
def mean(op: ops.Mean, *operands: Array) -> Array:
    require_combinable(*operands)
    require(is_float(operands[0]))
    return functools.reduce(np.add, operands) / len(operands)


@evaluates(ops.Max, ops.Min)
@arithmetic
def extremum(op: ops.Max | ops.Min, *operands: Array) -> Array:
    require_combinable(*operands)
    _require_no_tie_of_zeros(*operands)
    return functools.reduce(np.maximum if isinstance(op, ops.Max) else np.minimum, operands)


def _require_no_tie_of_zeros(*operands: Array) -> None:
    """Which of 0.0 and -0.0 is the greater depends on the machine."""
    if any(map(has_negative_zero, operands)):
        require(sum(not each.all() for each in operands) == 1)


@evaluates(ops.Clip)
@arithmetic
def clip(op: ops.Clip, x: Array, low: Array | None = None, high: Array | None = None) -> Array:
    require(x.dtype != bool)
    limits = np.finfo(x.dtype) if is_float(x) else np.iinfo(x.dtype)
    for operand, name, default in (low, "min", limits.min), (high, "max", limits.max):
        stated = getattr(op, name) if operand is None else scalar(operand)
        require(operand is None or operand.dtype == x.dtype)
        bound = np.array(default if stated is None else stated, x.dtype)
        require(not has_nan(bound))
        beyond = x < bound if name == "min" else x > bound
        # The standard leaves an infinity alone where a bound is omitted; ONNX Runtime makes it finite.
        require(operand is not None or name in op.properties or not beyond.any())
        x = np.where(beyond, bound, x)
    return x


@evaluates(ops.Sign)
@arithmetic
def sign(op: ops.Sign, x: Array) -> Any:
    require(x.dtype != bool and not has_nan(x))
    return np.sign(x)


@evaluates(ops.Div)
@arithmetic
def divide(op: ops.Div, a: Array, b: Array) -> Any:
    require_combinable(a, b)
    if is_float(a):
        return a / b
    _require_divisible(a, b)
    return (a - np.fmod(a, b)) // b


@evaluates(ops.Mod)
@arithmetic
def modulo(op: ops.Mod, a: Array, b: Array) -> Any:
    require_combinable(a, b)
    if is_float(a):
        require(op.fmod)
    else:
        _require_divisible(a, b)
        if op.fmod:
            require_exact(np.maximum(np.abs(a, dtype=np.float64), np.abs(b, dtype=np.float64)), a.dtype)
    return np.fmod(a, b) if op.fmod else np.mod(a, b)


def _require_divisible(a: Array, b: Array) -> None:
    require(a.dtype != bool and b.all())
    if a.dtype.kind == "i" and (by_minus_one := b == -1).any():
        require(not (by_minus_one & (a == np.iinfo(a.dtype).min)).any())


@evaluates(ops.Pow)
@arithmetic
def power(op: ops.Pow, base: Array, exponent: Array) -> Any:
    exponent = promote_half(exponent)
    require(base.dtype != bool and exponent.dtype.kind in "fiu")
    broadcast_shape(base.shape, exponent.shape)
    if not is_float(base):
        require(((exponent >= 0) & (exponent < 64) & (exponent % 1 == 0)).all())
        require_exact(np.abs(np.power(base, exponent, dtype=np.float64)), base.dtype)
        return np.power(base, exponent.astype(base.dtype))
    if (exponent == 0.5).any():  # NumPy may take the square root, which differs on -0.0 and -inf.
        require(not has_negative_zero(base) and not np.isneginf(base).any())
    return np.power(base, exponent).astype(base.dtype, copy=False)


@evaluates(ops.BitShift)
@arithmetic
def shift(op: ops.BitShift, x: Array, amount: Array) -> Any:
    require_combinable(x, amount)
    require(x.dtype.kind in "iu" and op.direction in ("LEFT", "RIGHT"))
    require(((amount >= 0) & (amount < 8 * x.itemsize)).all())
    return {"LEFT": np.left_shift, "RIGHT": np.right_shift}[op.direction](x, amount)


@evaluates(ops.Equal)
def equal(op: ops.Equal, a: Array, b: Array) -> Any:
    require_combinable(a, b)
    return np.equal(a, b)


@evaluates(ops.IsNaN)
def is_nan(op: ops.IsNaN, x: Array) -> Any:
    require(is_float(x))
    return np.isnan(x)


@evaluates(ops.IsInf)
def is_inf(op: ops.IsInf, x: Array) -> Any:
    require(is_float(x))
    return np.isinf(x) & np.where(np.signbit(x), bool(op.detect_negative), bool(op.detect_positive))


@evaluates(ops.Where)
def where(op: ops.Where, condition: Array, x: Array, y: Array) -> Array:
    require_combinable(x, y)
    broadcast_shape(condition.shape, x.shape, y.shape)
    require(condition.dtype == bool)
    if has_negative_zero(x):  # ONNX Runtime drops its sign.
        require(not (condition & (x == 0) & np.signbit(x)).any())
    return np.where(condition, x, y)


@evaluates(ops.StringConcat)
def concatenate_strings(op: ops.StringConcat, x: Array, y: Array) -> Any:
    require(x.dtype == y.dtype == object)
    return np.add(x, y, out=np.empty(broadcast_shape(x.shape, y.shape), object))
