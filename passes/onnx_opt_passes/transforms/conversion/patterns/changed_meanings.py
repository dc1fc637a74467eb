"""Ops whose meaning differs between opsets, in both directions."""

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite

_FLATTENING: dict[type[ops.Node], type[ops.Node]] = {
    ops.Softmax: ops.SoftmaxV11,
    ops.LogSoftmax: ops.LogSoftmaxV11,
    ops.Hardmax: ops.HardmaxV11,
}
"""Before opset 13, these ops work on all axes from the given one on."""
_ALONG_ONE_AXIS = {old: new for new, old in _FLATTENING.items()}


@rewrite
def upgrade_softmax(op: ops.SoftmaxV11 | ops.LogSoftmaxV11 | ops.HardmaxV11, b: Builder) -> Value | None:
    """Softmax(x) over all axes from one on -> Reshape(Softmax(Flatten(x))), and so for LogSoftmax and Hardmax"""
    cls, shape = _ALONG_ONE_AXIS[type(op)], b.fact(op.input).shape
    if op.axis == -1 or (shape and normal_axis(op.axis, len(shape)) == len(shape) - 1):
        return b.build(cls, [op.input], {"axis": -1})[0]
    rows = b.build(cls, [b.Flatten(op.input, axis=op.axis)], {"axis": -1})[0]
    return b.Reshape(rows, b.Shape(op.input), allowzero=1 if b.opset >= 14 else None)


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
