"""Upsample and the three generations of Resize."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.facts import normal_axes
from onnx_opt_passes.analysis.sizes.expressions import exact_quotient
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, static_shape
from onnx_opt_passes.transforms.conversion.respelling import rebuilt

_OPTIONAL_OPERANDS_OPSET = 13

_Origin = Callable[[Array, float, int], Array]
_ORIGINS: dict[str, _Origin] = {
    "asymmetric": lambda places, scale, size: places / scale,
    "half_pixel": lambda places, scale, size: (places + 0.5) / scale - 0.5,
    "pytorch_half_pixel": lambda places, scale, size: ((places + 0.5) / scale - 0.5) * (len(places) > 1),
    "align_corners": lambda places, scale, size: places * (size - 1) / max(len(places) - 1, 1),
}
"""For each coordinate transformation, where the elements of the result lie in the operand."""
_REPEATING = {("asymmetric", "floor")} | {
    (transformation, rounding)
    for transformation in ("half_pixel", "pytorch_half_pixel")
    for rounding in ("round_prefer_floor", "round_prefer_ceil")
}
"""The modes in which a whole-numbered scale just repeats each element."""


def _given(b: Builder, operand: Value | None) -> Value | None:
    """Opsets 11 and 12 spell an omitted operand as an empty one."""
    return None if operand is None or b.fact(operand).shape == (0,) else operand


def _scales(op: ops.Resize, b: Builder) -> list[float]:
    if op.axes or op.keep_aspect_ratio_policy != "stretch":
        raise Mismatch("it names its axes or keeps the aspect ratio")
    if scales := _given(b, op.scales):
        return [*map(float, b.array(scales).flat)]
    ratios = [1 if old == new else exact_quotient(new, old) for old, new in zip(b.shape(op.X), b.shape(op.result))]
    return [
        ratio if isinstance(ratio, int) else _size(b, op.result, axis) / _size(b, op.X, axis)
        for axis, ratio in enumerate(ratios)
    ]


def _size(b: Builder, value: Value, axis: int) -> int:
    (size,) = static_shape(b, value, slice(axis, axis + 1))
    if not size:
        raise Mismatch("its image is empty")
    return size


@rewrite
def upgrade_resize(op: ops.Upsample | ops.ResizeV10, b: Builder) -> Replacement:
    """Upsample(x, scales) -> Resize(x, scales) with asymmetric coordinates, and so for the Resize of opset 10

    That Resize rounds up where it shrinks and down where it enlarges, so it may take two of the newer ones.
    """
    scales = op.operand("scales") or b.constant(np.array(op.scales, np.float32))

    def resized(x: Value, scales: Value, rounding: str) -> Value:
        modes = {"mode": op.mode, "coordinate_transformation_mode": "asymmetric", "nearest_mode": rounding}
        return b.build(ops.Resize, [x, None, scales], modes)[0]

    if b.has(ops.ResizeV10):
        return b.build(ops.ResizeV10, [op.X, scales], {"mode": op.mode})
    if not b.has(ops.Resize):
        return b.build(ops.Upsample, [op.X, scales], {"mode": op.mode}) if (b.array(scales) >= 1).all() else None
    if isinstance(op, ops.Upsample) or op.mode != "nearest" or (b.is_constant(scales) and (b.array(scales) >= 1).all()):
        return resized(op.X, scales, "floor")
    return resized(resized(op.X, b.Min(scales, 1), "ceil"), b.Max(scales, 1), "floor")


@rewrite
def resize_all_axes(op: ops.Resize, b: Builder) -> Replacement:
    """Resize(x, axes) -> Resize(x) with operands that leave the other axes as they are"""
    if not op.axes or op.keep_aspect_ratio_policy != "stretch":
        return None
    rank = b.rank(op.X)
    axes = normal_axes(op.axes, rank)
    places = [rank + axes.index(axis) if axis in axes else axis for axis in range(rank)]

    def spread(given: Value, others: Value) -> Value:
        return b.Gather(b.Concat(cast(b, others, b.dtype(given)), given, axis=0), places)

    roi, scales, sizes = (_given(b, each) for each in (op.roi, op.scales, op.sizes))
    zeros, ones = b.constant([0.0] * rank), b.constant([1.0] * rank)
    if roi:
        starts, ends = b.Split(roi, results=2)
        roi = b.Concat(spread(starts, zeros), spread(ends, ones), axis=0)
    scales, sizes = scales and spread(scales, ones), sizes and spread(sizes, b.Shape(op.X))
    return rebuilt(op, b, roi=roi, scales=scales, sizes=sizes, axes=None)


@rewrite
def rename_coordinate_mode(op: ops.Resize, b: Builder) -> Replacement:
    """A coordinate transformation that the opset lacks -> half_pixel, where that gives the same"""
    if (op.coordinate_transformation_mode, op.mode, op.nearest_mode) == ("tf_half_pixel_for_nn", "nearest", "floor"):
        return rebuilt(op, b, coordinate_transformation_mode="half_pixel", nearest_mode="round_prefer_ceil")
    if op.coordinate_transformation_mode != "half_pixel_symmetric":
        return None
    if op.keep_aspect_ratio_policy != "stretch" or not (op.sizes or all(scale % 1 == 0 for scale in _scales(op, b))):
        raise Mismatch("the size of its result is rounded")
    return rebuilt(op, b, coordinate_transformation_mode="half_pixel")


@rewrite
def respell_omitted_operands(op: ops.Resize, b: Builder) -> Replacement:
    """Resize with an omitted roi or scales <-> Resize with empty ones"""
    if not b.has(ops.Resize):
        return None
    empty = None if b.opset >= _OPTIONAL_OPERANDS_OPSET else b.constant([], DType.FLOAT)
    sizes = _given(b, op.sizes)
    return rebuilt(op, b, roi=_given(b, op.roi) or empty, scales=empty if sizes else op.scales, sizes=sizes)


@rewrite
def downgrade_resize(op: ops.Resize, b: Builder) -> Replacement:
    """Resize(x) that enlarges as Upsample does -> Upsample(x)"""
    if b.has(ops.Resize):
        return None
    scales, transformation = _scales(op, b), op.coordinate_transformation_mode
    is_whole = all(scale % 1 == 0 for scale in scales)
    if op.mode == "nearest":
        is_alike = (transformation, op.nearest_mode) in (_REPEATING if is_whole else [("asymmetric", "floor")])
    else:
        is_alike = (op.mode, transformation) == ("linear", "asymmetric")
    # From sizes, only whole scales are sure to give the same sizes again.
    if not is_alike or min(scales) < 1 or not (is_whole or _given(b, op.scales)):
        return None
    return b.build(ops.Upsample, [op.X, b.constant(scales, DType.FLOAT)], {"mode": op.mode})


@rewrite
def interpolate_by_gathers(op: ops.Resize, b: Builder) -> Replacement:
    """A linear Resize(x) of fixed sizes -> on each axis, the weighted sum of two Gathers"""
    origin, x, dtype = _ORIGINS.get(op.coordinate_transformation_mode), op.X, b.dtype(op.X)
    if op.mode != "linear" or op.antialias or not origin or not dtype.is_float:
        return None
    scales = _scales(op, b)
    if {*scales} != {1} and b.shape(x) == b.shape(op.result):
        raise Mismatch("its scales change no size, and runtimes disagree on whether it then interpolates")
    for axis, scale in ((axis, scale) for axis, scale in enumerate(scales) if scale != 1):
        size = _size(b, x, axis)
        places = np.clip(origin(np.arange(_size(b, op.result, axis)), scale, size), 0, size - 1)
        lower = places.astype(np.int64)
        upper = np.minimum(lower + 1, size - 1)
        # At the border, a weight of 0 would turn an infinity into NaN.
        weights = np.where(lower == upper, 0.5, places - lower).reshape(-1, *[1] * (len(scales) - 1 - axis))
        first, second = (b.Gather(x, each, axis=axis) for each in (lower, upper))
        x = b.Add(b.Mul(first, b.constant(1 - weights, dtype)), b.Mul(second, b.constant(weights, dtype)))
    return x
