"""What is known about one value."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from xdsl.ir import Attribute

from onnx_dialect.dtypes import DType
from onnx_dialect.types import tensor_type
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.analysis.sizes.expressions import Dim

Shape: TypeAlias = "tuple[Dim, ...]"

MAX_CONTENT = 64
"""The most elements that a tensor may have for each of them to be tracked."""
TRACKED_DTYPES = (DType.INT64, DType.INT32, DType.BOOL)

_TYPICAL_STRING_BYTES = 16

VARIES = -1
"""A size that is not known, or that the tensors of a sequence need not share. A tensor gets a fresh symbol for it."""


class Fact(NamedTuple):
    """True of a value in every run of the original model that reaches it and succeeds."""

    dtype: DType = DType.UNDEFINED
    shape: Shape | None = None
    content: Shape | None = None
    """The elements of a small integer or boolean tensor, flattened."""
    element: Fact | None = None
    """Of a sequence or optional, what holds for each tensor in it. The fields above are then unknown."""

    @property
    def static_shape(self) -> tuple[int, ...] | None:
        return None if self.shape is None else as_ints(self.shape)

    @property
    def byte_size(self) -> int | None:
        """What the value would take as a constant; `None` if its shape is not static."""
        shape = self.static_shape
        if shape is None or not self.dtype:
            return None
        return math.prod(shape) * (8 * _TYPICAL_STRING_BYTES if self.dtype is DType.STRING else self.dtype.bits) // 8


NOTHING = Fact()
NO_ELEMENTS = Fact(content=())
"""The `element` of a sequence that is empty, for which everything holds."""


class Result(NamedTuple):
    """What an inference function found. `None` stands for a fresh symbol, or for the schema's element type."""

    shape: Sequence[Dim | None] | None = None
    content: Sequence[Dim | None] | None = None
    dtype: DType | None = None


def type_of(fact: Fact) -> Attribute | None:
    """The tensor type that a fact amounts to, if any."""
    if not fact.dtype:
        return None
    return tensor_type(fact.dtype, fact.shape and tuple([size if type(size) is int else None for size in fact.shape]))


def as_ints(dims: Sequence[Dim | None]) -> tuple[int, ...] | None:
    """`dims` as a tuple, or `None` unless all are numbers."""
    for dim in dims:
        if type(dim) is not int:
            return None
    return tuple(dims)  # type: ignore[arg-type]


def normal_axis(axis: int, rank: int) -> int:
    """`axis` counted from the front."""
    if not -rank <= axis < rank:
        raise Impossible
    return axis % rank


def normal_axes(axes: Sequence[int], rank: int) -> list[int]:
    return [normal_axis(axis, rank) for axis in axes]
