"""Ops that give back their operand's elements."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.liveness import is_needed_copy
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.reshaping import reshaped

_KEEPING_ONE_ELEMENT = (
    ops.ReduceSum,
    ops.ReduceMean,
    ops.ReduceProd,
    ops.ReduceMax,
    ops.ReduceMin,
    ops.ReduceLogSumExp,
)
"""The reductions that give back a single element. The others take its magnitude, square or logarithm."""


@rewrite
def drop_identity(op: ops.Identity, b: Builder) -> Value | None:
    """Identity(x) -> x"""
    return None if is_needed_copy(op, op.input) else op.input


@rewrite
def drop_inference_dropout(op: ops.Dropout, b: Builder) -> Replacement:
    """Dropout(x) -> x, outside training and if the mask is unused"""
    return [op.data] if b.is_pure(op) else None


@rewrite(on=(*VIEWS, ops.Expand, ops.Tile))
def drop_same_shape(op: ops.Node, b: Builder) -> Value | None:
    """Reshape(x), Flatten(x), Squeeze(x), Expand(x) or Tile(x) -> x, if the shape stays"""
    source = operands_of(op)[0]
    return source if b.shape(op.result) == b.shape(source) else None


@rewrite
def drop_full_slice(op: ops.Slice, b: Builder) -> Value | None:
    """Slice(x) -> x, if it takes every element in order"""
    if b.shape(op.result) != b.shape(op.data):
        return None
    windows = b.slice_windows(op).values()
    return op.data if all(window.step > 0 or window.count == 1 for window in windows) else None


@rewrite
def drop_zero_pad(op: ops.Pad, b: Builder) -> Value | None:
    """Pad(x, 0) -> x"""
    return None if any(op.pads) else op.data


@rewrite
def drop_single_operand(op: ops.Concat | ops.Sum | ops.Mean | ops.Min | ops.Max, b: Builder) -> Value | None:
    """Concat(x), Sum(x), Mean(x), Min(x) or Max(x) -> x"""
    return op.operands[0] if len(op.operands) == 1 else None


@rewrite
def drop_single_split(op: ops.Split, b: Builder) -> Value | None:
    """Split(x) -> x, if there is one result"""
    return op.input if len(op.results) == 1 else None


@rewrite(on=(*_KEEPING_ONE_ELEMENT, ops.GlobalAveragePool))
def drop_unit_reduction(op: ops.Node, b: Builder) -> Value | None:
    """Reduce(x) -> x or Squeeze(x), over axes of size 1, for a sum, mean, product, maximum, minimum or LogSumExp"""
    data = operands_of(op)[0]
    shape, dtype = b.shape(data), b.dtype(data)
    axes = range(2, len(shape)) if isinstance(op, ops.GlobalAveragePool) else b.reduced_axes(op)
    if any(shape[axis] != 1 for axis in axes):
        return None
    # Runtimes add and multiply integers as doubles, which do not hold all those of 64 bits.
    if not (dtype.is_float or dtype is DType.INT32 or isinstance(op, ops.ReduceMax | ops.ReduceMin)):
        return None
    return reshaped(b, data, b.shape(op.result))


@rewrite
def drop_unit_resize(op: ops.Resize, b: Builder) -> Value | None:
    """Resize(x) -> x, if every scale is 1"""
    if op.coordinate_transformation_mode in ("tf_crop_and_resize", "tf_half_pixel_for_nn"):
        return None
    if op.scales is not None and b.array(op.scales).size and b.splat(op.scales) != 1:
        return None
    return op.X if b.shape(op.result) == b.shape(op.X) else None
