"""Recognizing the rotation of pairs of lanes, `(u * c - v * s, u * s + v * c)`, in any spelling."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.lanes import Lanes, Traced

_MAX_DEPTH = 8


class Selection(NamedTuple):
    """Some lanes of a value, each multiplied by a sign."""

    source: Traced
    positions: list[int]
    signs: list[int]


class Rotation(NamedTuple):
    x: Selection
    cos: Selection
    sin: Selection
    is_interleaved: bool
    """Whether neighbouring lanes form the pairs. Otherwise, a lane pairs with that in the other half of the row."""


def rotation_of(b: Builder, root: Value) -> Rotation | None:
    """How `root` rotates the last axis of an earlier value, if it does, and if nothing else reads the products."""
    if not _is_sum_of_products(root):
        return None
    lanes = Lanes(b, root)
    width, traced = len(lanes.root), [*lanes.traced()]
    for x in _candidates(lanes, traced):
        for is_interleaved in (False, True):
            halves = (
                (slice(0, None, 2), slice(1, None, 2))
                if is_interleaved
                else (slice(width // 2), slice(width // 2, None))
            )
            pairs = zip(*(x[half] for half in halves), *(lanes.root[half] for half in halves))
            angles = [_angle(lanes, *pair) for pair in pairs]
            if width == 2 * len(found := [angle for angle in angles if angle]):
                cos, sin = zip(*found)
                return Rotation(_select(traced, x), _select(traced, cos), _select(traced, sin), is_interleaved)
    return None


def _is_sum_of_products(value: Value) -> bool:
    """Whether `value` only arranges sums of two products, all of which would die with it."""
    sums = _arranged(value)
    if not all(isinstance(each, ops.Add | ops.Sub) for each in sums):
        return False
    terms = [term for each in sums for term in operands_of(each)]
    return all(term.has_one_use() and all(isinstance(each, ops.Mul) for each in _arranged(term)) for term in terms)


def _arranged(value: Value, depth: int = 0) -> list[Any]:
    """The ops whose results `value` joins, views or transposes, if nothing else reads them. Otherwise, its own op."""
    match op := value.owner:
        case ops.Concat(inputs=[_, _]):
            sources = operands_of(op)
        case ops.Node() if isinstance(op, (*VIEWS, ops.Transpose)):
            sources = operands_of(op)[:1]
        case _:
            return [op]
    if (
        depth < _MAX_DEPTH  # Only saves time, by bounding the recursion.
        and all(source.has_one_use() for source in sources)
    ):
        return [each for source in sources for each in _arranged(source, depth + 1)]
    return [op]


def _candidates(lanes: Lanes, traced: Sequence[Traced]) -> Iterator[list[int]]:
    """The runs of lanes that may be the rotated ones.

    The product is symmetric, so a table may fit as well. Values with more axes of the root therefore come first.
    """
    factors = {factor for term in lanes.terms(lanes.root[0]) or () for factor in _either_sign(lanes.factors(term))}
    for source in sorted(traced, key=lambda source: -len(source.axes)):
        for start in range(len(source.lanes) - len(lanes.root) + 1):
            if source.lanes[start] in factors:  # Only saves time
                yield source.lanes[start : start + len(lanes.root)]


def _either_sign(numbers: Sequence[int] | None) -> list[int]:
    return [each for number in numbers or () for each in (number, -number)]


def _angle(lanes: Lanes, u: int, v: int, real: int, imaginary: int) -> tuple[int, int] | None:
    """The lanes c and s for which `real` is `u * c - v * s` and `imaginary` is `u * s + v * c`."""
    terms, times = lanes.terms(imaginary) or (), lanes.multiply
    factors = [factor for term in terms for factor in _either_sign(lanes.factors(term))]
    for cos in (factor for factor in factors if times(v, factor) in terms):  # Only saves time
        for sin in (factor for factor in factors if times(u, factor) in terms):  # Only saves time
            is_imaginary = sorted(terms) == sorted([times(u, sin), times(v, cos)])
            if is_imaginary and sorted(lanes.terms(real) or ()) == sorted([times(u, cos), -times(v, sin)]):
                return cos, sin
    return None


def _select(traced: Sequence[Traced], wanted: Sequence[int]) -> Selection:
    """The value from which the wanted lanes are cheapest to take."""
    found = []
    for source in traced:
        places = {abs(lane): position for position, lane in reversed([*enumerate(source.lanes)])}
        if min(source.axes, default=0) < 0 or not all(abs(lane) in places for lane in wanted):
            continue
        positions = [places[abs(lane)] for lane in wanted]
        if source.lanes[: len(wanted)] == [*wanted]:  # Constant lanes may be equal by chance.
            positions = [*range(len(wanted))]
        signs = [source.lanes[position] // lane for position, lane in zip(positions, wanted)]
        found.append(Selection(source, positions, signs))
    if not found:
        raise Mismatch("no single value holds all the cosines or all the sines")
    return min(found, key=lambda each: (-1 in each.signs, len(each.source.lanes)))
