"""Convolutions and products with constant weights as linear maps, which can be added and composed.

A map says which positions it reads before any weight is loaded. Its weights are then computed in float64, for a few
output channels at a time, so that only the stored weights are ever in memory as a whole.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown, Unprofitable
from onnx_opt_passes.analysis.shapes.computing import kernel_windows
from onnx_opt_passes.evaluation.work import is_affordable, product_steps
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.affine_maps import Affine
from onnx_opt_passes.rules.matching.error_bound import is_representable, may_cancel
from onnx_opt_passes.rules.matching.layers import Layer, layer_of, prevent_underflow

_LEAST_BLOCK_ELEMENTS = 1 << 18
_MOST_BLOCKS = 16


class Taps(NamedTuple):
    """Along one spatial axis, the output at `i` reads the input at `i * stride + offset` for each of the offsets."""

    offsets: range
    stride: int


POINT = Taps(range(1), 1)


class Footprint(NamedTuple):
    """Which inputs each output depends on."""

    outputs: int
    inputs: int
    """The input channels of one group."""
    groups: int
    taps: tuple[Taps, ...]
    """It is empty for a matrix product."""

    @property
    def shape(self) -> tuple[int, ...]:
        """That of the weight of such a Conv."""
        return self.outputs, self.inputs, *(len(each.offsets) for each in self.taps)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def blocks(self) -> Iterator[slice]:
        """The output channels, a few at a time. A composition rereads its first weight for each, so they are few."""
        step = max(math.ceil(self.outputs / _MOST_BLOCKS), _LEAST_BLOCK_ELEMENTS * self.outputs // self.size)
        return (slice(start, min(start + step, self.outputs)) for start in range(0, self.outputs, step))

    def covers(self, other: Footprint) -> bool:
        """Whether each output reads all the inputs that it reads in `other`, a map between the same shapes."""
        if len(self.taps) != len(other.taps) or other.groups % self.groups:
            return False
        return all(
            mine.stride == theirs.stride and all(offset in mine.offsets for offset in theirs.offsets)
            for mine, theirs in zip(self.taps, other.taps)
        )


class LinearMap(ABC):
    source: Value
    footprint: Footprint

    @abstractmethod
    def rows(self, channels: slice) -> Array:
        """A new float64 array with the weights of these output channels, laid out as for a Conv."""

    @abstractmethod
    def bias(self) -> Array:
        """One number for each output channel."""


class Weighted(LinearMap):
    """A Conv, Gemm or MatMul. An operand C of a Gemm that is not constant is no part of the map."""

    def __init__(self, op: Operation | Block, b: Builder) -> None:
        layer = layer_of(op, b)
        if not isinstance(layer.op, ops.Conv | ops.MatMul) and not (
            isinstance(layer.op, ops.Gemm) and not layer.op.transA
        ):
            raise Mismatch("the layer is not a Conv, or a product with its data on the left")
        if not b.is_constant(layer.weight):  # Only saves time
            raise Unknown("the weight is not a constant")
        self.layer: Layer = replace(layer, bias=None) if variable_addend(op, b) else layer
        self.source, self.b = layer.data, b
        groups, first, second, _ = layer.grouped
        taps = _taps(layer.op, b) if isinstance(layer.op, ops.Conv) else ()
        self.footprint = Footprint(layer.outputs, second if layer.outputs_first else first, groups, taps)

    @cached_property
    def weight(self) -> Array:
        """As stored, but seen with the output channels first."""
        weight = self.b.array(self.layer.weight)
        return weight if self.layer.outputs_first else weight.T

    @property
    def alpha(self) -> float:
        return self.layer.op.alpha if isinstance(self.layer.op, ops.Gemm) else 1

    def rows(self, channels: slice) -> Array:
        return np.multiply(self.weight[channels], self.alpha, dtype=np.float64)

    def bias(self) -> Array:
        bias = self.layer.bias_values(self.b)
        if bias.size != self.footprint.outputs:
            raise Mismatch("the bias varies along other axes than the channels")
        return bias.reshape(-1)

    @np.errstate(all="ignore")
    def rebuilt_as(self, new: LinearMap) -> Value:
        """Build a layer with this one's attributes that computes `new`, which must have the same taps and groups."""
        b, layer = self.b, self.layer
        dtype, bias = b.dtype(layer.weight), new.bias()
        weight = np.empty(new.footprint.shape, dtype.numpy, order="C" if layer.outputs_first else "F")
        for channels in new.footprint.blocks():
            rows = new.rows(channels) / self.alpha
            if not is_representable(np.abs(rows).reshape(len(rows), -1).max(1), dtype):
                raise Mismatch("the new weight would not be finite, or would underflow")
            prevent_underflow(rows, weight.dtype)
            weight[channels] = rows
        return layer.with_bias(new.source, b.constant(weight if layer.outputs_first else weight.T), bias, b)


def variable_addend(op: Operation | Block, b: Builder) -> Value | None:
    """The operand C of a Gemm, unless it is a constant."""
    return op.C if isinstance(op, ops.Gemm) and op.C and not b.is_constant(op.C) else None


def _taps(op: ops.Conv, b: Builder) -> tuple[Taps, ...]:
    kernel: Any = b.shape(op.W)[2:]
    taps = []
    for axis, (extent, stride, before, _) in enumerate(kernel_windows(op, kernel)):
        if op.auto_pad.startswith("SAME"):
            padding = extent - 1 if stride == 1 else _same_padding(op, axis, extent, stride, b)
            before = (padding + (op.auto_pad == "SAME_LOWER")) // 2
        dilation = op.dilations[axis] if op.dilations else 1
        taps.append(Taps(range(-before, extent - before, dilation), stride))
    return tuple(taps)


def _same_padding(op: ops.Conv, axis: int, extent: int, stride: int, b: Builder) -> int:
    size = b.shape(op.X)[axis + 2]
    if not isinstance(size, int):
        raise Unknown("the padding from auto_pad depends on a size that is not known")
    padding = extent - 1 - (size - 1) % stride
    if padding < -1:
        raise Mismatch("auto_pad asks for negative padding, on which runtimes disagree")
    return max(padding, 0)


class Diagonal(LinearMap):
    """A factor and an offset for each channel, with the channels and the rank of the layer `beside`."""

    def __init__(self, source: Value, affine: Affine, beside: Weighted, b: Builder) -> None:
        if affine.axis not in (None, beside.layer.axis):
            raise Mismatch("the constant varies along another axis than the channels")
        if not may_cancel(affine.shift, b.dtype(source)):
            raise Mismatch("the shift may center the data, and would cancel digits if it came after the sum")
        channels = beside.footprint.outputs
        self.source = source
        self.footprint = Footprint(channels, 1, channels, (POINT,) * len(beside.footprint.taps))
        self._scale, self._shift = (np.broadcast_to(each, channels) for each in affine[:2])

    def rows(self, channels: slice) -> Array:
        return self._scale[channels].reshape(-1, *self.footprint.shape[1:]).copy()

    def bias(self) -> Array:
        return self._shift


class Composition(LinearMap):
    """`second(first(x))`, for layers without groups, of which at most one reads other positions than its own."""

    def __init__(self, first: Weighted, second: Weighted, b: Builder) -> None:
        inner, outer = first.footprint, second.footprint
        if len(inner.taps) != len(outer.taps) or (inner.groups, outer.groups) != (1, 1):
            raise Mismatch("only one of the layers is a Conv, or one has groups")
        if not _is_pointwise(first) and not _is_pointwise(second):
            raise Mismatch("neither convolution is pointwise")
        self.first, self.second, self.source, self.b = first, second, first.source, b
        self.spatial = second if _is_pointwise(first) else first
        """The layer whose attributes the composition has."""
        self.footprint = Footprint(outer.outputs, inner.inputs, 1, self.spatial.footprint.taps)
        steps = 2 * product_steps(self.footprint.size * inner.outputs, is_float=True)  # float64 is half as fast.
        if not is_affordable(steps, inner.size + outer.size + self.footprint.size):
            raise Unprofitable("multiplying the two weights would take too long")

    def rows(self, channels: slice) -> Array:
        outer, inner = self.second.rows(channels), self.first.footprint
        outer = outer.reshape(len(outer), inner.outputs, -1)
        total: Any = 0
        for hidden in inner.blocks():
            total += np.tensordot(outer[:, hidden], self.first.rows(hidden), (1, 0))
        # The axes are now the outputs, the taps of the second layer, the inputs, and the taps of the first.
        return np.reshape(np.swapaxes(total, 1, 2), (len(outer), *self.footprint.shape[1:]))

    def bias(self) -> Array:
        if _has_whole_weights(self.first):
            raise Mismatch("the first layer has whole weights, so it may take exact differences of large numbers")
        shift = self.first.bias()
        return self.second.bias() + (self.second.layer.response_to(shift, self.b) if shift.any() else 0)


def _is_pointwise(layer: Weighted) -> bool:
    op = layer.layer.op
    return set(layer.footprint.taps) <= {POINT} and not (isinstance(op, ops.Conv) and any(op.pads or ()))


def _has_whole_weights(layer: Weighted) -> bool:
    return all((row == np.round(row)).all() for row in layer.weight)


@dataclass
class Total(LinearMap):
    """The sum of maps, each times a factor. The footprint of the first must cover those of the others."""

    terms: Sequence[tuple[float, LinearMap]]

    def __post_init__(self) -> None:
        self.source, self.footprint = self.terms[0][1].source, self.terms[0][1].footprint

    def rows(self, channels: slice) -> Array:
        (factor, widest), *others = self.terms
        total = factor * widest.rows(channels)
        for factor, term in others:
            total[self._places(term.footprint, channels)] += factor * term.rows(channels)
        return total

    def bias(self) -> Array:
        return np.asarray(sum(factor * term.bias() for factor, term in self.terms))

    def _places(self, part: Footprint, channels: slice) -> tuple[Any, ...]:
        """The index of the weights of `part` among those of the sum, for these output channels."""
        if part == self.footprint:  # Much faster than an index for each weight.
            return (...,)
        taps = [[*map(mine.offsets.index, theirs.offsets)] for mine, theirs in zip(self.footprint.taps, part.taps)]
        rows, inputs, *positions = np.ix_(range(channels.stop - channels.start), range(part.inputs), *taps)
        group = (channels.start + rows) // (part.outputs // part.groups)
        return rows, (group * part.inputs + inputs) % self.footprint.inputs, *positions
