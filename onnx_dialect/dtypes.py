"""Element types."""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class DType(IntEnum):
    """An element type, numbered as in `onnx.TensorProto`. `UNDEFINED` stands for one that is not known."""

    UNDEFINED = 0
    FLOAT = 1
    UINT8 = 2
    INT8 = 3
    UINT16 = 4
    INT16 = 5
    INT32 = 6
    INT64 = 7
    STRING = 8
    BOOL = 9
    FLOAT16 = 10
    DOUBLE = 11
    UINT32 = 12
    UINT64 = 13
    COMPLEX64 = 14
    COMPLEX128 = 15
    BFLOAT16 = 16
    FLOAT8E4M3FN = 17
    FLOAT8E4M3FNUZ = 18
    FLOAT8E5M2 = 19
    FLOAT8E5M2FNUZ = 20
    UINT4 = 21
    INT4 = 22
    FLOAT4E2M1 = 23
    FLOAT8E8M0 = 24
    UINT2 = 25
    INT2 = 26
    FLOAT6E2M3 = 27
    FLOAT6E3M2 = 28

    @staticmethod
    def of(array: Array) -> DType:
        return _BY_NUMPY[array.dtype]

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        """Strings are object arrays of `bytes`; types narrower than a byte take one byte per element."""
        return np.dtype(_NUMPY_TYPES.get(self, self.name.lower()))

    @cached_property
    def bits(self) -> int:
        """The width of one element in a file."""
        return _PACKED_BITS.get(self) or 8 * self.numpy.itemsize

    @cached_property
    def is_float(self) -> bool:
        return "FLOAT" in self.name or self is DType.DOUBLE

    @cached_property
    def is_integer(self) -> bool:
        return "INT" in self.name

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and greatest value of an integer or boolean type."""
        if self is DType.BOOL:
            return 0, 1
        if self.name.startswith("U"):
            return 0, (1 << self.bits) - 1
        return -(1 << self.bits - 1), (1 << self.bits - 1) - 1

    def __str__(self) -> str:
        return self.name.lower()


# The types that NumPy does not know by ONNX's name. The table in the onnx package depends on its version.
_NUMPY_TYPES: dict[DType, type] = {
    DType.FLOAT: np.float32,
    DType.STRING: object,
    DType.BFLOAT16: ml_dtypes.bfloat16,
    DType.FLOAT8E4M3FN: ml_dtypes.float8_e4m3fn,
    DType.FLOAT8E4M3FNUZ: ml_dtypes.float8_e4m3fnuz,
    DType.FLOAT8E5M2: ml_dtypes.float8_e5m2,
    DType.FLOAT8E5M2FNUZ: ml_dtypes.float8_e5m2fnuz,
    DType.UINT4: ml_dtypes.uint4,
    DType.INT4: ml_dtypes.int4,
    DType.FLOAT4E2M1: ml_dtypes.float4_e2m1fn,
    DType.FLOAT8E8M0: ml_dtypes.float8_e8m0fnu,
    DType.UINT2: ml_dtypes.uint2,
    DType.INT2: ml_dtypes.int2,
    DType.FLOAT6E2M3: ml_dtypes.float6_e2m3fn,
    DType.FLOAT6E3M2: ml_dtypes.float6_e3m2fn,
}
_PACKED_BITS = {
    DType.UINT2: 2,
    DType.INT2: 2,
    DType.UINT4: 4,
    DType.INT4: 4,
    DType.FLOAT4E2M1: 4,
    DType.FLOAT6E2M3: 6,
    DType.FLOAT6E3M2: 6,
}
_BY_NUMPY = {dtype.numpy: dtype for dtype in DType if dtype}
