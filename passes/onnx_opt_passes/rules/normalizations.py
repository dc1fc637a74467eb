"""Normalizations that an exporter has written out.

The division by the deviation is recomposed first, with a scale of ones. Other rules then absorb the Casts around it,
the scale and the bias, one at a time.

A written-out Softmax that does not subtract the maximum can overflow, and Log(Softmax(x)) can underflow. The single op
would do neither, which would change the results, so both stay as they are.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from xdsl.ir import SSAValue

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.element_types import in_narrower_type
from onnx_opt_passes.rules.matching.formulas import Product, is_rounded, product_of
from onnx_opt_passes.rules.matching.operands import either_order, with_number
from onnx_opt_passes.targets.target import Behavior

Norm = ops.LayerNormalization | ops.RMSNormalization | ops.InstanceNormalization

_FLOAT16 = np.finfo(np.float16)
_MAX_ROOT_OPS = 2


class Rows(NamedTuple):
    """A tensor, and the axes along which a statistic of it is taken."""

    x: Value
    axes: list[int]


def _before_views(value: Value) -> Value:
    while isinstance(value.owner, VIEWS):
        value = operands_of(value.owner)[0]
    return value


def _reduced(b: Builder, value: Value, reduction: type[ops.Node]) -> Rows | None:
    """The rows that `value` is a `reduction` of. It may have been reshaped since."""
    op = _before_views(value).owner
    return Rows(op.operands[0], axes) if isinstance(op, reduction) and (axes := b.reduced_axes(op)) else None


def _lines_up(b: Builder, statistic: Value, rows: Rows) -> bool:
    """Whether broadcasting takes each element of the statistic to the row that it came from."""
    kept = tuple(1 if axis in rows.axes else size for axis, size in enumerate(b.shape(rows.x)))
    return (1,) * (len(kept) - b.rank(statistic)) + b.shape(statistic) == kept


def _shifted(b: Builder, value: Value, reduction: type[ops.ReduceMean | ops.ReduceMax]) -> Rows | None:
    """The rows of x, if `value` is `x - reduction(x)`."""
    match value.owner:
        case ops.Sub(x, shift) if (rows := _reduced(b, shift, reduction)) and rows.x is x and _lines_up(b, shift, rows):
            return rows
    return None


def _are_trailing(b: Builder, rows: Rows) -> bool:
    return rows.axes == [*range(rows.axes[0], b.rank(rows.x))]


# Layer, instance and RMS normalization


class Deviation(NamedTuple):
    """`Sqrt(mean(x^2) + epsilon)`, where x stands for the rows, less their mean if `is_centered`."""

    rows: Rows
    is_centered: bool
    epsilon: float


def _squared(b: Builder, value: Value) -> Value | None:
    match product_of(b, value):
        case Product(1, [x, y], []) if x is y:
            return x.owner.X if isinstance(x.owner, ops.Abs) else x
    return None


def _mean_square(b: Builder, value: Value) -> Rows | None:
    """The rows of x, if `value` is `mean(x^2)`."""
    if rows := _reduced(b, value, ops.ReduceMean):
        return Rows(x, rows.axes) if (x := _squared(b, rows.x)) else None
    match _before_views(value).owner:
        case ops.Div(total, number) if divisor := b.splat(number):
            factor = 1 / float(divisor)
        case ops.Mul() as op if scaled := next(with_number(b, op), None):
            total, factor = scaled
        case _:
            return None
    norm = _squared(b, total)
    rows = _reduced(b, norm, ops.ReduceL2) if norm else _reduced(b, total, ops.ReduceSumSquare)
    sizes = rows and as_ints([b.shape(rows.x)[axis] for axis in rows.axes])
    # The sum of float16 squares may overflow where their mean does not.
    is_float = b.dtype(value) is DType.FLOAT
    return rows if sizes and is_float and is_rounded(factor * math.prod(sizes), 1, DType.FLOAT) else None


def _variance(b: Builder, value: Value) -> Rows | None:
    """The rows of x, if `value` is `mean((x - mean(x))^2)`, or `mean(x^2) - mean(x)^2` as in ONNX's own definition."""
    match _before_views(value).owner:
        case ops.Relu(unclamped):
            return _variance(b, unclamped)
        # If the two terms broadcast each other, the deviation will not line up with the rows.
        case ops.Sub(first, second) if mean := _squared(b, second):
            rows = _mean_square(b, first)
            return rows if rows == _reduced(b, mean, ops.ReduceMean) else None
    if not (squares := _mean_square(b, value)):
        return None
    rows = _shifted(b, squares.x, ops.ReduceMean)
    return rows if rows and rows.axes == squares.axes else None


def _deviation(b: Builder, radicand: Value) -> Deviation | None:
    op = _before_views(radicand).owner
    if not isinstance(op, ops.Add):
        # Without an epsilon, the variance of a constant row would be a rounding error, so only RMS is recomposed.
        return Deviation(rows, False, 0.0) if (rows := _mean_square(b, radicand)) else None
    for spread, epsilon in with_number(b, op):
        if rows := _variance(b, spread):
            return Deviation(rows, True, epsilon)
        if rows := _mean_square(b, spread):
            return Deviation(rows, False, epsilon)
    return None


def _root_of(b: Builder, value: Value) -> tuple[Value, float]:
    """`value` as a base and an exponent, which is 0.5 for a square root and -0.5 for its reciprocal."""
    exponent = 1.0
    for _ in range(_MAX_ROOT_OPS):
        match _before_views(value).owner:
            case ops.Sqrt(x):
                value, exponent = x, exponent / 2
            case ops.Reciprocal(x):
                value, exponent = x, -exponent
            case ops.Div(one, x) if b.splat(one) == 1:
                value, exponent = x, -exponent
            case ops.Pow(x, power) if (number := b.splat(power)) in (0.5, -0.5):
                value, exponent = x, exponent * number
    return value, exponent


def _uncast(value: Value) -> Value:
    return value.owner.input if isinstance(value.owner, ops.Cast) else value


def _in_float16(b: Builder, deviation: Deviation) -> Deviation:
    """The deviation of the float16 rows that were cast to float for it, if its root or the reciprocal is cast back."""
    x = in_narrower_type(b, deviation.rows.x, DType.FLOAT16)
    if not float(_FLOAT16.tiny) ** 2 <= deviation.epsilon <= 1:
        raise Mismatch("with this epsilon, the root may overflow or underflow in float16")
    return deviation._replace(rows=Rows(x, deviation.rows.axes))


def _divided_by_deviation(b: Builder, value: Value) -> tuple[Deviation, list[Value]] | None:
    """The deviation that `value` is divided by, and its other factors."""
    product = product_of(b, value)
    candidates, wanted = (product.divisors, 0.5) if product.divisors else (product.factors, -0.5)
    roots = [(each, found[0]) for each in candidates if (found := _root_of(b, _uncast(each)))[1] == wanted]
    if len(roots) != 1 or len(product.divisors) > 1:
        return None
    ((root, radicand),) = roots
    factors = [factor for factor in product.factors if product.divisors or factor is not root]
    deviation = _deviation(b, radicand)
    if not deviation or not _lines_up(b, root, deviation.rows) or len(factors) > 2:
        return None
    if _uncast(root) is not root:
        deviation = _in_float16(b, deviation)
    if not float(_FLOAT16.tiny) <= abs(product.coefficient) <= float(_FLOAT16.max):
        raise Mismatch("the product of the constant factors may overflow or underflow")
    if product.coefficient != 1:  # Only saves time
        factors = [*factors, b.constant(product.coefficient, b.dtype(value))]
    return deviation, factors


def _build_normalization(b: Builder, deviation: Deviation, scales: list[Value]) -> Value:
    """Build the normalization that divides by `deviation`, and multiply its result by each of `scales`."""
    (x, axes), is_centered, epsilon = deviation
    shape, dtype = b.shape(x), b.dtype(x)
    if dtype not in (DType.FLOAT, DType.FLOAT16):
        raise Mismatch("the element type is neither float nor float16")
    if not _are_trailing(b, deviation.rows):
        raise Mismatch("the normalized axes are not the last ones")
    if not 0 <= epsilon < math.inf:
        raise Mismatch("epsilon is negative or not finite")

    def full(sizes: tuple[int, ...], number: int) -> Value:
        return b.ConstantOfShape(sizes, value=np.full(1, number, dtype.numpy))

    row, channels = as_ints(shape[axes[0] :]), as_ints(shape[1:2])
    if not is_centered:
        if not all(map(b.sizes.is_positive, shape[axes[0] :])):
            raise Mismatch("the rows may be empty, which kernels refuse")
        result = b.RMSNormalization(x, full(row or (1,), 1), axis=-len(axes), epsilon=epsilon)
    elif row and all(row) and b.has(ops.LayerNormalization):
        bias = [full(row, 0)] if b.target.has(Behavior.NEEDS_NORMALIZATION_BIAS) else []
        result = b.build(ops.LayerNormalization, [x, full(row, 1), *bias], {"axis": -len(row), "epsilon": epsilon})[0]
    elif axes[0] == 2 and not (row and len(row) == 1 and b.target.has(Behavior.FUSES_NORMALIZATION)):
        if channels is None:  # Only saves time, since the builder would refuse a scale without a shape.
            raise Unknown("the number of channels is not known")
        result = b.InstanceNormalization(x, full(channels, 1), full(channels, 0), epsilon=epsilon)
    else:
        raise Mismatch("no normalization of this opset fits the axes and their sizes")
    for scale in scales:
        result = b.Mul(result, scale)
    return result


@rewrite(if_cheaper=True, rounds=True)
def recompose_normalization(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """(x - mean) / Sqrt(variance + e) -> LayerNormalization(x) or InstanceNormalization(x), and
    x / Sqrt(mean(x * x) + e) -> RMSNormalization(x)"""
    may_be_centered = any(type(factor.owner) is ops.Sub for factor in product_of(b, op.result).factors)
    if not (may_be_centered or b.has(ops.RMSNormalization)):  # Only saves time
        return None
    if not (found := _divided_by_deviation(b, op.result)):
        return None
    deviation, factors = found
    for index, factor in enumerate(factors):
        if (
            _shifted(b, factor, ops.ReduceMean) == deviation.rows
            if deviation.is_centered
            else factor is deviation.rows.x
        ):
            return _build_normalization(b, deviation, factors[:index] + factors[index + 1 :])
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_distributed_normalization(op: ops.Add, b: Builder) -> Value | None:
    """x * k + (bias - mean * k) -> LayerNormalization(x) * scale + bias, where k = scale / Sqrt(variance + e)"""
    for scaled, shift in either_order(op):
        match shift.owner:
            case ops.Sub(bias, SSAValue(owner=ops.Mul() as scaled_mean)) if isinstance(scaled.owner, ops.Mul):
                pass
            case _:
                continue
        for x, k in either_order(scaled.owner):
            mean = next((first for first, second in either_order(scaled_mean) if second is k), None)
            if mean is None or not (found := _divided_by_deviation(b, k)):
                continue
            deviation, scales = found
            rows = deviation.rows
            is_mean = rows.x is x and _reduced(b, mean, ops.ReduceMean) == rows and _lines_up(b, mean, rows)
            if is_mean and deviation.is_centered:
                return b.Add(_build_normalization(b, deviation, scales), bias)
    return None


def _single_use_norm(value: Value) -> Norm | None:
    """The normalization that produces `value`, if that is its only result and is used only once."""
    op = value.owner
    return op if isinstance(op, Norm) and len(op.results) == 1 and value.has_one_use() else None


def _as_parameter(b: Builder, norm: Norm, value: Value) -> Value | None:
    """`value` in the shape of a scale or bias of `norm`, if each element would still apply to the same positions."""
    shape = b.shape(norm.result)
    axes = (
        range(1, 2)
        if isinstance(norm, ops.InstanceNormalization)
        else range(normal_axis(norm.axis, len(shape)), len(shape))
    )
    wanted, own = as_ints(shape[axes.start : axes.stop]), b.shape(value)
    if own == shape[axes.start :] and axes.stop == len(shape):
        return value
    if not wanted or not all(wanted):
        return None
    if len(own) > len(shape):  # Only saves time, since the driver would refuse a result of another rank.
        return None
    if b.is_constant(value) and set(own) <= {1}:
        return b.Expand(b.Reshape(value, [1]), wanted)
    lined_up = tuple(size if axis in axes else 1 for axis, size in enumerate(shape))
    return b.Reshape(value, wanted) if (1,) * (len(shape) - len(own)) + own == lined_up else None


@rewrite(rounds=True)
def absorb_normalization_scale(op: ops.Mul, b: Builder) -> Value | None:
    """LayerNormalization(x, 1) * s -> LayerNormalization(x, s), and likewise for RMS and instance normalization"""
    for value, factor in either_order(op):
        if norm := _single_use_norm(value):
            x, ones, *bias = operands_of(norm)
            is_plain = b.splat(ones) == 1 and all(b.splat(each) == 0 for each in bias)
            if is_plain and b.dtype(x) is b.dtype(factor) and (scale := _as_parameter(b, norm, factor)):
                return b.like(norm, x, scale, *bias)
    return None


@rewrite(rounds=True)
def absorb_normalization_bias(op: ops.Add, b: Builder) -> Value | None:
    """LayerNormalization(x, s) + c -> LayerNormalization(x, s, c), and likewise for instance normalization"""
    for value, term in either_order(op):
        norm = _single_use_norm(value)
        if norm is None or isinstance(norm, ops.RMSNormalization) or (norm.B and b.splat(norm.B) != 0):
            continue
        if bias := _as_parameter(b, norm, term):
            return b.like(norm, *operands_of(norm)[:2], bias)
    return None


@rewrite(if_cheaper=True, rounds=True)
def absorb_normalization_casts(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(LayerNormalization(Cast(x))) -> LayerNormalization(x), for float16, which it computes in float anyway"""
    norm = _single_use_norm(op.input)
    if not isinstance(norm, ops.LayerNormalization | ops.RMSNormalization) or norm.stash_type != DType.FLOAT:
        return None
    if op.to is not DType.FLOAT16 or b.dtype(op.input) is not DType.FLOAT:
        return None
    return b.like(norm, *(in_narrower_type(b, operand, op.to) for operand in operands_of(norm)))


# Softmax


def _sum_of_exponentials(b: Builder, total: Value) -> tuple[ops.Exp, Rows] | None:
    """The Exp op and the rows of x, if `total` is `ReduceSum(Exp(x - ReduceMax(x)))`."""
    summed = _reduced(b, total, ops.ReduceSum)
    if not summed or not isinstance(exp := summed.x.owner, ops.Exp):
        return None
    rows = _shifted(b, exp.input, ops.ReduceMax)
    return (exp, rows) if rows and rows.axes == summed.axes else None


def _build_softmax(b: Builder, rows: Rows, new: type[ops.Node], old: type[ops.Node]) -> Value | None:
    """Build a Softmax or LogSoftmax over the rows. `new` takes one axis; `old`, before opset 13, all trailing ones."""
    cls, fits = (new, len(rows.axes) == 1) if b.has(new) else (old, _are_trailing(b, rows))
    return b.build(cls, [rows.x], {"axis": rows.axes[0]})[0] if fits else None


@rewrite(if_cheaper=True, rounds=True)
def recompose_softmax(op: ops.Div, b: Builder) -> Value | None:
    """e / ReduceSum(e) -> Softmax(x), where e = Exp(x - ReduceMax(x))"""
    match _sum_of_exponentials(b, op.B):
        case exp, rows if exp.result is op.A and _lines_up(b, op.B, rows):
            return _build_softmax(b, rows, ops.Softmax, ops.SoftmaxV11)
    return None


@rewrite(if_cheaper=True, rounds=True)
def recompose_log_softmax(op: ops.Sub, b: Builder) -> Value | None:
    """d - Log(ReduceSum(Exp(d))) -> LogSoftmax(x), where d = x - ReduceMax(x)"""
    log = _before_views(op.B).owner
    match isinstance(log, ops.Log) and _sum_of_exponentials(b, log.input):
        case exp, rows if exp.input is op.A and _lines_up(b, op.B, rows):
            return _build_softmax(b, rows, ops.LogSoftmax, ops.LogSoftmaxV11)
    return None


@rewrite
def drop_softmax_shift(
    op: ops.Softmax | ops.LogSoftmax | ops.SoftmaxV11 | ops.LogSoftmaxV11, b: Builder
) -> Value | None:
    """Softmax(x - ReduceMax(x)) -> Softmax(x), along the same axes, and likewise for LogSoftmax"""
    if not (rows := _shifted(b, op.input, ops.ReduceMax)):
        return None
    rank = b.rank(rows.x)
    axis = normal_axis(op.axis, rank)
    last = axis if isinstance(op, ops.Softmax | ops.LogSoftmax) else rank - 1
    return b.like(op, rows.x, axis=op.axis) if rows.axes == [*range(axis, last + 1)] else None
