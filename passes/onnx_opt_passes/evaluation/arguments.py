"""Reading and checking the arguments that steer an op."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from numpy.lib.array_utils import normalize_axis_tuple

from onnx_dialect.dtypes import Array
from onnx_dialect.operation import Node
from onnx_opt_passes.evaluation.registry import require


def argument(op: Node, name: str, operand: Array | None) -> Any:
    """A list that is an operand in new opsets and an attribute in old ones; `None` if it is neither."""
    return getattr(op, name) if operand is None else integers(operand)


def integers(vector: Array) -> list[int]:
    require(vector.ndim == 1 and vector.dtype.kind == "i")
    return vector.tolist()  # type: ignore[no-any-return]


def scalar(array: Array) -> Any:
    """The only element, as a Python value."""
    require(array.ndim <= 1)
    return array.item()


def distinct_axes(axes: Iterable[int], rank: int) -> tuple[int, ...]:
    """`axes` counted from the front. Each must exist and occur once."""
    return normalize_axis_tuple(tuple(axes), rank)
