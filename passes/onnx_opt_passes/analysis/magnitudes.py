"""Estimating how large and how small the floats of a function get, in order to tell which of them fit into float16.

Nothing bounds a model's inputs, so these are estimates and not proofs. Inputs and the results of layers are taken to be
of order 1. The analysis follows what the graph itself does to change that: its constants, squares, sums and counts.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from xdsl.ir import Attribute, Block, Operation

from onnx_dialect import labels, ops, traits
from onnx_dialect.attributes import SparseTensor
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.almost_one import behind_copies, reads_almost_one
from onnx_opt_passes.analysis.channels import Channel, channels_of, element_type
from onnx_opt_passes.analysis.shapes.analysis import Analysis

FLOAT16_MIN_NORMAL = 2.0**-14
_MAX_SCALE = 2.0**11
"""Beyond this, float16 cannot tell whole numbers apart, and data of order 30 overflows."""
_ENORMOUS = 1e38
_FEW_ELEMENTS = 16
"""In a constant of this size each element matters. A weight may lose its smallest ones."""
_SHORT_SUM = 32
_MAX_WIDENINGS = 4

_LAYERS = classes_with(traits.Layer)
_PRODUCTS = classes_with(traits.Linear) | {ops.Einsum}
_NORMALIZATIONS = classes_with(traits.Normalization)
_SELECTIONS = classes_with(traits.Selecting)
_REDUCTIONS = classes_with(traits.Reduction)
SOFTMAXES = (ops.Softmax, ops.SoftmaxV11)
SATURATING = (ops.Tanh, ops.Sigmoid, ops.Erf, ops.HardSigmoid)


class Spread(IntEnum):
    """Whether the elements may lie many orders of magnitude away from their scale."""

    NONE = 0
    COUNT = 1
    """Like a size or a position. Combined with ordinary data, it gives ordinary data."""
    INVERSE = 2
    """The reciprocal of something wide. Multiplying data by it normalizes the data."""
    WIDE = 3
    """Like a square, an exponential, a long sum, or a value that only an epsilon keeps from 0."""


@dataclass(frozen=True)
class Magnitude:
    scale: float = 1.0
    """The order of the largest finite elements."""
    spread: Spread = Spread.NONE
    is_data: bool = True
    """Whether it depends on a float input or on a layer, and not only on constants, sizes and flags."""
    is_bounded: bool = False
    """Whether `scale` is a real bound."""
    least: float | None = None
    """Of a constant, the smallest element that is not 0."""

    @property
    def is_tiny(self) -> bool:
        return 0 < self.scale < FLOAT16_MIN_NORMAL

    @property
    def hazard(self) -> str | None:
        """Why float16 cannot hold the value, if it cannot. It completes "a value that ..."."""
        if self.scale > _MAX_SCALE:
            return "is too large for float16"
        if self.is_tiny:
            return "is too small for float16"
        if self.spread is Spread.COUNT and not self.is_data:
            return "may be a large whole number"
        return "may overflow or underflow" if self.spread else None


_ORDINARY = Magnitude()
_BOUNDED = Magnitude(is_bounded=True)


def magnitude_of(constant: Attribute) -> Magnitude:
    """Reads a tensor a chunk at a time. One whose values are not at hand counts as ordinary."""
    tensor = constant.parts[0] if isinstance(constant, SparseTensor) else constant
    if not isinstance(tensor, Tensor) or not tensor.dtype.is_float or tensor.dtype.bits < 16:
        return _ORDINARY
    peak, least = 0.0, math.inf
    for chunk in tensor.chunks():
        sizes = np.abs(np.frombuffer(chunk, tensor.dtype.numpy))
        low, high = sizes.min(), sizes.max()
        if not (low > 0 and high < math.inf):
            sizes = sizes[(sizes > 0) & np.isfinite(sizes)]
            low, high = sizes.min(initial=math.inf), sizes.max(initial=0)
        peak, least = max(peak, float(high)), min(least, float(low))
    is_epsilon = least < FLOAT16_MIN_NORMAL and (tensor.size <= _FEW_ELEMENTS or least == peak)
    spread = Spread.WIDE if is_epsilon else Spread.NONE
    return Magnitude(min(peak, _ENORMOUS), spread, is_data=False, is_bounded=True, least=min(least, peak))


class Magnitudes:
    """The magnitude of each float value of one function."""

    def __init__(self, known: Analysis) -> None:
        self._known = known
        self._of: dict[Value, Magnitude] = {}
        self._widenings: Counter[Value] = Counter()
        body = known.function.body.block
        for argument, label in zip(body.args, labels.input_labels(body)):
            if self._is_mask(argument):
                self._of[argument] = Magnitude(_ENORMOUS)
            elif label.default is not None and (default := magnitude_of(label.default)).hazard:
                self._of[argument] = default
        self._is_settled = False
        while not self._is_settled:
            self._is_settled = True
            self._visit(body)

    def __getitem__(self, value: Value) -> Magnitude:
        return self._of.get(value, _ORDINARY)

    def _is_float(self, value: Value) -> bool:
        return element_type(value, self._known).is_float

    def _visit(self, block: Block) -> None:
        for op in block.ops:
            if type(op) is ops.Constant:
                if op.result not in self._of:
                    self._of[op.result] = magnitude_of(op.tensor or next(iter(op.properties.values())))
            elif channels := channels_of(op):
                self._visit_regions(op, channels)
            elif results := [*filter(self._is_float, op.results)]:
                operands = [self[value] for value in operands_of(op) if self._is_float(value)]
                has_epsilon = reads_almost_one(op)
                try:
                    found = self._estimate(op, operands)
                except MatchFailure:
                    found = operands[0] if has_epsilon else _joined(operands)  # As for a Clip with a computed limit.
                spread = Spread.WIDE if has_epsilon or self._is_square(op, found) else found.spread
                self._of |= dict.fromkeys(results, replace(found, scale=min(found.scale, _ENORMOUS), spread=spread))

    def _visit_regions(self, op: Operation, channels: Sequence[Channel]) -> None:
        for channel in channels:
            for argument in channel.arguments:
                self._of.setdefault(argument, _either([self[channel.sources[0]]]))
        for region in op.regions:
            self._visit(region.block)
        for channel in channels:
            found = _either([self[value] for value in channel.sources])
            for argument in channel.arguments:
                if (grown := _either([self[argument], found])) != _either([self[argument]]):
                    # A value that still grows after a few trips may grow without end.
                    self._widenings[argument] += 1
                    is_endless = self._widenings[argument] > _MAX_WIDENINGS
                    self._of[argument] = Magnitude(_ENORMOUS, Spread.WIDE) if is_endless else grown
                    self._is_settled = False
            self._of |= dict.fromkeys(channel.results, found)

    def _estimate(self, op: Operation, operands: Sequence[Magnitude]) -> Magnitude:
        if isinstance(op, ops.Cast | ops.CastLike):
            return self._of_cast(op.input)
        if isinstance(op, ops.ConstantOfShape):
            fill = op.properties.get("value")
            return magnitude_of(Tensor.from_array(np.zeros(1, np.float32)) if fill is None else fill)
        if not operands:
            return _ORDINARY
        first = operands[0]
        match op:
            case ops.Gather(table, indices) if constant_of(table) and not constant_of(indices):
                return Magnitude(first.scale if first.hazard or first.scale > 1 else 1.0, first.spread)  # An embedding
            case _ if type(op) in _SELECTIONS:
                return first
            case _ if type(op) in _LAYERS:
                return self._of_layer(op, operands)
            case _ if isinstance(op, (*SATURATING, *SOFTMAXES, ops.Sin, ops.Cos, ops.Atan, ops.Sign, ops.Softsign)):
                return _BOUNDED
            case ops.Log() | ops.Log1p() | ops.ReduceLogSum() | ops.LpNormalization() | ops.MeanVarianceNormalization():
                return _ORDINARY
            case ops.Exp() | ops.Expm1() | ops.Sinh() | ops.Cosh() | ops.ReduceProd() | ops.CumProd() | ops.Det():
                return Magnitude(1.0, Spread.WIDE, first.is_data)
            case ops.Range():
                return Magnitude(1.0, Spread.COUNT, is_data=False)
            case ops.ReduceSum() | ops.ReduceL1() if self._is_short_sum(op):
                return _joined(operands)
            case ops.ReduceSum() | ops.ReduceL1() | ops.ReduceL2() | ops.CumSum():
                return Magnitude(first.scale, Spread.WIDE, first.is_data)
            case ops.ReduceSumSquare():
                return Magnitude(first.scale**2, Spread.WIDE, first.is_data)
            case ops.Sqrt():
                return _power(first, 0.5)
            case ops.Reciprocal():
                return _power(first, -1)
            case ops.Pow():
                return self._of_pow(op)
            case ops.Mul(x, y):
                product = _product(self[x], self[y])
                may_add_up = x is y or (self[x].is_data and self[y].is_data and not product.is_bounded)
                return replace(product, spread=Spread.WIDE) if may_add_up and _is_summed(op.result) else product
            case ops.Div(x, y):
                return _product(self[x], _power(self[y], -1))
            case ops.Clip() | ops.Min() | ops.Max():
                return self._of_clamp(op)
        return _joined(operands)

    def _is_square(self, op: Operation, result: Magnitude) -> bool:
        """Whether it multiplies a value with itself, element by element or in a sum."""
        if isinstance(op, ops.Mul):
            return behind_copies(op.A) is behind_copies(op.B) and not result.is_bounded
        if type(op) not in _PRODUCTS:
            return False
        factors = operands_of(op) if isinstance(op, ops.Einsum) else operands_of(op)[:2]
        data = [self._unscaled(value) for value in factors if self[value].is_data]
        return len(set(data)) < len(data)

    def _unscaled(self, value: Value) -> Value:
        """The data behind copies, and behind factors that are not data, as in `(a / n) a^T`."""
        while True:
            match (value := behind_copies(value)).owner:
                case ops.Mul(x, y) | ops.Div(x, y) if not self[y].is_data:
                    value = x
                case ops.Mul(x, y) if not self[x].is_data:
                    value = y
                case _:
                    return value

    def _of_cast(self, source: Value) -> Magnitude:
        dtype = element_type(source, self._known)
        if dtype is DType.BOOL:
            return Magnitude(is_data=False, is_bounded=True)
        if dtype.is_integer and dtype.bits > 8:
            return Magnitude(1.0, Spread.COUNT, is_data=False)
        return self[source] if dtype.is_float else _ORDINARY

    def _of_layer(self, op: Operation, operands: Sequence[Magnitude]) -> Magnitude:
        if type(op) in _NORMALIZATIONS or isinstance(op, ops.LSTM | ops.GRU | ops.RNN):
            return _ORDINARY
        if isinstance(op, ops.Attention):
            return _joined(operands[2:3])
        factors, terms = (operands, ()) if isinstance(op, ops.Einsum) else (operands[:2], operands[2:])
        scale = math.prod(each.scale for each in factors) * (abs(op.alpha) if isinstance(op, ops.Gemm) else 1)
        scale = max([scale, *(each.scale for each in terms)])
        scale = scale if Magnitude(scale).hazard else 1.0
        spread = max((each.spread for each in factors if each.least is None), default=Spread.NONE)
        has_weight = any(tensor.is_large for tensor in filter(None, map(constant_of, operands_of(op))))
        if not has_weight and not any(each.is_data for each in factors):
            return Magnitude(scale, spread, is_data=False)
        # A spread fades over two layers. Otherwise a single square would keep the rest of a network in float.
        return Magnitude(scale, Spread.COUNT if spread > Spread.COUNT else Spread.NONE)

    def _of_pow(self, op: ops.Pow) -> Magnitude:
        base, exponent = self[op.X], _number(op.Y)
        if exponent is None:
            return Magnitude(1.0, Spread.WIDE, base.is_data or self[op.Y].is_data)
        power = _power(base, exponent)
        if abs(exponent) <= 1 or (power.is_bounded and not _is_summed(op.result)) or (exponent > 0 and _saturates(op)):
            return power
        return replace(power, spread=max(power.spread, Spread.INVERSE if exponent < 0 else Spread.WIDE))

    def _of_clamp(self, op: ops.Clip | ops.Min | ops.Max) -> Magnitude:
        """A limit far away, as in `Min(x, 3e38)`, does not make the result larger."""
        if isinstance(op, ops.Clip):
            data = self[op.input]
            low, high = (math.inf * side if limit is None else limit for limit, side in ((op.min, -1), (op.max, 1)))
        else:
            numbers = {value: number for value in operands_of(op) if (number := _number(value)) is not None}
            data = _joined([self[value] for value in operands_of(op) if value not in numbers])
            low = max(numbers.values(), default=-math.inf) if isinstance(op, ops.Max) else -math.inf
            high = min(numbers.values(), default=math.inf) if isinstance(op, ops.Min) else math.inf
        reach = max(abs(low), abs(high))
        scale = max(min(data.scale, reach), low, -high)
        if 0 < max(low, -high) < FLOAT16_MIN_NORMAL:
            return Magnitude(scale, Spread.WIDE, data.is_data)
        return Magnitude(scale, Spread.NONE if reach <= _MAX_SCALE else data.spread, data.is_data, data.is_bounded)

    def _is_short_sum(self, op: ops.ReduceSum | ops.ReduceL1) -> bool:
        shape, axes = self._known.fact(op.data).shape, op.axes
        if shape is None or not all(-len(shape) <= axis < len(shape) for axis in axes or ()):
            return False
        sizes = [shape[axis] for axis in axes] if axes else shape
        return math.prod(size if isinstance(size, int) else math.inf for size in sizes) <= _SHORT_SUM

    def _is_mask(self, value: Value) -> bool:
        """Whether an input is only added to scores in front of a Softmax. Callers fill those with the lowest float."""
        pending, is_added = [value], False
        while pending:
            for user in users_of(source := pending.pop()):
                if type(user) in _SELECTIONS:
                    pending += user.results
                elif _takes_as_mask(user, source):
                    is_added = True
                elif not isinstance(user, ops.Shape):
                    return False
        return is_added and self._is_float(value)


def _saturates(power: ops.Pow) -> bool:
    """Whether an overflow of the power does no harm, like that of the cube under the Tanh of a written-out Gelu."""
    value, factor = power.result, 1.0
    while use := value.get_unique_use():
        op = use.operation
        if isinstance(op, SATURATING):
            return 1 / _MAX_SCALE <= factor <= 1
        if not isinstance(op, ops.Add | ops.Mul):
            break
        other = operands_of(op)[1 - use.index]
        if isinstance(op, ops.Mul):
            factor *= abs(_number(other) or 0)
        elif other is not power.X and not constant_of(other):
            break  # It may be an infinity of the other sign.
        value = op.result
    return False


def _takes_as_mask(op: Operation, value: Value) -> bool:
    if isinstance(op, ops.Attention):
        return op.attn_mask is value
    return isinstance(op, ops.Add) and _is_only_used_by(op.result, lambda user: isinstance(user, SOFTMAXES))


def _is_summed(value: Value) -> bool:
    return _is_only_used_by(value, lambda user: type(user) in _REDUCTIONS)


def _is_only_used_by(value: Value, is_wanted: Callable[[Operation], bool]) -> bool:
    return value.first_use is not None and all(map(is_wanted, users_of(value)))


def _number(value: Value) -> float | None:
    tensor = constant_of(value)
    return None if tensor is None or tensor.splat is None else float(tensor.splat)


def _combined_spread(parts: Sequence[Magnitude]) -> Spread:
    spread = max(each.spread for each in parts)
    meets_data = any(each.is_data and not each.spread for each in parts)
    return Spread.NONE if spread is Spread.COUNT and meets_data else spread


def _joined(parts: Sequence[Magnitude]) -> Magnitude:
    """For a result that mixes its operands, such as their sum."""
    if not parts:
        return _ORDINARY
    return Magnitude(
        max(each.scale for each in parts),
        _combined_spread(parts),
        any(each.is_data for each in parts),
        all(each.is_bounded for each in parts),
    )


def _either(parts: Sequence[Magnitude]) -> Magnitude:
    """For a value that is one of the parts."""
    return replace(_joined(parts), spread=max(each.spread for each in parts))


def _product(first: Magnitude, second: Magnitude) -> Magnitude:
    product = replace(_joined([first, second]), scale=first.scale * second.scale)
    for data, factor in ((first, second), (second, first)):
        if factor.spread is Spread.INVERSE and data.is_data and data.spread is not Spread.INVERSE:
            return replace(product, spread=Spread.NONE)
    return product


def _power(base: Magnitude, exponent: float) -> Magnitude:
    size = base.least if exponent < 0 and base.least else base.scale
    scale = 2.0 ** max(-126, min(exponent * math.log2(size), 126)) if size and math.isfinite(exponent) else 1.0
    spread = base.spread
    if spread is Spread.COUNT and abs(exponent) <= 0.5 and not base.is_data:
        spread = Spread.NONE  # The root of a size, which scales attention.
    elif exponent < 0 and base.least is not None:
        spread = Spread.NONE
    elif exponent < 0 and spread:
        spread = Spread.WIDE if spread is Spread.INVERSE else Spread.INVERSE
    return Magnitude(scale, spread, base.is_data, base.is_bounded and (exponent > 0 or base.least is not None))
