"""Tensors and strings as MLIR literals."""

from __future__ import annotations

import math
import re
from typing import Protocol

import numpy as np

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import CONTROL_CHARACTERS
from onnx_dialect.limits import MAX_EXPANDED_SPLAT, MAX_SPLAT_BYTES

_NEEDS_ESCAPE = re.compile(rf'[\\"]|{CONTROL_CHARACTERS.pattern}')


class TensorLike(Protocol):
    """What is needed of a tensor, which prints itself with the help of this module."""

    dtype: DType
    shape: tuple[int, ...]
    size: int
    is_large: bool

    def array(self) -> Array: ...

    def first_element(self) -> Array: ...

    def is_splat(self) -> bool: ...


def quote(text: str | bytes) -> str:
    """A string literal. Only quotes, backslashes, control characters and bytes that are not text are escaped."""
    if isinstance(text, bytes):
        text = text.decode(errors="surrogateescape")
    return '"' + _NEEDS_ESCAPE.sub(_escaped, text) + '"'


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\{byte:02X}" for byte in found[0].encode(errors="surrogateescape"))


def prints_as_splat(tensor: TensorLike) -> bool:
    return splat_limit(tensor.dtype, tensor.shape) is None and tensor.is_splat()


def splat_limit(dtype: DType, shape: tuple[int, ...]) -> str | None:
    """The limit that a splat of this type exceeds, if any."""
    if is_expanded(dtype):
        return f"{MAX_EXPANDED_SPLAT} elements" if math.prod(shape) > MAX_EXPANDED_SPLAT else None
    return f"{MAX_SPLAT_BYTES} bytes" if math.prod(shape) * dtype.bits // 8 > MAX_SPLAT_BYTES else None


def is_expanded(dtype: DType) -> bool:
    return dtype is DType.STRING or dtype.bits < 8


def format_literal(tensor: TensorLike, for_any_parser: bool = True) -> str:
    """What stands between `dense<` and `>`.

    xDSL's parser takes the bits of a float for an integer, so for any parser but ours such a tensor is given as bytes.
    """
    if tensor.size == 0:
        return ""
    array: Array
    if prints_as_splat(tensor):
        array = tensor.first_element()
    elif tensor.is_large and tensor.dtype is not DType.BOOL:  # MLIR's releases disagree on how booleans are packed.
        return _as_bytes(tensor.array())
    else:
        array = tensor.array()
    items = format_elements(array.reshape(-1))
    if for_any_parser and tensor.dtype.is_float and tensor.dtype.bits > 8 and any("x" in item for item in items):
        return _as_bytes(array)
    for size in reversed(array.shape):
        items = [f"[{', '.join(items[start : start + size])}]" for start in range(0, len(items), size)]
    return items[0]


def _as_bytes(array: Array) -> str:
    return f'"0x{array.tobytes().hex().upper()}"'


def format_elements(array: Array) -> list[str]:
    """Each element in the shortest form that reads back to the same bits."""
    dtype = DType.of(array)
    if dtype is DType.STRING:
        return [*map(quote, array)]
    if dtype is DType.BOOL:
        return ["true" if item else "false" for item in array.tolist()]
    if dtype.is_integer:
        return [*map(str, array.tolist())]
    if not dtype.is_float:
        return [f"({real}, {imag})" for real, imag in zip(format_elements(array.real), format_elements(array.imag))]
    with np.errstate(all="ignore"):
        wide = array if array.dtype.kind == "f" and array.itemsize > 1 else array.astype(np.float32)
        texts = [text if "." in text else text.replace("e", ".0e") for text in map(str, wide)]
        bits = bit_patterns(array)
        is_exact = np.isfinite(wide) & (bit_patterns(np.array([*map(float, texts)]).astype(array.dtype)) == bits)
    width = 2 * array.itemsize
    return [text if exact else f"0x{item:0{width}X}" for text, exact, item in zip(texts, is_exact, bits.tolist())]


def bit_patterns(array: Array) -> Array:
    return np.ascontiguousarray(array).view(f"u{array.itemsize}")
