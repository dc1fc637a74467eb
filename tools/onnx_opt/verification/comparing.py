"""How far one output is from another."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from onnx_dialect.dtypes import Array

_MAX_TYPICAL = 100.0
"""Masks fill outputs with huge numbers, which must not loosen the tolerance for the rest."""


@dataclass(frozen=True)
class Tolerance:
    rtol: float
    atol: float | None
    """By default, `rtol` times the size of a typical element."""
    mixes_floats: bool = False
    """Whether float and float16 count as one type, because the model was converted between them."""

    def of(self, wanted: Array) -> Array:
        magnitudes = np.abs(wanted)
        if self.atol is not None:
            return self.atol + self.rtol * magnitudes
        nonzero = magnitudes[magnitudes > 0]
        typical = min(float(np.median(nonzero)), _MAX_TYPICAL) if nonzero.size else 0.01
        allowed: Array = self.rtol * (typical + magnitudes)
        return allowed


@dataclass(frozen=True)
class Distance:
    absolute: float = 0.0
    """The largest difference between two elements."""
    relative: float = 0.0
    """That, over the largest element."""
    overall: float = 0.0
    """The norm of the differences over the norm of the elements."""
    is_close: bool = True
    mismatch: str = ""
    """A difference that no number measures."""

    def __or__(self, other: Distance) -> Distance:
        """The worse of the two in each respect."""
        return Distance(
            max(self.absolute, other.absolute),
            max(self.relative, other.relative),
            max(self.overall, other.overall),
            self.is_close and other.is_close,
            self.mismatch or other.mismatch,
        )


def _mismatch(text: str) -> Distance:
    return Distance(math.inf, math.inf, math.inf, False, text)


def distance(wanted: Any, found: Any, tolerance: Tolerance) -> Distance:
    """For tensors, and for the sequences, maps and optionals that hold them."""
    if type(wanted) is not type(found):
        return _mismatch("it is another kind of value")
    if isinstance(wanted, dict):
        if wanted.keys() != found.keys():
            return _mismatch("the keys differ")
        return distance(np.array([*wanted.values()]), np.array([found[key] for key in wanted]), tolerance)
    if isinstance(wanted, list):
        if len(wanted) != len(found):
            return _mismatch(f"{len(wanted)} elements became {len(found)}")
        worst = Distance()
        for one, other in zip(wanted, found):
            worst |= distance(one, other, tolerance)
        return worst
    return Distance() if wanted is None else _between_arrays(np.asarray(wanted), np.asarray(found), tolerance)


def _between_arrays(wanted: Array, found: Array, tolerance: Tolerance) -> Distance:
    if tolerance.mixes_floats and {wanted.dtype.name, found.dtype.name} == {"float16", "float32"}:
        wanted, found = wanted.astype(np.float32), found.astype(np.float32)
    if (wanted.dtype, wanted.shape) != (found.dtype, found.shape):
        return _mismatch(f"{wanted.dtype}{list(wanted.shape)} became {found.dtype}{list(found.shape)}")
    if np.array_equal(wanted, found):
        return Distance()
    if wanted.dtype.kind in "OSU":
        return _mismatch("the strings differ")
    is_exact, finite = wanted.dtype.kind in "biu", np.isfinite(wanted)
    if not np.array_equal(wanted[~finite], found[~finite], equal_nan=True) or not np.isfinite(found[finite]).all():
        return _mismatch("NaN or infinity is in other places")
    wanted, found = wanted[finite].astype(np.float64), found[finite].astype(np.float64)
    with np.errstate(all="ignore"):
        errors = np.abs(found - wanted)
        absolute, scale = float(errors.max(initial=is_exact)), float(np.abs(wanted).max(initial=0))
        if not absolute:
            return Distance()
        is_close = not is_exact and bool((errors <= tolerance.of(wanted)).all())
        if not scale:
            return Distance(absolute, math.inf, math.inf, is_close)
        overall = np.linalg.norm(errors / scale) / np.linalg.norm(wanted / scale)
    return Distance(absolute, absolute / scale, float(overall), is_close)


def has_substance(output: Any) -> bool:
    """Whether agreeing on `output` says anything: it is neither empty nor all NaN."""
    return any(array.size and (array.dtype.kind != "f" or not np.isnan(array).all()) for array in _arrays_in(output))


def _arrays_in(output: Any) -> Iterator[Array]:
    if isinstance(output, list | dict):
        for each in output.values() if isinstance(output, dict) else output:
            yield from _arrays_in(each)
    elif output is not None:
        yield np.asarray(output)
