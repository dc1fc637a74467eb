"""Cast to bool, as a comparison."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite


@rewrite
def decompose_cast_to_bool(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(x) to bool -> Not(Equal(x, 0))"""
    dtype = b.dtype(op.input)
    if op.to is not DType.BOOL or not (dtype.is_integer or dtype.is_float):
        return None
    return b.Not(b.Equal(op.input, 0))
