"""Reading float arithmetic as a formula, however an exporter has associated and ordered it.

Products and lines are followed only through values that have a single use. A formula uses its variable more than once,
so that is where the search stops.
"""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.operation import constant_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.error_bound import is_moderate_factor
from onnx_opt_passes.rules.matching.operands import fits_into

_MAX_DEPTH = 6
_UNIT_ROUNDOFF = {DType.FLOAT16: 2**-11, DType.BFLOAT16: 2**-8, DType.FLOAT: 2**-24, DType.DOUBLE: 2**-53}


def is_rounded(found: float, exact: float, dtype: DType) -> bool:
    """Whether `found` equals `exact`, allowing for the rounding of up to three constants that it was computed from."""
    return math.isclose(found, exact, rel_tol=3 * _UNIT_ROUNDOFF.get(dtype, 0))


def _coefficient(b: Builder, value: Value, beside: Value) -> float | None:
    """The number in `value`, if it is a single constant of moderate size that does not broadcast `beside`."""
    tensor = constant_of(value)
    if tensor is None or tensor.size != 1 or not fits_into(b, value, beside):
        return None
    number = float(tensor.splat)
    return number if is_moderate_factor(number) else None


@dataclass
class Product:
    coefficient: float = 1.0
    factors: list[Value] = field(default_factory=list)
    divisors: list[Value] = field(default_factory=list)


def product_of(b: Builder, root: Value) -> Product:
    """`root` as `coefficient * factors / divisors`. Squares and cubes are repeated factors."""
    if found := b.memo.get((Product, root)):
        return found  # type: ignore[no-any-return]
    product = b.memo[Product, root] = Product()
    _collect(b, root, product, 1, 0)
    return product


def _collect(b: Builder, value: Value, product: Product, sign: int, depth: int) -> None:
    """Multiply `product` by `value`, or divide it if `sign` is negative."""
    op = value.owner if not depth or value.has_one_use() else None
    op = op if depth < _MAX_DEPTH else None  # Only saves time, by bounding the recursion.
    plain = product.factors if sign > 0 else product.divisors
    if type(op) is ops.Mul or type(op) is ops.Div:
        x, y = operands_of(op)
        for operand, other, power in ((x, y, sign), (y, x, sign if type(op) is ops.Mul else -sign)):
            if number := _coefficient(b, operand, other):
                product.coefficient *= number**power
            else:
                _collect(b, operand, product, power, depth + 1)
    elif type(op) is ops.Reciprocal:
        _collect(b, op.X, product, -sign, depth + 1)
    elif type(op) is ops.Pow and (exponent := _coefficient(b, op.Y, op.X)) in (2, 3):
        plain += [op.X] * int(exponent)
    else:
        plain.append(value)


class Line(NamedTuple):
    """`slope * x + offset`"""

    x: Value
    slope: float = 1.0
    offset: float = 0.0


def line_of(b: Builder, value: Value, depth: int = 0) -> Line:
    """`value` as a linear function of an earlier value, looking back through as many ops as possible."""
    op = value.owner
    if depth == _MAX_DEPTH or not isinstance(op, ops.Add | ops.Sub | ops.Mul | ops.Div) or not value.has_one_use():
        return Line(value)
    if number := _coefficient(b, op.B, op.A):
        x, slope, offset = line_of(b, op.A, depth + 1)
        number = -number if isinstance(op, ops.Sub) else 1 / number if isinstance(op, ops.Div) else number
    elif not isinstance(op, ops.Div) and (number := _coefficient(b, op.A, op.B)):
        x, slope, offset = line_of(b, op.B, depth + 1)
        if isinstance(op, ops.Sub):
            slope, offset = -slope, -offset
    else:
        return Line(value)
    if isinstance(op, ops.Add | ops.Sub):
        return Line(x, slope, offset + number)
    return Line(x, slope * number, offset * number)


def polynomial_of(b: Builder, value: Value, x: Value, depth: int = 0) -> dict[int, float]:
    """The coefficient of each power of `x` in `value`; empty if it is no such polynomial."""
    if value is x:
        return {1: 1.0}
    if number := _coefficient(b, value, x):
        return {0: number}
    terms: dict[int, float] = defaultdict(float)
    match value.owner if depth < _MAX_DEPTH else None:  # Only saves time, by bounding the recursion.
        case ops.Neg(operand):
            return {power: -each for power, each in polynomial_of(b, operand, x, depth + 1).items()}
        case ops.Pow(base, exponent) if base is x and (number := _coefficient(b, exponent, x)) in (2, 3):
            return {int(number): 1.0}
        case ops.Div(operand, divisor) if number := _coefficient(b, divisor, x):
            return {power: each / number for power, each in polynomial_of(b, operand, x, depth + 1).items()}
        case ops.Add() | ops.Mul() as op:
            left, right = (polynomial_of(b, operand, x, depth + 1).items() for operand in (op.A, op.B))
            products = [(i + j, first * second) for i, first in left for j, second in right]
            for power, each in [*left, *right] if products and isinstance(op, ops.Add) else products:
                if terms[power] * each < 0:
                    return {}  # Terms that cancel give NaN for an infinite x, which their sum would not.
                terms[power] += each
    return terms


GELU_SLOPE = math.sqrt(2 / math.pi)
GELU_CUBIC = 0.044715
_GELU_FORMS = {
    ops.Erf: ("none", {1: math.sqrt(0.5)}),
    ops.Tanh: ("tanh", {1: GELU_SLOPE, 3: GELU_SLOPE * GELU_CUBIC}),
}


def gelu_of(b: Builder, value: Value) -> tuple[Value, str] | None:
    """The operand and the approximation, if `value` is a Gelu that is written out."""
    product, dtype = product_of(b, value), b.dtype(value)
    if len(product.factors) != 2 or product.divisors:
        return None
    for x, gate in (product.factors, product.factors[::-1]):
        curve, slope, offset = line_of(b, gate)
        op = curve.owner
        if not isinstance(op, ops.Erf | ops.Tanh) or not 0 < abs(slope) == offset:
            continue
        approximation, wanted = _GELU_FORMS[type(op)]
        # Both curves are odd, so `1 - Erf(-u)`, which is how erfc is exported, is `1 + Erf(u)`.
        found = {power: each * slope / offset for power, each in polynomial_of(b, op.input, x).items()}
        if (
            is_rounded(product.coefficient * offset, 0.5, dtype)
            and found.keys() == wanted.keys()
            and all(is_rounded(found[power], wanted[power], dtype) for power in wanted)
        ):
            return x, approximation
    return None
