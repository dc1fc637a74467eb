"""A rule that is wrong on purpose, for the generator to find."""

from onnx_opt import ops, rewrite


@rewrite
def drop_any_sum(op: ops.Add, b):
    """x + constant -> x"""
    return op.A if b.is_constant(op.B) else None
