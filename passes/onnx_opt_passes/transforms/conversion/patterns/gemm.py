"""Gemm, as MatMul."""

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.patterns.axes import transposed
from onnx_opt_passes.transforms.conversion.patterns.precision import scaled, widened


@rewrite
def decompose_gemm(op: ops.Gemm, b: Builder) -> Value:
    """Gemm(a, b, c) -> MatMul(a, b) * alpha + c * beta"""

    def prepared(value: Value, is_transposed: int = 0) -> Value:
        if is_transposed:
            # An operand of unknown rank is taken for a matrix. If it is none, the Transpose fails.
            axes = [*range(len(b.fact(value).shape or (None, None)))]
            value = transposed(b, value, axes[:-2] + axes[:-3:-1])
        # The product may only fit into 16 bits once it is scaled.
        return value if op.alpha == 1 else widened(b, value)

    result = scaled(b, b.MatMul(prepared(op.A, op.transA), prepared(op.B, op.transB)), op.alpha)
    if op.C and op.beta != 0:
        result = b.Add(result, scaled(b, prepared(op.C), op.beta))
    return cast(b, result, b.dtype(op.A))
