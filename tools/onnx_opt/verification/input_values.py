"""Making up the elements of an input, from what the model does with it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import numpy as np
from xdsl.ir import Attribute

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.linking import Value, operands_of
from onnx_dialect.operation import constant_of
from onnx_dialect.types import MapType, OptType, SeqType, dtype_of
from onnx_opt_passes.op_groups import COMPARISONS, VIEWS, OpGroup
from onnx_opt_passes.shapes.analysis import Analysis

_PASSING_ON: OpGroup = (
    *VIEWS,
    ops.Cast,
    ops.Identity,
    ops.Transpose,
    ops.Expand,
    ops.Slice,
    ops.Tile,
    ops.Gather,
    ops.Split,
)
_FEW = 4
"""So many elements or fewer are taken for settings, such as a speed, rather than for data."""


class Style(Enum):
    """Each is accepted by more models than the one before, and shows less."""

    VARIED = auto()
    TAME = auto()
    ONES = auto()
    ZEROS = auto()


@dataclass
class Usage:
    table: int | None = None
    """The rows of the smallest table that the input indexes."""
    thresholds: list[Any] = field(default_factory=list)
    """The constants that it is compared with."""


def usage_of(value: Value, known: Analysis) -> Usage:
    usage, pending, seen = Usage(), [value], {value}
    while pending:
        for use in pending.pop().uses:
            op, onward = use.operation, list[Value]()
            if isinstance(op, ops.Gather | ops.GatherElements) and use.index == 1:
                shape, axis = known.fact(op.data).shape or (), getattr(op, "axis", 0)
                if -len(shape) <= axis < len(shape) and isinstance(rows := shape[axis], int) and rows:
                    usage.table = min(rows, usage.table or rows)
            elif isinstance(op, COMPARISONS):
                if (tensor := constant_of(operands_of(op)[1 - use.index])) and tensor.size == 1:
                    usage.thresholds.append(tensor.array().item())
            elif (isinstance(op, _PASSING_ON) and use.index == 0) or isinstance(op, ops.Concat | ops.Where):
                onward += op.results
            elif isinstance(op, ops.Custom) and (callee := known.functions.get(op.callee)):
                onward += callee.body.block.args[use.index : use.index + 1]
            pending += [each for each in onward if each not in seen]
            seen.update(onward)
    return usage


@dataclass
class Drawer:
    """Draws the values of one input."""

    name: str
    usage: Usage
    position: int
    """Among the inputs with a single element, whose values are combined systematically."""

    def draw(self, type_: Attribute, shape: tuple[int, ...], trial: int, style: Style, length: int) -> Any:
        """`length` is that of the sequences in the other inputs."""
        if isinstance(type_, OptType):
            return None if self._flag(trial) else self.draw(type_.element, shape, trial, style, length)
        if isinstance(type_, SeqType):
            return [self.draw(type_.element, shape, trial + 8 * i, style, length) for i in range(2 + trial % 2)]
        rng = np.random.default_rng([trial, *self.name.encode(errors="replace")])
        dtype = dtype_of(type_) or DType.FLOAT
        if isinstance(type_, MapType):
            keys = range(3) if type_.key.name == "integer_type" else "abc"
            return dict(zip(keys, (rng.random(3) * 3).astype(dtype.numpy).tolist()))
        if dtype is DType.STRING:
            words = [each.decode(errors="replace") for each in self.usage.thresholds if isinstance(each, bytes)]
            return np.asarray(
                rng.choice([*words, "1", "2", *["a", "the cat"] * (style is Style.VARIED)], shape), object
            )
        if dtype is DType.BOOL and math.prod(shape) == 1:
            array: Any = np.full(shape, not self._flag(trial))
        elif style in (Style.ONES, Style.ZEROS):
            array = np.full(shape, style is Style.ONES)
        elif "mask" in self.name.lower():
            array = _padding_mask(shape, trial)
        elif dtype.is_integer or dtype is DType.BOOL:
            array = np.clip(self._integers(rng, dtype, shape, trial, style, length), *_int64_bounds(dtype))
        else:
            array = self._floats(rng, shape, trial, style)
        return np.asarray(array).astype(dtype.numpy)

    def _flag(self, trial: int) -> bool:
        return bool(trial >> self.position % 3 & 1)

    def _integers(
        self, rng: np.random.Generator, dtype: DType, shape: tuple[int, ...], trial: int, style: Style, length: int
    ) -> Array:
        table, is_varied = self.usage.table, style is Style.VARIED
        if table:
            return rng.integers(0, table if is_varied else min(table, 2), shape)
        thresholds = [int(each) for each in self.usage.thresholds if abs(each) < 1 << 31]
        if math.prod(shape) == 1 and thresholds and is_varied:
            return np.full(shape, thresholds[trial // 2 % len(thresholds)] + (0, 1, 0, -1)[trial % 4])
        if len(shape) < 2 and "len" in self.name.lower() and is_varied:
            return np.maximum(length - np.arange(math.prod(shape)).reshape(shape), 1)
        if math.prod(shape) == 1:
            return np.full(shape, (3, 0, 1, 2)[(trial + self.position) % 4] if is_varied else 2)
        if not is_varied or dtype is DType.BOOL:
            return rng.integers(0, 2, shape)
        low, high = dtype.bounds if dtype.bits == 8 else (-9 * (trial % 2), 9)
        return rng.integers(low, high + 1, shape)

    def _floats(self, rng: np.random.Generator, shape: tuple[int, ...], trial: int, style: Style) -> Array:
        if math.prod(shape) <= _FEW:
            signs = rng.choice([-1, 1], shape) if trial > 1 else (-1) ** trial
            return rng.uniform(0.5, 1.5, shape) * (signs if style is Style.VARIED else 1)
        if style is Style.TAME:
            return rng.uniform(0.01, 0.25, shape)
        # The wide draw reaches the bounds of clamps such as Relu6.
        return rng.standard_normal(shape, np.float32) * (1, 1, 5, 0.1)[trial % 4]


def _padding_mask(shape: tuple[int, ...], trial: int) -> Array:
    mask = np.ones(shape)
    if trial % 2 == 0 and mask.size and shape and shape[-1] > 1:
        mask.reshape(-1, shape[-1])[0, -(shape[-1] // 3 or 1) :] = 0
    return mask


def _int64_bounds(dtype: DType) -> tuple[int, int]:
    return dtype.bounds[0], min(dtype.bounds[1], DType.INT64.bounds[1])
