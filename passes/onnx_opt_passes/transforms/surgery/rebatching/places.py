"""Where the batch sits in a value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from xdsl.ir import Operation

from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.sizes.expressions import Dim, exact_quotient, product


@dataclass(frozen=True)
class Place:
    """The size of `axis` is `outer * batch * inner`, in that order. Heads or windows make up the other factors."""

    axis: int
    outer: Dim = 1
    is_extra: bool = False
    """The batch has an axis that the original value lacks, in front of `axis`."""
    is_guess: bool = field(default=False, compare=False)
    """A batch of 1 fits in several places after a view. Each is right, but a later op may need another."""


@dataclass(frozen=True)
class BatchLayout:
    """Where a graph's ports hold the batch; `None` for one that all items share."""

    old_size: int
    inputs: list[Place | None]
    outputs: list[Place | None]


class Obstacle(Exception):
    """The batch cannot pass an op. `problem` continues a sentence that begins with the op."""

    def __init__(self, op: Operation, problem: str, value: Value | None = None) -> None:
        self.op, self.problem, self.value = op, problem, value


def tensor_shape(known: FactTable, value: Value) -> Shape:
    """The shape of a tensor, or of the tensors in a sequence."""
    fact = known.fact(value)
    if (shape := (fact.element or fact).shape) is None:
        raise Unknown("the rank of an operand or a result is unknown")
    return shape


def leading_count(shape: Shape, place: Place) -> Dim:
    """How often the batch repeats in memory. A view does not change that."""
    return product(shape[: place.axis]) * place.outer


def places_in(shape: Shape, leading: Dim, batch: int) -> Iterator[Place]:
    """The places in `shape` at which the batch repeats `leading` times."""
    for axis, size in enumerate(shape):
        outer = exact_quotient(leading, product(shape[:axis]))
        if outer is not None and exact_quotient(size, outer * batch) is not None:
            yield Place(axis, outer)


def front_place(shape: Shape) -> Place:
    """The most natural place for a batch of 1 about which nothing else is known."""
    return Place(shape.index(1) if 1 in shape else 0, is_extra=not shape, is_guess=True)


def last_place(shape: Shape) -> Place:
    return Place(len(shape), is_extra=True)
