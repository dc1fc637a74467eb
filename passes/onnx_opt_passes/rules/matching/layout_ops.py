"""Ops that can work in any layout: given transposed operands and adjusted axes, they give the transposed result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import REDUCTIONS, classes_with, group_with
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axes, normal_axis
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.permutations import Perm, permute, with_axes, without_axes
from onnx_opt_passes.targets.target import Behavior

_ON_ALL_OPERANDS = classes_with(traits.Broadcasting, traits.BroadcastsToFirst) | {ops.Concat}
_ELEMENTWISE = classes_with(traits.Unary, traits.Broadcasting, traits.BroadcastsToFirst)
_ALONG_ONE_AXIS = group_with(traits.AlongOneAxis)
_SUMMING = classes_with(traits.Summing)
LAYOUT_AGNOSTIC = _ELEMENTWISE | classes_with(traits.LayoutAgnostic)


class Relayout(NamedTuple):
    """How to run an op on transposed data."""

    operand_perm: Perm
    result_perm: Perm
    parameters: Sequence[Any]
    """The operands that follow the data."""
    attributes: dict[str, Any]


def data_operands(op: Operation) -> Sequence[Value]:
    """The operands that have the op's layout, or broadcast to it."""
    return operands_of(op) if type(op) in _ON_ALL_OPERANDS else operands_of(op)[:1]


def relayout(op: ops.Node, perm: Perm, b: Builder, *, of_result: bool) -> Relayout | None:
    """How to run `op` so that its result is transposed by `perm` or, without `of_result`, so that its data is."""
    try:
        ranks = [b.rank(value) for value in data_operands(op)]
        if len(perm) != (b.rank(op.result) if of_result else max(ranks)):
            return None
        if type(op) in _ELEMENTWISE:
            keeps_rank = b.rank(op.result) == max(ranks)
            return Relayout(perm, perm, operands_of(op)[len(ranks) :], {}) if keeps_rank else None
        if isinstance(op, ops.Unsqueeze):
            added = normal_axes(op.axes, b.rank(op.result))
            wide = perm if of_result else with_axes(perm, added)
            return Relayout(without_axes(wide, added), wide, [sorted(map(wide.index, added))], {})
        dropped = _dropped_axes(op, b)
        if b.rank(op.result) + len(dropped) != max(ranks):
            return None
        wide = with_axes(perm, dropped) if of_result else perm
        return Relayout(wide, without_axes(wide, dropped), *_adjusted(op, wide, b))
    except (MatchFailure, Impossible):
        return None


def _dropped_axes(op: ops.Node, b: Builder) -> Sequence[int]:
    match op:
        case ops.Squeeze(data, axes):
            if not axes:
                raise Mismatch("a Squeeze does not name its axes")
            return normal_axes(axes, b.rank(data))
        case ops.ArgMax(data, keepdims=0) | ops.ArgMin(data, keepdims=0):
            return [normal_axis(op.axis, b.rank(data))]
        case ops.Gather(data, indices) if b.rank(indices) == 0:
            return [normal_axis(op.axis, b.rank(data))]
    return b.reduced_axes(op) if isinstance(op, REDUCTIONS) and not op.keepdims else ()  # type: ignore[attr-defined]


def _adjusted(op: ops.Node, perm: Perm, b: Builder) -> tuple[Sequence[Any], dict[str, Any]]:
    """The op's parameters and attributes, for data that is transposed by `perm`."""

    def moved(axes: Sequence[int]) -> list[int]:
        return [perm.index(axis) for axis in normal_axes(axes, len(perm))]

    if _depends_on_order(op, b):
        raise Mismatch("the result may depend on the order in which the elements are visited")
    parameters = operands_of(op)[len(data_operands(op)) :]
    if isinstance(op, _ALONG_ONE_AXIS):
        return parameters, {"axis": moved([op.axis])[0]}  # type: ignore[attr-defined]
    if isinstance(op, REDUCTIONS) and (reduced := b.reduced_axes(op)):
        return [sorted(moved(reduced))], {}
    match op:
        case ops.Squeeze():
            return [sorted(moved(_dropped_axes(op, b)))], {}
        case ops.Slice():
            starts, ends = op.operand("starts") or op.starts, op.operand("ends") or op.ends
            axes = op.axes or tuple(range(len(b.dims(op, "starts") or ())))
            return [starts, ends, moved(axes), op.operand("steps")], {}
        case ops.Pad():
            before, after = zip(*permute(b.pad_amounts(op), perm))
            if (pads := as_ints(before + after)) is not None:
                return [pads, op.operand("constant_value")], {}
        case ops.Tile(_, repeats) if b.shape(repeats) == (len(perm),):
            return [b.array(repeats)[[*perm]]], {}
        case ops.Resize(axes=None) if _resizes_only_images(op, perm, b):
            return [op.roi, *(_per_axis(each, perm, b) for each in (op.scales, op.sizes))], {}
        case ops.QuantizeLinear(_, scale) | ops.DequantizeLinear(_, scale) if b.shape(scale) in ((), (1,)):
            return parameters, {}
    raise Mismatch(f"the parameters of {op.op_type} cannot be adjusted to another layout")


def _depends_on_order(op: ops.Node, b: Builder) -> bool:
    """Whether the order of the elements in memory may decide how a sum rounds, or whether NaN wins a maximum."""
    if type(op) in _SUMMING and b.must_stay_exact(op):
        return True
    return isinstance(op, ops.ReduceMax | ops.ReduceMin) and not b.dtype(op.data).is_integer


def _resizes_only_images(op: ops.Resize, perm: Perm, b: Builder) -> bool:
    """Whether the target can still run the Resize in the new layout, and as fast."""
    if op.coordinate_transformation_mode == "tf_crop_and_resize" or op.keep_aspect_ratio_policy != "stretch":
        return False
    if not b.target.has(Behavior.RESIZES_ONLY_IMAGES_WELL):
        return True
    if len(perm) != 4:
        return False
    if op.scales and b.shape(op.scales) == (len(perm),):
        return all(b.array(op.scales)[axis] == 1 for axis in perm[:2])
    return permute(b.shape(op.X), perm[:2]) == permute(b.shape(op.result), perm[:2])


def _per_axis(value: Value | None, perm: Perm, b: Builder) -> Any:
    return b.array(value)[[*perm]] if value and b.shape(value) == (len(perm),) else value
