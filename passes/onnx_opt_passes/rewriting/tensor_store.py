"""Where the tensors that rewrites produce are kept."""

from __future__ import annotations

from functools import cached_property

from onnx_dialect.dtypes import Array
from onnx_dialect.storage import SpillFile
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

    @cached_property
    def _file(self) -> SpillFile:
        return SpillFile()
