"""The precision that ops compute in, and checks for the values on which runtimes differ."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.registry import Evaluator, declining_on, require
from onnx_opt_passes.evaluation.work import require_affordable

EXACT_IN_DOUBLE = 2**53
"""Below this, a double holds every integer."""

_FLOATS = frozenset(dtype.numpy for dtype in DType if dtype.is_float)
_HALVES = frozenset({DType.FLOAT16.numpy, DType.BFLOAT16.numpy})


def promote_half(array: Array) -> Array:
    """Converts 16-bit floats to float32, and leaves other types as they are."""
    return array.astype(np.float32) if array.dtype in _HALVES else array


def round_to_half(array: Array, dtype: np.dtype[Any]) -> Array:
    """Rounds a float32 result to `dtype`, if that is a 16-bit float.

    It declines an overflow, which ONNX Runtime may never see because it keeps float32 from one op to the next.
    """
    if dtype not in _HALVES or array.dtype != np.float32:
        return array
    rounded = array.astype(dtype)
    require(np.array_equal(np.isinf(rounded), np.isinf(array)))
    return rounded


def arithmetic(compute: Callable[..., Any]) -> Evaluator:
    """Passes 16-bit floats to `compute` as float32, and rounds its result to the type of the first operand."""

    @functools.wraps(compute)
    def evaluator(op: Node, first: Array, *others: Array | None) -> Any:
        if first.dtype not in _HALVES:
            require(first.dtype.kind in "fiub" and first.dtype.isbuiltin != 2)  # 2 marks float8, int4 and the like.
            return compute(op, first, *others)
        wide = [each if each is None else promote_half(each) for each in others]
        return round_to_half(np.asarray(compute(op, promote_half(first), *wide)), first.dtype)

    return evaluator


def is_float(array: Array) -> bool:
    return array.dtype in _FLOATS


def has_nan(array: Array) -> bool:
    return is_float(array) and bool(np.isnan(array).any())


def has_negative_zero(array: Array) -> bool:
    return is_float(array) and bool(np.signbit(array[array == 0]).any())


def finite(array: Array) -> Array:
    """Returns `array`, and declines if it holds NaN or infinity."""
    require(np.isfinite(array).all())
    return array


def fits(array: Array, dtype: DType) -> bool:
    """Whether each element, rounded toward zero, is a value of the integer type. NaN is not."""
    low, high = dtype.bounds
    return not array.size or (low - 1 < array.min().item() and array.max().item() < high + 1)


def require_exact(magnitudes: Array, dtype: np.dtype[Any]) -> None:
    """Some integer kernels of ONNX Runtime compute in double, and saturate instead of wrapping around."""
    require((magnitudes < min(EXACT_IN_DOUBLE, np.iinfo(dtype).max + 1)).all())


def require_one_type(first: Array, *others: Array) -> None:
    """ONNX fails on operands of different types, where NumPy would promote them."""
    for other in others:
        require(other.dtype == first.dtype)


def broadcast_shape(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    with declining_on(ValueError):
        return np.broadcast_shapes(*shapes)


def require_combinable(*operands: Array) -> None:
    """The operands of an elementwise op must have one type, and shapes that broadcast."""
    require_one_type(*operands)
    size = math.prod(broadcast_shape(*{each.shape for each in operands}))
    require_affordable(len(operands) * size, size + sum(each.size for each in operands))
