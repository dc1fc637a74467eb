"""The limit on the work that evaluating one op may take. A step is about a nanosecond of processor time."""

from __future__ import annotations

from onnx_opt_passes.evaluation.registry import require

_FREE_STEPS = 1 << 27
_STEPS_PER_ELEMENT = 64


def is_affordable(steps: float, elements: float) -> bool:
    """Whether the work is in proportion to the `elements` of the op's operands and results."""
    return steps <= _FREE_STEPS + _STEPS_PER_ELEMENT * elements


def require_affordable(steps: float, elements: float = 0) -> None:
    require(is_affordable(steps, elements))


def product_steps(multiplications: int, is_float: bool) -> int:
    """The steps for a product of matrices. NumPy hands floats to BLAS, and multiplies integers in a plain loop."""
    return multiplications // 32 if is_float else multiplications
