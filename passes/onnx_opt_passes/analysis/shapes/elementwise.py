"""Inference for ops that work element by element, including integer arithmetic on sizes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import BROADCASTING, COMPARISONS, UNARY
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import MAX_CONTENT, Fact, Result, Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.algebra import Sizes
from onnx_opt_passes.analysis.sizes.expressions import Dim, exact_quotient

_LARGEST_FACTOR = 1 << 31


def _quotient(sizes: Sizes, dividend: Dim, divisor: Dim) -> Dim | None:
    """Integer Div rounds toward zero, and fails on a zero divisor."""
    if divisor == 0 or not sizes.at_most(0, divisor):
        return None
    if sizes.at_most(0, dividend):
        return sizes.floor_div(dividend, divisor)
    return -sizes.floor_div(-dividend, divisor) if sizes.at_most(dividend, 0) else exact_quotient(dividend, divisor)


def _remainder(sizes: Sizes, dividend: Dim, divisor: Dim) -> Dim | None:
    if not sizes.is_positive(divisor) or not sizes.at_most(0, dividend):
        return None
    return dividend - sizes.floor_div(dividend, divisor) * divisor


_ON_ELEMENTS: dict[type[ops.Node], Callable[..., Dim | None]] = {
    ops.Neg: lambda s, a: -a,
    ops.Abs: lambda s, a: s.max(a, -a),
    ops.Relu: lambda s, a: s.max(a, 0),
    ops.Add: lambda s, a, b: a + b,
    ops.Sub: lambda s, a, b: a - b,
    ops.Mul: lambda s, a, b: a * b,
    ops.Div: _quotient,
    ops.Mod: _remainder,
    ops.Min: Sizes.min,
    ops.Max: Sizes.max,
    ops.Equal: Sizes.equal_flag,
    ops.Less: lambda s, a, b: s.at_most_flag(a + 1, b),
    ops.LessOrEqual: lambda s, a, b: s.at_most_flag(a, b),
    ops.Greater: lambda s, a, b: s.at_most_flag(b + 1, a),
    ops.GreaterOrEqual: lambda s, a, b: s.at_most_flag(b, a),
    ops.Not: lambda s, a: 1 - a,
    ops.And: Sizes.min,
    ops.Or: Sizes.max,
    ops.Xor: lambda s, a, b: 1 - s.equal_flag(a, b),
    ops.Where: lambda s, flag, a, b: flag * (a - b) + b,
}


def stored_as(sizes: Sizes, dim: Dim | None, dtype: DType) -> Dim | None:
    """What a tensor of `dtype` holds after computing `dim`; `None` if it may have overflowed in 64 bits."""
    if dim is None or dtype is DType.BOOL:
        return dim
    if dtype is DType.INT32:
        return sizes.as_int32(dim)
    low, high = sizes.bounds(dim)
    if dtype.bounds[0] <= low and high <= dtype.bounds[1]:
        return dim
    # Sizes count things in memory, so modest sums and products of them fit.
    if isinstance(dim, int) or max(map(abs, dim.terms.values())) > _LARGEST_FACTOR:
        return None
    return dim if all(symbol.is_size for symbol in dim.symbols) else None


def broadcast_shapes(sizes: Sizes, shapes: Sequence[Shape]) -> Shape:
    def both(first: Shape, second: Shape) -> Shape:
        if first == second or not second:
            return first
        extra = len(first) - len(second)
        return tuple(map(sizes.broadcast, (1,) * -extra + first, (1,) * extra + second))

    return reduce(both, shapes)


def broadcast_content(fact: Fact, shape: tuple[int, ...]) -> Sequence[Dim]:
    """The fact's content, broadcast to `shape`."""
    assert fact.content is not None
    if len(fact.content) == math.prod(shape):
        return fact.content
    if len(fact.content) == 1:
        return fact.content * math.prod(shape)
    return list(np.broadcast_to(np.array(fact.content, object).reshape(fact.static_shape), shape).flat)


@infers(*BROADCASTING, by_facts_alone=True)
def _broadcasting(op: ops.Node, known: FactTable) -> Result:
    facts = [known.fact(operand) for operand in operands_of(op)]
    shape = broadcast_shapes(known.sizes, [known.shape(operand) for operand in operands_of(op)])
    compute = _ON_ELEMENTS.get(type(op))
    if compute is None or any(fact.content is None for fact in facts):
        return Result(shape)
    static = as_ints(shape)
    if static is None or math.prod(static) > MAX_CONTENT:
        return Result(shape)
    dtype = DType.BOOL if isinstance(op, COMPARISONS) else facts[-1].dtype
    columns = zip(*(broadcast_content(fact, static) for fact in facts))
    return Result(shape, [stored_as(known.sizes, compute(known.sizes, *column), dtype) for column in columns])


@infers(*UNARY, by_facts_alone=True)
def _unary(op: ops.Node, known: FactTable) -> Result:
    fact, compute = known.fact(operands_of(op)[0]), _ON_ELEMENTS.get(type(op))
    if compute is None or fact.content is None:
        return Result(fact.shape)
    return Result(fact.shape, [stored_as(known.sizes, compute(known.sizes, dim), fact.dtype) for dim in fact.content])


@infers(ops.Cast, ops.CastLike, by_facts_alone=True)
def _cast(op: ops.Cast | ops.CastLike, known: FactTable) -> Result:
    fact = known.fact(op.input)
    dtype = op.to if isinstance(op, ops.Cast) else known.fact(op.target_type).dtype
    content: Any = fact.content
    if content is not None and dtype is DType.INT32:
        content = [*map(known.sizes.as_int32, content)]
    elif content is not None and dtype is DType.BOOL and fact.dtype is not dtype:
        content = [1 - known.sizes.equal_flag(dim, 0) for dim in content]
    return Result(fact.shape, content, dtype)


@infers(ops.Identity, by_facts_alone=True)
def _identity(op: ops.Identity, known: FactTable) -> Fact:
    return known.fact(op.input)


@infers(ops.Softmax, ops.LogSoftmax, ops.Hardmax, by_facts_alone=True)
def _along_axis(op: ops.Softmax | ops.LogSoftmax | ops.Hardmax, known: FactTable) -> Result:
    shape = known.fact(op.input).shape
    if shape is not None:
        with suppress(MatchFailure):
            normal_axis(op.axis, len(shape))
    return Result(shape)


@infers(ops.SoftmaxV11, ops.LogSoftmaxV11, ops.HardmaxV11, by_facts_alone=True)
def _from_axis_on(op: ops.SoftmaxV11 | ops.LogSoftmaxV11 | ops.HardmaxV11, known: FactTable) -> Result:
    shape = known.fact(op.input).shape
    # Before opset 11 the axis has no stated range, and ONNX Runtime lets an empty tensor pass with any.
    if shape is not None and all(map(known.sizes.is_positive, shape)):
        with suppress(MatchFailure):
            normal_axis(op.axis, len(shape))
    return Result(shape)


@infers(
    ops.PRelu,
    *(ops.BatchNormalization, ops.InstanceNormalization, ops.GroupNormalization, ops.RMSNormalization),
    *(ops.LpNormalization, ops.LRN, ops.MeanVarianceNormalization, ops.CumSum, ops.Trilu, ops.ReverseSequence),
    *(ops.ScatterND, ops.ScatterElements, ops.Scatter, ops.LayerNormalization, ops.DynamicQuantizeLinear),
    *(ops.Scaler, ops.Normalizer, ops.Binarizer, ops.Imputer),
    by_facts_alone=True,
)
def _same_shape(op: ops.Node, known: FactTable) -> list[Result | Fact]:
    scalars = [Result(())] * 2 if isinstance(op, ops.DynamicQuantizeLinear) else []
    return [Result(known.fact(operands_of(op)[0]).shape), *scalars]


@infers(ops.QuantizeLinear, by_facts_alone=True)
def _quantize(op: ops.QuantizeLinear, known: FactTable) -> Result:
    dtype = known.fact(op.y_zero_point).dtype if op.y_zero_point else op.output_dtype or DType.UINT8
    return Result(known.fact(op.x).shape, None, dtype)


@infers(ops.DequantizeLinear, by_facts_alone=True)
def _dequantize(op: ops.DequantizeLinear, known: FactTable) -> Result:
    return Result(known.fact(op.x).shape, None, op.output_dtype or known.fact(op.x_scale).dtype)


@infers(ops.Dropout)
def _dropout(op: ops.Dropout, known: FactTable) -> list[Result | Fact]:
    return [Result(known.fact(op.data).shape)] * 2
