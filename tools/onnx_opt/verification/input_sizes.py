"""Choosing the sizes that a model's inputs leave open.

Shape analysis says which sizes must be equal and which would broadcast. Where it loses track, names and positions serve
as guesses. Only a run shows whether a choice is right, so there is a sequence of them, each more conventional.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple, TypeAlias

from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.labels import Label
from onnx_dialect.op_groups import BROADCASTING
from onnx_dialect.types import shape_of
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Call, Dim, Expr, Function, Symbol, terms_of, total

Shapes: TypeAlias = dict[Value, tuple[int, ...]]
Equality: TypeAlias = tuple[Dim, Dim]

_USUAL_LENGTHS = (16, 32, 64, 3, 128, 224, 256, 512, 640, 1024, 16000)
_SHORTER_LENGTHS = (27, 22)
"""For a model whose table of positions is too short for a long trial."""
_RANKS = (2, 1, 3, 4, 0)
_MAX_INPUT_ELEMENTS = 1 << 22
"""For all inputs together."""
_MAX_VALUE_ELEMENTS = 1 << 24
"""For any one value in the graph."""
_MAX_WORK = 1 << 25
"""For all values together, in a trial that may be left out."""
_UNKNOWN_SIZE = 8
_MAX_LENGTHS_IN_SUMS = 5
_CACHE = re.compile("past|cache")


@dataclass(frozen=True)
class Preference:
    """The sizes to use as far as the model allows."""

    batch: int
    """For the first open axis of each input, if some input of rank 2 or more starts with one."""
    length: int
    trusts_names: bool = True
    """Whether sizes with one name start out equal. Otherwise they are equal only where they have to be."""
    empty_cache: bool = False
    is_optional: bool = False
    """Whether to go without the trial if it takes much work or the model rejects its sizes."""
    limit: int = MAX_SIZE
    varies: bool = True
    """Whether sizes that need not be equal are made to differ."""


@dataclass(frozen=True, eq=False)
class _Axis:
    """An axis of an input whose size is open."""

    value: Value
    index: int
    rank: int
    size: Dim
    name: str
    is_batch: bool
    is_cache: bool


class _Footprint(NamedTuple):
    """The elements of all inputs, of the largest value with an open size, and of all such values."""

    inputs: int
    largest: int
    work: int


_Sizes: TypeAlias = dict[_Axis, int]
_Recipe: TypeAlias = Callable[[Preference], _Sizes]


class SizeChooser:
    def __init__(self, inputs: Mapping[Value, Label], known: Analysis) -> None:
        self._sizes = known.sizes
        self._inputs = inputs
        self._axes: list[_Axis] = []
        has_batch = any(shape[0] is None for value in inputs if len(shape := shape_of(value.type) or ()) > 1)
        for value, label in inputs.items():
            self._add_axes(value, label, known, has_batch)
        results = (result for op in walk(known.function.body.block) for result in op.results)
        shapes = (known.fact(result).shape or () for result in results)
        self._open_shapes = Counter(shape for shape in shapes if any(isinstance(size, Expr) for size in shape))
        self._footprints: dict[tuple[int, ...], _Footprint] = {}
        self._broadcasts = [*dict.fromkeys(_broadcast_pairs(known))]
        self._least = self._footprint(self._solve([], Preference(1, 1)))

    def _add_axes(self, value: Value, label: Label, known: Analysis, has_batch: bool) -> None:
        declared, inferred = shape_of(value.type) or (), known.fact(value).shape
        open_axes = [index for index, size in enumerate(declared) if size is None]
        for index in open_axes:
            # The tensors in a sequence have no symbols in the analysis.
            size = inferred[index] if inferred else Expr.of(Symbol(-1 - len(self._axes), (0, MAX_SIZE), 0))
            name = label.size_names.get(index, "")
            name = "" if name in ("?", "-1", "None") else name
            is_batch = has_batch and index == open_axes[0]
            is_cache = not is_batch and bool(_CACHE.search(label.name if "+" in name else f"{label.name} {name}"))
            self._axes.append(_Axis(value, index, len(declared), size, name, is_batch, is_cache))

    @property
    def allows_more_than_one(self) -> bool:
        """Whether some open size may exceed 1, as far as the analysis can tell."""
        return any(self._sizes.bounds(axis.size)[1] > 1 for axis in self._axes)

    def choices(self, preference: Preference, assumptions: Sequence[Equality] = ()) -> Iterator[Shapes]:
        """Shapes for all inputs, without repeats, that meet the assumptions where the analysis sees how."""
        seen: list[Shapes] = []
        for step, sizes in enumerate(self._candidates(preference, assumptions)):
            unranked = (min(preference.batch, 5),) * _RANKS[step % len(_RANKS)]
            if (shapes := self._shapes(sizes, unranked)) not in seen:
                seen.append(shapes)
                yield shapes

    def lopsided(self, preference: Preference, side: int) -> Shapes | None:
        """Shapes in which this side of each broadcast is 1 and the other is not, if the analysis sees any such."""
        sizes, ties = self._sizes, list[Equality]()
        with sizes.scope():
            for pair in self._broadcasts:
                one, many = sizes.normal(pair[side]), sizes.normal(pair[1 - side])
                if isinstance(one, Expr) and many not in (1, one) and sizes.bounds(one)[0] <= 1:
                    ties.append((one, 1))
                    sizes.learn_equal(one, 1)
                    sizes.learn_at_most(2, many)
            others = [pair for pair in self._broadcasts if 1 not in map(sizes.normal, pair)]
        if not ties:
            return None
        return self._shapes(self._within_budget(partial(self._solve, [*ties, *others]), preference))

    @contextmanager
    def assuming(self, shapes: Shapes, assumptions: Sequence[Equality] = ()) -> Iterator[None]:
        """While this lasts, the analysis takes the inputs to have these shapes."""
        with self._learning([*((axis.size, shapes[axis.value][axis.index]) for axis in self._axes), *assumptions]):
            yield

    def _shapes(self, sizes: _Sizes, unranked: tuple[int, ...] = ()) -> Shapes:
        chosen = {(axis.value, axis.index): size for axis, size in sizes.items()}
        return {
            value: unranked
            if (declared := shape_of(value.type)) is None
            else tuple(chosen[value, index] if size is None else size for index, size in enumerate(declared))
            for value in self._inputs
        }

    # The order of the attempts

    def _candidates(self, preference: Preference, assumptions: Sequence[Equality]) -> Iterator[_Sizes]:
        recipes = self._recipes(preference, assumptions)
        if preference.is_optional:
            attempts = (recipe(preference) for recipe in recipes)
            yield from takewhile(lambda sizes: self._fits(sizes) and self._footprint(sizes).work <= _MAX_WORK, attempts)
            return
        for recipe in recipes:
            yield self._within_budget(recipe, preference)
        batch, length = preference.batch, preference.length
        for shorter in (each for each in _SHORTER_LENGTHS if each < length):
            other = replace(preference, length=shorter, empty_cache=shorter == _SHORTER_LENGTHS[-1])
            yield from (self._within_budget(recipe, other) for recipe in self._recipes(other, assumptions))
        ties = [*assumptions, *self._broadcasts]
        for other in (Preference(batch, length), Preference(1, length), Preference(length, length)):
            yield self._within_budget(partial(self._solve, ties, step=0), other)
            yield self._within_budget(self._by_position, other)
        lengths = sorted(_USUAL_LENGTHS, key=lambda usual: (usual < length, usual if usual >= length else -usual))
        usual = (
            sizes
            for each in lengths
            for sizes in (
                self._solve(ties, Preference(min(batch, 2), each), step=0),
                self._by_position(Preference(1, each)),
            )
        )
        yield from (sizes for sizes in usual if self._fits(sizes, slack=4))
        yield self._within_budget(self._by_position, Preference(batch, batch))
        yield from (sizes for each in lengths if self._fits(sizes := self._by_position(Preference(each, each))))

    def _recipes(self, preference: Preference, assumptions: Sequence[Equality]) -> Iterator[_Recipe]:
        by_broadcast = [*assumptions, *self._broadcasts]
        # One name on the same axis of inputs of the same rank, as in the layers of a KV cache, seldom lies.
        by_role = [*by_broadcast, *self._ties(lambda axis: axis.name and (axis.name, axis.index, axis.rank))]
        by_name = [*by_broadcast, *self._ties(lambda axis: axis.name), *self._sums_in_names()]
        by_batch = self._ties(lambda axis: axis.is_batch)
        if not preference.trusts_names and not assumptions:
            # The optimizer relies on the same analysis, so one attempt does not.
            yield self._apart
        order = [by_name, by_role, by_broadcast] if preference.trusts_names else [by_broadcast, by_role, by_name]
        for ties in (*order, [*by_role, *by_batch]):
            for equalities in (ties, *([*ties, each] for each in self._possible_sums(ties))):
                yield partial(self._solve, equalities)

    def _ties(self, key: Callable[[_Axis], Hashable]) -> list[Equality]:
        """Equalities among the axes that have the same key, unless that is empty."""
        first: dict[Hashable, Dim] = {}
        return [(first.setdefault(key(axis), axis.size), axis.size) for axis in self._axes if key(axis)]

    def _sums_in_names(self) -> Iterator[Equality]:
        """A size with a name such as `past + new` gets that value."""
        sizes = {axis.name: axis.size for axis in self._axes if axis.name}
        for name, size in sizes.items():
            terms = [term.strip() for term in name.split("+")]
            if len(terms) > 1 and all(term in sizes or term.isdecimal() for term in terms):
                yield size, total(sizes[term] if term in sizes else int(term) for term in terms)

    def _possible_sums(self, ties: Sequence[Equality]) -> list[Equality]:
        """Each way for one length to be the sum of two others, or one more than the only other."""
        with self._learning(ties):
            sizes = dict.fromkeys(self._sizes.normal(axis.size) for axis in self._axes if not axis.is_batch)
        lengths: list[Dim] = [size for size in sizes if isinstance(size, Expr)]
        if len(lengths) > _MAX_LENGTHS_IN_SUMS or any(len(terms_of(length)) > 1 for length in lengths):
            return []
        terms = [*lengths, 1] if len(lengths) == 2 else lengths
        return [(whole, a + b) for whole in lengths for a, b in combinations(terms, 2) if whole not in (a, b)]

    # One attempt

    def _apart(self, preference: Preference) -> _Sizes:
        return {axis: _preferred(axis, preference, index) for index, axis in enumerate(self._axes)}

    def _by_position(self, preference: Preference) -> _Sizes:
        return {axis: _preferred(axis, preference, 0) for axis in self._axes}

    def _solve(self, ties: Sequence[Equality], preference: Preference, step: int = 1) -> _Sizes:
        """The nearest sizes that meet `ties` and all that the analysis knows. Free sizes lie `step` apart."""
        sizes, solved, offset = self._sizes, _Sizes(), 0
        with self._learning(ties):
            while pending := {axis: sizes.normal(axis.size) for axis in self._axes if axis not in solved}:
                if settled := {axis: max(size, 0) for axis, size in pending.items() if isinstance(size, int)}:
                    solved |= settled
                    continue
                axis = min(pending, key=lambda each: _urgency(pending[each]))
                wanted, (low, high) = _preferred(axis, preference, offset), sizes.bounds(pending[axis])
                # Just above a minimum, windows would shrink an axis to a single element.
                solved[axis] = int(max(0, min(wanted if wanted >= low else low * 2 + wanted, high, MAX_SIZE)))
                sizes.learn_equal(pending[axis], solved[axis])
                offset += step
        return solved

    @contextmanager
    def _learning(self, equalities: Iterable[Equality]) -> Iterator[None]:
        with self._sizes.scope():
            for first, second in equalities:
                self._sizes.learn_equal(first, second)
            yield

    # Memory

    def _within_budget(self, recipe: _Recipe, preference: Preference) -> _Sizes:
        limit = max(preference.batch, preference.length)
        while not self._fits(sizes := recipe(preference)) and preference.limit > 1:
            preference, limit = replace(preference, limit=min(limit, preference.limit)), limit * 3 // 4
        return sizes

    def _fits(self, sizes: _Sizes, slack: int = 1) -> bool:
        """A model that is large at its smallest sizes may still have them doubled."""
        found, least = self._footprint(sizes), self._least
        inputs_fit = found.inputs <= max(_MAX_INPUT_ELEMENTS, 2 * least.inputs)
        return inputs_fit and found.largest <= max(slack * _MAX_VALUE_ELEMENTS, 2 * least.largest)

    def _footprint(self, sizes: _Sizes) -> _Footprint:
        if (key := tuple(sizes[axis] for axis in self._axes)) not in self._footprints:
            with self._learning((axis.size, size) for axis, size in sizes.items()):
                counts = [math.prod(map(self._estimate, shape)) for shape in self._open_shapes]
            work = sum(count * repeats for count, repeats in zip(counts, self._open_shapes.values()))
            inputs = sum(map(math.prod, self._shapes(sizes).values()))
            self._footprints[key] = _Footprint(inputs, max(counts, default=0), work)
        return self._footprints[key]

    def _estimate(self, size: Dim) -> int:
        return known if isinstance(known := self._sizes.normal(size), int) else _UNKNOWN_SIZE


def _preferred(axis: _Axis, preference: Preference, offset: int) -> int:
    if axis.is_cache and preference.empty_cache:
        return 0
    size = preference.batch if axis.is_batch else preference.length
    return min(size + offset % 5 * (size > 1 and preference.varies), preference.limit)


def _urgency(size: Dim) -> int:
    """A difference is chosen before its terms, which keeps it positive. A sum follows from its terms."""
    terms = terms_of(size)
    return 0 if min(terms.values()) < 0 else 1 if len(terms) == 1 else 2


def _broadcast_pairs(known: Analysis) -> Iterator[Equality]:
    """The sizes that meet in a broadcast. Unless one of them is 1, they have to be equal."""
    for op in walk(known.function.body.block):
        if isinstance(op, BROADCASTING):
            shapes = [reversed(known.fact(operand).shape or ()) for operand in operands_of(op)]
            for first, second in combinations(map(list, shapes[:3]), 2):
                yield from (pair for pair in zip(first, second) if 1 not in pair and pair[0] != pair[1])
        for result in op.results:
            for size in known.fact(result).shape or ():
                if isinstance(size, Expr) and isinstance(call := size.atom, Call):
                    yield from pairwise(call.arguments) if call.function is Function.BROADCAST else ()
