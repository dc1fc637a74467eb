"""Keys for caching the inference of ops. Layers repeat, so most ops have the same key as an earlier one."""

from __future__ import annotations

from collections.abc import Hashable

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import operands_of
from onnx_opt_passes.analysis.attribute_keys import properties_key
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.registry import BY_FACTS_ALONE

_MAY_HOLD_SIZES = frozenset({DType.INT64, DType.INT32, DType.UNDEFINED})


def inference_key(op: ops.Node, known: FactTable) -> Hashable | None:
    """All that the op's inference reads, or `None` if it may read more than attributes and the facts of operands."""
    if type(op) not in BY_FACTS_ALONE:
        return None
    key: list[Hashable] = [type(op), properties_key(op), len(op.results)]
    for operand in operands_of(op):
        fact = known.fact(operand)
        key.append(fact)
        # A list of sizes that is too long for its fact may be read from the constant.
        if fact.content is None and fact.dtype in _MAY_HOLD_SIZES:
            key.append(operand)
    return known.opsets.get(op.domain), known.sizes.is_learning, *key
