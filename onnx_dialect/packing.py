"""Elements narrower than a byte. A file holds them without gaps, lowest bits first, and an array one to a byte."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from onnx_dialect.dtypes import Array


def pack(elements: Array, bits: int) -> bytes:
    codes = _in_rows(elements.reshape(-1).view(np.uint8) & np.uint8((1 << bits) - 1), math.lcm(bits, 8) // bits)
    packed = np.zeros((len(codes), math.lcm(bits, 8) // 8), np.uint8)
    for index, byte, shift in _places(bits):
        packed[:, byte] |= codes[:, index] << shift
        if shift + bits > 8:
            packed[:, byte + 1] |= codes[:, index] >> (8 - shift)
    return packed.reshape(-1)[: (elements.size * bits + 7) // 8].tobytes()


def unpack(data: bytes, bits: int, count: int) -> Array:
    """The first `count` elements, each in the low bits of a byte."""
    packed = _in_rows(np.frombuffer(data, np.uint8), math.lcm(bits, 8) // 8)
    codes = np.empty((len(packed), math.lcm(bits, 8) // bits), np.uint8)
    for index, byte, shift in _places(bits):
        codes[:, index] = packed[:, byte] >> shift
        if shift + bits > 8:
            codes[:, index] |= packed[:, byte + 1] << (8 - shift)
    codes &= np.uint8((1 << bits) - 1)
    return codes.reshape(-1)[:count]


def _places(bits: int) -> Iterator[tuple[int, int, int]]:
    """For each element of the shortest run that fills whole bytes: its index, and the byte and bit where it starts."""
    return ((start // bits, *divmod(start, 8)) for start in range(0, math.lcm(bits, 8), bits))


def _in_rows(items: Array, width: int) -> Array:
    missing = -items.size % width
    return (np.concatenate([items, np.zeros(missing, np.uint8)]) if missing else items).reshape(-1, width)
