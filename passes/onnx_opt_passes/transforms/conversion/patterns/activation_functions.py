"""The activations, written out. None multiplies a value that it does not select, since that may be infinite."""

import math

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import axes_from, axis_from_front
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type, scaled, widened

_GELU_CUBIC_FACTOR = 0.044715


@rewrite
def decompose_gelu(op: ops.Gelu, b: Builder) -> Value:
    """Gelu(x) -> x * 0.5 * (Erf(x / sqrt(2)) + 1), or the approximation with Tanh"""
    x = op.X
    if op.approximate == "none":
        curve = b.Erf(b.Div(x, math.sqrt(2)))
    elif op.approximate == "tanh":
        cubic = b.Mul(b.Mul(x, b.Mul(x, x)), _GELU_CUBIC_FACTOR)
        curve = b.Tanh(b.Mul(b.Add(x, cubic), math.sqrt(2 / math.pi)))
    else:
        raise Invalid("its approximation is neither 'none' nor 'tanh'")
    return b.Mul(b.Mul(x, 0.5), b.Add(curve, 1))


@rewrite
def decompose_geglu(op: ops.GeGLU, b: Builder) -> Value:
    """GeGLU(a, b) -> Gelu(a) * b"""
    return cast(b, b.Mul(b.Gelu(widened(b, op.A), approximate=op.approximate), widened(b, op.B)), b.dtype(op.A))


@rewrite
def decompose_swish(op: ops.Swish, b: Builder) -> Value:
    """Swish(x) -> x * Sigmoid(x * alpha)"""
    return b.Mul(op.X, b.Sigmoid(scaled(b, op.X, op.alpha)))


@rewrite
def decompose_swiglu(op: ops.SwiGLU, b: Builder) -> Value:
    """SwiGLU(a, b) -> a * Sigmoid(a * alpha) * b"""
    return b.Mul(b.Mul(op.A, b.Sigmoid(scaled(b, op.A, op.alpha))), op.B)


@rewrite
def decompose_hard_swish(op: ops.HardSwish, b: Builder) -> Value:
    """HardSwish(x) -> x * HardSigmoid(x)"""
    return b.Mul(op.X, b.HardSigmoid(op.X, alpha=1 / 6, beta=0.5))


@rewrite
def decompose_hard_sigmoid(op: ops.HardSigmoid, b: Builder) -> Value:
    """HardSigmoid(x) -> Clip(x * alpha + beta, 0, 1)"""
    return b.Clip(b.Add(scaled(b, op.X, op.alpha), op.beta), 0.0, 1.0)


@rewrite
def decompose_mish(op: ops.Mish, b: Builder) -> Value:
    """Mish(x) -> x * Tanh(Softplus(x))"""
    return b.Mul(op.X, b.Tanh(b.Softplus(op.X)))


@rewrite
def decompose_softplus(op: ops.Softplus, b: Builder) -> Value:
    """Softplus(x) -> Relu(x) + Log(Exp(-Abs(x)) + 1), which cannot overflow"""
    x = widened(b, op.X)
    return cast(b, b.Add(b.Relu(x), b.Log(b.Add(b.Exp(b.Neg(b.Abs(x))), 1))), b.dtype(op.X))


@rewrite
def decompose_softsign(op: ops.Softsign, b: Builder) -> Value:
    """Softsign(x) -> x / (Abs(x) + 1)"""
    return b.Div(op.input, b.Add(b.Abs(op.input), 1))


@rewrite
def decompose_elu(op: ops.Elu | ops.Celu, b: Builder) -> Value:
    """Elu(x) -> Relu(x) + (Exp(Min(x, 0)) - 1) * alpha; Celu divides the exponent by alpha"""
    x = widened(b, op.X)
    exponent = b.Div(b.Min(x, 0), op.alpha) if isinstance(op, ops.Celu) else b.Min(x, 0)
    return cast(b, b.Add(b.Relu(x), scaled(b, b.Sub(b.Exp(exponent), 1), op.alpha)), b.dtype(op.X))


@rewrite
def decompose_selu(op: ops.Selu, b: Builder) -> Value:
    """Selu(x) -> Elu(x) * gamma"""
    return b.Mul(b.Elu(op.X, alpha=op.alpha), op.gamma)


@rewrite
def decompose_leaky_relu(op: ops.LeakyRelu, b: Builder) -> Value:
    """LeakyRelu(x) -> Max(x, x * alpha) if alpha is between 0 and 1, else Relu(x) + Min(x, 0) * alpha"""
    x = op.X
    if 0 < b.array(alpha := b.constant(op.alpha, element_type(b, x))) < 1:
        return b.Max(x, b.Mul(x, alpha))
    return b.Add(b.Relu(x), b.Mul(b.Min(x, 0), alpha))


@rewrite
def decompose_prelu_with_finite_slope(op: ops.PRelu, b: Builder) -> Value | None:
    """PRelu(x, slope) -> Relu(x) + Min(x, 0) * slope, for a finite constant slope"""
    if not np.isfinite(b.array(op.slope)).all():
        return None
    return b.Add(b.Relu(op.X), b.Mul(b.Min(op.X, 0), op.slope))


@rewrite
def decompose_prelu(op: ops.PRelu, b: Builder) -> Value:
    """PRelu(x, slope) -> Where(x < 0, x * slope, x)"""
    return b.Where(b.Less(op.X, 0), b.Mul(op.X, op.slope), op.X)


@rewrite
def decompose_thresholded_relu(op: ops.ThresholdedRelu, b: Builder) -> Value:
    """ThresholdedRelu(x) -> Where(x > alpha, x, 0)"""
    return b.Where(b.Greater(widened(b, op.X), op.alpha), op.X, 0)


@rewrite
def decompose_shrink(op: ops.Shrink, b: Builder) -> Value:
    """Shrink(x) -> Where(x < -lambd, x + bias, Where(x > lambd, x - bias, 0))"""
    dtype = element_type(b, op.input)
    x = widened(b, op.input) if dtype.is_float else b.Cast(op.input, to=DType.FLOAT)
    upper = b.Where(b.Greater(x, op.lambd), b.Sub(x, op.bias), 0)
    return cast(b, b.Where(b.Less(x, -op.lambd), b.Add(x, op.bias), upper), dtype)


@rewrite
def relu_as_max(op: ops.Relu, b: Builder) -> Value:
    """Relu(x) -> Max(x, 0)"""
    return b.Max(op.X, 0)


@rewrite
def relu_as_clip(op: ops.Relu, b: Builder) -> Value:
    """Relu(x) -> Clip(x, 0, infinity)"""
    return b.Clip(op.X, 0, math.inf if element_type(b, op.X).is_float else None)


@rewrite
def decompose_softmax(op: ops.Softmax | ops.LogSoftmax | ops.SoftmaxV11 | ops.LogSoftmaxV11, b: Builder) -> Value:
    """Softmax(x) -> Exp(d) / ReduceSum(Exp(d)), LogSoftmax(x) -> d - Log(ReduceSum(Exp(d))), d = x - ReduceMax(x)"""
    x, is_along_one_axis = widened(b, op.input), isinstance(op, ops.Softmax | ops.LogSoftmax)
    axes = [axis_from_front(b, x, op.axis)] if is_along_one_axis else axes_from(b, x, op.axis)
    shifted = b.Sub(x, b.ReduceMax(x, axes))
    powers = b.Exp(shifted)
    total = b.ReduceSum(powers, axes)
    result = b.Div(powers, total) if op.op_type == "Softmax" else b.Sub(shifted, b.Log(total))
    return cast(b, result, b.dtype(op.input))
