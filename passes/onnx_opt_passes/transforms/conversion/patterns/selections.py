"""Trilu, Where and Expand."""

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.operands import fits_into
from onnx_opt_passes.rules.matching.slicing import joined
from onnx_opt_passes.transforms.conversion.patterns.axes import (
    END,
    axis_size,
    positions,
    shape_vector,
    slice_axis,
    with_unit_axes,
)
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type


@rewrite
def decompose_trilu(op: ops.Trilu, b: Builder) -> Value:
    """Trilu(x, k) -> Where(column - row < k, 0, x), with > for the lower triangle"""
    rows, columns = (positions(b, axis_size(b, op.input, axis)) for axis in (-2, -1))
    diagonals = b.Sub(columns, b.Unsqueeze(rows, [1]))
    is_outside = (b.Less if op.upper else b.Greater)(diagonals, op.k or 0)
    dtype = element_type(b, op.input)
    if dtype is DType.BOOL:
        return b.And(b.Not(is_outside), op.input)
    return b.Where(is_outside, b.constant(np.array(b"", object) if dtype is DType.STRING else 0, dtype), op.input)


@rewrite
def where_as_logic(op: ops.Where, b: Builder) -> Value | None:
    """Where(c, x, y) -> c and x or not c and y, for booleans"""
    if b.dtype(op.X) is not DType.BOOL:
        return None
    return b.Or(b.And(op.condition, op.X), b.And(b.Not(op.condition), op.Y))


@rewrite
def where_as_arithmetic(op: ops.Where, b: Builder) -> Value | None:
    """Where(c, x, y) -> c * x + (1 - c) * y, for integers and finite constants"""
    dtype = b.dtype(op.X)
    # An infinity or a NaN would spoil the result even where it is not selected.
    is_finite = dtype.is_float and all(np.isfinite(b.array(arm)).all() for arm in (op.X, op.Y))
    if not dtype.is_integer and not is_finite:
        return None
    weight = b.Cast(op.condition, to=dtype)
    return b.Add(b.Mul(weight, op.X), b.Mul(b.Sub(1, weight), op.Y))


@rewrite
def where_as_lookup(op: ops.Where, b: Builder) -> Value | None:
    """Where(c, x, y) -> Gather([y, x], c), for scalars x and y"""
    if b.fact(op.X).shape != () or b.fact(op.Y).shape != ():
        return None
    return b.Gather(_stacked(b, op.Y, op.X), b.Cast(op.condition, to=DType.INT64))


@rewrite
def where_as_gather_elements(op: ops.Where, b: Builder) -> Value:
    """Where(c, x, y) -> GatherElements([y, x], c), after broadcasting all three"""
    choice = _broadcast(b, _broadcast(b, b.Cast(op.condition, to=DType.INT64), op.X), op.Y)
    arms = _stacked(b, _broadcast(b, op.Y, choice), _broadcast(b, op.X, choice))
    return b.Squeeze(b.GatherElements(arms, b.Unsqueeze(choice, [0])), [0])


def _stacked(b: Builder, *values: Value) -> Value:
    return b.Concat(*(b.Unsqueeze(value, [0]) for value in values), axis=0)


def _broadcast(b: Builder, value: Value, other: Value) -> Value:
    return value if fits_into(b, other, value) else b.Expand(value, shape_vector(b, other))


@rewrite
def expand_as_tile(op: ops.Expand, b: Builder) -> Value:
    """Expand(x, shape) -> Tile(x, repeats), which repeats the axes of size 1"""
    (length,) = b.shape(op.shape)
    if not isinstance(length, int):
        raise Unknown("the rank of its result is not known")
    x = with_unit_axes(b, op.input, range(length - b.rank(op.input)))
    if b.shape(x) == b.fact(op.result).shape:
        return x
    repeats = []
    for axis, size in enumerate(b.shape(x)[b.rank(x) - length :], -length):
        wanted = slice_axis(b, op.shape, 0, axis, axis + 1 or END)
        if size != 1:
            is_one = b.Cast(b.Equal(axis_size(b, x, axis), 1), to=DType.INT64)
            wanted = b.Add(b.Mul(b.Sub(wanted, 1), is_one), 1)
        repeats.append(wanted)
    leading = [b.constant([1])] * (b.rank(x) - length)
    return b.Tile(x, joined(b, leading + repeats, 0))


@rewrite
def expand_as_product(op: ops.Expand, b: Builder) -> Value | None:
    """Expand(x, shape) -> x * ones of that shape, with And for booleans"""
    dtype = element_type(b, op.input)
    if dtype is DType.STRING:
        return None
    ones = b.ConstantOfShape(op.shape, value=np.ones(1, dtype.numpy))
    return (b.And if dtype is DType.BOOL else b.Mul)(op.input, ones)
