"""One view of all ops that multiply by a weight and add a bias, so that an affine map can be moved into any of them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown, Unprofitable
from onnx_dialect.op_groups import classes_with, group_with, is_among
from onnx_dialect.operation import constant_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.affine_maps import Affine, affine_source, is_inference, is_read_once
from onnx_opt_passes.rules.matching.error_bound import FLOATS, is_representable, may_cancel, survives_sum
from onnx_opt_passes.targets.cost import NODE_BYTES

LINEAR = group_with(traits.Linear)
_LAYERS = classes_with(traits.Linear, traits.Normalization)
_CHUNK = 1 << 15


@dataclass(frozen=True)
class Layer:
    op: ops.Node
    """Its first two operands are the data and the weight."""
    bias: Value | None
    axis: int
    """The channel axis of the result."""
    grouped: tuple[int, int, int, int]
    """The weight's shape as (groups, output channels, input channels, kernel), with the channels counted per group."""
    outputs_first: bool = True
    """If this is false, the input channels come before the output channels in `grouped`."""

    @property
    def data(self) -> Value:
        return self.op.operands[0]

    @property
    def weight(self) -> Value:
        return self.op.operands[1]

    @property
    def outputs(self) -> int:
        """The number of output channels."""
        return self.grouped[0] * self.grouped[1 if self.outputs_first else 2]

    @np.errstate(all="ignore")
    def then(self, affine: Affine, b: Builder) -> Value:
        """Build one layer that computes `affine(layer(x))`."""
        scale, shift = (self._spread(each, along_first=self.outputs_first).reshape(-1) for each in affine[:2])
        dtype, scaled_bias = b.dtype(self.weight), self.bias_values(b) * scale
        bias = scaled_bias + shift
        if not may_cancel(scaled_bias, dtype, np.maximum(abs(bias), abs(scale))):
            raise Mismatch("the shift cancels a large bias, which rounds the product, perhaps on purpose")
        # One number for all channels may be an epsilon. Among a trained vector's elements, some are tiny by chance.
        if affine.axis is None and affine.shifts and not survives_sum(scaled_bias, affine.shift, dtype):
            raise Mismatch("the shift is so much smaller than the bias that it would lose digits")
        weight = self._scaled(affine.scale, b, along_first=self.outputs_first) if affine.scales else self.weight
        return self.with_bias(self.data, weight, bias, b)

    @np.errstate(all="ignore")
    def after(self, affine: Affine, data: Value, b: Builder) -> Value:
        """Build one layer that computes `layer(affine(data))`."""
        response = self.response_to(affine.shift, b) if affine.shifts else None
        weight = self._scaled(affine.scale, b, along_first=not self.outputs_first) if affine.scales else self.weight
        if response is None:
            return self._rebuilt(data, weight, self.bias, b)
        return self.with_bias(data, weight, self.bias_values(b) + response, b)

    def response_to(self, shift: Array, b: Builder) -> Array:
        """What adding `shift` to the input channels adds to each output channel."""
        if self._sees_padding():
            raise Mismatch("the padding is not shifted")
        weight, dtype = b.array(self.weight).reshape(self.grouped), b.dtype(self.weight)
        alpha = self.op.alpha if isinstance(self.op, ops.Gemm) else 1
        spread = alpha * self._spread(shift, along_first=not self.outputs_first)
        axes, kept = [0, 1, 2, 3], [0, 1 if self.outputs_first else 2]
        response = np.einsum(weight, axes, spread, axes, kept)
        # The terms of the sum may be large even where their total is not. Their errors add up like a norm.
        norm = np.sqrt(np.einsum(weight, axes, weight, axes, spread**2, axes, kept))
        if not may_cancel(shift, dtype) or not may_cancel(np.maximum(abs(response), norm), dtype):
            raise Mismatch("the shift may center the data, and would cancel digits if it came after the sum")
        return np.asarray(response).reshape(-1)

    def _sees_padding(self) -> bool:
        """Whether some weights meet zeros rather than data."""
        if isinstance(self.op, ops.Conv):
            return any(self.op.pads or ()) or (self.op.auto_pad.startswith("SAME") and self.grouped[3] > 1)
        return isinstance(self.op, ops.ConvTranspose)

    def bias_values(self, b: Builder) -> Array:
        """What is added to the product. It has a number for each channel, and may vary along other axes too."""
        channels = self.outputs
        if self.bias is None:
            return np.zeros(channels)
        if b.shape(self.bias)[-1:] not in ((), (1,), (channels,)):
            raise Mismatch("the bias does not have one number per channel")
        beta = self.op.beta if isinstance(self.op, ops.Gemm) else 1
        return np.asarray(b.array(self.bias) * np.full(channels, beta, np.float64))

    def _spread(self, vector: Array, *, along_first: bool) -> Array:
        """`vector`, shaped to broadcast against the grouped weight along its first or its second channel axis."""
        groups, first, second, _ = self.grouped
        shape = (groups, first, 1, 1) if along_first else (groups, 1, second, 1)
        if vector.size not in (1, math.prod(shape)):
            raise Mismatch("the constant does not have one number per channel")
        return np.broadcast_to(vector, math.prod(shape)).reshape(shape)

    def _scaled(self, scale: Array, b: Builder, *, along_first: bool) -> Value:
        """The weight times `scale`, computed in place in a single copy."""
        tensor, factors = constant_of(self.weight), self._spread(scale, along_first=along_first)
        if tensor is None:
            raise Unknown("the weight is not a constant")
        refuse_large_copy(self.weight, b)
        raw, filled = np.empty(tensor.nbytes, np.uint8), 0
        for chunk in tensor.chunks():
            raw[filled : filled + len(chunk)] = np.frombuffer(chunk, np.uint8)
            filled += len(chunk)
        weight = raw.view(tensor.dtype.numpy).reshape(self.grouped)
        others = (2, 3) if along_first else (1, 3)
        peaks = np.maximum(weight.max(others, keepdims=True), -weight.min(others, keepdims=True))
        if not is_representable(peaks * factors, tensor.dtype):
            raise Mismatch("the scaled weight would overflow or underflow")
        _multiply(weight, factors)
        return b.constant(weight.reshape(tensor.shape))

    def with_bias(self, data: Value, weight: Value, bias: Array, b: Builder) -> Value:
        """Build a layer like this one with other operands. It has no bias if it had none and needs none."""
        if self.bias is None and not bias.any():
            return self._rebuilt(data, weight, None, b)
        dtype = b.dtype(self.bias or self.weight)
        if isinstance(self.op, ops.RMSNormalization) or not np.abs(bias).max(initial=0) <= np.finfo(dtype.numpy).max:
            raise Mismatch("the layer takes no bias, or the new bias would overflow")
        if isinstance(self.op, ops.Gemm):
            return b.like(self.op, data, weight, b.constant(bias, dtype), beta=None)  # The new bias includes beta.
        return self._rebuilt(data, weight, b.constant(bias, dtype), b)

    def _rebuilt(self, data: Value, weight: Value, bias: Value | None, b: Builder) -> Value:
        if not isinstance(self.op, ops.MatMul):
            return b.like(self.op, data, weight, bias, *self.op.operands[3:])
        if bias is None:
            return b.MatMul(data, weight)
        return b.Gemm(data, weight, bias) if b.rank(data) == 2 else b.Add(b.MatMul(data, weight), bias)


def refuse_large_copy(weight: Value, b: Builder) -> None:
    """Decline before a weight is read, if the model would have to keep it beside its replacement."""
    needs_large_copy = (b.fact(weight).byte_size or 0) > b.fold_limit + NODE_BYTES and not weight.has_one_use()
    if needs_large_copy:  # Only saves time, since the driver would refuse the copy too.
        raise Unprofitable("the weight is large and has other users, so it would have to be copied")


def _multiply(weight: Array, factors: Array) -> None:
    """Multiply in place, a chunk at a time."""
    modes: Any = [["readwrite"], ["readonly"]]
    flags: Any = ["external_loop", "buffered"]
    with np.nditer([weight, factors], flags, modes, ["f8", "f8"], casting="same_kind", buffersize=_CHUNK) as chunks:
        for part, factor in chunks:
            part *= factor
            prevent_underflow(part, weight.dtype)


def prevent_underflow(values: Array, dtype: np.dtype[Any]) -> None:
    """Raise the values that would round to zero in `dtype`. A zero weight would turn an infinite input into NaN."""
    least = float(np.finfo(dtype).smallest_subnormal)
    lost = (np.abs(values) < least) & (values != 0)
    values[lost] = np.copysign(least, values[lost])


def layer_of(op: Operation | Block, b: Builder) -> Layer:
    """`op` as a layer. An Add of a constant to a MatMul counts as that MatMul with a bias."""
    bias: Value | None
    if isinstance(op, ops.Add) and (product := affine_source(op)) and isinstance(product.owner, ops.MatMul):
        layer, bias = layer_of(product.owner, b), op.B if product is op.A else op.A
        if not is_read_once(product) or b.shape(op.result) != b.shape(product):
            raise Mismatch("the product has other users, or the Add broadcasts it")
        return Layer(layer.op, bias, layer.axis, layer.grouped, layer.outputs_first)
    if not is_among(op, _LAYERS):
        raise Mismatch("the op is not a layer with a weight")
    shape = b.fact(op.operands[1]).static_shape
    if not shape or 0 in shape or b.dtype(op.operands[1]) not in FLOATS:
        raise Mismatch("the weight is empty, of unknown shape, or not float, double or float16")
    match op:
        case ops.Conv(B=bias, group=groups) | ops.ConvTranspose(B=bias, group=groups):
            if len(shape) > 2 and groups > 0 and not shape[0] % groups:
                grouped = groups, shape[0] // groups, shape[1], math.prod(shape[2:])
                return Layer(op, bias, 1, grouped, isinstance(op, ops.Conv))
        case ops.Gemm(C=bias) if len(shape) == 2 and op.alpha and op.beta:
            return Layer(op, bias, 1, (1, shape[0], shape[1], 1), bool(op.transB))
        case ops.MatMul() if len(shape) == 2:
            return Layer(op, None, b.rank(op.result) - 1, (1, shape[0], shape[1], 1), outputs_first=False)
        case ops.LayerNormalization(x) | ops.RMSNormalization(x) if shape == b.shape(x)[-1:]:
            if op.axis in (-1, b.rank(x) - 1):
                return Layer(op, op.operand("B"), b.rank(x) - 1, (shape[0], 1, 1, 1))
        case ops.BatchNormalization() | ops.BatchNormalizationV7() if is_inference(op) and len(shape) == 1:
            return Layer(op, op.B, 1, (shape[0], 1, 1, 1))
        case ops.InstanceNormalization(_, _, bias) | ops.GroupNormalization(_, _, bias) if len(shape) == 1:
            return Layer(op, bias, 1, (shape[0], 1, 1, 1))
    raise Mismatch("the layer's attributes or the shape of its weight are not supported")
