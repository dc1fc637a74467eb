"""Conversions between element types."""

from __future__ import annotations

import re

import ml_dtypes
import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array, DType
from onnx_opt_passes.evaluation.arguments import element_type
from onnx_opt_passes.evaluation.numerics import finite, fits
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require

_FLOAT8 = frozenset({DType.FLOAT8E4M3FN, DType.FLOAT8E4M3FNUZ, DType.FLOAT8E5M2, DType.FLOAT8E5M2FNUZ})
_COMPLEX = frozenset({DType.COMPLEX64, DType.COMPLEX128})
_INTEGER_TEXT = re.compile(rb"-?[0-9]{1,20}")
_DECIMAL_TEXT = re.compile(rb"-?[0-9]{1,15}(\.[0-9]{1,15})?")


@evaluates(ops.Cast)
def cast(op: ops.Cast, x: Array) -> Array:
    return _convert(x, element_type(op.to), bool(op.saturate))


@evaluates(ops.CastLike)
def cast_like(op: ops.CastLike, x: Array, like: Array) -> Array:
    return _convert(x, DType.of(like), bool(op.saturate))


@evaluates(ops.BitCast)
def reinterpret(op: ops.BitCast, x: Array) -> Array:
    source, target = DType.of(x), element_type(op.to)
    require(source.bits == target.bits >= 8 and target is not DType.BOOL and DType.STRING not in (source, target))
    return x.view(target.numpy)


def _convert(x: Array, target: DType, saturate: bool) -> Array:
    source = DType.of(x)
    if source is target:
        return x
    require(source not in _COMPLEX and target not in _COMPLEX)
    if source is DType.STRING:
        return _parse(x, target)
    if source.is_float and source.bits < 32:
        x = x.astype(np.float32)
    elif source.bits < 8:
        x = x.astype(np.int8)

    if target is DType.STRING:
        require(source.is_integer)  # The standard does not say how other types are spelled.
        return np.array([b"%d" % each for each in x.flat], object).reshape(x.shape)
    if target in _FLOAT8:
        return _to_float8(x.astype(np.float32, copy=False), target, saturate)
    if target.bits < 8 or target is DType.FLOAT8E8M0:
        return _without_rounding(x, target)
    if target.is_integer and source.is_float:
        require(fits(x, target))
    if target.is_float and target.bits == 16:
        x = x.astype(np.float32, copy=False)  # ONNX Runtime rounds twice.
    return x.astype(target.numpy, copy=False)


def _to_float8(x: Array, target: DType, saturate: bool) -> Array:
    largest = float(ml_dtypes.finfo(target.numpy).max)  # type: ignore[no-untyped-call]
    if not saturate:
        require(not (np.abs(x) > largest).any())
    elif target is not DType.FLOAT8E4M3FN:
        require(not np.isinf(x).any())  # What becomes of it has changed between opsets.
    return np.asarray(np.clip(x, -largest, largest)).astype(target.numpy)


def _without_rounding(x: Array, target: DType) -> Array:
    """Runtimes round and overflow differently on the way to the narrowest types."""
    converted = finite(x).astype(np.float32).astype(target.numpy)
    require(np.array_equal(converted.astype(np.float32), x))
    return converted


def _parse(texts: Array, target: DType) -> Array:
    """Only plain numerals are parsed, since parsers differ on everything else."""
    require(target.bits >= 8 and (target.is_integer or target in (DType.FLOAT, DType.DOUBLE)))
    pattern, number = (_INTEGER_TEXT, int) if target.is_integer else (_DECIMAL_TEXT, float)
    require(all(map(pattern.fullmatch, texts.flat)))
    with declining_on(OverflowError):
        return np.array([number(each) for each in texts.flat], target.numpy).reshape(texts.shape)
