"""What an opset cannot express: what its schemas refuse, and the forms that they let pass but do not define."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import REDUCTIONS
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.schemas import Parameter, Schema
from onnx_dialect.signatures import value_faults
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import shape_of
from onnx_opt_passes.rewriting.queries import Queries


class Limit(NamedTuple):
    op: tuple[type[ops.Node], ...] | type[ops.Node]
    opsets: range
    """The opsets that do not have the form."""
    applies: Callable[[Any, Queries], object]
    form: str
    """Completes "Opset N has no OP with ..."."""


def schema_objection(op: ops.Node, opset: int, b: Queries) -> str | None:
    """Why `op` does not fit its schema in `opset`, if it does not."""
    schema = op.schema(opset)
    for name in op.properties:
        if name not in schema.attributes and name in op.schema().attributes:
            return f"it has no attribute '{name}' in opset {opset}"
    for value, parameter in typed_values(op, schema):
        if (dtype := b.dtype(value)) and f"tensor({dtype})" not in parameter.types:
            return f"its '{parameter.name}' cannot be {dtype} in opset {opset}"
    fault = next(value_faults(op, schema), None)
    return fault and f"in opset {opset} it {fault}"


def typed_values(op: ops.Node, schema: Schema) -> Iterator[tuple[Value, Parameter]]:
    """Each operand and result that is not omitted, with what the schema says about it."""
    for values, parameter_at in ((operands_of(op), schema.operand), (op.results, schema.result)):
        yield from ((value, parameter_at(index)) for index, value in enumerate(values) if not is_absent(value))


def exceeded_limit(op: ops.Node, opset: int, b: Queries, source_opset: int | None = None) -> str | None:
    """A form of `op` that `source_opset` has and `opset` does not. One that cannot be ruled out counts."""
    for limit in _limits_for(type(op), opset):
        try:
            if source_opset not in limit.opsets and limit.applies(op, b):
                return limit.form
        except MatchFailure as failure:
            return f"{limit.form}, which this one may have: {failure}"
    return None


@cache
def _limits_for(cls: type[ops.Node], opset: int) -> list[Limit]:
    return [limit for limit in LIMITS if issubclass(cls, limit.op) and opset in limit.opsets]


# Questions that the patterns ask as well

WITH_AXIS = (
    *(ops.ArgMax, ops.ArgMin, ops.Compress, ops.Concat, ops.Flatten, ops.Split),
    *(ops.SoftmaxV11, ops.LogSoftmaxV11, ops.HardmaxV11),
)
WITH_AXES: tuple[type[ops.Node], ...] = (*REDUCTIONS, ops.Squeeze, ops.Unsqueeze, ops.Slice)
POOLS = (ops.MaxPool, ops.AveragePool, ops.LpPool)


def may_be_negative(indices: Value, b: Queries) -> bool:
    if tensor := constant_of(indices):
        return bool((tensor.array() < 0).any())
    if (content := b.fact(indices).content) is not None and all(b.sizes.at_most(0, each) for each in content):
        return False
    is_position = isinstance(indices.owner, ops.ArgMax | ops.ArgMin | ops.NonZero)
    return not is_position and (may_be_negative, indices) not in b.memo


def not_negative(indices: Value, b: Queries) -> Value:
    """`indices`, after noting that the pattern that built them has made sure of their sign."""
    b.memo[may_be_negative, indices] = False
    return indices


def is_per_axis(op: ops.QuantizeLinear | ops.DequantizeLinear, b: Queries) -> bool:
    return b.shape(op.operands[1]) not in ((), (1,))


def window_extents(op: ops.MaxPool | ops.AveragePool | ops.LpPool) -> list[int]:
    """How many elements a window spans on each axis, with the gaps that dilation leaves."""
    dilations = op.dilations or [1] * len(op.kernel_shape)
    return [(size - 1) * dilation + 1 for size, dilation in zip(op.kernel_shape, dilations)]


# The table


def _before(opset: int) -> range:
    return range(opset)


def _from(opset: int) -> range:
    return range(opset, ops.OPSETS[""].stop)


def _has_negative_scan_axis(op: ops.Scan, b: Queries) -> bool:
    return any(axis < 0 for axis in (*(op.scan_input_axes or ()), *(op.scan_output_axes or ())))


def _has_branches_of_other_shapes(op: ops.If, b: Queries) -> bool:
    for pair in zip(terminator_of(op.then_branch).operands, terminator_of(op.else_branch).operands):
        # ONNX's check compares the declarations, so they count even where they are stale.
        for first, second in [b.fact(value).shape for value in pair], [shape_of(value.type) for value in pair]:
            if first is None or second is None:
                continue
            known = [(one, other) for one, other in zip(first, second) if one is not None and other is not None]
            if len(first) != len(second) or any(b.sizes.differ(*sizes) for sizes in known):
                return True
    return False


def _drops_last_window(op: ops.MaxPool | ops.AveragePool | ops.LpPool, b: Queries) -> bool:
    """Runtimes drop such a window in every opset, but ONNX's older shape inference counts it."""
    if not op.ceil_mode or op.auto_pad != "NOTSET":
        return False
    count, sizes = len(op.kernel_shape), (b.static_sizes(op.X) or ())[2:]
    pads, strides = op.pads or [0] * 2 * count, op.strides or [1] * count
    return any(
        size is not None and -((extent - size - before - after) // stride) * stride >= size + before
        for size, extent, stride, before, after in zip(sizes, window_extents(op), strides, pads, pads[count:])
    )


def _has_short_mask(op: ops.Attention, b: Queries) -> bool:
    mask, keys = op.attn_mask and b.fact(op.attn_mask).shape, b.fact(op.K).shape
    if not mask or not keys:
        return False
    length = keys[-2] + (b.shape(op.past_key)[-2] if op.past_key else 0)
    return b.sizes.differ(mask[-1], length)


def _may_shift_too_far(op: ops.BitShift, b: Queries) -> bool:
    return not b.is_constant(op.Y) or bool((b.array(op.Y) >= b.dtype(op.Y).bits).any())


def _has_open_bound_of_other_type(op: ops.Clip, b: Queries) -> bool:
    """An open bound is the largest float before opset 11, and the largest number of the element type from then on."""
    return b.dtype(op.input) in (DType.DOUBLE, DType.FLOAT16) and not {"min", "max"} <= op.properties.keys()


def _has_unsorted_axes(op: ops.Squeeze, b: Queries) -> bool:
    """ONNX's older shape inference finds a wrong rank for these."""
    axes = [*(b.ints(op, "axes") or ())]
    return axes != sorted(axes)


def _has_crossed_bounds(op: ops.Clip, b: Queries) -> bool:
    return op.min is not None and op.max is not None and not op.min <= op.max


def _has_scales_and_sizes(op: ops.Resize, b: Queries) -> bool:
    return bool(op.operand("scales") and op.operand("sizes"))


def _transforms(mode: str) -> Callable[[ops.Resize, Queries], bool]:
    return lambda op, b: op.coordinate_transformation_mode == mode


def _has_mask(op: ops.Dropout, b: Queries) -> bool:
    return op.result_count > 1


LIMITS = [
    Limit(
        (ops.Sum, ops.Mean, ops.Min, ops.Max),
        _before(8),
        lambda op, b: len(op.operands) > 1 and len({*map(b.shape, op.operands)}) > 1,
        "broadcasting",
    ),
    Limit(ops.Upsample, _from(10), lambda op, b: True, "this name any more"),
    Limit(ops.Scatter, _from(11), lambda op, b: True, "this name any more"),
    Limit(WITH_AXIS, _before(11), lambda op, b: (op.axis or 0) < 0, "a negative axis"),
    Limit(WITH_AXES, _before(11), lambda op, b: min(b.ints(op, "axes") or [0]) < 0, "a negative axis"),
    Limit(ops.Squeeze, _before(11), _has_unsorted_axes, "unsorted axes"),
    Limit((ops.TopK, ops.OneHot), _before(11), lambda op, b: op.axis < -1, "a negative axis"),
    Limit(ops.Scan, _before(11), _has_negative_scan_axis, "a negative axis"),
    Limit(
        (ops.Gather, ops.Scatter, ops.OneHot),
        _before(11),
        lambda op, b: may_be_negative(op.indices, b),
        "indices that may be negative",
    ),
    Limit(ops.If, _before(11), _has_branches_of_other_shapes, "branches that give different shapes"),
    Limit(ops.Clip, _before(11), _has_open_bound_of_other_type, "an open bound for this element type"),
    Limit(ops.Clip, _before(11), _has_crossed_bounds, "a lower bound above the upper one"),
    Limit(ops.Dropout, _before(10), _has_mask, "a boolean mask"),
    Limit(ops.Dropout, _from(10), _has_mask, "a mask of the data's type"),
    Limit(ops.Dropout, _before(12), _has_mask, "a defined mask"),
    Limit(ops.Dropout, _from(12), _has_mask, "an undefined mask"),
    Limit((ops.QuantizeLinear, ops.DequantizeLinear), _before(13), is_per_axis, "a scale for each channel"),
    Limit(ops.Resize, _from(13), _transforms("tf_half_pixel_for_nn"), "the mode tf_half_pixel_for_nn"),
    Limit(ops.Resize, _from(13), _has_scales_and_sizes, "both scales and sizes"),
    Limit(ops.BatchNormalization, _from(14), lambda op, b: op.result_count > 1 and not op.training_mode, "statistics"),
    Limit(ops.Split, _from(18), lambda op, b: not op.operand("split") and not op.num_outputs, "no count of outputs"),
    Limit(
        (ops.ScatterElements, ops.ScatterND),
        _before(18),
        lambda op, b: op.reduction in ("min", "max"),
        "the reduction min or max",
    ),
    Limit(ops.Pad, _before(19), lambda op, b: op.mode == "wrap", "the mode wrap"),
    Limit(ops.Resize, _before(19), _transforms("half_pixel_symmetric"), "the mode half_pixel_symmetric"),
    Limit(ops.GridSampleV16, _before(20), lambda op, b: b.rank(op.X) != 4, "other than two spatial axes"),
    Limit(POOLS, _before(22), _drops_last_window, "a last window that starts in the padding"),
    Limit(ops.Attention, _before(24), _has_short_mask, "a mask that is shorter than the keys"),
    Limit(ops.Mod, _before(28), lambda op, b: b.dtype(op.A).is_float and not op.fmod, "floats and fmod=0"),
    Limit(ops.BitShift, _before(28), _may_shift_too_far, "a shift that may exceed the width"),
    Limit(ops.Gemm, _before(29), lambda op, b: len(b.fact(op.A).shape or (0, 0)) != 2, "an A that is not a matrix"),
    Limit(ops.ScatterND, _before(29), lambda op, b: (b.fact(op.indices).shape or (1,))[-1] == 0, "empty index tuples"),
]
