"""Activation functions and the Softmax family."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.arguments import valid_axis
from onnx_opt_passes.evaluation.elementwise import erf
from onnx_opt_passes.evaluation.numerics import (
    arithmetic,
    broadcast_shape,
    finite,
    has_nan,
    has_negative_zero,
    is_float,
    require_one_type,
)
from onnx_opt_passes.evaluation.registry import evaluates, require


def _sigmoid(x: Array) -> Any:
    return 1 / (1 + np.exp(-x))


def _gelu(op: ops.Gelu, x: Array) -> Any:
    if op.approximate == "tanh":
        return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))
    require(op.approximate == "none")
    return 0.5 * x * (1 + erf(x / math.sqrt(2)))


_ACTIVATIONS: dict[type[Node], Callable[[Any, Array], Any]] = {
    ops.Celu: lambda op, x: np.maximum(x, 0) + np.minimum(op.alpha * np.expm1(x / op.alpha), 0),
    ops.Elu: lambda op, x: np.where(x >= 0, x, op.alpha * np.expm1(x)),
    ops.Gelu: _gelu,
    ops.HardSigmoid: lambda op, x: np.clip(op.alpha * x + op.beta, 0, 1),
    ops.HardSwish: lambda op, x: x * np.clip(x / 6 + 0.5, 0, 1),
    ops.LeakyRelu: lambda op, x: np.where(x >= 0, x, op.alpha * x),
    ops.Mish: lambda op, x: x * np.tanh(np.logaddexp(x, 0)),
    ops.Selu: lambda op, x: op.gamma * np.where(x > 0, x, op.alpha * np.expm1(x)),
    ops.Shrink: lambda op, x: np.where(x < -op.lambd, x + op.bias, np.where(x > op.lambd, x - op.bias, 0)),
    ops.Sigmoid: lambda op, x: _sigmoid(x),
    ops.Softplus: lambda op, x: np.logaddexp(x, 0),
    ops.Softsign: lambda op, x: x / (1 + np.abs(x)),
    ops.Swish: lambda op, x: x * _sigmoid(op.alpha * x),
    ops.ThresholdedRelu: lambda op, x: np.where(x > op.alpha, x, 0),
}


@evaluates(*_ACTIVATIONS)
@arithmetic
def activation(op: Node, x: Array) -> Array:
    """What these make of NaN, infinity and -0.0 depends on how a kernel arranges the formula."""
    require(is_float(x) and not has_negative_zero(x))
    return finite(_ACTIVATIONS[type(op)](op, finite(x)))


@evaluates(ops.Relu)
@arithmetic
def relu(op: ops.Relu, x: Array) -> Array:
    return np.where(x < 0, 0, x)


@evaluates(ops.PRelu)
@arithmetic
def parametric_relu(op: ops.PRelu, x: Array, slope: Array) -> Array:
    require_one_type(x, slope)
    require(broadcast_shape(x.shape, slope.shape) == x.shape)
    require(x.all() or (slope > 0).all())  # Kernels differ on whether a zero is scaled.
    return np.where(x > 0, x, x * finite(slope))


def _minus_maximum(x: Array, axis: int) -> Any:
    """Single elements may be -inf. A row that is all -inf, or holds NaN or +inf, is left to the runtime."""
    return x - finite(x.max(axis, keepdims=True))


def _softmax(x: Array, axis: int) -> Any:
    weights = np.exp(_minus_maximum(x, axis))
    return weights / weights.sum(axis, keepdims=True)


def _log_softmax(x: Array, axis: int) -> Any:
    shifted = _minus_maximum(x, axis)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))


def _hardmax(x: Array, axis: int) -> Array:
    require(not has_nan(x))
    result = np.zeros_like(x)
    np.put_along_axis(result, x.argmax(axis, keepdims=True), 1, axis)
    return result


_ALONG_AXIS = {"Softmax": _softmax, "LogSoftmax": _log_softmax, "Hardmax": _hardmax}


@evaluates(ops.Softmax, ops.LogSoftmax, ops.Hardmax)
@arithmetic
def along_one_axis(op: ops.Softmax | ops.LogSoftmax | ops.Hardmax, x: Array) -> Any:
    axis = valid_axis(op.axis, x.ndim)
    require(is_float(x) and x.shape[axis])
    return _ALONG_AXIS[op.op_type](x, axis)


@evaluates(ops.SoftmaxV11, ops.LogSoftmaxV11, ops.HardmaxV11)
@arithmetic
def along_trailing_axes(op: ops.SoftmaxV11 | ops.LogSoftmaxV11 | ops.HardmaxV11, x: Array) -> Any:
    require(is_float(x) and x.size)
    leading = x.shape[: valid_axis(op.axis, x.ndim)]
    return _ALONG_AXIS[op.op_type](x.reshape(*leading, -1), -1).reshape(x.shape)
