"""Constant factors and offsets that move into the weights next to them."""

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.operation import constant_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.affine_maps import (
    AFFINE,
    Affine,
    affine_map,
    affine_source,
    axis_behind,
    behind_moves,
    ends_fused_pattern,
    is_inference,
    is_read_once,
    replay,
)
from onnx_opt_passes.rules.matching.error_bound import is_representable, may_cancel, may_cross_product
from onnx_opt_passes.rules.matching.layers import LINEAR, layer_of
from onnx_opt_passes.targets.target import Behavior

_INITIAL_STATES = (5, 6)
_MAX_SCALE_DEPTH = 4
_MAX_VECTOR_BYTES = 1 << 20


@rewrite(on=AFFINE, if_cheaper=True, rounds=True)
def fuse_affine_after_layer(op: ops.Node, b: Builder) -> Value | None:
    """Layer(x, W, B) * s + t -> Layer(x, W * s, B * s + t), for constants per channel, also through views

    A layer is a Conv, ConvTranspose, Gemm, MatMul with its bias, or a normalization. The map is a Mul, Div, Add, Sub,
    Neg or BatchNormalization.
    """
    if (source := affine_source(op)) is None:
        return None
    result, moves = behind_moves(source)
    if not is_read_once(result):
        return None
    if isinstance(result.owner, ops.MatMul) and isinstance(op, ops.Add):
        return None  # The Add already is the bias of the MatMul.
    divides_queries = isinstance(op, ops.Div) and len(moves) > 1
    if (
        divides_queries
        and isinstance(op.result.get_user_of_unique_use(), ops.MatMul)
        and b.target.has(Behavior.FUSES_ATTENTION)
    ):
        return None
    layer, affine = layer_of(result.owner, b), affine_map(op, b)
    if affine.axis is not None and axis_behind(moves, affine.axis, b) != layer.axis:
        return None
    return replay(moves, layer.then(affine, b), b)


@rewrite(if_cheaper=True, rounds=True)
def fuse_scale_through_product(op: ops.Mul | ops.Div, b: Builder) -> Value | None:
    """MatMul(Layer(x, W, B), y) * s -> MatMul(Layer(x, W * s, B * s), y), for a single number s

    This moves the scale of attention into the weights of the queries.
    """
    source = affine_source(op)
    if source is None or not isinstance(source.owner, ops.MatMul):
        return None
    if b.is_constant(source.owner.B):  # Only saves time, since `fuse_affine_after_layer` has tried that.
        return None
    affine = affine_map(op, b)
    if affine.axis is not None or not may_cross_product(affine.scale, b.dtype(source)):
        return None
    return _scaled(source, affine, b, _MAX_SCALE_DEPTH)


def _scaled(value: Value, factor: Affine, b: Builder, depth: int) -> Value | None:
    """`value` times `factor` without an extra op, by scaling constants that it is computed from."""
    if tensor := constant_of(value):
        if tensor.nbytes > _MAX_VECTOR_BYTES:  # Only saves time and memory
            return None
        scaled = tensor.array().astype(np.float64) * factor.scale[0]
        return b.constant(scaled, tensor.dtype) if is_representable(scaled, tensor.dtype) else None
    if not depth:  # Only saves time
        return None
    result, moves = behind_moves(value)
    op = result.owner
    if not is_read_once(result):
        return None
    if isinstance(op, LINEAR) and b.is_constant(op.operands[1]):
        return replay(moves, layer_of(op, b).then(factor, b), b)
    if isinstance(op, ops.Add) and affine_source(op):
        terms = [_scaled(each, factor, b, depth - 1) for each in op.operands]
        return None if None in terms else replay(moves, b.like(op, *terms), b)
    if isinstance(op, ops.Mul | ops.MatMul):
        for index, operand in enumerate(op.operands):
            if new := _scaled(operand, factor, b, depth - 1):
                return replay(moves, b.like(op, *op.operands[:index], new, *op.operands[index + 1 :]), b)
    return None


@rewrite(on=(*LINEAR, ops.Add), if_cheaper=True, late=True, rounds=True)
def fuse_affine_before_layer(op: ops.Node, b: Builder) -> Value | None:
    """Layer(x * s + t, W, B) -> Layer(x, W * s, B + W t), for constants per channel; with padding only if t is 0"""
    layer = layer_of(op, b)
    result, moves = behind_moves(layer.data)
    source = affine_source(result.owner)
    if source is None or not is_read_once(result) or ends_fused_pattern(result.owner, source, b):
        return None
    affine = affine_map(result.owner, b)
    axis = 0 if isinstance(op, ops.Gemm) and op.transA else layer.axis
    if affine.axis is not None and axis_behind(moves, axis, b) != affine.axis:
        return None
    # Such a MatMul has no bias to take the shift. If an Add follows it, the rule is tried again on that.
    needs_another_op = affine.shifts and isinstance(op, ops.MatMul) and b.rank(op.A) != 2
    if needs_another_op:  # Only saves time
        return None
    return layer.after(affine, replay(moves, source, b), b)


@rewrite(if_cheaper=True, late=True, rounds=True)
def fuse_affine_before_batch_norm(op: ops.BatchNormalization | ops.BatchNormalizationV7, b: Builder) -> Value | None:
    """BatchNormalization(x * s + t, scale, B, mean) -> BatchNormalization(x, scale * s, B, (mean - t) / s)"""
    x, scale, bias, mean, variance = op.operands
    source = affine_source(x.owner)
    if source is None or not is_read_once(x) or not is_inference(op) or ends_fused_pattern(x.owner, source, b):
        return None
    inner, outer = affine_map(x.owner, b), affine_map(op, b)
    if inner.axis not in (None, 1):
        return None
    with np.errstate(all="ignore"):
        shift = inner.shift * outer.scale
        new_scale, new_mean = b.array(scale) * inner.scale, (b.array(mean) - inner.shift) / inner.scale
        needed = np.concatenate([new_scale, new_mean, outer.scale * inner.scale])
    # A kernel may multiply first and subtract the mean afterwards, so a large shift would no longer center the data.
    if not may_cancel(shift, b.dtype(x)):
        return None
    if not b.dtype(x) is b.dtype(scale) is b.dtype(mean):  # Only saves time, since the builder refuses such a mix.
        return None
    if not is_representable(needed, b.dtype(x)):
        return None
    return b.like(op, source, b.constant(new_scale, b.dtype(x)), bias, b.constant(new_mean, b.dtype(x)), variance)


@rewrite(late=True)
def drop_zero_bias(op: ops.Conv | ops.ConvTranspose | ops.Gemm, b: Builder) -> Value | None:
    """Conv(x, W, 0) -> Conv(x, W), and so for ConvTranspose and Gemm"""
    if len(op.operands) < 3 or b.splat(op.operands[2]) != 0:
        return None
    if isinstance(op, ops.Gemm) and (b.opset < 11 or not np.isfinite(op.beta)):
        return None
    return b.like(op, *op.operands[:2])


@rewrite
def drop_zero_state(op: ops.LSTM | ops.GRU | ops.RNN, b: Builder) -> Replacement:
    """LSTM(x, W, R, B, initial_h = 0, initial_c = 0) -> LSTM(x, W, R, B), and so for GRU and RNN"""
    kept = [None if index in _INITIAL_STATES and b.splat(each) == 0 else each for index, each in enumerate(op.operands)]
    if None not in kept:
        return None
    if (
        isinstance(op, ops.RNN)
        and b.target.has(Behavior.RNN_SKIPS_ABSENT_STATE)
        and not np.isfinite(b.array(op.R)).all()
    ):
        return None
    return b.build(type(op), kept, op.properties, len(op.results))
