"""Where the tensors that rewrites produce are kept."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.storage import FileRange, SpillFile
from onnx_dialect.tensor import SMALL_BYTES, Tensor

_SPILL_BYTES = 1 << 16
"""A larger tensor always goes to disk."""
_MEMORY_BUDGET = 1 << 23
"""Once the smaller ones take this much together, they go to disk too."""


class TensorStore:
    """Moves large tensors to a temporary file, so that memory does not grow with the number of rewritten weights."""

    def __init__(self) -> None:
        self._bytes_in_memory = 0

    def store(self, array: Array) -> Tensor:
        if array.nbytes > (_SPILL_BYTES if self._bytes_in_memory < _MEMORY_BUDGET else SMALL_BYTES):
            return Tensor.from_array(array, self._file)
        self._bytes_in_memory += array.nbytes
        return Tensor.from_array(array)

    def store_pieces(self, dtype: DType, shape: tuple[int, ...], pieces: Iterable[Array]) -> Tensor:
        """The tensor that has these runs of elements, in order. Of a large one, only one run is in memory at a time."""
        nbytes = math.prod(shape) * dtype.numpy.itemsize
        if nbytes <= _SPILL_BYTES:
            return self.store(np.concatenate([np.empty(0, dtype.numpy), *pieces]).reshape(shape))
        ranges = [self._file.append(piece.tobytes()) for piece in pieces]
        return Tensor(dtype, shape, FileRange(self._file, ranges[0].offset, nbytes))

    @cached_property
    def _file(self) -> SpillFile:
        return SpillFile()
