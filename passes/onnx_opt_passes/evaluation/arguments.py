"""Reading and checking arguments such as axes and sizes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.registry import declining_on, require


def argument(op: Node, name: str, operand: Array | None) -> Any:
    """A list that is an operand in new opsets and an attribute in old ones; `None` if it is neither."""
    return getattr(op, name) if operand is None else integers(operand)


def integers(vector: Array) -> list[int]:
    require(vector.ndim == 1 and vector.dtype.kind == "i")
    return vector.tolist()  # type: ignore[no-any-return]


def scalar(array: Array) -> Any:
    """The only element, as a Python value."""
    require(array.ndim <= 1 and array.size == 1)
    return array.item()


def element_type(code: int) -> DType:
    """The type that an attribute such as Cast's `to` names."""
    with declining_on(ValueError):
        dtype = DType(code)
    require(dtype is not DType.UNDEFINED)
    return dtype


def valid_axis(axis: int, rank: int) -> int:
    """`axis` counted from the front. It must exist."""
    require(isinstance(axis, int) and -rank <= axis < rank)
    return axis % rank


def distinct_axes(axes: Iterable[int], rank: int) -> tuple[int, ...]:
    """`axes` counted from the front. Each must exist and occur once."""
    found = tuple(valid_axis(axis, rank) for axis in axes)
    require(len(set(found)) == len(found))
    return found
