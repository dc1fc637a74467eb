"""Forms of ops with which more than one runtime has trouble."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.harms import ValueFacts


def is_cube(op: ops.Pow, facts: ValueFacts) -> bool:
    return bool(facts.splat(op.Y) == 3)


def is_padded_unevenly(op: ops.AveragePool, facts: ValueFacts) -> bool:
    pads = op.pads or ()
    return pads[: len(pads) // 2] != pads[len(pads) // 2 :]


def has_other_slope_than_per_channel(op: ops.PRelu, facts: ValueFacts) -> bool:
    data, slope = facts.static_sizes(op.X), facts.static_sizes(op.slope)
    if data is None or slope is None or not facts.is_constant(op.slope):
        return True
    return any(size != 1 and axis != 1 for axis, size in enumerate(slope, len(data) - len(slope)))


def batch_size(op: ops.LSTM | ops.GRU | ops.RNN, facts: ValueFacts) -> int | None:
    """`None` if it is not a number."""
    sizes = facts.static_sizes(op.X)
    return sizes[0 if op.layout else 1] if sizes and len(sizes) == 3 else None
