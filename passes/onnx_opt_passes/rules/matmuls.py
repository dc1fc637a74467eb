"""Rules for matrix products. A Gemm can take over an addition, a factor or a Transpose next to it."""

from typing import NamedTuple

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unprofitable
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.affine_maps import affine_map, affine_source, ends_fused_pattern, is_read_once
from onnx_opt_passes.rules.matching.error_bound import FLOATS, may_cross_product
from onnx_opt_passes.rules.matching.permutations import perm_of, swaps_last_two
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.slicing import starts_quantized_ops
from onnx_opt_passes.targets.target import Behavior


class _Product(NamedTuple):
    """The operands and attributes of a Gemm. A MatMul of two matrices is a Gemm with the defaults."""

    A: Value
    B: Value
    C: Value | None = None
    alpha: float = 1.0
    beta: float = 1.0
    transA: int = 0
    transB: int = 0

    def build(self, b: Builder) -> Value:
        stated = {name: getattr(self, name) for name in self._fields[3:]}
        changed = {name: value for name, value in stated.items() if value != self._field_defaults[name]}
        return b.Gemm(self.A, self.B, self.C, **changed)


def _product(op: Operation | Block, b: Builder) -> _Product:
    if not isinstance(op, ops.Gemm | ops.MatMul) or b.dtype(op.result) not in FLOATS:
        raise Mismatch("the op is not a Gemm or MatMul of float, double or float16")
    if starts_quantized_ops(op.A, b) or starts_quantized_ops(op.B, b):
        raise Unprofitable("an operand is quantized, and the target has an integer kernel for the op as it stands")
    # Runtimes also take a vector as the A of a Gemm.
    if b.rank(op.A) != 2 or b.rank(op.B) != 2:
        raise Mismatch("the operands are not both matrices")
    if isinstance(op, ops.Gemm):
        return _Product(op.A, op.B, op.C, op.alpha, op.beta, op.transA, op.transB)
    return _Product(op.A, op.B)


def _untransposed(value: Value, b: Builder) -> Value | None:
    """The operand of the Transpose that computes `value`, if it only swaps the last two axes."""
    op = value.owner
    return op.data if isinstance(op, ops.Transpose) and swaps_last_two(perm_of(op, b)) else None


def _scaled_attribute(number: float, op: Operation | Block, b: Builder) -> float:
    """`number` times the factor of `op`, rounded to a float for use as the alpha or beta of a Gemm."""
    affine = affine_map(op, b)
    if affine.axis is not None:
        raise Mismatch("the factor is not a single number")
    scaled = np.array([number * affine.scale.item()])
    # This also rules out zero. Gemm does not read what it multiplies by zero, and so would hide a NaN there.
    if not may_cross_product(affine.scale, DType.FLOAT) or not may_cross_product(scaled, DType.FLOAT):
        raise Mismatch("the factor is so large or so small that moving it could change where the product overflows")
    return float(np.float32(scaled[0]))


@rewrite(if_cheaper=True, rounds=True)
def fuse_add_into_gemm(op: ops.Add | ops.Sub, b: Builder) -> Value | None:
    """MatMul(A, B) + C -> Gemm(A, B, C), for matrices, if C does not widen the product"""
    sign = -1.0 if isinstance(op, ops.Sub) else 1.0
    for value, addend, alpha, beta in (op.A, op.B, 1.0, sign), (op.B, op.A, sign, 1.0):
        match value.owner:
            case ops.MatMul() | ops.Gemm(C=None) if is_read_once(value) and b.shape(op.result) == b.shape(value):
                product = _product(value.owner, b)
                return product._replace(C=addend, alpha=product.alpha * alpha, beta=beta).build(b)
    return None


@rewrite(if_cheaper=True, late=True, rounds=True)
def fuse_scale_after_gemm(op: ops.Mul | ops.Div | ops.Neg, b: Builder) -> Value | None:
    """Gemm(A, B, C) * s -> Gemm(A, B, C, alpha * s, beta * s), also for a MatMul of matrices"""
    source = affine_source(op)
    if source is None or not is_read_once(source) or b.dtype(source) is not DType.FLOAT:
        return None
    product = _product(source.owner, b)
    beta = _scaled_attribute(product.beta, op, b) if product.C else 1.0
    return product._replace(alpha=_scaled_attribute(product.alpha, op, b), beta=beta).build(b)


@rewrite(if_cheaper=True, late=True, rounds=True)
def fuse_scale_before_gemm(op: ops.Gemm | ops.MatMul, b: Builder) -> Value | None:
    """Gemm(A * s, B) or Gemm(A, B * s) -> Gemm(A, B, alpha * s), also for a MatMul of matrices"""
    product = _product(op, b)
    for value in product.A, product.B:
        if not isinstance(value.owner, ops.Mul | ops.Div | ops.Neg) or not (source := affine_source(value.owner)):
            continue
        if b.dtype(source) is DType.FLOAT and is_read_once(value) and not ends_fused_pattern(value.owner, source, b):
            product = product._replace(A=source) if value is product.A else product._replace(B=source)
            return product._replace(alpha=_scaled_attribute(product.alpha, value.owner, b)).build(b)
    return None


@rewrite(rounds=True)
def fuse_transpose_before_gemm(op: ops.Gemm | ops.MatMul, b: Builder) -> Value | None:
    """Gemm(Transpose(A), B) -> Gemm(A, B, transA), and so for B and for a MatMul of matrices"""
    left, right = _untransposed(op.A, b), _untransposed(op.B, b)
    if left is None and right is None:
        return None
    product = _product(op, b)
    if left:
        product = product._replace(A=left, transA=int(not product.transA))
    if right:
        product = product._replace(B=right, transB=int(not product.transB))
    return product.build(b)


@rewrite(if_cheaper=True, rounds=True)
def fuse_transpose_after_product(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(Gemm(A, B)) -> Gemm(B, A, transA, transB); Transpose(MatMul(Aᵀ, Bᵀ)) -> MatMul(B, A)"""
    inner = op.data.owner
    if not isinstance(inner, ops.Gemm | ops.MatMul) or not is_read_once(op.data) or not swaps_last_two(perm_of(op, b)):
        return None
    swapped = [*filter(None, (_untransposed(operand, b) for operand in (inner.B, inner.A)))]
    if isinstance(inner, ops.MatMul) and len(swapped) == 2:
        return b.MatMul(*swapped)
    A, B, C, alpha, beta, transA, transB = _product(inner, b)
    if b.is_constant(B) and b.target.has(Behavior.PREPACKS_RIGHT_OPERAND):
        return None
    bias = C and b.constant(np.atleast_2d(b.array(C)).T)
    return _Product(B, A, bias, alpha, beta, int(not transB), int(not transA)).build(b)


@rewrite(on=VIEWS, if_smaller=True, rounds=True)
def unwrap_flattened_product(op: ops.Node, b: Builder) -> Value | None:
    """Reshape(Gemm(Reshape(x, [-1, k]), W, C), [..., n]) -> MatMul(x, W) + C, and so for MatMul"""
    return _unwrapped(op, b)


@rewrite(if_no_larger=True, late=True, rounds=True)
def unwrap_sliced_product(op: ops.Slice | ops.Gather, b: Builder) -> Value | None:
    """Slice(Reshape(Gemm(Reshape(x), W, C))) -> Slice(MatMul(Reshape(x), W) + C), if it reads at most half

    This saves no node, but the product gets the axis that is sliced, so the Slice or Gather can move up through it.
    """
    view = op.data.owner
    if not isinstance(view, VIEWS) or 2 * b.typical_bytes(op.result) > b.typical_bytes(op.data):
        return None
    return b.like(op, _unwrapped(view, b), *op.operands[1:])


def _unwrapped(op: ops.Node, b: Builder) -> Value:
    """The result of the view `op` of a product of flattened rows, as a product that keeps their axes."""
    flat = op.operands[0]
    if not isinstance(flat.owner, ops.Gemm | ops.MatMul) or not isinstance(flat.owner.A.owner, VIEWS):
        raise Mismatch("the operand is not a product of a view")
    A, weight, bias, alpha, beta, transA, transB = _product(flat.owner, b)
    x, shape = flat.owner.A.owner.operands[0], b.shape(op.result)
    if transA or alpha != 1 or not is_read_once(flat) or not b.sizes.is_positive(b.shape(A)[1]):
        raise Mismatch("the product is transposed, scaled, shared or perhaps empty")
    if bias and (beta != 1 or b.shape(bias)[:-1] not in ((), (1,))):
        raise Mismatch("the bias is scaled, or differs between rows")
    if b.shape(x)[-1:] != b.shape(A)[1:]:
        if shape[-1:] != b.shape(flat)[1:]:
            raise Mismatch("both views change the last axis")
        x = reshaped(b, x, (*shape[:-1], b.shape(A)[1]))
    product = b.MatMul(x, b.Transpose(weight, perm=[1, 0]) if transB else weight)
    result = b.Add(product, bias) if bias else product
    return result if b.shape(result) == shape else reshaped(b, result, shape)
