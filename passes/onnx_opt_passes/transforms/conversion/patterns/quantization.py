"""QuantizeLinear and DequantizeLinear, with the types and granularities that they gained in later opsets."""

from __future__ import annotations

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, size_of, static_shape
from onnx_opt_passes.transforms.conversion.opset_limits import (
    is_per_axis,
    not_negative,
)
from onnx_opt_passes.transforms.conversion.respelling import rebuilt


def _unpacked(b: Builder, value: Value) -> Value:
    """A constant of integers narrower than a byte becomes one of bytes, since no older Cast takes it."""
    dtype = b.dtype(value)
    if not dtype.is_integer or dtype.bits >= 8 or not b.is_constant(value):
        return value
    return b.constant(b.array(value).astype(np.int8 if dtype.bounds[0] else np.uint8))


def _aligned(op: ops.QuantizeLinear | ops.DequantizeLinear, b: Builder, parameter: Value) -> Value:
    """A scale or zero point as floats that broadcast against the data."""
    parameter = cast(b, _unpacked(b, parameter), DType.FLOAT)
    if not op.block_size and not is_per_axis(op, b):
        return b.Reshape(parameter, [])
    rank = b.rank(op.x)
    axis = normal_axis(op.axis, rank)
    if not op.block_size:
        return b.Reshape(parameter, [-1] + [1] * (rank - 1 - axis))
    blocks = b.Div(b.Range(0, size_of(b, op.x, axis), 1), op.block_size)
    return b.Gather(parameter, not_negative(blocks, b), axis=axis)


@rewrite
def unpack_quantized_weight(op: ops.DequantizeLinear, b: Builder) -> Replacement:
    """DequantizeLinear(a constant of 2 or 4 bits) -> DequantizeLinear(the same numbers in 8 bits)"""
    if (x := _unpacked(b, op.x)) is op.x:
        return None
    return rebuilt(op, b, x=x, x_zero_point=op.x_zero_point and _unpacked(b, op.x_zero_point))


@rewrite
def state_zero_point(op: ops.QuantizeLinear, b: Builder) -> Replacement:
    """QuantizeLinear(x, scale, output_dtype) -> QuantizeLinear(x, scale, its zero point or zeros of that type)"""
    if not op.output_dtype:
        return None
    zero_point = op.y_zero_point or np.zeros(static_shape(b, op.y_scale), op.output_dtype.numpy)
    return rebuilt(op, b, y_zero_point=zero_point, output_dtype=None)


@rewrite
def dequantize_by_arithmetic(op: ops.DequantizeLinear, b: Builder) -> Replacement:
    """DequantizeLinear(x, scale, zero) -> (x - zero) * scale"""
    x = cast(b, op.x, DType.FLOAT)
    if op.x_zero_point:
        x = b.Sub(x, _aligned(op, b, op.x_zero_point))
    return cast(b, b.Mul(x, _aligned(op, b, op.x_scale)), b.dtype(op.result))


@rewrite
def quantize_by_arithmetic(op: ops.QuantizeLinear, b: Builder) -> Replacement:
    """QuantizeLinear(x, scale, zero) -> Cast(Clip(Round(x / scale) + zero))"""
    dtype = b.dtype(op.result)
    if not dtype.is_integer or op.precision not in (DType.UNDEFINED, DType.FLOAT):
        return None
    x = b.Round(b.Div(cast(b, op.x, DType.FLOAT), _aligned(op, b, op.y_scale)))
    if op.y_zero_point:
        x = b.Add(x, _aligned(op, b, op.y_zero_point))
    return b.Cast(b.Clip(x, *dtype.bounds), to=dtype)
