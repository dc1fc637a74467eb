"""Inference for RotaryEmbedding."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Result
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.expressions import Function, arguments_of
from onnx_opt_passes.analysis.sizes.idle_broadcasts import learn_idle_broadcasts


@infers(ops.RotaryEmbedding)
def _rotary_embedding(op: ops.RotaryEmbedding, known: FactTable) -> Result:
    """Nothing is learned about the tables, because some runtimes broadcast them."""
    # The operand may have been expanded to the sizes of the tables. Merging the heads later shows that it did not grow.
    if any(arguments_of(size, Function.BROADCAST) for size in known.shape(op.X)):
        learn_idle_broadcasts(known.sizes)
    return Result(known.shape(op.X))
