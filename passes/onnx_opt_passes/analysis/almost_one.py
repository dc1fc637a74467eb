"""Epsilons in disguise: constants just off 1, which float16 would round to 1."""

from __future__ import annotations

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.attributes import to_python
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor

_COPIES = classes_with(traits.View) | {ops.Transpose, ops.Expand, ops.Identity, ops.Cast, ops.CastLike}
"""They keep all elements. Parts of a value, such as the queries and keys of a fused projection, are unrelated."""
_LIMITS = (ops.Clip, ops.Min, ops.Max, ops.Where)
_ARITHMETIC = (ops.Add, ops.Sub, ops.Mul, ops.Div)
_NEAR_ONE = 2.0**-9
"""Four steps of float16 below 1, and two above. That covers an epsilon of 1e-3."""
_FEW_LIMITS = 16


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
    match op := behind_copies(value).owner:
        case ops.Add(x, y) | ops.Sub(x, y):
            sign = 1 if isinstance(op, ops.Add) else -1
            return [first + sign * second for first in _elements(x, most) for second in _elements(y, most)]
    return _elements(value, most)


def _elements(value: Value, most: int) -> list[float]:
    op = (value := behind_copies(value)).owner
    tensor = op.properties.get("value") if isinstance(op, ops.ConstantOfShape) else constant_of(value)
    if not isinstance(tensor, Tensor) or not tensor.dtype.is_float:
        return []
    if tensor.size <= most:
        return [*map(float, tensor.array().flat)]
    return [] if tensor.splat is None else [float(tensor.splat)]


def behind_copies(value: Value) -> Value:
    while isinstance(op := value.owner, Operation) and type(op) in _COPIES:
        value = operands_of(op)[0]
    return value
