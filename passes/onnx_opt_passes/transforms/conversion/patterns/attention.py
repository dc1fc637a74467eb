"""Attention and RotaryEmbedding, written out."""

import math
from collections.abc import Iterator
from functools import reduce

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.slicing import joined
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import (
    END,
    axis_size,
    merge_axes,
    positions,
    slice_axis,
    split_axis,
)
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type, lowest

_SWAP_HEADS_AND_TOKENS = (0, 2, 1, 3)


@rewrite
def decompose_attention(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(q, k, v) -> MatMul(Softmax(MatMul(q * scale, Transpose(k)) + bias), v)"""
    dtype = element_type(b, op.Q)
    queries = _heads_first(b, op.Q, op.q_num_heads)
    keys, values = (_heads_first(b, each, op.kv_num_heads) for each in (op.K, op.V))
    keys = b.Concat(op.past_key, keys, axis=2) if op.past_key else keys
    values = b.Concat(op.past_value, values, axis=2) if op.past_value else values

    columns = b.Transpose(_repeated_heads(b, keys, queries), perm=[0, 1, 3, 2])
    scores = b.MatMul(b.Mul(queries, _scale(b, op, queries)), columns)
    capped = b.Mul(b.Tanh(b.Div(scores, op.softcap)), op.softcap) if op.softcap > 0 else scores
    key_count = axis_size(b, keys, 2)
    mask = _mask_as_bias(b, op.attn_mask, key_count, dtype) if op.attn_mask else None
    conditions = [*_hiding_conditions(b, op, axis_size(b, queries, 2), key_count)]
    is_hidden, hidden = reduce(b.Or, conditions) if conditions else None, b.constant(lowest(dtype), dtype)
    bias = b.Where(is_hidden, hidden, mask or 0) if is_hidden else mask
    biased = b.Add(capped, bias) if bias else capped
    if op.nonpad_kv_seqlen:
        assert is_hidden
        # The unused part of a cache may hold anything, so its scores are overwritten.
        biased = b.Where(is_hidden, hidden, biased)
    weights = cast(b, b.Softmax(cast(b, biased, DType(op.softmax_precision or dtype)), axis=3), dtype)
    if op.attn_mask or op.nonpad_kv_seqlen or op.left_window_size >= 0:
        assert bias
        weights = b.Where(_sees_no_key(b, bias), 0, weights)

    result = b.MatMul(weights, cast(b, _repeated_heads(b, values, queries), dtype))
    if b.rank(op.Q) == 3:
        result = merge_axes(b, b.Transpose(result, perm=_SWAP_HEADS_AND_TOKENS), 2, 2)
    stage = dict(enumerate([scores, capped, biased, weights])).get(op.qk_matmul_output_mode)
    return [result, keys, values, stage][: len(op.results)]


def _split_heads(b: Builder, value: Value, heads: int | None) -> Value:
    """[batch, token, hidden] as [batch, token, head, feature]."""
    if heads is None or heads < 1:
        raise Invalid("its operands have three axes, but it does not state the number of heads")
    return split_axis(b, value, 2, [heads, b.Div(axis_size(b, value, 2), heads)])


def _heads_first(b: Builder, value: Value, heads: int | None) -> Value:
    """`value` as [batch, head, token, feature]."""
    return value if b.rank(value) == 4 else b.Transpose(_split_heads(b, value, heads), perm=_SWAP_HEADS_AND_TOKENS)


def _repeated_heads(b: Builder, value: Value, queries: Value) -> Value:
    """Keys or values with a head for each head of the queries, unless MatMul broadcasts them."""
    if b.shape(value)[1] in (1, b.shape(queries)[1]):
        return value
    heads = axis_size(b, queries, 1)
    return b.Gather(value, b.Div(positions(b, heads), b.Div(heads, axis_size(b, value, 1))), axis=1)


def _scale(b: Builder, op: ops.Attention, queries: Value) -> Value | float:
    if op.scale is not None:
        return op.scale
    if isinstance(features := b.shape(queries)[3], int):
        return 1 / math.sqrt(features or 1)
    return cast(b, b.Div(1, b.Sqrt(b.Cast(axis_size(b, queries, 3), to=DType.FLOAT))), b.dtype(queries))


def _mask_as_bias(b: Builder, mask: Value, key_count: Value, dtype: DType) -> Value:
    """What the mask adds to the scores. The keys beyond its end are hidden."""
    hidden = b.constant(lowest(dtype), dtype)
    bias = b.Where(mask, 0, hidden) if element_type(b, mask) is DType.BOOL else cast(b, mask, dtype)
    if b.shape(bias)[-1:] == b.content(key_count):
        return bias
    missing = b.Sub(key_count, axis_size(b, bias, -1))
    return b.Pad(bias, b.Concat([0] * (2 * b.rank(bias) - 1), missing, axis=0), hidden)


def _sees_no_key(b: Builder, bias: Value) -> Value:
    """Whether all keys of a query are masked. As in ONNX Runtime, the lowest float masks as minus infinity does."""
    dtype = b.dtype(bias)
    above_lowest = np.nextafter(np.array(lowest(dtype), dtype.numpy), np.array(0, dtype.numpy))
    # A ReduceMax of the bias would be shorter, but may overlook a NaN.
    is_masked = b.Cast(b.Less(bias, float(above_lowest)), to=DType.FLOAT)
    return b.Greater(b.ReduceMin(is_masked, [b.rank(bias) - 1]), 0)


def _hiding_conditions(b: Builder, op: ops.Attention, query_count: Value, key_count: Value) -> Iterator[Value]:
    """The ways in which its position may hide a key from a query."""
    lengths = op.nonpad_kv_seqlen and b.Unsqueeze(op.nonpad_kv_seqlen, [1, 2, 3])
    if lengths:
        yield b.Not(b.Less(positions(b, key_count), lengths))
    behind, ahead = op.left_window_size, 0 if op.is_causal else op.right_window_size
    if behind < 0 and ahead < 0:
        return
    own = b.Unsqueeze(positions(b, query_count), [1])
    if op.past_key:
        own = b.Add(own, axis_size(b, op.past_key, 2))
    elif lengths:
        own = b.Add(own, b.Sub(lengths, query_count))
    distance = b.Sub(positions(b, key_count), own)
    if ahead >= 0:
        yield b.Greater(distance, ahead)
    if behind >= 0:
        yield b.Less(distance, -behind)


@rewrite
def decompose_rotary_embedding(op: ops.RotaryEmbedding, b: Builder) -> Value:
    """RotaryEmbedding(x) -> (x1 * cos - x2 * sin, x1 * sin + x2 * cos), for the halves or the pairs of each head"""
    has_head_axis = b.rank(op.X) == 4
    x = op.X if has_head_axis else _split_heads(b, op.X, op.num_heads)
    cos, sin = (
        b.Unsqueeze(b.Gather(cache, op.position_ids) if op.position_ids else cache, [1 if has_head_axis else 2])
        for cache in (op.cos_cache, op.sin_cache)
    )
    is_partial = op.rotary_embedding_dim not in (0, b.shape(x)[3])
    end = b.constant([op.rotary_embedding_dim]) if is_partial else axis_size(b, x, 3)
    if op.interleaved:
        first, second = (slice_axis(b, x, 3, start, end, 2) for start in (0, 1))
    else:
        middle = b.Div(end, 2)
        first, second = slice_axis(b, x, 3, 0, middle), slice_axis(b, x, 3, middle, end)
    parts = [b.Sub(b.Mul(first, cos), b.Mul(second, sin)), b.Add(b.Mul(first, sin), b.Mul(second, cos))]
    if op.interleaved:
        parts = [merge_axes(b, b.Concat(*(b.Unsqueeze(part, [4]) for part in parts), axis=4), 3, 2)]
    if is_partial:
        parts.append(slice_axis(b, x, 3, end, END))
    result = joined(b, parts, 3)
    return result if has_head_axis else merge_axes(b, result, 2, 2)
