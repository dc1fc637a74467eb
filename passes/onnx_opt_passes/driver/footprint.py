"""The size of a function, from which follows how much folding may add to it."""

from __future__ import annotations

from typing import NamedTuple

from xdsl.ir import Block

from onnx_dialect.fast_ir import walk
from onnx_opt_passes.rewriting.context import MIN_FOLD_LIMIT

_SHARE_OF_WEIGHTS = 512
_LEAST_OP_BYTES = 32
_DECLARATION_BYTES = 64
_MAX_SPARE_BYTES = 1 << 20


class Footprint(NamedTuple):
    ops: int
    weight_bytes: int

    @staticmethod
    def of(body: Block) -> Footprint:
        tensors = [getattr(op, "tensor", None) for op in walk(body)]
        return Footprint(len(tensors), sum([tensor.nbytes for tensor in tensors if tensor]))

    @property
    def fold_limit(self) -> int:
        """The default for how much one fold may grow the function."""
        return max(MIN_FOLD_LIMIT, self.weight_bytes // _SHARE_OF_WEIGHTS)

    def saved_since(self, original: Footprint) -> int:
        """A cautious estimate of the bytes that can be added before the file is as large as it was."""
        saved = original.weight_bytes - self.weight_bytes + _LEAST_OP_BYTES * (original.ops - self.ops)
        return min(max(saved - _DECLARATION_BYTES * self.ops, 0), _MAX_SPARE_BYTES)
