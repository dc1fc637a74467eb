"""The table of evaluators, and how one of them declines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.operation import Node

Evaluator: TypeAlias = Callable[..., Array | np.generic | list[Array]]
"""Takes the op and then an array for each operand. An op with several results returns a list."""

EVALUATORS: dict[type[object], Evaluator] = {}

E = TypeVar("E", bound=Evaluator)


class Declined(Exception):
    """The op is left for the runtime."""


def require(condition: object) -> None:
    if not condition:
        raise Declined


@contextmanager
def declining_on(*errors: type[Exception]) -> Iterator[None]:
    """Goes around a single library call that rejects the same operands as ONNX does, and declines if it does."""
    try:
        yield
    except errors as error:
        raise Declined from error


def evaluates(*classes: type[Node]) -> Callable[[E], E]:
    """Registers an evaluator for these ops, and for their older versions that compute the same."""

    def register(evaluator: E) -> E:
        for cls in classes:
            EVALUATORS.update({each: evaluator for each in ops.FAMILIES[cls.op_type] if issubclass(each, cls)})
        return evaluator

    return register
