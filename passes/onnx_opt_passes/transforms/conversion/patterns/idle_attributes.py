"""Attributes that an older opset lacks, on a node where they change nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.op_groups import OpGroup
from onnx_opt_passes.analysis.sizes.expressions import exact_quotient
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.opset_limits import (
    POOLS,
    is_per_axis,
)
from onnx_opt_passes.transforms.conversion.respelling import rebuilt


def _is_not_float8(op: ops.Node, b: Builder) -> bool:
    dtype = b.dtype(op.result)
    return bool(dtype) and not (dtype.is_float and dtype.bits <= 8)


def _is_per_tensor(op: ops.QuantizeLinear | ops.DequantizeLinear, b: Builder) -> bool:
    return not op.block_size and not is_per_axis(op, b)


def _has_no_literal_zero(op: ops.Reshape, b: Builder) -> bool:
    """Whether each 0 that the target may hold would also copy a 0. Beside a -1, a literal 0 is an error."""
    if not b.may_be_empty(op.data, slice(None)):
        return True
    source, entries = b.fact(op.data).shape or (), b.content(op.shape)
    return -1 in entries or all(
        b.sizes.is_positive(entry)
        or source[axis : axis + 1] == (entry,)
        or (axis < len(source) and exact_quotient(source[axis], entry) is not None)
        for axis, entry in enumerate(entries)
    )


def _does_not_filter(op: ops.Resize, b: Builder) -> bool:
    if op.mode != "linear":
        return op.mode == "nearest"
    if op.sizes:
        return all(map(b.sizes.at_most, b.shape(op.X), b.shape(op.result)))
    return bool(op.scales and b.is_constant(op.scales) and (b.array(op.scales) >= 1).all())


_IS_IDLE: list[tuple[OpGroup, str, Callable[[Any, Builder], object]]] = [
    ((ops.Cast, ops.CastLike, ops.QuantizeLinear), "saturate", _is_not_float8),
    ((ops.Cast, ops.CastLike), "round_mode", _is_not_float8),
    ((ops.QuantizeLinear, ops.DequantizeLinear), "axis", _is_per_tensor),
    ((ops.QuantizeLinear,), "precision", lambda op, b: op.precision == b.dtype(op.y_scale)),
    ((ops.DequantizeLinear,), "output_dtype", lambda op, b: op.output_dtype == b.dtype(op.x_scale)),
    ((ops.Range,), "stash_type", lambda op, b: b.dtype(op.start) not in (DType.FLOAT16, DType.BFLOAT16)),
    ((ops.Reshape,), "allowzero", _has_no_literal_zero),
    ((ops.Resize,), "antialias", _does_not_filter),
    ((ops.Resize,), "keep_aspect_ratio_policy", lambda op, b: not op.sizes),
    ((ops.TopK,), "sorted", lambda op, b: True),  # Without it, any order will do.
    ((ops.MaxPool,), "storage_order", lambda op, b: op.result_count == 1),
    (POOLS, "dilations", lambda op, b: set(op.dilations) == {1}),
    (POOLS, "ceil_mode", lambda op, b: set(op.strides or [1]) == {1}),
]


@rewrite(on=[cls for group, _, _ in _IS_IDLE for cls in group])
def drop_idle_attributes(op: ops.Node, b: Builder) -> Replacement:
    """An op with attributes that make no difference to it -> the op without them"""
    stated = [(name, is_idle) for group, name, is_idle in _IS_IDLE if isinstance(op, group) and name in op.properties]
    idle = [name for name, is_idle in stated if is_idle(op, b)]
    return rebuilt(op, b, **dict.fromkeys(idle)) if idle else None
