"""Resizes whose computed sizes or scales amount to constant factors."""

from fractions import Fraction

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.analysis.shapes.facts import normal_axes
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.float_sizes import constant_ratio, numbers_in


@rewrite
def scales_for_resize_sizes(op: ops.Resize, b: Builder) -> Value | None:
    """Resize(x, sizes = Shape(x) * k) -> Resize(x, scales = k), also if the sizes are computed as floats

    With scales, the coordinates follow the scale, and with sizes their ratio, so the two must be the same float.
    """
    if op.sizes is None or b.is_constant(op.sizes):
        return None
    if op.coordinate_transformation_mode == "tf_crop_and_resize" or op.keep_aspect_ratio_policy != "stretch":
        return None
    shape, sizes = b.shape(op.X), numbers_in(op.sizes, b)
    axes = normal_axes(op.axes or range(len(shape)), len(shape))
    if len(sizes) != len(axes):
        return None
    scales = [constant_ratio(size, shape[axis]) for size, axis in zip(sizes, axes)]
    if not all(scale > 0 and Fraction(float(np.float32(scale))) == scale for scale in scales):
        return None
    return b.like(op, op.X, op.roi, b.constant([*map(float, scales)], DType.FLOAT))


@rewrite
def fix_resize_scales(op: ops.Resize | ops.ResizeV10 | ops.Upsample, b: Builder) -> Value | None:
    """Resize(x, scales = Cast(Shape(x) * k) / Cast(Shape(x))) -> Resize(x, scales = k), and so for Upsample"""
    computed = op.operand("scales")
    if computed is None or b.is_constant(computed):
        return None
    scales = b.constant([float(constant_ratio(each, 1)) for each in numbers_in(computed, b)], DType.FLOAT)
    return b.like(op, *(scales if each is computed else each for each in op.operands))
