"""Constant tensors, as attributes."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from xdsl.ir import Attribute, BuiltinAttribute, Data

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import PlainChecks
from onnx_dialect.limits import MAX_RANK
from onnx_dialect.literal_printing import format_literal
from onnx_dialect.packing import pack, unpack
from onnx_dialect.storage import Buffer, Repeated, SpillFile
from onnx_dialect.types import tensor_type

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

SMALL_BYTES = 1024
"""Tensors up to this size stay in memory, and inside the model or text file."""

_CHUNK_BYTES = 1 << 20
_SAMPLE_BYTES = 256


def packed_size(dtype: DType, shape: tuple[int, ...]) -> int:
    return (math.prod(shape) * dtype.bits + 7) // 8


def is_possible(shape: tuple[int, ...]) -> bool:
    """Whether an array can have this shape. NumPy bounds the other sizes even where one is 0."""
    return min(shape, default=0) >= 0 and math.prod(filter(None, shape)) < 1 << 56


class Tensor(Data[Buffer | tuple[bytes, ...]], BuiltinAttribute, metaclass=PlainChecks):
    """An element type and a shape over read-only bytes, laid out as ONNX's `raw_data`.

    Two tensors are equal when type, shape and bits are. Nothing is read until it is asked for.
    """

    name = "onnx.dense"
    dtype: DType
    shape: tuple[int, ...]
    size: int
    nbytes: int
    is_large: bool
    """Whether it belongs in a data file. Strings cannot go there."""

    def __init__(self, dtype: DType, shape: tuple[int, ...], data: Buffer | tuple[bytes, ...]) -> None:
        if len(shape) > MAX_RANK:
            raise ModelError(f"a tensor has {len(shape)} axes; the limit is {MAX_RANK}")
        if shape and min(shape) <= 0 and not is_possible(shape):
            raise ModelError(f"a tensor has the impossible shape {list(shape)}")
        size, is_text = math.prod(shape), isinstance(data, tuple)
        needed, unit = (size, "strings") if is_text else (packed_size(dtype, shape), "bytes")
        if len(data) != needed:
            raise ModelError(f"a {dtype} tensor of shape {list(shape)} needs {needed} {unit} but has {len(data)}")
        nbytes = sum(map(len, data)) + size if isinstance(data, tuple) else needed
        is_large = nbytes > SMALL_BYTES and not is_text
        vars(self).update(data=data, dtype=dtype, shape=shape, size=size, nbytes=nbytes, is_large=is_large)

    @staticmethod
    def from_array(array: Array, spill: SpillFile | None = None) -> Tensor:
        dtype = DType.of(array)
        if dtype is DType.STRING:
            return Tensor(
                dtype, array.shape, tuple(item.encode() if isinstance(item, str) else item for item in array.flat)
            )
        if dtype.bits < 8:
            return Tensor(dtype, array.shape, pack(array, dtype.bits))
        if spill is None:
            return Tensor(dtype, array.shape, array.tobytes())
        return Tensor(dtype, array.shape, spill.append(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data))

    @property
    def type(self) -> Attribute:
        return tensor_type(self.dtype, self.shape)

    def reshaped(self, shape: tuple[int, ...]) -> Tensor:
        return Tensor(self.dtype, shape, self.data)

    def array(self) -> Array:
        """The values, read-only. A large tensor is read anew each time, so that it leaves memory again."""
        return self._decode() if self.is_large else self._small_array

    @cached_property
    def _small_array(self) -> Array:
        return self._decode()

    def _decode(self) -> Array:
        if isinstance(self.data, tuple):
            array = np.array(self.data, object).reshape(self.shape)
        elif self.dtype.bits < 8:
            array = unpack(self.data[:], self.dtype.bits, self.size).view(self.dtype.numpy).reshape(self.shape)
        else:
            return np.frombuffer(self.data[:], self.dtype.numpy).reshape(self.shape)
        array.flags.writeable = False
        return array

    @cached_property
    def splat(self) -> Any:
        """The number that all elements are; `None` if there is none."""
        if isinstance(self.data, tuple) or not (self.size == 1 or self.is_splat()):
            return None
        return self.first_element().item()

    def first_element(self) -> Array:
        """As a scalar. The rest is not read."""
        count = 1 if isinstance(self.data, tuple) else packed_size(self.dtype, ())
        return Tensor(self.dtype, (), self.data[:count]).array()

    def is_splat(self) -> bool:
        """Whether all elements have the same bits. Most weights show otherwise in their first bytes."""
        if isinstance(self.data, tuple) or self.dtype.bits < 8:
            return len(set(self.data if isinstance(self.data, tuple) else self.array().tobytes())) == 1
        width = self.dtype.bits // 8
        if isinstance(self.data, Repeated) and len(self.data.unit) == width:
            return self.size > 0
        head = self.data[:_SAMPLE_BYTES]

        def repeats(chunk: bytes) -> bool:
            return chunk == head[:width] * (len(chunk) // width)

        return self.size > 0 and repeats(head) and all(map(repeats, self.chunks()))

    def chunks(self) -> Iterator[bytes]:
        assert not isinstance(self.data, tuple), "strings have no raw form"
        for start in range(0, len(self.data), _CHUNK_BYTES):
            yield self.data[start : start + _CHUNK_BYTES]

    @cached_property
    def sample(self) -> Hashable:
        """All of a small tensor, and a little of a large one."""
        if isinstance(self.data, tuple) or not self.is_large:
            return self.dtype, self.shape, self.data[:]
        middle = len(self.data) // 2
        return self.dtype, self.shape, self.data[:_SAMPLE_BYTES], self.data[middle : middle + _SAMPLE_BYTES]

    @cached_property
    def digest(self) -> bytes:
        """Of all the bytes, which are read for it."""
        import hashlib  # It loads OpenSSL, which few runs need.

        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        return digest.digest()

    def __hash__(self) -> int:
        return hash(self.sample)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tensor) or self.sample != other.sample:
            return False
        return not self.is_large or self.data == other.data or self.digest == other.digest

    def __repr__(self) -> str:
        return f"Tensor({self.dtype}, {self.shape})"

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f"dense<{format_literal(self)}> : ")
        printer.print_attribute(self.type)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> NoReturn:
        raise NotImplementedError("tensors have builtin syntax")

    def print_parameter(self, printer: Printer) -> NoReturn:
        raise NotImplementedError("tensors have builtin syntax")
