"""Shifts and bitwise logic as integer arithmetic."""

from __future__ import annotations

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, is_negative
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.opset_limits import (
    not_negative,
)
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type


def _powers_of_two(count: int) -> Array:
    return np.uint64(1) << np.arange(count, dtype=np.uint64)


@rewrite
def shift_by_powers(op: ops.BitShift, b: Builder) -> Replacement:
    """x << n -> x * 2^n, and x >> n -> x / 2^n, rounded down

    The powers come from a table, whose last entry stands for every shift that leaves none of x's bits.
    """
    if op.direction not in ("LEFT", "RIGHT"):
        raise Invalid("its direction is neither 'LEFT' nor 'RIGHT'")
    x, dtype = op.X, element_type(b, op.X)
    is_signed = dtype.bounds[0] < 0
    count = dtype.bits - (is_signed and op.direction == "RIGHT")
    shift = cast(b, op.Y, DType.INT64)
    is_within = b.And(b.Greater(shift, -1), b.Less(shift, count))
    place = not_negative(b.Where(is_within, shift, count), b)
    last = np.uint64(op.direction == "RIGHT")
    power = b.Gather(np.append(_powers_of_two(count), last).astype(dtype.numpy), place)
    if op.direction == "LEFT":
        return b.Mul(x, power)
    if not is_signed:
        return b.Mul(b.Div(x, power), b.Cast(is_within, to=dtype))
    # Div rounds toward zero.
    borrow = b.Cast(is_negative(b, x), to=dtype)
    return b.Sub(b.Mul(b.Div(b.Add(x, borrow), power), b.Cast(is_within, to=dtype)), borrow)


@rewrite
def complement_by_subtraction(op: ops.BitwiseNot, b: Builder) -> Replacement:
    """~x -> the number with every bit set - x"""
    return b.Sub(sum(element_type(b, op.X).bounds), op.X)


@rewrite
def combine_bit_by_bit(op: ops.BitwiseAnd | ops.BitwiseOr | ops.BitwiseXor, b: Builder) -> Replacement:
    """x & y -> the bits of x and y along a new axis, combined and summed up again, and so for | and ^"""
    dtype = element_type(b, op.A)
    powers = _powers_of_two(dtype.bits)
    x, y = (
        b.Cast(b.Mod(b.Div(b.Unsqueeze(cast(b, each, DType.UINT64), [-1]), powers), 2), to=DType.BOOL)
        for each in op.operands
    )
    combine = {ops.BitwiseAnd: b.And, ops.BitwiseOr: b.Or, ops.BitwiseXor: b.Xor}[type(op)]
    total = b.MatMul(b.Cast(combine(x, y), to=DType.UINT64), powers[:, None])
    return cast(b, b.Squeeze(total, [-1]), dtype)
