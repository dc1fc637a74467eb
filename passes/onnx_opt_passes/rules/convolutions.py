"""Convolutions in the form for which the target has its fastest kernels."""

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.lifted_regions import Lifter
from onnx_opt_passes.targets.cost import Cost

_MIN_RETURN = 10
"""Nodes count too, so a region must save this many times what the views on its border cost."""


@rewrite(late=True, rounds=True)
def lift_convolutions(op: ops.Conv | ops.Unsqueeze, b: Builder) -> Value | None:
    """f(Conv(x [N, C, L])) -> Squeeze(f(Conv(Unsqueeze(x) [N, C, 1, L]))), where the target is faster on images

    Whole regions f of convolutions, elementwise ops, normalizations, Concat, Split, Slice and Pad get the new axis, so
    that views are needed only on their borders. A region that lies between two others joins them.
    """
    if not b.target.lifting_gain:
        return None
    if isinstance(op, ops.Unsqueeze) and op.axes not in ((2,), (-2,)):
        return None
    start = op if isinstance(op, ops.Conv) else op.data.owner
    if not isinstance(start, Operation) or not b.first_time((start, Lifter)):  # Only saves time
        return None
    assert op.parent is not None
    lifter = Lifter(op.parent, b)
    savings = {each: _time_saved(each, b) for each in lifter.connected_to(start)}
    seeds = [each for each, saving in savings.items() if saving > 0 or lifter.touches_image(each)]
    chosen: dict[Operation, None] = {}
    for region in lifter.regions_around(seeds):
        if sum(map(savings.__getitem__, region)) > _MIN_RETURN * b.target.time(Cost(nodes=lifter.added_nodes(region))):
            chosen |= region
    # No other op needs to search these again in this sweep. If this one builds the regions, a refusal holds for all.
    for each in savings.keys() - (() if op in chosen else chosen):  # Only saves time
        b.first_time((each, Lifter))
    if start not in chosen:  # Only saves time, since `op` would have no replacement.
        return None
    replacements = lifter.rebuild(chosen, op)
    result = replacements.pop(op.result, None)
    for old, new in replacements.items():
        b.replace(old, new)
    return result


def _time_saved(op: Operation, b: Builder) -> float:
    """How much sooner the target finishes `op` if it has two spatial axes. This may be negative."""
    if not b.target.lifting_gain or not isinstance(op, ops.Conv) or b.dtype(op.X) is not DType.FLOAT:
        return 0
    shape = b.fact(op.W).static_shape or ()
    if len(shape) != 3 or not all(map(b.is_constant, op.operands[1:])):
        return 0
    outputs, inputs, kernel = shape
    return b.target.lifting_gain(outputs, inputs, kernel, op.group) * b.target.time(b.work([op]))
