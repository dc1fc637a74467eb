"""Permutations of axes, as Transpose spells them: axis `i` of the result is axis `perm[i]` of the operand."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

from onnx_dialect import ops
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.rewriting.builder import Builder

Perm: TypeAlias = tuple[int, ...]
T = TypeVar("T")


def perm_of(op: ops.Transpose, b: Builder) -> Perm:
    perm = op.perm or identity(b.rank(op.data))[::-1]
    shape = b.fact(op.data).shape
    if not is_identity(sorted(perm)) or (shape is not None and len(shape) != len(perm)):
        raise Mismatch("the perm of a Transpose is not a permutation of its operand's axes")
    return perm


@cache
def identity(rank: int) -> Perm:
    return tuple(range(rank))


def is_identity(perm: Sequence[int]) -> bool:
    return tuple(perm) == identity(len(perm))


def permute(items: Sequence[T], perm: Perm) -> tuple[T, ...]:
    """Reorder `items` by `perm`. If they are a permutation too, the result applies that one first, then `perm`."""
    return tuple([items[axis] for axis in perm])


@cache
def inverse(perm: Perm) -> Perm:
    return tuple(map(perm.index, range(len(perm))))


def without_axes(perm: Perm, axes: Collection[int]) -> Perm:
    """What `perm` does to the other axes, once these are gone."""
    return tuple(axis - sum(gone < axis for gone in axes) for axis in perm if axis not in axes)


def with_axes(perm: Perm, axes: Collection[int]) -> Perm:
    """`perm` for a tensor with these further axes, which stay in place."""
    rank = len(perm) + len(axes)
    moved = iter(permute([axis for axis in range(rank) if axis not in axes], perm))
    return tuple(axis if axis in axes else next(moved) for axis in range(rank))


def keeps_order(perm: Perm, shape: Shape) -> bool:
    """Whether only axes of size 1 move, so that the elements stay in their order."""
    moved = [axis for axis in perm if shape[axis] != 1]
    return moved == sorted(moved)


def swaps_last_two(perm: Perm) -> bool:
    return perm == (*range(len(perm) - 2), len(perm) - 1, len(perm) - 2)
