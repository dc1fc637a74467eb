"""Products of matrices. Whether one ends in NaN or infinity depends on the order of its sums, so those are declined."""

from __future__ import annotations

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.numerics import arithmetic, finite, is_float, require_one_type
from onnx_opt_passes.evaluation.registry import evaluates, require

_PLANNING_PAYS_FROM_ELEMENTS = 4096


@evaluates(ops.MatMul)
@arithmetic
def matmul(op: ops.MatMul, a: Array, b: Array) -> Array:
    require_one_type(a, b)
    return finite(a @ b)


@evaluates(ops.Gemm)
@arithmetic
def gemm(op: ops.Gemm, a: Array, b: Array, c: Array | None = None) -> Array:
    require_one_type(a, b)
    require(is_float(a) and a.ndim == b.ndim == 2)
    product = (a.T if op.transA else a) @ (b.T if op.transB else b)
    product *= op.alpha
    if c is not None:
        product += op.beta * c
    return finite(product)


@evaluates(ops.Einsum)
@arithmetic
def einsum(op: ops.Einsum, *operands: Array) -> Array:
    require_one_type(*operands)
    equation = op.equation.replace(" ", "")
    require("->" in equation or equation == equation.lower())  # Runtimes sort the two cases differently.
    is_large = max(each.size for each in operands) >= _PLANNING_PAYS_FROM_ELEMENTS
    return finite(np.asarray(np.einsum(equation, *operands, optimize=is_large), operands[0].dtype))
