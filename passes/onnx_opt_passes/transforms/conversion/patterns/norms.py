"""The normalizations, written out. Their statistics are never computed in 16 bits, where squares overflow."""

import math
from collections.abc import Sequence

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import (
    axes_from,
    axis_from_front,
    axis_size,
    merge_axes,
    split_axis,
    with_unit_axes,
)
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type, widened


@rewrite
def decompose_layer_normalization(op: ops.LayerNormalization, b: Builder) -> Replacement:
    """LayerNormalization(x, s, b) -> (x - mean) / Sqrt(variance + epsilon) * s + b"""
    mean, centered, variance = _moments(b, _stashed(b, op), axes_from(b, op.X, op.axis))
    deviation = b.Sqrt(b.Add(variance, op.epsilon))
    result = b.Mul(cast(b, b.Div(centered, deviation), b.dtype(op.X)), op.Scale)
    results = [b.Add(result, op.B) if op.B else result]
    if op.result_count > 1:  # Only saves time
        results += [cast(b, each, DType(op.stash_type)) for each in (mean, b.Div(1, deviation))]
    return results[: len(op.results)]


@rewrite
def decompose_rms_normalization(op: ops.RMSNormalization, b: Builder) -> Value:
    """RMSNormalization(x, s) -> x / Sqrt(ReduceMean(x ^ 2) + epsilon) * s"""
    x = _stashed(b, op)
    root = b.Sqrt(b.Add(_mean_square(b, x, axes_from(b, x, op.axis)), op.epsilon))
    return b.Mul(cast(b, b.Div(x, root), element_type(b, op.scale)), op.scale)


@rewrite
def decompose_group_normalization(op: ops.GroupNormalization | ops.GroupNormalizationV18, b: Builder) -> Value:
    """GroupNormalization(x, s, b) -> (x - mean) / Sqrt(variance + epsilon) * s + b, over each group of channels"""
    if op.num_groups < 1:
        raise Invalid("its number of groups is not positive")
    has_scale_per_channel = isinstance(op, ops.GroupNormalization)
    x = _stashed(b, op) if isinstance(op, ops.GroupNormalization) else widened(b, op.X)
    groups = split_axis(b, x, 1, [op.num_groups, b.Div(axis_size(b, x, 1), op.num_groups)])
    groups = cast(b, _standardized(b, groups, axes_from(b, groups, 2), op.epsilon), b.dtype(op.X))
    if has_scale_per_channel:
        return _scale_channels(b, merge_axes(b, groups, 1, 2), op.scale, op.bias)
    return merge_axes(b, _scale_channels(b, groups, op.scale, op.bias), 1, 2)


@rewrite
def decompose_instance_normalization(op: ops.InstanceNormalization, b: Builder) -> Value:
    """InstanceNormalization(x, s, b) -> (x - mean) / Sqrt(variance + epsilon) * s + b, over each channel"""
    normalized = _standardized(b, widened(b, op.input), axes_from(b, op.input, 2), op.epsilon)
    return _scale_channels(b, cast(b, normalized, b.dtype(op.input)), op.scale, op.B)


@rewrite
def decompose_batch_normalization(op: ops.BatchNormalization | ops.BatchNormalizationV7, b: Builder) -> Replacement:
    """BatchNormalization(x, s, b, mean, variance) -> x * f + (b - mean * f), where f = s / Sqrt(variance + epsilon)"""
    is_training = isinstance(op, ops.BatchNormalization) and op.training_mode
    if op.result_count > 1 and not is_training:
        raise Mismatch("it has the training outputs of an opset before 14; export the model for inference")
    x = widened(b, op.X)
    scale, bias, mean, variance = (cast(b, each, b.dtype(x)) for each in op.operands[1:])
    running = []
    if is_training:
        axes = [0, *range(2, b.rank(x))]
        batch_mean, _, batch_variance = _moments(b, x, axes)
        current = b.Squeeze(batch_mean, axes), b.Squeeze(batch_variance, axes)
        for given, old, new in zip(op.operands[3:], (mean, variance), current):
            average = b.Add(b.Mul(old, op.momentum), b.Mul(new, 1 - op.momentum))
            running.append(cast(b, average, element_type(b, given)))
        mean, variance = current
    factor = b.Div(scale, b.Sqrt(b.Add(variance, op.epsilon)))
    result = _scale_channels(b, x, factor, b.Sub(bias, b.Mul(mean, factor)))
    return [cast(b, result, b.dtype(op.X)), *running][: len(op.results)]


@rewrite
def decompose_lp_normalization(op: ops.LpNormalization, b: Builder) -> Value:
    """LpNormalization(x) -> x / norm, or 0 where the norm is 0"""
    if op.p not in (1, 2):
        raise Invalid(f"its p is {op.p}, and only 1 and 2 are defined")
    x = widened(b, op.input)
    total = b.ReduceSum(b.Abs(x) if op.p == 1 else b.Mul(x, x), [axis_from_front(b, x, op.axis)])
    norm = total if op.p == 1 else b.Sqrt(total)
    # Dividing by infinity gives 0 also for elements that are so small that their squares vanished.
    divisor = b.Where(b.Greater(norm, 0), norm, b.Add(norm, math.inf))
    return cast(b, b.Div(x, divisor), b.dtype(op.input))


@rewrite
def decompose_mean_variance_normalization(op: ops.MeanVarianceNormalization, b: Builder) -> Value:
    """MeanVarianceNormalization(x) -> (x - mean) / (Sqrt(variance) + epsilon)"""
    axes = [axis_from_front(b, op.X, axis) for axis in op.axes] or None
    _, centered, variance = _moments(b, widened(b, op.X), axes)
    return cast(b, b.Div(centered, b.Add(b.Sqrt(variance), op.epsilon)), b.dtype(op.X))


def _stashed(b: Builder, op: ops.LayerNormalization | ops.RMSNormalization | ops.GroupNormalization) -> Value:
    """The data in the type of the statistics. As in runtimes, `stash_type` never makes that narrower."""
    return cast(b, op.X, DType.DOUBLE) if op.stash_type == DType.DOUBLE else widened(b, op.X)


def _mean_square(b: Builder, x: Value, axes: Sequence[int] | None) -> Value:
    # Runtimes that fuse a written-out normalization look for Pow here.
    return b.ReduceMean(b.Pow(x, b.constant(2, b.dtype(x))), axes)


def _moments(b: Builder, x: Value, axes: Sequence[int] | None) -> tuple[Value, Value, Value]:
    """The mean, `x` less the mean, and the variance."""
    mean = b.ReduceMean(x, axes)
    centered = b.Sub(x, mean)
    return mean, centered, _mean_square(b, centered, axes)


def _standardized(b: Builder, x: Value, axes: Sequence[int], epsilon: float) -> Value:
    _, centered, variance = _moments(b, x, axes)
    return b.Div(centered, b.Sqrt(b.Add(variance, epsilon)))


def _scale_channels(b: Builder, x: Value, scale: Value, bias: Value) -> Value:
    """x * scale + bias, where the first axis of `scale` and `bias` is the second of `x`."""
    unit_axes = range(len(b.fact(scale).shape or [None]), b.rank(x) - 1)
    return b.Add(b.Mul(x, with_unit_axes(b, scale, unit_axes)), with_unit_axes(b, bias, unit_axes))
