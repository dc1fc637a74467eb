"""Rare ops, left to `onnx.reference` in the forms in which tests show it to agree with ONNX Runtime."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.model import Opsets
from onnx_dialect.operation import Node
from onnx_dialect.proto.inference import standalone_node
from onnx_opt_passes.evaluation.numerics import finite, is_float, narrowed, widened
from onnx_opt_passes.evaluation.registry import require

_MAX_POOLED_ELEMENTS = 1 << 12
"""The reference pools in Python loops."""


def _always(op: Node, *inputs: Array | None) -> bool:
    return True


def _is_float_window(op: ops.BlackmanWindow | ops.HannWindow, size: Array) -> bool:
    return size.item() > 1 and op.output_datatype == DType.FLOAT


def _is_plain_convolution(op: ops.Conv, x: Array, weights: Array, bias: Array | None = None) -> bool:
    kernel = weights.shape[2:]
    return op.auto_pad == "NOTSET" and op.kernel_shape in (None, kernel) and min(op.pads or [0]) >= 0


def _is_plain_pool(op: ops.AveragePool | ops.MaxPool, x: Array) -> bool:
    is_plain = op.auto_pad == "NOTSET" and not op.ceil_mode and not any(op.pads or ()) and len(op.results) == 1
    return is_plain and max(op.dilations or [1]) == 1 and x.size <= _MAX_POOLED_ELEMENTS


def _is_plain_resize(
    op: ops.Resize, x: Array, roi: Array | None = None, scales: Array | None = None, sizes: Array | None = None
) -> bool:
    """Where a coordinate is not exact, the precision it is computed in decides which neighbour is the nearest."""
    if op.antialias or op.axes is not None or op.keep_aspect_ratio_policy != "stretch" or not is_float(x):
        return False
    if sizes is not None and sizes.size:
        factors = sizes / x.shape
    elif scales is not None and not (scales.astype(np.float64) * x.shape % 1).any():
        factors = scales
    else:
        return False
    modes = ["asymmetric", "half_pixel"]
    if op.mode == "nearest":
        return op.coordinate_transformation_mode in modes and bool((np.frexp(factors)[0] == 0.5).all())
    if (factors * x.shape).round()[factors != 1].min(initial=2) > 1:
        modes += ["align_corners", "pytorch_half_pixel"]
    return op.coordinate_transformation_mode in modes and bool((factors[:-2] == 1).all())


TRUSTED: dict[type[object], Callable[..., bool]] = {
    ops.AveragePool: _is_plain_pool,
    ops.BlackmanWindow: _is_float_window,
    ops.Conv: _is_plain_convolution,
    ops.Det: _always,
    ops.GlobalAveragePool: lambda op, x: x.ndim > 2,
    ops.GlobalMaxPool: lambda op, x: x.ndim == 4,
    ops.HannWindow: _is_float_window,
    ops.InstanceNormalization: lambda op, x, scale, bias: x.ndim > 2 and scale.shape == bias.shape == x.shape[1:2],
    ops.LayerNormalization: lambda op, x, *_: op.stash_type == DType.FLOAT and x.dtype != np.float64,
    ops.LpNormalization: lambda op, x: op.p == 2 and np.isfinite(np.square(widened(x)).sum()),
    ops.MatMulInteger: lambda op, a, b, *zero_points: all(each is None or each.size == 1 for each in zero_points),
    ops.MaxPool: _is_plain_pool,
    ops.Resize: _is_plain_resize,
    ops.RMSNormalization: _always,
}
"""For each op, whether the reference can be relied on with these attributes and operands.

HammingWindow is missing because the reference applies the newest coefficients in every opset.
"""


def evaluate_by_reference(op: Node, opsets: Opsets, inputs: Sequence[Array | None]) -> list[Array]:
    from onnx.reference import ReferenceEvaluator  # Slow to import, and seldom needed.

    first = inputs[0]
    assert first is not None
    require(first.size and TRUSTED[type(op)](op, *inputs))
    node = standalone_node(op, op.schema(opsets[op.domain]))
    require(not any(attribute.ref_attr_name for attribute in node.attribute))
    feeds = {name: np.array(finite(widened(each))) for name, each in zip(node.input, inputs) if each is not None}
    with warnings.catch_warnings(action="ignore"):
        found: Any = ReferenceEvaluator(node, opsets=dict(opsets)).run(None, feeds)
    results = [finite(np.asarray(each)) for each in found]
    require(results[0].size)
    if is_float(first):
        results[0] = narrowed(results[0].astype(feeds["i0"].dtype, copy=False), first.dtype)
    return results
