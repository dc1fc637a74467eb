"""Pads that merge with each other, or into the op that reads them."""

import math

from xdsl.ir import OpResult

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import as_ints
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.permutations import Perm, perm_of, permute
from onnx_opt_passes.targets.target import Behavior

Convolution = ops.Conv | ops.ConvInteger | ops.QLinearConv
Windowed = Convolution | ops.AveragePool | ops.LpPool | ops.MaxPool


@rewrite(if_cheaper=True)
def fuse_pads(op: ops.Pad, b: Builder) -> Value | None:
    """Pad(Pad(x, p), q) -> Pad(x, p + q), if both fill alike and neither crops"""
    inner = op.data.owner
    if not isinstance(inner, ops.Pad) or inner.mode != op.mode:
        return None
    if op.mode == "constant" and not _fill_alike(inner, op):
        return None
    first, second = _amounts(inner, b), _amounts(op, b)
    rank = len(first) // 2
    shares_an_axis = any(any(first[axis::rank]) and any(second[axis::rank]) for axis in range(rank))
    # A second reflection or wrap would also copy what the first one added.
    if shares_an_axis and op.mode not in ("constant", "edge"):
        return None
    return b.like(op, inner.data, [p + q for p, q in zip(first, second)], op.operand("constant_value"))


@rewrite
def fuse_pad_into_conv(op: ops.Conv | ops.ConvInteger | ops.QLinearConv, b: Builder) -> Value | None:
    """Conv(Pad(x, p), pads = q) -> Conv(x, pads = p + q), for zeros around the image, or an integer one's zero point"""
    pad = op.operands[0].owner
    if not isinstance(pad, ops.Pad) or not _fills_as_conv(pad, op, b):
        return None
    return b.like(op, pad.data, *op.operands[1:], pads=_total_pads(op, pad, b), auto_pad=None)


@rewrite(if_cheaper=True)
def fuse_transposed_pad_into_conv(op: ops.Conv | ops.ConvInteger | ops.QLinearConv, b: Builder) -> Value | None:
    """Conv(Transpose(Pad(x, p)), pads = q) -> Conv(Transpose(x), pads = p + q), for the same fills"""
    match op.operands[0].owner:
        case ops.Transpose(OpResult(op=ops.Pad(x) as pad)) as transpose if _fills_as_conv(pad, op, b):
            pads = _total_pads(op, pad, b, perm_of(transpose, b))
            return b.like(op, b.like(transpose, x), *op.operands[1:], pads=pads, auto_pad=None)
    return None


def _fills_as_conv(pad: ops.Pad, conv: Convolution, b: Builder) -> bool:
    """Whether `pad` adds what the convolution's own padding stands for."""
    zero = None if isinstance(conv, ops.Conv) else conv.x_zero_point
    if pad.mode != "constant":
        return False
    if zero and zero is pad.operand("constant_value"):
        return True
    return bool((pad.constant_value or 0) == (b.splat(zero) if zero else 0))


@rewrite
def fuse_pad_into_max_pool(op: ops.MaxPool, b: Builder) -> Value | None:
    """MaxPool(Pad(x, p), pads = q) -> MaxPool(x, pads = p + q), for a fill of -inf or the lowest integer

    The indices must be unused, since they count the positions of the padded image.
    """
    pad = op.X.owner
    if not isinstance(pad, ops.Pad) or pad.mode != "constant":
        return None
    dtype = b.dtype(op.X)
    if (pad.constant_value or 0) != (dtype.bounds[0] if dtype.is_integer else -math.inf):
        return None
    pads, kernel = _total_pads(op, pad, b), op.kernel_shape
    # A window of nothing but a pool's own padding has no maximum. A dilated one may also step over a small image.
    if any(amount >= window for amount, window in zip(pads, kernel * 2)):
        return None
    if not all(map(b.sizes.at_most, op.dilations or [1] * len(kernel), b.shape(pad.data)[2:])):
        return None
    pooled = b.like(op, pad.data, pads=pads, auto_pad=None)
    # Rounding up keeps a last window that starts in the Pad's fill, but not one that starts in the pool's padding.
    return None if op.ceil_mode and b.shape(pooled) != b.shape(op.results[0]) else pooled


@rewrite
def fuse_pad_into_pool(op: ops.AveragePool | ops.LpPool, b: Builder) -> Value | None:
    """Pool(Pad(x, p), pads = q) -> Pool(x, pads = p + q), for zeros around the image of an AveragePool or LpPool"""
    pad = op.X.owner
    if not isinstance(pad, ops.Pad) or pad.mode != "constant" or pad.constant_value or op.ceil_mode:
        return None
    pads, kernel = _total_pads(op, pad, b), op.kernel_shape
    if any(step != 1 for step in op.dilations or ()):
        return None
    for size, window, before, after in zip(b.shape(pad.data)[2:], kernel, pads, pads[len(kernel) :]):
        has_data = max(before, after) < window and b.sizes.is_positive(size)
        if not has_data and b.target.has(Behavior.REFUSES_WINDOWS_WITHOUT_DATA):
            return None
    if isinstance(op, ops.LpPool):
        return b.like(op, pad.data, pads=pads, auto_pad=None)
    if any(op.pads or ()) and not op.count_include_pad:
        return None
    return b.like(op, pad.data, pads=pads, auto_pad=None, count_include_pad=1)


def _fill_alike(first: ops.Pad, second: ops.Pad) -> bool:
    if (value := first.operand("constant_value")) and value is second.operand("constant_value"):
        return True
    one, other = (0 if each.constant_value is None else each.constant_value for each in (first, second))
    return one == other and (one != 0 or math.copysign(1, one) == math.copysign(1, other))


def _amounts(op: ops.Pad, b: Builder) -> tuple[int, ...]:
    """What is added before each axis, then after each. It declines a Pad that crops."""
    pairs = b.pad_amounts(op)
    amounts = as_ints([pair[side] for side in (0, 1) for pair in pairs])
    if not amounts:
        raise Unknown("the amounts of padding are not constants")
    if min(amounts) < 0:
        raise Mismatch("the Pad crops its operand")
    return amounts


def _total_pads(op: Windowed, pad: ops.Pad, b: Builder, perm: Perm | None = None) -> list[int]:
    """The `pads` attribute with which `op` also does the work of `pad`. `perm` is of a Transpose between them."""
    amounts = _amounts(pad, b)
    before, after = amounts[: len(amounts) // 2], amounts[len(amounts) // 2 :]
    if perm:
        before, after = permute(before, perm), permute(after, perm)
    spatial = before[2:] + after[2:]
    own = op.pads or (0,) * len(spatial)
    is_explicit = op.auto_pad == "NOTSET" or (op.auto_pad == "VALID" and not any(own))
    if not is_explicit:
        raise Mismatch("the op's own padding comes from auto_pad")
    if any(before[:2] + after[:2]):
        raise Mismatch("the Pad widens the batch or channel axis")
    return [p + q for p, q in zip(spatial, own)]
