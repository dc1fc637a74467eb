"""Ops whose meaning differs between opsets, in both directions."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import size_of
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.opset_limits import (
    not_negative,
)

_FLATTENING: dict[type[ops.Node], type[ops.Node]] = {
    ops.Softmax: ops.SoftmaxV11,
    ops.LogSoftmax: ops.LogSoftmaxV11,
    ops.Hardmax: ops.HardmaxV11,
}
"""Before opset 13, these ops work on all axes from the given one on."""
_GRID_SAMPLE_MODES = {"bilinear": "linear", "bicubic": "cubic", "nearest": "nearest"}
"""The names that the modes have before opset 20, and from then on."""
_OLD_HAMMING_ALPHA = 25 / 46
_ALONG_ONE_AXIS = {old: new for new, old in _FLATTENING.items()}


@rewrite
def upgrade_softmax(op: ops.SoftmaxV11 | ops.LogSoftmaxV11 | ops.HardmaxV11, b: Builder) -> Value | None:
    """Softmax(x) over all axes from one on -> Reshape(Softmax(Flatten(x))), and so for LogSoftmax and Hardmax"""
    cls, shape = _ALONG_ONE_AXIS[type(op)], b.fact(op.input).shape
    if not b.has(cls):
        return None
    if op.axis == -1 or (shape and set(shape[normal_axis(op.axis, len(shape)) + 1 :]) <= {1}):
        return b.build(cls, [op.input], {"axis": op.axis})[0]
    rows = b.build(cls, [b.Flatten(op.input, axis=op.axis)], {"axis": -1})[0]
    return b.Reshape(rows, b.Shape(op.input), allowzero=1)


@rewrite
def downgrade_softmax(op: ops.Softmax | ops.LogSoftmax | ops.Hardmax, b: Builder) -> Value | None:
    """Softmax(x) along one axis -> the older Softmax along the last, between Transposes if need be"""
    cls = _FLATTENING[type(op)]
    if not b.has(cls):
        return None
    if op.axis == -1 and b.fact(op.input).shape is None:
        return b.build(cls, [op.input], {"axis": -1})[0]
    perm = [*range(b.rank(op.input))]
    axis, last = normal_axis(op.axis, len(perm)), len(perm) - 1
    if axis == last:
        return b.build(cls, [op.input], {"axis": last})[0]
    perm[axis], perm[last] = last, axis
    return b.Transpose(b.build(cls, [b.Transpose(op.input, perm=perm)], {"axis": last})[0], perm=perm)


@rewrite
def upgrade_group_normalization(op: ops.GroupNormalizationV18, b: Builder) -> Replacement:
    """GroupNormalization with a scale and bias for each group -> the same for each channel"""
    if not b.has(ops.GroupNormalization):
        return None
    if op.num_groups < 1:
        raise Invalid("its number of groups is not positive")
    channels = size_of(b, op.X, 1)
    groups = not_negative(b.Div(b.Range(0, channels, 1), b.Div(channels, op.num_groups)), b)
    scale, bias = (b.Gather(each, groups) for each in (op.scale, op.bias))
    return b.GroupNormalization(op.X, scale, bias, epsilon=op.epsilon, num_groups=op.num_groups)


@rewrite
def convert_batch_normalization(op: ops.BatchNormalization | ops.BatchNormalizationV7, b: Builder) -> Replacement:
    """BatchNormalization with spatial=1 <-> BatchNormalization, outside training"""
    if op.result_count > 1 or (isinstance(op, ops.BatchNormalization) and op.training_mode):
        raise Mismatch("it runs in training mode")
    if isinstance(op, ops.BatchNormalizationV7) and not op.spatial:
        raise Mismatch("it has statistics for each element rather than each channel")
    cls = ops.BatchNormalizationV7 if b.has(ops.BatchNormalizationV7) else ops.BatchNormalization
    return b.build(cls, op.operands, {"epsilon": op.epsilon})


@rewrite
def convert_grid_sample(op: ops.GridSample | ops.GridSampleV16, b: Builder) -> Replacement:
    """GridSample with the mode bilinear or bicubic <-> GridSample with the mode linear or cubic"""
    if isinstance(op, ops.GridSampleV16):
        return b.build(ops.GridSample, op.operands, op.properties | {"mode": _GRID_SAMPLE_MODES.get(op.mode, op.mode)})
    mode = next((old for old, new in _GRID_SAMPLE_MODES.items() if new == op.mode), op.mode)
    return b.build(ops.GridSampleV16, op.operands, op.properties | {"mode": mode})


@rewrite
def convert_roi_align(op: ops.RoiAlign | ops.RoiAlignV10, b: Builder) -> Replacement:
    """The RoiAlign of opset 10 <-> RoiAlign with the coordinate transformation output_half_pixel"""
    mode = "coordinate_transformation_mode"
    if isinstance(op, ops.RoiAlignV10):
        return b.build(ops.RoiAlign, op.operands, op.properties | {mode: "output_half_pixel"})
    if op.coordinate_transformation_mode != "output_half_pixel":
        raise Mismatch("only the mode half_pixel keeps regions that are smaller than a pixel")
    return b.build(ops.RoiAlignV10, op.operands, op.properties | {mode: None})


@rewrite
def upgrade_hamming_window(op: ops.HammingWindowV17, b: Builder) -> Replacement:
    """The HammingWindow of opset 17 -> HammingWindow with alpha = 25/46 and beta = 21/46"""
    if not b.has(ops.HammingWindow):
        return None
    coefficients = {"alpha": _OLD_HAMMING_ALPHA, "beta": 1 - _OLD_HAMMING_ALPHA}
    return b.build(ops.HammingWindow, op.operands, op.properties | coefficients)
