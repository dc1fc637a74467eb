"""Making up the elements of an input, from what the model does with it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import numpy as np
from xdsl.ir import Attribute, Block

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import COMPARISONS, VIEWS, OpGroup
from onnx_dialect.operation import constant_of
from onnx_dialect.types import MapType, OptType, SeqType, dtype_of
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.graphs import data_sources_of
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.sizes.expressions import Dim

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
_INDEXING: OpGroup = (ops.Gather, ops.GatherElements, ops.GatherND, ops.ScatterElements, ops.ScatterND)
_SIZE_OPERANDS = {
    ops.Range: slice(None),
    ops.ConstantOfShape: slice(None),
    ops.Expand: slice(1, None),
    ops.Tile: slice(1, None),
    ops.Loop: slice(1),
}
_MAX_ELEMENTS = 1 << 31
_FEW = 4
"""So many elements or fewer are taken for settings, such as a speed, rather than for data."""


class Style(Enum):
    """Each is accepted by more models than the one before, and shows less."""

    SIGNED = auto()
    """Like `VARIED`, with indices that count from the end."""
    VARIED = auto()
    TAME = auto()
    ONES = auto()
    ZEROS = auto()

    @property
    def is_varied(self) -> bool:
        return self in (Style.SIGNED, Style.VARIED)


@dataclass
class Usage:
    tables: list[Dim] = field(default_factory=list)
    """The sizes of the axes that the input indexes."""
    thresholds: list[Any] = field(default_factory=list)
    """The constants that it is compared with."""
    decides_sizes: bool = False
    """Whether its floats decide how large some value is, as a voice decides how long the speech is."""


def sources_of_sizes(block: Block) -> set[Value]:
    """The values on whose elements the size of another depends."""
    sizes = [
        operand
        for op in walk(block)
        for cls, place in _SIZE_OPERANDS.items()
        if isinstance(op, cls)
        for operand in operands_of(op)[place]
    ]
    return set(data_sources_of(sizes))


def usage_of(value: Value, known: Analysis, size_sources: set[Value]) -> Usage:
    usage, pending, seen = Usage(), [value], {value}
    usage.decides_sizes = value in size_sources and dtype_of(value.type).is_float
    while pending:
        for use in pending.pop().uses:
            op, onward = use.operation, list[Value]()
            if isinstance(op, _INDEXING) and use.index == 1:
                usage.tables += _indexed_sizes(op, known)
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


def _indexed_sizes(op: ops.Node, known: Analysis) -> Sequence[Dim]:
    data, indices = (known.fact(operand).shape or () for operand in operands_of(op)[:2])
    with suppress(MatchFailure, IndexError):
        if not isinstance(op, ops.GatherND | ops.ScatterND):
            return [data[getattr(op, "axis", 0)]]
        if isinstance(depth := indices[-1], int):
            return data[getattr(op, "batch_dims", 0) or 0 :][:depth]
    return []


@dataclass(frozen=True)
class Setting:
    """What the values of an input depend on, besides its shape."""

    trial: int
    style: Style
    length: int
    """That of the sequences in the other inputs."""
    rows: int | None
    """Of the smallest table that the input indexes."""


@dataclass
class Drawer:
    """Draws the values of one input."""

    name: str
    usage: Usage
    position: int
    """Among the inputs with a single element, whose values are combined systematically."""

    def draw(self, type_: Attribute, shape: tuple[int, ...], setting: Setting) -> Any:
        trial, style = setting.trial, setting.style
        if isinstance(type_, OptType):
            return None if self._flag(trial) else self.draw(type_.element, shape, setting)
        if isinstance(type_, SeqType):
            settings = [replace(setting, trial=trial + 8 * index) for index in range(2 + trial % 2)]
            return [self.draw(type_.element, shape, each) for each in settings]
        # NumPy refuses huge sizes even in an empty array.
        if math.prod(filter(None, shape)) > _MAX_ELEMENTS:
            raise CouldNotVerify(f"input '{self.name}' is too large to make up, with its shape {list(shape)}")
        rng = np.random.default_rng([trial, *self.name.encode(errors="replace")])
        dtype = dtype_of(type_) or DType.FLOAT
        if isinstance(type_, MapType):
            keys = range(3) if type_.key.name == "integer_type" else "abc"
            return dict(zip(keys, (rng.random(3) * 3).astype(dtype.numpy).tolist()))
        if dtype is DType.STRING:
            words = [each.decode(errors="replace") for each in self.usage.thresholds if isinstance(each, bytes)]
            return np.asarray(rng.choice([*words, "1", "2", *["a", "the cat"] * style.is_varied], shape), object)
        if dtype is DType.BOOL and math.prod(shape) == 1:
            array: Any = np.full(shape, not self._flag(trial))
        elif style in (Style.ONES, Style.ZEROS):
            array = np.full(shape, style is Style.ONES)
        elif "mask" in self.name.lower():
            array = _padding_mask(shape, trial)
        elif dtype.is_integer or dtype is DType.BOOL:
            array = np.clip(self._integers(rng, dtype, shape, setting), *_int64_bounds(dtype))
        else:
            array = self._floats(rng, shape, trial, style)
        return np.asarray(array).astype(dtype.numpy)

    def _flag(self, trial: int) -> bool:
        return bool(trial >> self.position % 3 & 1)

    def _integers(self, rng: np.random.Generator, dtype: DType, shape: tuple[int, ...], setting: Setting) -> Array:
        trial, rows, is_varied = setting.trial, setting.rows, setting.style.is_varied
        if rows:
            indices = rng.integers(0, rows if is_varied else min(rows, 2), math.prod(shape))
            if setting.style is Style.SIGNED:
                indices[::2] -= rows
            return indices.reshape(shape)
        thresholds = [int(each) for each in self.usage.thresholds if abs(each) < 1 << 31]
        if math.prod(shape) == 1 and thresholds and is_varied:
            return np.full(shape, thresholds[trial // 2 % len(thresholds)] + (0, 1, 0, -1)[trial % 4])
        if len(shape) < 2 and "len" in self.name.lower() and is_varied:
            return np.maximum(setting.length - np.arange(math.prod(shape)).reshape(shape), 1)
        if math.prod(shape) == 1:
            return np.full(shape, (3, 0, 1, 2)[(trial + self.position) % 4] if is_varied else 2)
        if not is_varied or dtype is DType.BOOL:
            return rng.integers(0, 2, shape)
        low, high = dtype.bounds if dtype.bits == 8 else (-9 * (trial % 2), 9)
        return rng.integers(low, high + 1, shape)

    def _floats(self, rng: np.random.Generator, shape: tuple[int, ...], trial: int, style: Style) -> Array:
        if math.prod(shape) <= _FEW:
            signs = rng.choice([-1, 1], shape) if trial > 1 else (-1) ** trial
            return rng.uniform(0.5, 1.5, shape) * (signs if style.is_varied else 1)
        if style is Style.TAME:
            return rng.uniform(0.01, 0.25, shape)
        # The wide draw reaches the bounds of clamps such as Relu6, but could make a value huge if it decides a size.
        scales = (0.1, 1, 0.1, 0.1) if self.usage.decides_sizes else (1, 1, 5, 0.1)
        return rng.standard_normal(shape, np.float32) * scales[trial % 4]


def _padding_mask(shape: tuple[int, ...], trial: int) -> Array:
    mask = np.ones(shape)
    if trial % 2 == 0 and mask.size and shape and shape[-1] > 1:
        mask.reshape(-1, shape[-1])[0, -(shape[-1] // 3 or 1) :] = 0
    return mask


def _int64_bounds(dtype: DType) -> tuple[int, int]:
    return dtype.bounds[0], min(dtype.bounds[1], DType.INT64.bounds[1])
