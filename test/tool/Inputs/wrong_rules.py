"""Rules that are wrong on purpose, and one that only rounds otherwise."""

import numpy as np

from onnx_opt import ops, rewrite


@rewrite
def drop_abs(op: ops.Abs, b):
    """Abs(x) -> x"""
    return op.operands[0]


@rewrite
def drop_expand(op: ops.Expand, b):
    """Expand(x, Shape(p)) -> x"""
    return op.operands[0] if isinstance(op.operands[1].owner, ops.Shape) else None


@rewrite
def drop_min(op: ops.Min, b):
    """Min(x, k) -> x"""
    return op.operands[0]


@rewrite
def shift_indices(op: ops.Neg, b):
    """Neg(i) -> i + 1000, for integers"""
    return b.Add(op.operands[0], 1000) if b.dtype(op.result).is_integer else None


@rewrite
def clamp_indices(op: ops.GatherElements, b):
    """GatherElements(t, i) -> Gather(t, Max(i, 0)), for vectors"""
    return b.Gather(op.data, b.Max(op.indices, 0))


@rewrite
def split_tanh(op: ops.Tanh, b):
    """Tanh(x) -> Sinh(x) / Cosh(x)"""
    return b.Div(b.Sinh(op.input), b.Cosh(op.input))


@rewrite
def merge_draws(op: ops.Sub, b):
    """RandomUniformLike(x) - RandomUniformLike(x) -> 0"""
    match op.A.owner, op.B.owner:
        case ops.RandomUniformLike(x, seed=None), ops.RandomUniformLike(seed=None):
            return b.Mul(x, np.array(0, np.float32))
    return None
