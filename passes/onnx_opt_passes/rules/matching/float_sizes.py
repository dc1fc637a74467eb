"""Following the sizes and scales of a Resize through floats, which the shape analysis does not track.

A float holds each whole number up to 2^24, and the sizes on the way to a Resize are assumed to be no larger. A step
whose result is a whole number for every size is therefore exact, and no other step on an open size is followed.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.sizes.algebra import without_wrapping
from onnx_opt_passes.analysis.sizes.expressions import Expr, exact_quotient, terms_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.slicing import parts_of

Number: TypeAlias = "Expr | int | Fraction"

_LONGEST_AXIS = 1 << 24
_MAX_LENGTH = 16
_MAX_VALUES = 96
_FLOATS = (DType.FLOAT, DType.DOUBLE)
_INTEGERS = (DType.INT32, DType.INT64)
_ROUNDINGS: dict[type, Callable[[Fraction | int], int]] = {ops.Floor: math.floor, ops.Ceil: math.ceil, ops.Round: round}


def numbers_in(value: Value, b: Builder) -> list[Number]:
    """The exact elements of a scalar or a short vector. Raises a `MatchFailure` if they are not known."""
    return _Reader(b).read(value)


def constant_ratio(dividend: Number, divisor: Number) -> Fraction:
    """The quotient, if it is the same in every run in which the divisor is not 0."""
    above, below = _terms(dividend), _terms(divisor)
    ratios = {Fraction(above.get(monomial, 0), factor) for monomial, factor in below.items() if factor}
    if len(ratios) != 1 or above.keys() != below.keys():
        raise Unknown("one size is not a constant multiple of the other")
    return ratios.pop()


def _terms(number: Number) -> Mapping[Any, int | Fraction]:
    return terms_of(number) if isinstance(number, Expr) else {(): number}


class _Reader:
    def __init__(self, b: Builder) -> None:
        self._b = b
        self._numbers: dict[Value, list[Number]] = {}

    def read(self, value: Value) -> list[Number]:
        if value not in self._numbers:  # Only saves time.
            if len(self._numbers) > _MAX_VALUES:  # Only saves time.
                raise Unknown("the computation of the sizes is too long to follow")
            dtype, shape = self._b.dtype(value), self._b.fact(value).static_shape
            if dtype not in (*_FLOATS, *_INTEGERS):
                raise Mismatch(f"{dtype} does not hold every size")
            if shape is None or len(shape) > 1:
                raise Mismatch("a value is not a list of known length")
            if math.prod(shape) > _MAX_LENGTH:  # Only saves time.
                raise Mismatch("a list is too long to be one of sizes")
            self._numbers[value] = []  # It counts toward the limit from now on.
            self._numbers[value] = [_stored(each, dtype) for each in self._computed(value)]
        return self._numbers[value]

    def _computed(self, value: Value) -> list[Number]:
        b, op = self._b, value.owner
        content = b.fact(value).content
        if content is not None and all(isinstance(n, int) or all(s.is_size for s in n.symbols) for n in content):
            return [*map(without_wrapping, content)]
        match op:
            case ops.Constant():
                if not np.isfinite(array := b.array(value)).all():
                    raise Mismatch("a factor is not finite")
                return [*map(Fraction, array.ravel().tolist())]
            case ops.Concat():
                return [number for each in op.inputs for number in self.read(each)]
            case ops.Cast(source):
                numbers = self.read(source)
                return _rounded(numbers, math.trunc) if b.dtype(value).is_integer else numbers
            case ops.Floor(source) | ops.Ceil(source) | ops.Round(source):
                return _rounded(self.read(source), _ROUNDINGS[type(op)])
            case ops.Mul(left, right):
                return [*map(_product, *self._broadcast(left, right))]
            case ops.Div(left, right) if b.dtype(value).is_float:
                return [*map(_quotient, *self._broadcast(left, right))]
            case _ if isinstance(op, VIEWS):
                return self.read(operands_of(op)[0])
            case ops.Slice(source) | ops.Gather(source) | ops.Split(source) if parts := parts_of(op, b):
                numbers = self.read(source)
                return [numbers[position] for position in parts[op.results.index(value)].positions]
        raise Unknown("the sizes come from an op that is not followed")

    def _broadcast(self, *values: Value) -> list[list[Number]]:
        lists = [*map(self.read, values)]
        return [each * max(map(len, lists)) if len(each) == 1 else each for each in lists]


def _stored(number: Number, dtype: DType) -> Number:
    """What a tensor of `dtype` holds for `number`."""
    if isinstance(number, Expr):
        return number
    if not -_LONGEST_AXIS <= number <= _LONGEST_AXIS:
        raise Mismatch("a number is too large for a float to count")
    held = Fraction(float(dtype.numpy.type(float(number))))
    return held.numerator if held.denominator == 1 else held


def _rounded(numbers: list[Number], rounding: Callable[[Fraction | int], int]) -> list[Number]:
    return [each if isinstance(each, Expr) else rounding(each) for each in numbers]


def _product(left: Number, right: Number) -> Number:
    if isinstance(right, Expr):
        left, right = right, left
    if not isinstance(left, Expr):
        return left * right  # type: ignore[operator]
    if isinstance(right, Expr) or (whole := exact_quotient(left * right.numerator, right.denominator)) is None:
        raise Unknown("a product is not a whole multiple of sizes")
    return whole


def _quotient(dividend: Number, divisor: Number) -> Number:
    if isinstance(divisor, Expr):
        return constant_ratio(dividend, divisor)
    return _product(dividend, constant_ratio(1, divisor))
