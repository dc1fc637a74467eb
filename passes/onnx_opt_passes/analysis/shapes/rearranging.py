"""Following the elements of small integer tensors through ops that only rearrange them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import MAX_CONTENT, Result, as_ints
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.evaluation import evaluate


def rearranged(op: ops.Node, known: FactTable, shape: Sequence[Dim | None], data_operands: int = 1) -> Result:
    """A result of this shape, whose elements are found by running the op on the expressions in its first operands."""
    operands = operands_of(op)
    if known.fact(operands[0]).content is None or (static := as_ints(shape)) is None:
        return Result(shape)
    inputs: list[Any] = []
    for index, operand in enumerate(operands):
        fact, is_data = known.fact(operand), index < data_operands
        if is_absent(operand):
            inputs.append(None)
        elif fact.content is None or (not is_data and as_ints(fact.content) is None):
            return Result(shape)
        else:
            inputs.append(np.array(fact.content, object if is_data else fact.dtype.numpy).reshape(fact.static_shape))
    arrays = evaluate(op, known.opsets, inputs) if math.prod(static) <= MAX_CONTENT else None
    return Result(shape, list(arrays[0].flat) if arrays else None)
