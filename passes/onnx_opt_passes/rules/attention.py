"""Attention. One rule recomposes its core, and the others let an Attention take over the ops around it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from xdsl.ir import Block

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import Mismatch, Unprofitable
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import Shape, normal_axis
from onnx_opt_passes.analysis.shapes.refutation import NonEmptyRuns
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.attention_masks import (
    causal_offset,
    in_type,
    is_regrouped,
    keeping_masked_rows,
    may_swamp_scores,
    scoring_of,
)
from onnx_opt_passes.rules.matching.error_bound import may_cross_product
from onnx_opt_passes.rules.matching.heads import HEADS_AND_POSITIONS, HeadMerger, in_shape, is_merged_again, unrepeated
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder
from onnx_opt_passes.rules.matching.slicing import starts_quantized_ops
from onnx_opt_passes.rules.matching.written_attention import (
    WrittenAttention,
    factors_of,
    scaling_of,
    written_attention,
)


@rewrite(late=True, rounds=True)
def recompose_attention(op: ops.MatMul, b: Builder) -> Value | None:
    """Softmax(q @ kᵀ * scale + mask) @ v -> Attention(q, k, v, mask)

    The scale may stand on either operand or on the scores. Masks may be added or applied by a Where. A softcap, Casts
    around the Softmax and a guard against NaN weights are taken too. What may broadcast is expanded first.
    """
    if not b.has(ops.Attention) or b.is_constant(op.B):  # Only saves time.
        return None
    written = written_attention(op, b)
    dtype = b.dtype(op.result)
    if b.dtype(written.product.result) is not dtype or written.softmax_dtype.bits < dtype.bits:
        raise Mismatch("the two products differ in precision, or the Softmax has less")
    if any(starts_quantized_ops(each, b) for each in (*written.product.operands, op.B)):
        raise Unprofitable("an operand is quantized, and the target has an integer kernel for the product")
    queries, keys, scale = factors_of(written.product, b)
    copies_keys = scaling_of(written.product.B, b) is not None
    shape = _shape_of_scores(op, written, queries, b)
    scoring = scoring_of(written, scale, shape, dtype, b)
    # ONNX Runtime runs the written-out ops in float, so the scores of a padded row survive its mask.
    if dtype is DType.FLOAT16 and scoring.mask and may_swamp_scores(scoring.mask, b):
        dtype = DType.FLOAT
        scoring = scoring_of(written, scale, shape, dtype, b)
    if not may_cross_product(np.array(scoring.scale), DType.FLOAT):
        raise Mismatch("the scale is so large or so small that moving it could change where the product overflows")
    queries, keys, values = (_with_heads(each, shape, b) for each in (queries, keys, op.B))
    if 0 in (*shape, *b.shape(queries), *b.shape(values)):
        raise Mismatch("Attention takes no empty tensors")

    runs = b.nonempty_runs(op, shape)
    if is_regrouped(written, shape, b):
        _check_nothing_widens(written, op, runs, b)
    mask = scoring.mask and keeping_masked_rows(scoring.mask, written.zeroes_nan, b)
    # Proofs about the result come first, since they often settle the sizes in the repeats as well.
    for axis in range(3):
        runs.never_broadcasts(b.shape(queries)[axis], shape[axis], op)
    if shared := _shared_heads(keys, values, runs, b):
        keys, values = shared
    if runs.normal(b.shape(keys)[1]) != runs.normal(b.shape(values)[1]):
        raise Mismatch("the keys and values may have different numbers of heads")

    operands = [*filter(None, (scoring.mask, queries, keys, values))]
    mask_sizes = (1, 1, *b.shape(scoring.mask))[-2:] if scoring.mask else (1, 1)
    batches, heads = ([(1, 1, 1, 1, *b.shape(each))[axis] for each in operands] for axis in (-4, -3))

    def widened(value: Value, axis: int, wide: Dim, sizes: Sequence[Dim]) -> Value:
        """`value` with the size `wide` on an axis, which is what broadcasting it against these sizes gives."""
        if runs.never_broadcasts(own := b.shape(value)[axis], wide, op):
            return value
        sizes = [size for size in dict.fromkeys(sizes) if size != 1]
        others = [size for size in sizes if b.sizes.broadcast(own, size) != own]
        return b.Expand(value, target(tuple(others if len(others) == 1 else sizes), axis)) if others else value

    @cache
    def target(sizes: Shape, axis: int) -> Value:
        vector, ones = SizeBuilder(b, operands).vector, [1] * (3 - axis)
        if len(sizes) == 1:
            return vector([*sizes, *ones])
        return b.Concat(b.Max(*(vector([size]) for size in sizes)), b.constant(ones, DType.INT64), axis=0)

    is_decoding = (_is_stored(keys) or _is_stored(values)) and not _is_stored(queries)
    narrow_keys, narrow_values = keys, values
    for axis, sizes in enumerate((batches, heads, mask_sizes[:1])):
        queries = widened(queries, axis, shape[axis], sizes)
    keys, values = (widened(each, 0, shape[0], batches) for each in (keys, values))
    keys = widened(keys, 2, shape[3], mask_sizes[1:])
    if is_decoding and (keys, values) != (narrow_keys, narrow_values) and not (shared or copies_keys):
        raise Unprofitable("a cache may broadcast, and expanding it would take as long as attending to it")
    result = b.Attention(
        in_type(b, queries, dtype),
        in_type(b, keys, dtype),
        in_type(b, values, dtype),
        mask and _full_mask(mask, shape, operands, op, runs, b),
        scale=scoring.scale,
        softcap=scoring.softcap or None,
        softmax_precision=int(written.softmax_dtype) if written.softmax_dtype.bits > dtype.bits else None,
    )
    result = in_type(b, result, b.dtype(op.result))
    if b.rank(op.result) == 4:
        return result
    if shape[1] == 1:
        return b.Squeeze(result, [1])
    return in_shape(b, result, b.shape(op.result), [op.B, written.product.A])


def _shape_of_scores(op: ops.MatMul, written: WrittenAttention, queries: Value, b: Builder) -> Shape:
    """The batch, heads, queries and keys. Products of three axes may have the heads merged into the batch."""
    *batch, rows, _ = b.shape(op.result)
    if len(batch) == 1:
        views = [step.result for step, _ in written.steps] + [*_viewed(queries)]
        splits = (b.shape(each) for each in views if b.rank(each) == 4)
        batch = next(([x, y] for x, y, length, _ in splits if [x * y, length] == [*batch, rows]), [*batch, 1])
    if len(batch) != 2:
        raise Mismatch("the products have neither three nor four axes")
    return (*batch, rows, b.shape(op.A)[-1])


def _viewed(value: Value) -> Sequence[Value]:
    return operands_of(value.owner)[:1] if isinstance(value.owner, VIEWS) else ()


def _with_heads(operand: Value, scores: Shape, b: Builder) -> Value:
    shape = b.shape(operand)
    if len(shape) == 4:
        return operand
    if len(shape) != 3:
        raise Mismatch("an operand has neither three nor four axes")
    if scores[1] == 1:
        return b.Unsqueeze(operand, [1])
    if shape[0] != scores[0] * scores[1]:
        raise Mismatch("an operand may broadcast along the axis that holds both the batch and the heads")
    return in_shape(b, operand, (*scores[:2], *shape[1:]), _viewed(operand))


def _check_nothing_widens(written: WrittenAttention, op: ops.MatMul, runs: NonEmptyRuns, b: Builder) -> None:
    """Once the batch is regrouped, broadcasting it would pair other queries and keys."""
    # These proofs let the batches compare equal. If they do, no step can have added elements.
    for step, scores in written.steps:
        for sizes in () if isinstance(step, VIEWS) else zip(b.shape(scores)[-3::-1], b.shape(step.result)[-3::-1]):
            runs.never_broadcasts(*sizes, op)
    batches = {tuple(map(runs.normal, b.shape(each)[:-2])) for each in (written.product.result, op.A, op.result)}
    if len(batches) > 1:
        raise Mismatch("a mask may broadcast the regrouped scores, or the two products group their batch differently")


def _shared_heads(keys: Value, values: Value, runs: NonEmptyRuns, b: Builder) -> tuple[Value, Value] | None:
    """The keys and values without the repeats of their heads, if both are repeated alike."""

    def are_equal(first: Dim, second: Dim) -> bool:
        return runs.normal(first) == runs.normal(second)

    few_keys, few_values = (unrepeated(each, b, are_equal) for each in (keys, values))
    heads = [b.shape(each)[1] for each in (keys, values, few_keys, few_values)]
    return (few_keys, few_values) if heads[0] == heads[1] != heads[2] == heads[3] else None


def _is_stored(value: Value) -> bool:
    """Whether `value` is an input, or a cache that grows from one, in any shape."""
    while isinstance(op := value.owner, VIEWS):
        value = operands_of(op)[0]
    return isinstance(op, Block) or (isinstance(op, ops.Concat) and isinstance(op.inputs[0].owner, Block))


def _full_mask(
    mask: Value, scores: Shape, near: Sequence[Value], op: ops.MatMul, runs: NonEmptyRuns, b: Builder
) -> Value:
    """`mask` with a row for each query and a column for each key, since kernels broadcast neither.

    The last three values in `near` are the queries, keys and values.
    """
    rows, columns = (1, 1, *b.shape(mask))[-2:]
    place = None if rows == 1 else op  # Only saves time.
    has_rows = b.rank(mask) >= 2 and runs.never_broadcasts(rows, scores[2], place)
    has_columns = runs.never_broadcasts(columns, scores[3])
    if has_rows and has_columns:
        return mask
    target = [*([] if has_rows else [b.shape(near[-3])[2]]), 1 if has_columns else b.shape(near[-2])[2]]
    return b.Expand(mask, SizeBuilder(b, near[-3:]).vector(target))


@rewrite(late=True, rounds=True)
def group_queries_of_shared_heads(op: ops.MatMul, b: Builder) -> Value | None:
    """q @ repeat(k)ᵀ -> Reshape(Reshape(q) @ kᵀ), and the same for the values, in attention to a cache

    The queries of the heads that share their keys become further rows of one product, so the cache is not copied.
    """
    if b.is_constant(op.B):  # Only saves time.
        return None
    if b.rank(op.B) != 4:
        return None
    product = written_attention(op, b).product
    values = unrepeated(op.B, b)
    if values is op.B or not _is_stored(values):
        return None
    heads, groups = b.shape(op.B)[1], b.shape(values)[1]
    assert isinstance(heads, int)
    assert isinstance(groups, int)
    if b.shape(op.A)[1:-2] != (heads,):
        raise Mismatch("the weights may broadcast along the heads")
    rows = b.shape(op.A)[2]
    with b.before(product):
        # Where the number of rows is 0, it copies another 0.
        vector = SizeBuilder(b, [product.A]).vector
        by_groups, by_heads = vector([0, groups, rows * (heads // groups), 0]), vector([0, heads, rows, 0])

        def grouped_product(left: Value, right: Value) -> Value:
            return b.Reshape(b.MatMul(b.Reshape(left, by_groups), right), by_heads)

        queries, repeated, scale = factors_of(product, b)
        keys = unrepeated(repeated, b)
        sizes = b.shape(queries)[1:-1], b.shape(repeated)[1:-2], b.shape(keys)[1:-2]
        if sizes == ((heads, rows), (heads,), (groups,)) and may_cross_product(np.array(scale), b.dtype(keys)):
            queries = queries if scale == 1 else b.Mul(queries, b.constant(scale, b.dtype(queries)))
            b.replace(product.result, grouped_product(queries, b.Transpose(keys, perm=[0, 1, 3, 2])))
    return grouped_product(op.A, values)


def _rebuilt(op: ops.Attention, b: Builder, results: int = 0, /, **changes: Any) -> Sequence[Value]:
    """The results of an Attention like `op`, with other operands or attributes."""
    operands = [changes.pop(name, getattr(op, name)) for name in op.__match_args__]
    return b.build(ops.Attention, operands, op.properties | changes, results or op.result_count)


def _runs_of(op: ops.Attention, b: Builder) -> NonEmptyRuns:
    """What holds for the sizes around `op`. Declines unless its operands have four axes."""
    if {*map(b.rank, (op.Q, op.K, op.V))} != {4}:
        raise Mismatch("the heads are not an axis of the operands")
    return b.nonempty_runs(op, b.shape(op.Q) + b.shape(op.K))


def _has_cache(op: ops.Attention) -> bool:
    return bool(op.past_key or op.past_value or any(result.first_use for result in op.results[1:3]))


@rewrite(rounds=True)
def absorb_scale_into_attention(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(q * s, k, v, scale) -> Attention(q, k, v, scale * s), and so for k"""
    for name in ("Q",) if _has_cache(op) else ("Q", "K"):
        if scaling := scaling_of(getattr(op, name), b):
            return _rebuilt(op, b, scale=_scale_of(op, b) * scaling[1], **{name: scaling[0]})
    return None


def _scale_of(op: ops.Attention, b: Builder) -> float:
    if op.scale is not None:
        return op.scale
    match b.shape(op.Q):
        case (_, _, _, int(size)):
            return 1 / math.sqrt(max(size, 1))
    raise Mismatch("the default scale depends on the size of a head, which is not a constant")


@rewrite(rounds=True)
def absorb_repeated_heads(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(q, repeat(k), repeat(v)) -> Attention(q, k, v), for heads that are repeated as 0, 0, 1, 1, ..."""
    if _has_cache(op) or (shared := _shared_heads(op.K, op.V, _runs_of(op, b), b)) is None:
        return None
    return _rebuilt(
        op, b, 1 if op.result_count < 4 else 0, K=shared[0], V=shared[1], kv_num_heads=None, q_num_heads=None
    )


@rewrite(late=True, rounds=True)
def absorb_cache(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(q, Concat(past_k, k), Concat(past_v, v)) -> Attention(q, k, v, past_k, past_v), with its presents"""
    keys, values = op.K.owner, op.V.owner
    if not isinstance(keys, ops.Concat) or not isinstance(values, ops.Concat):
        return None
    if _has_cache(op) or op.nonpad_kv_seqlen or _masks_by_position(op):
        return None
    runs = _runs_of(op, b)
    for concat in keys, values:
        if len(concat.inputs) != 2 or normal_axis(concat.axis, 4) != 2 or concat.parent is not op.parent:
            return None
    # Kernels want the same number of new keys and values, and at least one.
    lengths = {runs.normal(b.shape(each)[2]) for each in (op.Q, keys.inputs[1], values.inputs[1])}
    if len(lengths) > 1:
        raise Mismatch("the new keys and values are not known to be as many as the queries")
    for concat in keys, values:
        _measure_parts_instead(concat, op, b)
    (past_key, key), (past_value, value) = keys.inputs, values.inputs
    results = _rebuilt(op, b, max(op.result_count, 3), K=key, V=value, past_key=past_key, past_value=past_value)
    b.replace(op.K, results[1])
    b.replace(op.V, results[2])
    return results[: op.result_count]


def _masks_by_position(op: ops.Attention) -> bool:
    """Whether it is causal or has a window. With a past, both would count the queries from its end."""
    return bool(op.is_causal) or max(op.left_window_size, op.right_window_size) >= 0


def _measure_parts_instead(concat: ops.Concat, op: ops.Attention, b: Builder) -> None:
    """Frees the result of `concat` of its readers before `op`, who may only want its shape."""
    if operands_of(op).count(concat.result) > 1:
        raise Mismatch("the Attention reads the cache twice")
    assert op.parent
    for user in users_of(concat.result):
        reader = op.parent.find_ancestor_op_in_block(user)
        assert reader
        if reader is op or op.is_before_in_block(reader):
            continue
        if not isinstance(reader, ops.Shape):
            raise Mismatch("the cache is read before the Attention")
        axes = range(4)[reader.start : reader.end]
        with b.before(reader):
            past, new = (b.like(reader, part) for part in concat.inputs)
            grown = new if list(axes) == [2] else b.Mul(new, b.constant([axis == 2 for axis in axes], DType.INT64))
            b.replace(reader.result, b.Add(past, grown))


@rewrite(late=True, rounds=True)
def absorb_causal_mask(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(q, k, v, mask) -> Attention(q, k, v, is_causal=1), if the mask is proven to be just that"""
    mask = op.attn_mask
    if mask is None or op.nonpad_kv_seqlen or op.result_count > 3:
        return None
    past = b.shape(op.past_key)[-2] if op.past_key else 0
    queries, keys = b.shape(op.Q)[-2], b.shape(op.K)[-2]
    narrow = mask.owner.input if isinstance(mask.owner, ops.Expand) else mask
    offset = causal_offset(narrow, b)
    runs = b.nonempty_runs(op, [queries])
    if runs.normal(offset) != runs.normal(past) or runs.normal(queries) != runs.normal(keys):
        raise Mismatch("the mask does not let each query see the keys up to its own")
    rows, columns = b.shape(narrow)[-2:]
    # A mask may also be shorter than the keys, and then hides the rest.
    is_full = runs.normal(b.shape(mask)[-1]) == runs.normal(past + keys)
    has_columns = runs.never_broadcasts(columns, past + keys) if is_full else columns == past + keys
    if not runs.never_broadcasts(rows, queries) or not has_columns:
        raise Mismatch("the mask may broadcast")
    return _rebuilt(op, b, attn_mask=None, is_causal=1)


@rewrite(late=True, rounds=True)
def absorb_head_splits(op: ops.Attention, b: Builder) -> Replacement:
    """Attention(split(q), split(k), split(v)) -> split(Attention(q, k, v)), on three axes

    A split moves the heads out of the last axis. The ops that merge the heads of the result then cancel.
    """
    runs = _runs_of(op, b)
    if b.shape(op.Q)[1] != 1 and not is_merged_again(op.result, b):
        raise Unprofitable("the heads of the result are not merged again")
    merger = HeadMerger(b, runs.normal)
    heads, shared_heads, size = map(merger.number, (b.shape(op.Q)[1], b.shape(op.K)[1], b.shape(op.V)[3]))
    operands = {name: merger.merged(getattr(op, name)) for name in "QKV"}
    # ONNX's inference must see the width of the values. The Reshape goes again if that is evident without it.
    operands["V"] = b.Reshape(operands["V"], [0, 0, shared_heads * size])
    result, *others = _rebuilt(op, b, q_num_heads=heads, kv_num_heads=shared_heads, **operands)
    if heads == 1:
        return b.Unsqueeze(result, [1]), *others
    return b.Transpose(b.Reshape(result, [0, 0, heads, size]), perm=HEADS_AND_POSITIONS), *others
