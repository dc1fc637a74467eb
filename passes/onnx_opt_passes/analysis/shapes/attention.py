"""Inference for Attention."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Fact, Result, Shape
from onnx_opt_passes.analysis.shapes.registry import infers

_LAST_OPSET_WITHOUT_EMPTY_RUNS = 24
"""Up to here ONNX Runtime runs a kernel, which refuses empty tensors. Later it runs the op's function body."""


def _by_heads(value: Value, heads: int | None, known: FactTable) -> Shape:
    """The batch, heads, length and head size of an operand in either layout."""
    shape = known.shape(value)
    if len(shape) == 4:
        return shape
    if len(shape) != 3 or heads is None or heads <= 0:
        raise Mismatch("an operand of the Attention has neither four axes nor three and a number of heads")
    return shape[0], heads, shape[1], known.sizes.divide_exactly(shape[2], heads)


@infers(ops.Attention)
def _attention(op: ops.Attention, known: FactTable) -> list[Result | Fact]:
    sizes = known.sizes
    batch, heads, queries, head_size = _by_heads(op.Q, op.q_num_heads, known)
    keys, values = (_by_heads(each, op.kv_num_heads, known) for each in (op.K, op.V))
    sizes.require_equal(head_size, keys[3])
    sizes.require_equal(keys[2], values[2])
    # ONNX Runtime refuses other batch sizes, but the op's function body would broadcast them.
    batch = sizes.broadcast(batch, sizes.broadcast(keys[0], values[0]))
    presents = []
    for new, past in (keys, op.past_key), (values, op.past_value):
        old = _by_heads(past, None, known) if past else (*new[:2], 0, new[3])
        kept_batch, kept_heads, size = (sizes.require_equal(old[axis], new[axis]) for axis in (0, 1, 3))
        presents.append((kept_batch, kept_heads, old[2] + new[2], size))
    length = sizes.require_equal(presents[0][2], presents[1][2])
    if known.opsets[""] <= _LAST_OPSET_WITHOUT_EMPTY_RUNS:
        for size in batch, queries, length:
            sizes.learn_at_most(1, size)
    mask = op.attn_mask and known.fact(op.attn_mask).shape
    # The mask broadcasts to the scores, and never the scores to the mask.
    for size, mask_size in zip((queries, heads, batch), (mask or ())[-2::-1]):
        sizes.learn_equal(sizes.broadcast(size, mask_size), size)
    is_merged = len(known.shape(op.Q)) == 3
    result = (batch, queries, heads * values[3]) if is_merged else (batch, heads, queries, values[3])
    # ONNX's inference takes an open length for 0 in the scores, so a number for it must not be declared.
    return [Result(shape) for shape in (result, *presents, (batch, heads, queries, None))]
