"""The masks of attention: collecting what is done to the scores into one, and recognizing a causal one."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.heads import in_shape
from onnx_opt_passes.rules.matching.operands import with_number
from onnx_opt_passes.rules.matching.ramps import ramp_of
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder
from onnx_opt_passes.rules.matching.value_ranges import range_of
from onnx_opt_passes.rules.matching.written_attention import WrittenAttention, scaling_of

_ABSORBING = -1e30
"""A score that is added to this or less is lost in rounding, so adding it is the same as putting it in its place."""
_EXCLUDING = -1e9
"""A score of this or less gets no weight beside a real one."""


@dataclass
class Scoring:
    """The scores are `softcap * tanh(product * scale / softcap) + mask`. A softcap of 0 stands for no tanh."""

    scale: float
    softcap: float = 0.0
    mask: Value | None = None


def is_regrouped(attention: WrittenAttention, shape: Shape, b: Builder) -> bool:
    """Whether the scores are anywhere laid out in other axes than this 4-D shape, apart from a single head."""
    return attention.has_views or (b.rank(attention.product.result) != 4 and shape[1] != 1)


def scoring_of(attention: WrittenAttention, scale: float, shape: Shape, dtype: DType, b: Builder) -> Scoring:
    """What the steps of `attention` amount to, for scores of this 4-D shape and this type."""
    found = Scoring(scale)

    def aligned(mask: Value, step: ops.Node) -> Value:
        if is_regrouped(attention, shape, b):
            return _regrouped(mask, step, shape, b)
        return b.Unsqueeze(mask, [1]) if b.rank(mask) == b.rank(attention.product.result) == 3 else mask

    for index, (op, scores) in enumerate(attention.steps):
        is_last = index == len(attention.steps) - 1
        if isinstance(op, VIEWS) or (isinstance(op, ops.Cast) and is_last):
            continue
        others = [each for each in operands_of(op) if each is not scores]
        match op:
            case ops.Mul() | ops.Div() if scaling := scaling_of(op.result, b):
                found.softcap *= scaling[1]
                found.scale *= scaling[1]
                found.mask = found.mask and b.Mul(found.mask, b.constant(scaling[1], dtype))
            case ops.Tanh() if not found.mask and not found.softcap:
                found.softcap = 1.0
            case ops.Add():
                bias = aligned(in_type(b, others[0], dtype), op)
                found.mask = b.Add(found.mask, bias) if found.mask else bias
            case ops.Where(condition) if (fill := b.splat(others[1])) is not None:
                if is_last and _ABSORBING < float(fill) <= _EXCLUDING and not found.mask:
                    fill = _ABSORBING
                if not float(fill) <= _ABSORBING:
                    raise Mismatch("a Where puts a number in place of scores that a mask cannot stand for")
                arms = [found.mask or b.constant(0, dtype), b.constant(fill, dtype)]
                condition = aligned(condition, op)
                found.mask = b.Where(condition, *(arms if scores is op.X else arms[::-1]))
            case ops.Max() if float(floor := b.splat(others[0])) <= _ABSORBING:
                if not found.mask:  # Only saves time, since the builder would refuse None.
                    raise Mismatch("a Max puts a floor under scores that have no mask")
                found.mask = b.Max(found.mask, b.constant(floor, dtype))
            case _:
                raise Mismatch(f"Attention cannot do what the {op.op_type} does to the scores")
    return found


def _regrouped(mask: Value, step: ops.Node, shape: Shape, b: Builder) -> Value:
    """A mask that broadcasts against `shape` as it does in `step`, which splits the batch in another way."""
    batch, sizes = b.shape(step.result)[:-2], b.shape(mask)
    if batch == shape[:2] or len(sizes) <= 2:
        return mask
    if set(sizes[:-2]) == {1}:
        return in_shape(b, mask, sizes[-2:])
    if sizes[:-2] != batch:  # Only saves time.
        mask = b.Expand(mask, SizeBuilder(b, operands_of(step)).vector((*batch, 1, 1)))
    return in_shape(b, mask, (*shape[:2], *sizes[-2:]))


def keeping_masked_rows(mask: Value, zeroes_nan: bool, b: Builder) -> Value:
    """A mask with which Attention treats a row that is masked wholly as the written-out ops do.

    Attention gives 0 for a row of -inf, and runtimes do so for the lowest float too. Written out, the lowest float
    gives all keys the same weight, and -inf gives NaN unless that is then made 0.
    """
    dtype = b.dtype(mask)
    lowest = np.finfo(dtype.numpy).min
    low = range_of(mask, b).low
    if low > float(lowest) or _hides_no_row(mask, b):
        return mask
    above_lowest = b.constant(np.nextafter(lowest, dtype.numpy.type(0)), dtype)
    if low == float(lowest):
        return _before_slices(mask, lambda whole: b.Max(whole, above_lowest), b)
    if not zeroes_nan:
        # This adds 0 to most rows, one step to a row that reaches only the lowest float, and inf to a row of -inf.
        row_maxima = b.ReduceMax(mask, [-1]) if b.rank(mask) else mask
        return b.Add(mask, b.Relu(b.Sub(above_lowest, row_maxima)))
    if kept := _as_condition(mask, b):
        return kept
    lowest_value = b.constant(lowest, dtype)
    return _before_slices(mask, lambda whole: b.Where(b.Equal(whole, lowest_value), above_lowest, whole), b)


def _as_condition(mask: Value, b: Builder) -> Value | None:
    """Where the scores stay as they are, if `mask` makes all others -inf."""
    match mask.owner:
        case ops.Where(kept, x, y) if (b.splat(x), b.splat(y)) == (0, -math.inf):
            return kept
    return None


def may_swamp_scores(mask: Value, b: Builder) -> bool:
    """Whether `mask` may add a finite number to a score that still counts. In float16, that rounds the score away."""
    return not (_as_condition(mask, b) or _hides_no_row(mask, b))


def in_type(b: Builder, value: Value, dtype: DType) -> Value:
    return value if b.dtype(value) is dtype else b.Cast(value, to=dtype)


def _before_slices(mask: Value, function: Callable[[Value], Value], b: Builder) -> Value:
    """An elementwise function of `mask`. Where each layer slices one mask, they can then share the result."""
    if isinstance(op := mask.owner, ops.Slice):
        return b.like(op, function(op.data), *operands_of(op)[1:])
    return function(mask)


def _hides_no_row(mask: Value, b: Builder) -> bool:
    try:
        return b.sizes.at_most(0, causal_offset(mask, b))
    except MatchFailure:
        return False


def causal_offset(mask: Value, b: Builder) -> Dim:
    """The offset for which `mask` lets query i see key j exactly if j <= i + offset, and adds nothing to their score.

    This holds for the mask's own last two axes. The caller must know that they do not broadcast.
    """
    if b.dtype(mask) is DType.BOOL:
        return _diagonal(mask, True, b)
    if b.is_constant(mask):
        array = b.array(mask)
        if ((array == 0) | (array <= np.float64(_EXCLUDING))).all():
            return _diagonal_of_array(array == 0)
    match op := mask.owner:
        case ops.Where(condition, x, y) if b.shape(condition)[-2:] == b.shape(mask)[-2:]:
            for kept, fill in (x, y), (y, x):
                if b.splat(kept) == 0 and _excludes(fill, b):
                    return _diagonal(condition, kept is x, b)
        case ops.Trilu(fill, k) if op.upper and _excludes(fill, b):
            return (b.content(k)[0] if k else 0) - 1
        case ops.Max():
            for source, floor in with_number(b, op):
                if float(floor) <= _EXCLUDING:
                    return causal_offset(source, b)
        case ops.Node():
            source, shift = _selected_from(op, b)
            return causal_offset(source, b) + shift
    raise Mismatch("the mask is not known to be causal")


def _excludes(fill: Value, b: Builder) -> bool:
    return (number := b.splat(fill)) is not None and float(number) <= _EXCLUDING


def _diagonal(condition: Value, is_lower: bool, b: Builder) -> Dim:
    """The offset for which `condition` equals `is_lower` exactly where j <= i + offset."""
    if b.is_constant(condition):
        return _diagonal_of_array(b.array(condition).astype(bool) == is_lower)
    match op := condition.owner:
        case ops.Not(x):
            return _diagonal(x, not is_lower, b)
        case ops.Cast(x) if op.to is DType.BOOL:
            return _diagonal(x, is_lower, b)
        case ops.Trilu(ones, k) if bool(op.upper) != is_lower and b.splat(ones):
            return (b.content(k)[0] if k else 0) - bool(op.upper)
        case ops.Less() | ops.LessOrEqual() | ops.Greater() | ops.GreaterOrEqual():
            is_less, is_strict = isinstance(op, ops.Less | ops.LessOrEqual), isinstance(op, ops.Less | ops.Greater)
            columns, rows = (op.A, op.B) if is_less == is_lower else (op.B, op.A)
            shape = b.shape(condition)
            return (
                _first_position(rows, -2, shape, b) - _first_position(columns, -1, shape, b) - (is_strict == is_lower)
            )
        case ops.Node():
            source, shift = _selected_from(op, b)
            return _diagonal(source, is_lower, b) + shift
    raise Mismatch("the mask is not known to be causal")


def _first_position(positions: Value, axis: int, shape: Shape, b: Builder) -> Dim:
    """Where `positions` start, if they count up along all of that axis of `shape`."""
    ramp, sizes = ramp_of(positions, b), b.shape(positions)
    if (ramp.step, ramp.axis) != (1, len(sizes) + axis) or sizes[axis] != shape[axis]:
        raise Mismatch("the mask does not compare the positions of the queries with those of the keys")
    return ramp.start


def _diagonal_of_array(visible: np.typing.NDArray[np.bool_]) -> int:
    if visible.ndim >= 2 and visible.size:
        offset = int(visible[(0,) * (visible.ndim - 1)].sum()) - 1
        if (visible == np.tri(visible.shape[-2], visible.shape[-1], offset, bool)).all():
            return offset
    raise Mismatch("the constant mask is not causal")


def _selected_from(op: ops.Node, b: Builder) -> tuple[Value, Dim]:
    """The mask whose matrices `op` regroups, repeats or crops, and by how much that shifts their diagonal."""
    if isinstance(op, ops.Slice):
        rank, windows = b.rank(op.data), b.slice_windows(op)
        row, column = (windows[axis].start if axis in windows else 0 for axis in (rank - 2, rank - 1))
        if row is not None and column is not None and all(window.step == 1 for window in windows.values()):
            return op.data, row - column
    elif isinstance(op, (*VIEWS, ops.Expand)) and b.shape(operands_of(op)[0])[-2:] == b.shape(op.result)[-2:]:
        return operands_of(op)[0], 0
    raise Mismatch("the mask is not known to be causal")
