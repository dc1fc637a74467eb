"""Computing the results of an op from the values of its operands, as ONNX Runtime would.

An evaluator declines what would fail at run time, what is undefined, and where ONNX Runtime and the standard disagree.
It also declines work that is out of proportion to its operands and results.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from xdsl.ir import Operation

from onnx_dialect import traits
from onnx_dialect.dtypes import Array
from onnx_dialect.match_failure import MatchFailure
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
from onnx_opt_passes.evaluation.registry import EVALUATORS, Declined
from onnx_opt_passes.evaluation.work import require_affordable
from onnx_opt_passes.strictness import IS_STRICT

__all__ = ["can_evaluate", "evaluate"]


def can_evaluate(op: Operation) -> bool:
    """Whether ops of this class have an evaluator. It may still decline."""
    return type(op) in EVALUATORS or type(op) in TRUSTED


def evaluate(op: Node, opsets: Opsets, inputs: Sequence[Array | None]) -> Sequence[Array] | None:
    """One array per result, given one per operand; `None` if the op is better left to the runtime.

    A result may be a view of an input. Ops that only move data also take object arrays of anything.
    """
    if not can_evaluate(op):
        return None
    are_scalars = all(each is None or not each.ndim for each in inputs)
    if are_scalars and inputs and inputs[0] is not None and _is_elementwise(type(op)):
        # NumPy 1 widens an array without axes when it meets a Python number, so the first operand gets an axis.
        lifted = evaluate(op, opsets, [inputs[0].reshape(1), *inputs[1:]])
        return lifted and [each.reshape(()) for each in lifted]
    evaluator = EVALUATORS.get(type(op))
    try:
        for each in inputs:
            if each is not None and not each.size:
                # NumPy builds masks and indices for the other axes of an empty array, however long they are.
                require_affordable(8 * math.prod(filter(None, each.shape)))
        with np.errstate(all="ignore"):
            found = evaluator(op, *inputs) if evaluator else evaluate_by_reference(op, opsets, inputs)
    except (Declined, MatchFailure):
        return None
    except Exception:
        # This is a bug in an evaluator. Users lose only a fold by it, but the tests must see it.
        if IS_STRICT:
            raise
        return None
    results = [np.asarray(each) for each in found] if type(found) is list else [np.asarray(found)]
    return results[: len(op.results)] if len(results) >= len(op.results) else None


@cache
def _is_elementwise(cls: type[Node]) -> bool:
    return any(cls.has_trait(each) for each in (traits.Unary, traits.Broadcasting, traits.BroadcastsToFirst))
