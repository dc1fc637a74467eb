"""Inference for RotaryEmbedding."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Result
from onnx_opt_passes.analysis.shapes.registry import infers


@infers(ops.RotaryEmbedding)
def _rotary_embedding(op: ops.RotaryEmbedding, known: FactTable) -> Result:
    """Nothing is learned about the tables, because some runtimes broadcast them."""
    return Result(known.shape(op.X))
