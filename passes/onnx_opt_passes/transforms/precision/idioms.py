"""Epsilons and sums of squares in disguise: a constant just off 1, and the product of a value with itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.attributes import to_python
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.magnitudes import Magnitude, Magnitudes, Spread

_PRODUCTS = classes_with(traits.Linear) | {ops.Einsum}
_COPIES = classes_with(traits.View) | {ops.Transpose, ops.Expand, ops.Identity, ops.Cast, ops.CastLike}
"""They keep all elements. Parts of a value, such as the queries and keys of a fused projection, are unrelated."""
_LIMITS = (ops.Clip, ops.Min, ops.Max, ops.Where)
_ARITHMETIC = (ops.Add, ops.Sub, ops.Mul, ops.Div)
_NEAR_ONE = 2.0**-9
"""Four steps of float16 below 1, and two above. That covers an epsilon of 1e-3."""
_FEW_LIMITS = 16


class IdiomMagnitudes(Magnitudes):
    """Gives the idioms a wide spread, like the epsilons and squares that they stand for."""

    def _estimate(self, op: Operation, operands: Sequence[Magnitude]) -> Magnitude:
        try:
            found = super()._estimate(op, operands)
        except MatchFailure:
            if not reads_almost_one(op):
                raise
            found = operands[0]  # A Clip whose limit is computed.
        is_wide = reads_almost_one(op) or self._is_square(op, found)
        return replace(found, spread=Spread.WIDE) if is_wide else found

    def _is_square(self, op: Operation, result: Magnitude) -> bool:
        if isinstance(op, ops.Mul):
            return _original(op.A) is _original(op.B) and not result.is_bounded
        if type(op) not in _PRODUCTS:
            return False
        factors = operands_of(op) if isinstance(op, ops.Einsum) else operands_of(op)[:2]
        data = [self._unscaled(value) for value in factors if self[value].is_data]
        return len(set(data)) < len(data)

    def _unscaled(self, value: Value) -> Value:
        """The data behind copies, and behind factors that are not data, as in `(a / n) a^T`."""
        while True:
            match (value := _original(value)).owner:
                case ops.Mul(x, y) | ops.Div(x, y) if not self[y].is_data:
                    value = x
                case ops.Mul(x, y) if not self[x].is_data:
                    value = y
                case _:
                    return value


def reads_almost_one(op: Operation) -> bool:
    """Whether it has a limit, factor or term such as `1 - 1e-4`, whose distance from 1 or -1 is its purpose."""
    if not isinstance(op, (*_LIMITS, *_ARITHMETIC)):
        return False
    # Among learned scales and biases, some are near 1 by chance.
    most = _FEW_LIMITS if isinstance(op, _LIMITS) else 1
    numbers = [number for value in operands_of(op) for number in _numbers(value, most)]
    if isinstance(op, ops.Clip):
        numbers += [to_python(op.properties[name]) for name in ("min", "max") if name in op.properties]
    return any(0 < abs(abs(number) - 1) < _NEAR_ONE for number in numbers)


def _numbers(value: Value, most: int) -> list[float]:
    """The elements of a constant that is uniform or has at most `most`. `1 - eps` need not have been folded."""
    match op := _original(value).owner:
        case ops.Add(x, y) | ops.Sub(x, y):
            sign = 1 if isinstance(op, ops.Add) else -1
            return [first + sign * second for first in _elements(x, most) for second in _elements(y, most)]
    return _elements(value, most)


def _elements(value: Value, most: int) -> list[float]:
    op = (value := _original(value)).owner
    tensor = op.properties.get("value") if isinstance(op, ops.ConstantOfShape) else constant_of(value)
    if not isinstance(tensor, Tensor) or not tensor.dtype.is_float:
        return []
    if tensor.size <= most:
        return [*map(float, tensor.array().flat)]
    return [] if tensor.splat is None else [float(tensor.splat)]


def _original(value: Value) -> Value:
    while isinstance(op := value.owner, Operation) and type(op) in _COPIES:
        value = operands_of(op)[0]
    return value
