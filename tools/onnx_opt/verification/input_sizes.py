"""Choosing the sizes that a model's inputs leave open."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterator, Mapping
from typing import TypeAlias

from onnx_dialect.labels import Label
from onnx_dialect.linking import Value
from onnx_dialect.types import shape_of
from onnx_opt_passes.shapes.analysis import Analysis
from onnx_opt_passes.shapes.expressions import Dim

Shapes: TypeAlias = dict[Value, tuple[int, ...]]

_FIRST_CHOICES = ((2, 7), (1, 1), (3, 12), (5, 4))
"""By trial: the first open size of each input, which mostly is the batch, and the others."""
_USUAL_LENGTHS = (16, 32, 64, 3, 128, 224, 256, 512, 640, 1024, 16000)
_RANKS = (2, 1, 3, 4, 0)
_MAX_ELEMENTS = 1 << 22
_CACHE = re.compile("past|cache")


class SizeChooser:
    def __init__(self, inputs: Mapping[Value, Label], known: Analysis) -> None:
        self._known = known
        self._declared = {value: _declared_sizes(value, label) for value, label in inputs.items()}
        self._is_batch: dict[Hashable, bool] = {}
        self._dims: dict[Hashable, Dim] = {}
        for value, sizes in self._declared.items():
            keys = {axis: size for axis, size in enumerate(sizes or ()) if not isinstance(size, int)}
            for axis, key in keys.items():
                self._is_batch.setdefault(key, axis == 0 or len(keys) == 1)
                if shape := known.fact(value).shape:
                    self._dims[key] = shape[axis]

    def choices(self, trial: int) -> Iterator[Shapes]:
        """Shapes for all inputs, without repeats: first with all sizes apart, then ever more conventional."""
        batch, length = _FIRST_CHOICES[trial % len(_FIRST_CHOICES)]
        seen: list[Shapes] = []
        for step, sizes in enumerate(self._assignments(batch, length)):
            rank = _RANKS[step % len(_RANKS)]
            shapes = {
                value: tuple(size if isinstance(size, int) else sizes[size] for size in declared)
                if declared is not None
                else (batch,) * rank
                for value, declared in self._declared.items()
            }
            if shapes not in seen and (not seen or all(math.prod(each) <= _MAX_ELEMENTS for each in shapes.values())):
                seen.append(shapes)
                yield shapes

    def _assignments(self, batch: int, length: int) -> Iterator[dict[Hashable, int]]:
        tied = self._tied(batch, length)
        apart = {key: size + index % 5 * (length > 1) for index, (key, size) in enumerate(tied.items())}
        no_cache = {key: 0 if _is_cache_length(key) else size for key, size in tied.items()}
        for sizes in (apart, tied) if length > 1 else (no_cache, tied):
            yield _with_sums(sizes)
            yield self._solved(sizes)
        yield no_cache
        yield self._tied(batch, batch)
        yield self._solved(self._tied(1, length))
        yield self._tied(length, length)
        start = _FIRST_CHOICES.index((batch, length))
        for usual in (*_USUAL_LENGTHS[start:], *_USUAL_LENGTHS[:start]):
            yield self._solved(self._tied(min(batch, 2), usual))
            yield self._tied(1, usual)
        for usual in _USUAL_LENGTHS:
            yield self._tied(usual, usual)

    def _tied(self, batch: int, length: int) -> dict[Hashable, int]:
        return {key: batch if is_batch else length for key, is_batch in self._is_batch.items()}

    def _solved(self, wanted: Mapping[Hashable, int]) -> dict[Hashable, int]:
        """The nearest sizes that meet the equalities and bounds without which, by the analysis, some op fails."""
        sizes, solved = self._known.sizes, dict(wanted)
        with sizes.scope():
            for key, dim in self._dims.items():
                low, high = sizes.bounds(sizes.normal(dim))
                # Just above a minimum, windows would shrink an axis to a single element.
                size = wanted[key] if wanted[key] >= low else low * 2 + wanted[key]
                solved[key] = int(max(0, min(size, high, _MAX_ELEMENTS)))
                sizes.learn_equal(sizes.normal(dim), solved[key])
        return solved


def _declared_sizes(value: Value, label: Label) -> list[Hashable] | None:
    """A number, a name, or else a key that no other size has."""
    shape, names = shape_of(value.type), label.size_names
    if shape is None:
        return None
    return [
        size if size is not None else name if (name := names.get(axis, "?")) not in ("?", "-1", "None") else object()
        for axis, size in enumerate(shape)
    ]


def _is_cache_length(key: Hashable) -> bool:
    return isinstance(key, str) and "+" not in key and bool(_CACHE.search(key))


def _with_sums(sizes: Mapping[Hashable, int]) -> dict[Hashable, int]:
    """A size with a name such as `past + new` gets that value."""
    found = dict(sizes)
    for key in sizes:
        terms = [term.strip() for term in key.split("+")] if isinstance(key, str) else []
        if len(terms) > 1 and all(term in sizes or term.isdecimal() for term in terms):
            found[key] = sum(sizes[term] if term in sizes else int(term) for term in terms)
    return found
