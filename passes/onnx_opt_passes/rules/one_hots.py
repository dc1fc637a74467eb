"""Products with one-hot vectors, which only pick rows of a table."""

from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.layers import refuse_large_copy
from onnx_opt_passes.rules.matching.operands import commuted

_NEGATIVE_INDICES_OPSET = 11
_INTEGER_CLIP_OPSET = 12
_EXACT_FLOATS = 1 << 24


class _OneHot(NamedTuple):
    """Vectors along the last axis that are 1 at their index and 0 elsewhere. An index out of range gives only zeros."""

    indices: Value
    wraps: bool
    """Whether a negative index counts from the end."""


@rewrite(if_cheaper=True)
def gather_for_one_hot_product(op: ops.MatMul | ops.Gemm, b: Builder) -> Value | None:
    """MatMul(OneHot(i), T) or MatMul(Cast(Equal(i, [0, 1, 2 ...])), T) -> Gather(T and a row of zeros, Clip(i))

    The row of zeros is for the indices that are out of range.
    """
    if not isinstance(op.A.owner, ops.Cast | ops.OneHot):  # Only saves time
        return None
    gemm = op if isinstance(op, ops.Gemm) else None
    if b.rank(op.B) != 2 or (gemm and (gemm.transA or gemm.alpha != 1 or gemm.beta != 1)):
        return None
    indices, wraps = _one_hot(op.A, b)
    if not b.dtype(indices).is_integer or b.opset < _NEGATIVE_INDICES_OPSET:
        return None
    refuse_large_copy(op.B, b)
    table = b.array(op.B).T if gemm and gemm.transB else b.array(op.B)
    # The product multiplies all other rows by zero, so an infinity in any of them would make its whole column NaN.
    if not np.isfinite(table).all():
        return None
    depth, parts = len(table), [table, np.zeros((1, table.shape[1]), table.dtype)]
    # Gather counts negative indices from the end, so that both limits select the row of zeros.
    rows = _clipped(indices, -depth - 1 if wraps else -1, depth, b)
    # A small table is repeated for the negative indices, which saves the ops that would shift them.
    if wraps and table.nbytes <= b.fold_limit // 2:
        parts.append(table)
    elif wraps:
        rows = b.Where(b.Less(rows, 0), b.Add(rows, depth), rows)
    picked = b.Gather(b.constant(np.concatenate(parts)), rows)
    return b.Add(picked, gemm.C) if gemm and gemm.C else picked


def _one_hot(value: Value, b: Builder) -> _OneHot:
    op = value.owner.input.owner if isinstance(value.owner, ops.Cast) else value.owner
    last = b.rank(value) - 1
    if isinstance(op, ops.OneHot) and op.axis in (-1, last) and b.array(op.values).tolist() == [0, 1]:
        return _OneHot(op.indices, wraps=True)
    for indices, classes in commuted(op) if isinstance(op, ops.Equal) else ():
        if b.shape(indices)[last:] == (1,) and _counts_along_last_axis(classes, b):
            return _OneHot(b.Squeeze(indices, [last]), wraps=False)
    raise Mismatch("the left operand is not one-hot along its last axis")


def _counts_along_last_axis(value: Value, b: Builder) -> bool:
    numbers = np.atleast_1d(b.array(value))
    return np.array_equal(numbers.reshape(-1), np.arange(numbers.shape[-1]))


def _clipped(indices: Value, low: int, high: int, b: Builder) -> Value:
    """The indices between these limits, in a type that Gather takes."""
    index_type = DType.INT32 if b.dtype(indices) is DType.INT32 else DType.INT64
    # Where Clip takes only floats, they must hold each index in the range. They then round no other into it.
    float_type = DType.FLOAT if high < _EXACT_FLOATS else DType.DOUBLE
    clip_type = index_type if b.opset >= _INTEGER_CLIP_OPSET else float_type
    clipped = b.Clip(_cast(indices, clip_type, b), b.constant(low, clip_type), b.constant(high, clip_type))
    return _cast(clipped, index_type, b)


def _cast(value: Value, dtype: DType, b: Builder) -> Value:
    return value if b.dtype(value) is dtype else b.Cast(value, to=dtype)
