"""Activations that an exporter has written out.

Log(1 + Exp(x)) stays written out: it overflows where Softplus does not, so replacing it would change the results.
"""

import math

from xdsl.ir import SSAValue

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.formulas import GELU_CUBIC, GELU_SLOPE, gelu_of, is_rounded, line_of, product_of
from onnx_opt_passes.rules.matching.operands import either_order, fits_into, with_number

_SINGLE_OR_HALF = (DType.FLOAT, DType.FLOAT16)
"""The types whose numbers a float attribute can hold."""


@rewrite(if_cheaper=True, rounds=True)
def recompose_gelu(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """x * (1 + Erf(x / sqrt(2))) / 2, or its approximation with Tanh -> Gelu(x)"""
    if not b.has(ops.Gelu):  # Only saves time, since the builder would refuse the op.
        return None
    if not (found := gelu_of(b, op.result)):
        return None
    x, approximation = found
    return b.Gelu(x, approximate=None if approximation == "none" else approximation)


@rewrite(if_cheaper=True, rounds=True)
def shorten_gelu(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """a Gelu written out at length -> its shortest and most common spelling, if the opset has no Gelu"""
    if b.has(ops.Gelu) or not (found := gelu_of(b, op.result)):
        return None
    x, approximation = found
    if approximation == "none":
        curve = b.Erf(b.Div(x, math.sqrt(2)))
    else:
        curve = b.Tanh(b.Mul(b.Add(x, b.Mul(b.Pow(x, b.constant(3, b.dtype(x))), GELU_CUBIC)), GELU_SLOPE))
    return b.Mul(b.Mul(x, 0.5), b.Add(curve, 1))


def _hard_sigmoid(b: Builder, value: Value, scale: float) -> Value | None:
    """Build a HardSigmoid that equals `value * scale`, if `value` is a suitable Clip of a linear function."""
    match value.owner:
        case ops.Clip(operand, 0, float(top)) if is_rounded(top * scale, 1, b.dtype(value)):
            x, slope, offset = line_of(b, operand)
            # A larger offset would cancel against the other term, which magnifies the rounding of alpha and beta.
            if b.dtype(x) in _SINGLE_OR_HALF and 0 < offset <= top:
                return b.HardSigmoid(x, alpha=slope / top, beta=offset / top)
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_hard_sigmoid(op: ops.Clip | ops.Mul | ops.Div, b: Builder) -> Value | None:
    """Clip(a * x + b, 0, c) / c -> HardSigmoid(x), also with another factor in between"""
    if isinstance(op, ops.Clip):
        return _hard_sigmoid(b, op.result, 1)
    product = product_of(b, op.result)
    if product.divisors or len(product.factors) > 2:
        return None
    for clipped in product.factors:
        if gate := _hard_sigmoid(b, clipped, product.coefficient):
            others = [*product.factors]
            others.remove(clipped)
            return b.Mul(others[0], gate) if others else gate
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_hard_swish(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """x * HardSigmoid(x, 1/6, 1/2) or x * Clip(x + 3, 0, 6) / 6 -> HardSwish(x)"""
    product = product_of(b, op.result)
    if product.divisors or len(product.factors) != 2:
        return None
    for x, factor in product.factors, product.factors[::-1]:
        gate = factor if product.coefficient == 1 else _hard_sigmoid(b, factor, product.coefficient)
        match gate and gate.owner:
            case ops.HardSigmoid(source, alpha=alpha, beta=0.5) if source is x and is_rounded(alpha, 1 / 6, b.dtype(x)):
                return b.HardSwish(x)
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_mish(op: ops.Mul, b: Builder) -> Value | None:
    """x * Tanh(Softplus(x)) -> Mish(x)"""
    for x, gate in either_order(op):
        match gate.owner:
            case ops.Tanh(SSAValue(owner=ops.Softplus(source))) if source is x:
                return b.Mish(x)
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_softsign(op: ops.Div, b: Builder) -> Value | None:
    """x / (1 + Abs(x)) -> Softsign(x)"""
    match line_of(b, op.B):
        case SSAValue(owner=ops.Abs(x)), 1, 1 if x is op.A:
            return b.Softsign(x)
    return None


def _constant_slope(b: Builder, value: Value, x: Value) -> float:
    """The number a, if `value` is `a * x` and a is below infinity and fits a float attribute. Otherwise it is 0."""
    if not isinstance(value.owner, ops.Mul) or b.dtype(x) not in _SINGLE_OR_HALF:
        return 0
    return next((number for source, number in with_number(b, value.owner) if source is x and number < math.inf), 0)


@rewrite(if_cheaper=True)
def recompose_leaky_relu(op: ops.Max, b: Builder) -> Value | None:
    """Max(x, a * x) -> LeakyRelu(x, a), if 0 < a < 1"""
    for x, scaled in either_order(op):
        if 0 < (alpha := _constant_slope(b, scaled, x)) < 1:
            return b.LeakyRelu(x, alpha=alpha)
    return None


@rewrite(if_cheaper=True)
def recompose_rectifier(op: ops.Where, b: Builder) -> Value | None:
    """Where(x > 0, x, a * x) -> LeakyRelu(x, a) or PRelu(x, a)"""
    test = op.condition.owner
    if not isinstance(test, ops.Greater | ops.GreaterOrEqual | ops.Less | ops.LessOrEqual):
        return None
    holds_above = isinstance(test, ops.Greater | ops.GreaterOrEqual)
    x, scaled = (op.X, op.Y) if holds_above else (op.Y, op.X)
    if test.A is not x or not isinstance(scaled.owner, ops.Mul) or b.splat(test.B) != 0 or not fits_into(b, test.B, x):
        return None
    if (alpha := _constant_slope(b, scaled, x)) > 0:
        return b.LeakyRelu(x, alpha=alpha)
    # PRelu returns a zero unchanged. If the Where scales zeros, that is the same only for a positive, finite slope.
    passes_zero_through = isinstance(test, ops.GreaterOrEqual | ops.Less)
    for source, slope in either_order(scaled.owner):
        if source is x and fits_into(b, slope, x):
            is_exact = passes_zero_through or ((b.array(slope) > 0) & (b.array(slope) < math.inf)).all()
            return b.PRelu(x, slope) if is_exact else None
    return None


@rewrite(if_cheaper=True)
def recompose_abs(op: ops.Max, b: Builder) -> Value | None:
    """Max(x, -x) -> Abs(x)"""
    for x, other in either_order(op):
        match other.owner:
            case ops.Neg(source) if source is x:
                return b.Abs(x)
    return None
