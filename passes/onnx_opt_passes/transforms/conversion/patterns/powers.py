"""Pow with a small constant exponent, as products."""

import math

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.operands import fits_into
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.patterns.axes import shape_vector
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type, lowest, widened

_MAX_EXPONENT = 16


@rewrite
def decompose_pow(op: ops.Pow, b: Builder) -> Value:
    """Pow(x, n) -> x * ... * x, of 1 / x if n is negative, and of Sqrt(x) if n ends in a half"""
    if (number := b.splat(op.Y)) is None:
        raise Unknown("its exponent is not one constant number")
    exponent, dtype = float(number), element_type(b, op.X)
    if abs(exponent) > _MAX_EXPONENT or not (2 * exponent).is_integer():
        raise Mismatch(f"its exponent {exponent:g} is not a multiple of 0.5 from -{_MAX_EXPONENT} to {_MAX_EXPONENT}")
    if dtype.is_integer and (exponent < 0 or not exponent.is_integer()):
        raise Mismatch(f"it raises integers to the power of {exponent:g}")
    x = op.X if fits_into(b, op.Y, op.X) else b.Expand(op.X, shape_vector(b, op.Y))
    if exponent == 0:
        return b.Expand(b.constant(1, dtype), shape_vector(b, x))
    x = x if exponent in (1, 2) else widened(b, x)
    if not exponent.is_integer():
        x, exponent = _root(b, x), 2 * exponent
    return cast(b, _power(b, x if exponent > 0 else b.Div(1, x), int(abs(exponent))), dtype)


def _root(b: Builder, x: Value) -> Value:
    """Pow(x, 0.5), which differs from Sqrt in that it is positive for -0 and for minus infinity."""
    return b.Abs(b.Sqrt(b.Where(b.Less(x, lowest(b.dtype(x))), math.inf, x)))


def _power(b: Builder, x: Value, exponent: int) -> Value:
    if exponent == 1:
        return x
    half = _power(b, x, exponent // 2)
    square = b.Mul(half, half)
    return b.Mul(square, x) if exponent % 2 else square
