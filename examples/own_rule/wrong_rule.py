"""A rule that is wrong on purpose, for `--verify` to catch."""

from onnx_opt import Builder, Value, ops, rewrite


@rewrite
def drop_softmax(op: ops.Softmax, b: Builder) -> Value:
    """Softmax(x) -> x"""
    return op.input
