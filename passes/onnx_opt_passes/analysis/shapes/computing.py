"""Inference for ops that combine many elements: reductions, matrix products, convolutions and pools."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_dialect.op_groups import REDUCTIONS
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.shapes.elementwise import broadcast_shapes, stored_as
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Fact, Result, Shape, as_ints, normal_axes, normal_axis
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.algebra import Impossible, Sizes
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, Function, exact_quotient, product, terms_of, total

_COMBINE: dict[str, Callable[[Sizes, Shape], Dim]] = {
    "ReduceSum": lambda sizes, dims: total(dims),
    "ReduceProd": lambda sizes, dims: product(dims),
    "ReduceMin": lambda sizes, dims: sizes.min(*dims),
    "ReduceMax": lambda sizes, dims: sizes.max(*dims),
}
_MAX_TERMS = 64


def reduced_axes(op: Any, known: FactTable) -> list[int]:
    """The axes that a Reduce op reduces, counted from the front."""
    rank = len(known.shape(op.data))
    if stated := known.ints(op, "axes"):
        if not rank:
            raise Mismatch("it reduces a scalar along an axis, which only some runtimes allow")
        return sorted(set(normal_axes(stated, rank)))
    return [] if op.noop_with_empty_axes else [*range(rank)]


@infers(*REDUCTIONS, by_facts_alone=True)
def _reduce(op: ops.ReduceSum, known: FactTable) -> Result:
    shape, data = known.shape(op.data), known.fact(op.data)
    try:
        axes = reduced_axes(op, known)
    except MatchFailure:
        return Result([None] * len(shape) if op.keepdims else None)
    kept = [1 if axis in axes else size for axis, size in enumerate(shape) if op.keepdims or axis not in axes]
    if not data.content or not axes or len(axes) != len(shape) or op.op_type not in _COMBINE:
        return Result(kept)
    if op.op_type == "ReduceProd" and math.prod(len(terms_of(n)) for n in data.content) > _MAX_TERMS:
        return Result(kept)
    # Runtimes reduce integers through doubles and saturate, so only sizes, and results that fit, are followed.
    is_sizes = all(abs(n) < 1 << 31 if isinstance(n, int) else all(s.is_size for s in n.symbols) for n in data.content)
    combined = _COMBINE[op.op_type](known.sizes, data.content)
    if not is_sizes or (isinstance(combined, int) and abs(combined) >= 1 << 31):
        return Result(kept)
    return Result(kept, [stored_as(known.sizes, combined, data.dtype)])


@infers(ops.ArgMax, ops.ArgMin)
def _arg_extreme(op: ops.ArgMax | ops.ArgMin, known: FactTable) -> Result:
    shape = known.shape(op.data)
    axis = normal_axis(op.axis, len(shape))
    return Result([*shape[:axis], *[1] * bool(op.keepdims), *shape[axis + 1 :]])


@infers(ops.MatMul, ops.MatMulInteger, by_facts_alone=True)
def _mat_mul(op: ops.MatMul | ops.MatMulInteger, known: FactTable) -> Result:
    left, right = known.shape(op.A), known.shape(op.B)
    if not left or not right:
        raise Impossible
    known.sizes.require_equal(left[-1], right[-2:][0])
    batch = broadcast_shapes(known.sizes, [left[:-2], right[:-2]])
    return Result([*batch, *left[-2:-1], *right[1:][-1:]])


@infers(ops.Gemm, by_facts_alone=True)
def _gemm(op: ops.Gemm, known: FactTable) -> Result:
    left, right = (known.fact(operand).shape or (None, None) for operand in (op.A, op.B))
    if len(left) != 2 or len(right) != 2:
        raise Mismatch("an operand of the Gemm is not a matrix")
    (rows, inner), (depth, columns) = left[:: -1 if op.transA else 1], right[:: -1 if op.transB else 1]
    if inner is not None and depth is not None:
        known.sizes.require_equal(inner, depth)
    return Result([rows, columns])


@infers(ops.Einsum)
def _einsum(op: ops.Einsum, known: FactTable) -> Result:
    inputs, arrow, output = op.equation.replace(" ", "").partition("->")
    batches: list[Shape] = [()]
    letters: dict[str, Dim] = {}
    if inputs.count(",") + 1 != len(op.Inputs):
        raise Mismatch("the equation does not have one term for each operand")
    for term, shape in zip(inputs.split(","), map(known.shape, op.Inputs)):
        head, _, tail = term.partition("...")
        if len(head + tail) > len(shape):
            raise Mismatch("a term of the equation has more axes than its operand")
        end = len(shape) - len(tail)
        batches.append(shape[len(head) : end])
        for letter, size in zip(head + tail, shape[: len(head)] + shape[end:], strict=True):
            letters[letter] = known.sizes.broadcast(letters.get(letter, 1), size)
    if not arrow:
        output = "..." + "".join(sorted(letter for letter in letters if inputs.count(letter) == 1))
    head, dots, tail = output.partition("...")
    batch = broadcast_shapes(known.sizes, batches) if dots else ()
    return Result([*map(letters.get, head), *batch, *map(letters.get, tail)])


def kernel_windows(op: Any, kernel: Sequence[int]) -> list[tuple[int, int, int, int]]:
    """For each spatial axis: the extent of the window, its stride, and the padding before and after."""
    rank = len(kernel)
    pads = op.pads if op.pads and op.auto_pad == "NOTSET" else [0] * (2 * rank)
    if op.pads and op.auto_pad != "NOTSET" and any(op.pads):
        raise Mismatch("it has both explicit and automatic padding")
    strides, dilations = op.strides or [1] * rank, op.dilations or [1] * rank
    if len(pads) != 2 * rank or len(strides) != rank or len(dilations) != rank:
        raise Mismatch("its pads, strides or dilations do not fit the kernel's rank")
    if any(number < 1 for number in (*kernel, *strides, *dilations)):
        raise Mismatch("a kernel size, stride or dilation is not positive")
    extents = [(size - 1) * dilation + 1 for size, dilation in zip(kernel, dilations)]
    return [*zip(extents, strides, pads[:rank], pads[rank:])]


def _kernel(op: ops.Conv | ops.ConvInteger | ops.ConvTranspose, weight: Shape | None) -> Sequence[int]:
    if kernel := op.kernel_shape or as_ints((weight or ())[2:]):
        return kernel
    raise Unknown("the size of the kernel is unknown")


@infers(ops.Conv, ops.ConvInteger, by_facts_alone=True)
def _conv(op: ops.Conv | ops.ConvInteger, known: FactTable) -> Result:
    sizes, data, weight = known.sizes, known.fact(op.operands[0]).shape, known.fact(op.operands[1]).shape
    kernel = _kernel(op, weight)
    if data is None:
        return Result([None, weight[0] if weight else None, *[None] * len(kernel)])
    if len(data) != len(kernel) + 2:
        raise Impossible
    if weight:
        if len(weight) != len(data):
            raise Mismatch("the weight and the input differ in rank")
        sizes.require_equal(data[1], weight[1] * op.group)
    spatial: list[Dim] = []
    for size, (extent, stride, before, after) in zip(data[2:], kernel_windows(op, kernel)):
        if op.auto_pad.startswith("SAME"):
            spatial.append(sizes.ceil_div(size, stride))
        else:
            sizes.learn_at_most(extent, size + before + after)
            spatial.append(sizes.floor_div(size + before + after - extent, stride) + 1)
    return Result([data[0], weight[0] if weight else None, *spatial])


@infers(ops.ConvTranspose)
def _conv_transpose(op: ops.ConvTranspose, known: FactTable) -> Result:
    data, weight = known.shape(op.X), known.shape(op.W)
    windows = kernel_windows(op, _kernel(op, weight))
    if not len(data) == len(weight) == len(windows) + 2 or len(op.output_padding or windows) != len(windows):
        raise Mismatch("the input, the weight and the attributes differ in rank")
    spatial: list[Dim | None] = [None] * len(windows)
    for axis, (extent, stride, before, after) in enumerate(windows):
        extra = op.output_padding[axis] if op.output_padding else 0
        if op.output_shape:
            spatial[axis] = op.output_shape[axis] if len(op.output_shape) == len(windows) else None
        elif not op.auto_pad.startswith("SAME"):
            spatial[axis] = size = (data[axis + 2] - 1) * stride + extent + extra - before - after
            known.sizes.learn_at_most(0, size)
        elif extent >= stride and not extra:
            spatial[axis] = data[axis + 2] * stride
    return Result([data[0], weight[1] * op.group, *spatial])


@infers(ops.MaxPool, ops.AveragePool, ops.LpPool)
def _pool(op: ops.MaxPool | ops.AveragePool | ops.LpPool, known: FactTable) -> list[Result | Fact]:
    data, windows = known.shape(op.X), kernel_windows(op, op.kernel_shape)
    if len(data) != len(windows) + 2:
        raise Mismatch("the kernel does not fit the input's rank")
    spatial = [_pooled(op, known, size, *window) for size, window in zip(data[2:], windows, strict=True)]
    return [Result([*data[:2], *spatial])] * 2


def _pooled(op: Any, known: FactTable, size: Dim, extent: int, stride: int, before: int, after: int) -> Dim | None:
    sizes, span = known.sizes, size + before + after - extent
    if op.auto_pad.startswith("SAME"):
        is_plain = extent >= stride and set(op.dilations or ()) <= {1}
        return sizes.ceil_div(size, stride) if is_plain else None
    # ONNX Runtime does not refuse a window that is larger than the input; it rounds toward zero.
    if not sizes.at_most(0, span) and not (stride == 1 and sizes.at_most(-1, span)):
        if isinstance(size, int):
            return None
        return sizes.opaque(Function.POOLED, size, extent, stride, before, after, op.ceil_mode)
    if not op.ceil_mode:
        return sizes.floor_div(span, stride) + 1
    count = sizes.ceil_div(span, stride) + 1
    if sizes.at_most((count - 1) * stride + 1, size + before):
        return count
    # A last window that starts in the padding is dropped. ONNX infers otherwise before opset 22: see disputes.py.
    return count - 1 if isinstance(count, int) else None


@infers(ops.GlobalAveragePool, ops.GlobalMaxPool, ops.GlobalLpPool)
def _global_pool(op: ops.GlobalAveragePool, known: FactTable) -> Result:
    shape = known.shape(op.X)
    return Result([*shape[:2], *[1] * (len(shape) - 2)])


@infers(ops.Resize, ops.ResizeV10, ops.Upsample)
def _resize(op: ops.Resize | ops.ResizeV10 | ops.Upsample, known: FactTable) -> Result:
    shape, axes = known.shape(op.X), _resized_axes(op, known)
    found = {axis: scaled_size(known.sizes, shape[axis], scale) for axis, scale in resize_scales(op, known).items()}
    if isinstance(op, ops.Resize) and op.sizes and op.keep_aspect_ratio_policy == "stretch":
        stated = known.fact(op.sizes).content or ()
        found = dict(zip(axes, stated)) if len(stated) == len(axes) else found
    return Result([found.get(axis) if axis in axes else size for axis, size in enumerate(shape)])


def _resized_axes(op: ops.Resize | ops.ResizeV10 | ops.Upsample, known: FactTable) -> list[int]:
    rank = len(known.shape(op.X))
    return normal_axes((isinstance(op, ops.Resize) and op.axes) or range(rank), rank)


def resize_scales(op: ops.Resize | ops.ResizeV10 | ops.Upsample, known: FactTable) -> dict[int, float]:
    """The scale for each axis that is resized. It is empty unless constant scales alone determine the sizes."""
    if isinstance(op, ops.Resize):
        has_sizes = op.sizes is not None and known.fact(op.sizes).shape != (0,)
        if has_sizes or op.coordinate_transformation_mode == "tf_crop_and_resize":
            return {}
    tensor = (operand := op.operand("scales")) and constant_of(operand)
    scales = op.scales if isinstance(op, ops.UpsampleV7) else tensor.array().ravel().tolist() if tensor else ()
    axes = _resized_axes(op, known)
    if scales and len(scales) != len(axes):
        raise Mismatch("it does not have one scale for each axis")
    return dict(zip(axes, scales))


def scaled_size(sizes: Sizes, size: Dim, factor: float) -> Dim | None:
    if factor == 1:
        return size
    if not 0 < factor < MAX_SIZE:
        raise Mismatch("a scale is not a positive number")
    if not isinstance(size, int):
        # A product that is a whole number is exact, since a resized axis is assumed to be short enough for floats.
        numerator, denominator = factor.as_integer_ratio()
        whole = exact_quotient(size * numerator, denominator)
        return sizes.opaque(Function.RESIZED, size, numerator, denominator) if whole is None else whole
    # Implementations multiply in different precisions.
    return int(size * factor) if int(size * factor) == int(np.float32(size) * np.float32(factor)) else None


@infers(ops.LSTM, ops.GRU, ops.RNN)
def _recurrent(op: ops.LSTM | ops.GRU | ops.RNN, known: FactTable) -> list[Result | Fact]:
    data = known.fact(op.X).shape
    if data is not None and len(data) != 3:
        raise Impossible
    first, second, _ = data or (None, None, None)
    directions, hidden = 1 + (op.direction == "bidirectional"), op.hidden_size
    if op.layout:
        return [Result([first, second, directions, hidden]), *[Result([first, directions, hidden])] * 2]
    return [Result([first, directions, second, hidden]), *[Result([directions, second, hidden])] * 2]
