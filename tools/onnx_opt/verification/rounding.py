"""What rounding alone does to a model's outputs."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, new_op, replace_uses, walk
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of
from onnx_opt.verification.comparing import Distance
from onnx_opt.verification.graphs import analyze, main_block
from onnx_opt.verification.runtime import Feed
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.sizes.expressions import exact_quotient, product

_RTOLS = {DType.BFLOAT16: 5e-2, DType.FLOAT16: 1e-2, DType.FLOAT: 1e-4, DType.DOUBLE: 1e-7}
_ACCUMULATING = (
    *(ops.MatMul, ops.Gemm, ops.Einsum, ops.Conv, ops.ConvTranspose),
    *(ops.ReduceMean, ops.BatchNormalization, ops.InstanceNormalization, ops.LayerNormalization),
)
_FOURIER = ops.DFT, ops.STFT
_FOURIER_UNITS = 4
"""A fast transform rounds at each of its stages."""
_SUMS = ops.ReduceSum, ops.ReduceMean, ops.ReduceSumSquare, ops.GlobalAveragePool
_MARGIN = 4
"""A rewrite rounds otherwise in more than the last place."""


def default_rtol(module: ModuleOp, becomes_float16: bool = False) -> float:
    """By the coarsest float type that the model computes in, whatever type its outputs have."""
    body = main_block(module)
    values = (*body.args, *(result for op in walk(module.body.block) for result in op.results))
    dtypes = {dtype_of(value.type) for value in values} | ({DType.FLOAT16} if becomes_float16 else set())
    return next((rtol for dtype, rtol in _RTOLS.items() if dtype in dtypes), _RTOLS[DType.FLOAT])


def nudged_feed(feed: Feed, seed: int, as_float16: bool = False) -> Feed:
    """Each float moved up or down by one unit in the last place. Whole numbers, as in masks, are exact and stay."""
    rng = np.random.default_rng(seed)

    def nudged(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(nudged, value)]
        if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
            return value
        toward = rng.choice(np.array([-np.inf, np.inf], value.dtype), value.shape)
        moved = np.nextafter(value, toward)
        if as_float16 and value.dtype == np.float32:
            moved = value * (1 + np.sign(toward) * np.finfo(np.float16).eps)
        return np.where(value == np.trunc(value), value, moved)

    return {name: nudged(value) for name, value in feed.items()}


def nudged_model(original: ModuleOp, declared_ops: DeclaredOps, as_float16: bool = False) -> ModuleOp:
    """A copy whose long sums come out one unit off in the last place. Many models have no float input to nudge."""
    module = original.clone()
    known = analyze(module, declared_ops)
    for index, op in enumerate([op for op in walk(main_block(module)) if isinstance(op, (*_ACCUMULATING, *_FOURIER))]):
        if (dtype := known.fact(op.result).dtype) in (DType.FLOAT16, DType.FLOAT, DType.DOUBLE):
            unit = float(np.finfo(np.float16 if as_float16 and dtype is DType.FLOAT else dtype.numpy).eps)
            units = _FOURIER_UNITS if isinstance(op, _FOURIER) else 1
            _scale(op, np.array(1 + (-1) ** index * units * unit, dtype.numpy))
    return module


def with_reordered_sums(original: ModuleOp, declared_ops: DeclaredOps) -> ModuleOp:
    """A copy whose sums of n terms are off by the square root of n in the last place, as in another order.

    A runtime chooses that order by the shape of the operand, so it changes with the batch.
    """
    module = original.clone()
    known = analyze(module, declared_ops)
    for index, op in enumerate([op for op in walk(main_block(module)) if isinstance(op, _SUMS)]):
        terms, sums = known.fact(op.operands[0]), known.fact(op.result)
        if sums.dtype is DType.FLOAT and terms.shape is not None and sums.shape is not None:
            count = exact_quotient(product(terms.shape), product(sums.shape))
            units = math.sqrt(count) if isinstance(count, int) else 1
            _scale(op, np.array(1 + (-1) ** index * units * np.finfo(np.float32).eps, np.float32))
    return module


def _scale(op: ops.Node, factor: Any) -> None:
    assert op.parent is not None
    constant = ops.Constant.of(Tensor.from_array(factor))
    scaled = new_op(ops.Mul, (constant.result, constant.result), (op.result.type,), {}, {})
    replace_uses(op.result, scaled.result)
    operands: tuple[Value, ...] = op.result, constant.result
    scaled.operands = operands
    op.parent.insert_ops_after([constant, scaled], op)


def explains(noise: Distance, error: Distance) -> bool:
    """Whether `error` is of the size that nudging the original causes."""
    if noise.mismatch or error.mismatch:
        return bool(noise.mismatch)
    return error.overall <= _MARGIN * noise.overall and error.absolute <= _MARGIN * noise.absolute


def allowance(noise: Distance) -> float:
    """The largest error that this noise explains, as a share of the value's norm."""
    return _MARGIN * noise.overall
