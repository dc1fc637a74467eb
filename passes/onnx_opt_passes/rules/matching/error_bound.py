"""The one error bound that rules keep when they reassociate floats. docs/guarantees.md states it for users.

Precision: beyond what the written steps round off themselves, a rewrite may add 64 rounding errors of the result.
The data is not known, so a result counts as at least 1 in size.

Range: a rewrite may make an intermediate value 2**16 times larger or smaller than it was.

float16 has less of both to spare, and so gets 8 and 16. All arrays here are float64; `dtype` is the model's type.
"""

from __future__ import annotations

import math

import numpy as np

from onnx_dialect.dtypes import Array, DType

_MAX_ROUNDING_ERRORS = {DType.FLOAT16: 8, DType.FLOAT: 64, DType.DOUBLE: 64}
_MAX_RANGE_FACTOR = {DType.FLOAT16: 2**4, DType.FLOAT: 2**16, DType.DOUBLE: 2**16}

FLOATS = tuple(_MAX_ROUNDING_ERRORS)
"""The types that have a bound. Arithmetic in other floats is never reassociated."""


def is_moderate_factor(number: float) -> bool:
    """Whether a formula may combine this constant with another: two such stay within the range factor of float."""
    limit = math.isqrt(_MAX_RANGE_FACTOR[DType.FLOAT])
    return 1 / limit <= abs(number) <= limit


def may_cancel(term: Array, dtype: DType, result: Array | float = 1) -> bool:
    """Whether a term of this size may be added and taken off again on the way to `result`."""
    return bool((abs(term) <= _MAX_ROUNDING_ERRORS[dtype] * np.maximum(np.abs(result), 1)).all())


def survives_sum(first: Array, second: Array, dtype: DType) -> bool:
    """Whether `first + second` keeps the digits of `second`, which is all that is left where the data cancels `first`.

    The epsilon of `1 - p + 1e-6` does not survive.
    """
    with np.errstate(all="ignore"):
        error = (first + second).astype(dtype.numpy) - first - second
    unit_roundoff = float(np.finfo(dtype.numpy).eps) / 2
    return bool((abs(error) <= _MAX_ROUNDING_ERRORS[dtype] * unit_roundoff * abs(second)).all())


def may_combine_terms(first: Array, second: Array, dtype: DType) -> bool:
    """Whether `(x + first) + second` may become `x + (first + second)`."""
    if not (np.maximum(abs(first), abs(second)) <= _MAX_RANGE_FACTOR[dtype]).all():
        return False
    total = first + second
    if ((total == 0) & (first != 0)).any():
        return False  # Adding a number and taking it off again is a way to round.
    return may_cancel(first, dtype, total) and survives_sum(first, second, dtype)


def may_combine_factors(first: Array, second: Array, dtype: DType) -> bool:
    """Whether `(x * first) * second` may become `x * (first * second)`."""
    first, second = abs(first), abs(second)
    hides_overflow = (first > 1) & (second < 1)
    hides_underflow = (first < 1 / _MAX_RANGE_FACTOR[dtype]) & (second > 1)
    if hides_overflow.any() or hides_underflow.any():
        return False
    return bool((first * second).all()) and is_representable(first * second, dtype)


def may_cross_product(factor: Array, dtype: DType) -> bool:
    """Whether `factor` may move from one side of a matrix product to the other. Zero may not."""
    limit = _MAX_RANGE_FACTOR[dtype]
    return bool(((1 / limit <= abs(factor)) & (abs(factor) <= limit)).all())


def is_representable(values: Array, dtype: DType) -> bool:
    """Whether all values keep their full precision in `dtype`."""
    limits, sizes = np.finfo(dtype.numpy), np.abs(values)
    return bool(((sizes == 0) | ((sizes >= limits.tiny) & (sizes <= limits.max))).all())
