"""Which ops may be run in case their result is needed, because they cannot fail."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import BROADCASTING, REDUCTIONS, UNARY, VIEWS
from onnx_opt_passes.analysis.shapes.computing import kernel_windows
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.slicing import axis_of


def cannot_fail(op: Operation | Block, b: Builder) -> bool:
    """Whether `op` is proven to succeed in every run, from what is known of its operands."""
    assert isinstance(op, Operation)
    try:
        return _fits_operands(op, b)
    except MatchFailure:
        return False


def _fits_operands(op: Operation, b: Builder) -> bool:
    operands = operands_of(op)
    # An op that is known to be malformed has no shape, so this declines it.
    result = b.shape(op.results[0])
    has_constant_parameters = all(b.is_constant(each) or type(each.owner) is ops.NoValue for each in operands[1:])
    match op:
        case ops.Shape() | ops.Size() | ops.Transpose():
            return True
        case ops.Div() | ops.Mod() | ops.Pow() if not b.dtype(op.result).is_float:
            return False
        case _ if isinstance(op, UNARY):
            return has_constant_parameters and b.dtype(operands[0]) is not DType.STRING
        case _ if isinstance(op, BROADCASTING):
            return _can_broadcast([*map(b.shape, operands)])
        case ops.MatMul():
            left, right = b.shape(op.A), b.shape(op.B)
            return left[-1] == right[-2:][0] and _can_broadcast([left[:-2], right[:-2]])
        case ops.Gemm():
            inner = b.shape(op.A)[0 if op.transA else 1], b.shape(op.B)[1 if op.transB else 0]
            bias = b.shape(op.C) if op.C else ()
            return inner[0] == inner[1] and all(size in (1, full) for size, full in zip(bias[::-1], result[::-1]))
        case ops.Conv():
            return _has_whole_windows(op, b)
        case ops.Softmax() | ops.LogSoftmax():
            return -len(result) <= op.axis < len(result)
        case ops.LayerNormalization() | ops.RMSNormalization():
            row = result[normal_axis(op.axis, len(result)) :]
            return all(map(b.sizes.is_positive, row)) and all(b.shape(each) == row for each in operands[1:])
        case ops.Concat():
            axis = axis_of(op, b)
            return len({shape[:axis] + shape[axis + 1 :] for shape in map(b.shape, operands)}) == 1
        case ops.Gather():
            size, indices = b.shape(op.data)[axis_of(op, b)], as_ints(b.content(op.indices))
            return indices is not None and all(b.sizes.at_most(max(i + 1, -i), size) for i in indices)
        case ops.Slice():
            return has_constant_parameters
        case _ if isinstance(op, VIEWS):
            source = b.shape(operands[0])
            # A -1 cannot be worked out for an empty tensor.
            is_defined = -1 not in (b.content(op.shape) if isinstance(op, ops.Reshape) else ()) or not b.may_be_empty(
                operands[0], slice(None)
            )
            return has_constant_parameters and is_defined and product(source) == product(result)
        case _ if isinstance(op, REDUCTIONS):
            return all(b.sizes.is_positive(b.shape(operands[0])[axis]) for axis in b.reduced_axes(op))
    return False


def _has_whole_windows(op: ops.Conv, b: Builder) -> bool:
    """Whether the channels match, and the padded image is at least as large as the kernel."""
    (_, channels, *image), weight = b.shape(op.X), as_ints(b.shape(op.W))
    if not weight or op.auto_pad != "NOTSET":
        return False
    outputs, inputs, *kernel = weight
    if channels != inputs * op.group or (op.B and b.shape(op.B) != (outputs,)):
        return False
    if [*(op.kernel_shape or kernel)] != kernel:
        return False
    windows = zip(image, kernel_windows(op, kernel))
    return all(b.sizes.at_most(max(extent - before - after, 1), size) for size, (extent, _, before, after) in windows)


def _can_broadcast(shapes: Sequence[Shape]) -> bool:
    return all(len({*sizes} - {1}) <= 1 for sizes in zip_longest(*(shape[::-1] for shape in shapes), fillvalue=1))
