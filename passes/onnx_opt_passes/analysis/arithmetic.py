"""How many multiply-adds one run of a model takes."""

from __future__ import annotations

from collections.abc import Hashable

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import MatchFailure
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.control_flow import trip_count
from onnx_opt_passes.analysis.sizes.estimates import typical_size
from onnx_opt_passes.targets.work import multiply_adds


def count_multiply_adds(analysis: Analysis) -> int:
    """At typical sizes. An If counts as its costlier branch, and a loop of unknown length as one trip."""
    analysis.visit(analysis.function.body.block)
    analysis.sizes.is_learning = False
    return _Counter(analysis).of_block(analysis.function.body.block)


class _Counter:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._calls: dict[Hashable, int] = {}

    def of_block(self, block: Block) -> int:
        return sum(map(self._of_op, block.ops))

    def _of_op(self, op: Operation) -> int:
        analysis = self._analysis
        if isinstance(op, ops.Custom) and (callee := analysis.functions.get(op.callee)):
            key = callee, *(self._shape(each) for each in op.operands if analysis.fact(each).shape is not None)
            if key not in self._calls:
                analysis.infer(op)  # This gives the values in the function the facts of this call.
                self._calls[key] = self.of_block(callee.body.block)
            return self._calls[key]
        if op.regions and isinstance(op, ops.Node):
            trips = trip_count(op, analysis) if isinstance(op, ops.Loop) else None
            once = max(self.of_block(region.block) for region in op.regions)
            return once if trips is None else once * typical_size(trips, analysis.sizes)
        try:
            return int(multiply_adds(op, self._shape))
        except MatchFailure:
            return 0

    def _shape(self, value: Value) -> tuple[int, ...]:
        return tuple(typical_size(size, self._analysis.sizes) for size in self._analysis.shape(value))
