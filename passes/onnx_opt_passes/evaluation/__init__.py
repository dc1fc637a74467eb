"""Computing the results of an op from the values of its operands, as ONNX Runtime would.

An evaluator declines what would fail at run time, what is undefined, and where ONNX Runtime and the standard disagree.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from xdsl.ir import Operation

from onnx_dialect.dtypes import Array
from onnx_dialect.model import Opsets
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation import (  # noqa: F401 (importing a family registers its evaluators)
    activations,
    casts,
    elementwise,
    generators,
    indexing,
    linear_algebra,
    movement,
    ordering,
    reductions,
)
from onnx_opt_passes.evaluation.reference import TRUSTED, evaluate_by_reference
from onnx_opt_passes.evaluation.registry import EVALUATORS

__all__ = ["can_evaluate", "evaluate"]


def can_evaluate(op: Operation) -> bool:
    """Whether ops of this class have an evaluator. It may still decline."""
    return type(op) in EVALUATORS or type(op) in TRUSTED


def evaluate(op: Node, opsets: Opsets, inputs: Sequence[Array | None]) -> Sequence[Array] | None:
    """One array per result, given one per operand; `None` if the op is better left to the runtime.

    A result may be a view of an input. Ops that only move data also take object arrays of anything.
    """
    evaluator = EVALUATORS.get(type(op))
    try:
        with np.errstate(all="ignore"):
            found = evaluator(op, *inputs) if evaluator else evaluate_by_reference(op, opsets, inputs)
    except Exception:  # Besides `Declined`, numpy rejects invalid operands by many kinds of exception.
        return None
    results = [np.asarray(each) for each in found] if type(found) is list else [np.asarray(found)]
    return results[: len(op.results)] if len(results) >= len(op.results) else None
