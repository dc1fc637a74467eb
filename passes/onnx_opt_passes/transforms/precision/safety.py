"""Finding the ops that float16 would get wrong, although it is legal for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.attributes import Kind, to_python
from onnx_dialect.fast_ir import Value, operands_of, producers_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.almost_one import reads_almost_one
from onnx_opt_passes.analysis.magnitudes import SATURATING, SOFTMAXES, Magnitudes
from onnx_opt_passes.transforms.precision.groups import Groups

_LAYERS = classes_with(traits.Layer)
_NORMALIZATIONS = classes_with(traits.Normalization)
_QUANTIZED = classes_with(traits.QuantizePair)
_ROUNDING = classes_with(traits.RoundsToWhole) | {ops.Mod, ops.Range, ops.OneHot}
_WITH_WIDE_INTERMEDIATES = (
    *(ops.InstanceNormalization, ops.GroupNormalizationV18, ops.LpNormalization, ops.MeanVarianceNormalization),
    *(ops.LRN, ops.LpPool, ops.GlobalLpPool, ops.ReduceLogSum, ops.ReduceLogSumExp, ops.Softplus, ops.Mish),
    *(ops.DFT, ops.STFT, ops.NegativeLogLikelihoodLoss, ops.SoftmaxCrossEntropyLoss),
)
"""They are defined by squares, exponentials or long sums, and have no `stash_type` that asks for these in float."""
_WITH_COORDINATES = (
    *(ops.GridSample, ops.GridSampleV16, ops.AffineGrid, ops.DeformConv),
    *(ops.RoiAlign, ops.RoiAlignV10, ops.MaxRoiPool),
)
_SENSITIVE = (ops.Sin, ops.Cos, ops.Tan, ops.Log)
"""An angle needs all of its digits, and a logarithm needs the smallest numbers."""
FLOAT16_MAX = 65504.0
_SMALLEST_ATTRIBUTE = 2.0**-17
"""Down to here, float16 is within half a percent. That covers the usual epsilon of 1e-5."""


def keep_unsafe_groups(groups: Groups, magnitudes: Magnitudes, exact: Set[Operation]) -> None:
    """`exact` are the ops whose floats later become whole numbers."""
    precise = [op for op in groups.of_op if op in exact]
    for op, group in groups.of_op.items():
        if op in exact:
            group.keep("its result is rounded to a size, an index or a quantized number later")
        elif isinstance(op, ops.CastLike) and not groups.dtype(op.result).is_float:
            group.keep("it rounds to a whole number")
        elif isinstance(op, ops.Node) and (reason := _inherent_hazard(op) or _range_hazard(op, magnitudes)):
            group.keep(reason)
    for channel, group in groups.of_channels:
        values = (*channel.arguments, *channel.results)
        if hazard := next(filter(None, (magnitudes[value].hazard for value in values)), None):
            group.keep(f"it passes on a value that {hazard}")
        elif any(_accumulates(argument, channel.sources[-1]) for argument in channel.arguments):
            group.keep("it accumulates a value over its trips")

    precise += [op for op in groups.of_op if type(op) in _ROUNDING]
    starts = (value for op in precise for value in operands_of(op))
    _keep_sources(groups, starts, lambda op: op in exact, "it passes on a value that is rounded later")
    starts = (operands_of(op)[0] for op in groups.of_op if isinstance(op, _SENSITIVE))
    _keep_sources(groups, starts, lambda op: not _has_weights(op), "it computes an angle or the operand of a Log")
    starts = (value for op in groups.of_op if reads_almost_one(op) for value in operands_of(op))
    _keep_sources(groups, starts, lambda op: type(op) not in _LAYERS, "its result's distance from 1 matters")


def _inherent_hazard(op: ops.Node) -> str | None:
    kinds = op.schema().attributes
    if isinstance(op, _WITH_WIDE_INTERMEDIATES) or getattr(op, "training_mode", None) == 1:
        return "it may overflow inside"
    if isinstance(op, (*_WITH_COORDINATES, *_SENSITIVE)) or type(op) in _ROUNDING:
        return "its operands need more digits than float16 has"
    if getattr(op, "reduction", None) in ("add", "mul", "min", "max"):
        return "it reduces into its result"
    if any(type(source) in _QUANTIZED for source in producers_of(operands_of(op))):
        return "it belongs to a quantized op"
    if kinds.keys() & {"dtype", "output_datatype", "output_dtype"} and not isinstance(op, ops.SequenceEmpty):
        return "it generates numbers, which runtimes do in float"
    for name, attribute in op.properties.items() if "stash_type" not in kinds else ():
        if kinds.get(name) is Kind.FLOAT and name != "seed" and not _fits(to_python(attribute)):
            return f"float16 cannot hold its attribute '{name}'"
    return None


def _fits(number: float) -> bool:
    return abs(number) in (0, float("inf")) or _SMALLEST_ATTRIBUTE <= abs(number) <= FLOAT16_MAX


def _range_hazard(op: ops.Node, magnitudes: Magnitudes) -> str | None:
    for index, value in enumerate(operands_of(op)):
        magnitude = magnitudes[value]
        # A layer does not notice when a few of its weights, or its bias, vanish.
        may_vanish = type(op) in _LAYERS and constant_of(value) and (index > 1 or not magnitude.is_tiny)
        if magnitude.hazard and not (may_vanish and magnitude.scale <= FLOAT16_MAX):
            return f"it reads a value that {magnitude.hazard}"
    hazard = next(filter(None, (magnitudes[result].hazard for result in op.results)), None)
    return hazard and f"it makes a value that {hazard}"


def _accumulates(argument: Value, yielded: Value) -> bool:
    """Whether each trip adds to a carried value, or scales it. In float16, a counter would stop at 2048."""
    pending, seen = [(yielded, False)], set()
    while pending:
        value, is_changed = state = pending.pop()
        if value is argument and is_changed:
            return True
        op = value.owner
        if state not in seen and isinstance(op, ops.Add | ops.Sub | ops.Sum | ops.Mul | ops.Div | ops.Identity):
            seen.add(state)
            is_changed |= not isinstance(op, ops.Identity)
            pending += [(each, is_changed) for each in operands_of(op) if op.parent is argument.owner]
    return False


def _has_weights(op: Operation) -> bool:
    """Whether it is a layer of the network, unlike the product of positions and frequencies."""
    constants = filter(None, map(constant_of, operands_of(op)))
    return type(op) in _NORMALIZATIONS or (type(op) in _LAYERS and any(tensor.is_large for tensor in constants))


def _keep_sources(groups: Groups, values: Iterable[Value], is_kept: Callable[[Operation], bool], reason: str) -> None:
    """Keep what the values are computed from, back to the first op for which `is_kept` fails."""
    channels = {value: channel for channel, _ in groups.of_channels for value in (*channel.arguments, *channel.results)}
    pending, seen = [*values], set()
    while pending:
        value = pending.pop()
        group = groups.of_value.get(value)
        if value in seen or group is None or group.op is None:
            continue
        seen.add(value)
        if value in channels:
            group.keep(reason)
            pending += channels[value].sources
        elif is_kept(group.op):
            group.keep(reason)
            pending += () if isinstance(group.op, (*SATURATING, *SOFTMAXES)) else operands_of(group.op)
