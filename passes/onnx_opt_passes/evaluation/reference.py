"""Rare ops, left to `onnx.reference` in the forms in which tests show it to agree with ONNX Runtime."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.model import Opsets
from onnx_dialect.operation import Node
from onnx_dialect.proto.inference import standalone_node
from onnx_opt_passes.evaluation.arguments import scalar
from onnx_opt_passes.evaluation.linear_algebra import require_affordable_product
from onnx_opt_passes.evaluation.numerics import finite, is_float, promote_half, round_to_half
from onnx_opt_passes.evaluation.registry import declining_on, require
from onnx_opt_passes.evaluation.work import product_steps, require_affordable

# The work of the reference, in the steps of work.py.
_STEPS_PER_COPY = 16
_STEPS_PER_LOOP_ITEM = 600
_STEPS_PER_LOOP = 20_000


def _always(op: Node, *inputs: Array | None) -> bool:
    return True


def _is_float_window(op: ops.BlackmanWindow | ops.HannWindow, size: Array) -> bool:
    return size.dtype.kind == "i" and scalar(size) > 1 and op.output_datatype == DType.FLOAT


def _is_plain_convolution(op: ops.Conv, x: Array, weights: Array, bias: Array | None = None) -> bool:
    kernel = weights.shape[2:]
    if op.auto_pad != "NOTSET" or op.kernel_shape not in (None, kernel):
        return False
    padded, window, positions = _window_sizes(op, x, kernel)
    # The reference copies each window, with the gaps of a dilation, and then multiplies matrices.
    batch, channels, filters = x.shape[0], x.shape[1], weights.shape[0]
    copied = batch * channels * (padded + positions * window) + filters * weights.shape[1] * window
    multiplications = batch * positions * filters * weights.shape[1] * window
    steps = _STEPS_PER_COPY * copied + product_steps(multiplications, is_float(x))
    require_affordable(steps, x.size + weights.size + batch * filters * positions)
    return True


def _window_sizes(op: ops.Conv | ops.AveragePool | ops.MaxPool, x: Array, kernel: Sequence[int]) -> tuple[int, ...]:
    """The elements of the padded image, the elements that a window spans, and the number of its positions."""
    rank = len(kernel)
    pads, strides, dilations = op.pads or (0, 0) * rank, op.strides or (1,) * rank, op.dilations or (1,) * rank
    require(0 < rank == x.ndim - 2 == len(strides) == len(dilations) and len(pads) == 2 * rank)
    require(min(pads) >= 0 and min(*kernel, *strides, *dilations) > 0)
    padded = [size + before + after for size, before, after in zip(x.shape[2:], pads, pads[rank:])]
    spans = [(size - 1) * dilation + 1 for size, dilation in zip(kernel, dilations)]
    positions = [(size - span) // stride + 1 for size, span, stride in zip(padded, spans, strides)]
    require(min(positions) > 0)
    return math.prod(padded), math.prod(spans), math.prod(positions)


def _is_plain_pool(op: ops.AveragePool | ops.MaxPool, x: Array) -> bool:
    is_plain = op.auto_pad == "NOTSET" and not op.ceil_mode and not any(op.pads or ()) and len(op.results) == 1
    _, window, positions = _window_sizes(op, x, op.kernel_shape)
    outputs = x.shape[0] * x.shape[1] * positions
    require_affordable(outputs * (_STEPS_PER_LOOP + _STEPS_PER_LOOP_ITEM * window), x.size + outputs)
    return is_plain and max(op.dilations or [1]) == 1


def _is_square(op: ops.Det, x: Array) -> bool:
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        return False
    require_affordable(product_steps(x.size * x.shape[-1], is_float=True), x.size)
    return True


def _is_plain_integer_product(op: ops.MatMulInteger, a: Array, b: Array, *zero_points: Array | None) -> bool:
    require_affordable_product(a, b)
    return all(each is None or each.size == 1 for each in zero_points)


def _is_plain_resize(
    op: ops.Resize, x: Array, roi: Array | None = None, scales: Array | None = None, sizes: Array | None = None
) -> bool:
    """Where a coordinate is not exact, the precision it is computed in decides which neighbour is the nearest."""
    if op.antialias or op.axes is not None or op.keep_aspect_ratio_policy != "stretch" or not is_float(x):
        return False
    if sizes is not None and sizes.size:
        require(sizes.shape == (x.ndim,))
        factors = sizes / x.shape
    elif scales is not None and scales.shape == (x.ndim,) and not (scales.astype(np.float64) * x.shape % 1).any():
        factors = scales
    else:
        return False
    require((finite(factors) > 0).all())
    # The reference resizes one axis at a time, and loops over the new positions on it.
    lengths = factors.astype(np.float64) * x.shape
    steps = _STEPS_PER_COPY * np.maximum(lengths, x.shape).prod() + _STEPS_PER_LOOP * lengths[factors != 1].sum()
    require_affordable(steps, x.size + lengths.prod())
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
    ops.Det: _is_square,
    ops.GlobalAveragePool: lambda op, x: x.ndim > 2,
    ops.GlobalMaxPool: lambda op, x: x.ndim == 4,
    ops.HannWindow: _is_float_window,
    ops.InstanceNormalization: lambda op, x, scale, bias: x.ndim > 2 and scale.shape == bias.shape == x.shape[1:2],
    ops.LayerNormalization: lambda op, x, *_: op.stash_type == DType.FLOAT and x.dtype != np.float64,
    ops.LpNormalization: lambda op, x: op.p == 2 and np.isfinite(np.square(promote_half(x)).sum()),
    ops.MatMulInteger: _is_plain_integer_product,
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
    require(all(each is None or promote_half(each).dtype.kind in "fiu" for each in inputs))
    require(first.size and TRUSTED[type(op)](op, *inputs))
    node = standalone_node(op, op.schema(opsets[op.domain]))
    require(not any(attribute.ref_attr_name for attribute in node.attribute))
    feeds = {name: np.array(finite(promote_half(each))) for name, each in zip(node.input, inputs) if each is not None}
    # The reference checks the remaining operands itself, and rejects them with many kinds of exception.
    with warnings.catch_warnings(action="ignore"), declining_on(Exception):
        found: Any = ReferenceEvaluator(node, opsets=dict(opsets)).run(None, feeds)
    results = [finite(np.asarray(each)) for each in found]
    require(results[0].size)
    if is_float(first):
        results[0] = round_to_half(results[0].astype(feeds["i0"].dtype, copy=False), first.dtype)
    return results
