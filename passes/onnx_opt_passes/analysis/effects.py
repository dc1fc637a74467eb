"""Which ops may be merged, folded or removed."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.model import FunctionKey
from onnx_dialect.op_groups import RANDOM, spellings
from onnx_dialect.operation import constant_of


class Effect(IntEnum):
    PURE = 0
    RANDOM = 1
    """May be removed when unused, but never merged, folded or moved into or out of a loop."""
    UNKNOWN = 2


_BATCH_NORMS = (ops.BatchNormalization, ops.BatchNormalizationV7)
_PLAIN = {*ops.NODE_CLASSES, ops.NoValue, ops.Yield, ops.Return} - spellings((ops.Dropout, *_BATCH_NORMS, *RANDOM))


class Effects:
    """An allow-list that looks inside regions and called functions."""

    def __init__(self, functions: Mapping[FunctionKey, FuncOp]) -> None:
        self._functions = functions
        self._of_function: dict[FuncOp, Effect] = {}

    def of(self, op: Operation) -> Effect:
        if type(op) in _PLAIN:
            return max(self._of_block(region.block) for region in op.regions) if op.regions else Effect.PURE
        if isinstance(op, ops.Dropout):
            return Effect.PURE if is_inference_dropout(op) else Effect.RANDOM
        if isinstance(op, _BATCH_NORMS):
            return Effect.RANDOM if is_training(op) else Effect.PURE
        if isinstance(op, ops.Custom) and not op.regions and (callee := self._functions.get(op.callee)):
            if callee not in self._of_function:
                self._of_function[callee] = self._of_block(callee.body.block)
            return self._of_function[callee]
        return Effect.RANDOM if isinstance(op, RANDOM) else Effect.UNKNOWN

    def is_pure(self, op: Operation) -> bool:
        return (type(op) in _PLAIN and not op.regions) or self.of(op) is Effect.PURE

    def is_dead(self, op: Operation) -> bool:
        for result in op.results:
            if result.first_use is not None:
                return False
        return bool(op.results) and self.of(op) is not Effect.UNKNOWN

    def _of_block(self, block: Block) -> Effect:
        return max([self.of(op) for op in walk(block) if type(op) not in _PLAIN], default=Effect.PURE)


def is_training(op: Operation) -> bool:
    """Whether `op` is a BatchNormalization in training. ONNX Runtime writes its statistics over its last operands."""
    return len(op.results) > 1 and isinstance(op, _BATCH_NORMS)


def is_inference_dropout(op: ops.Dropout) -> bool:
    if op.training_mode is None:
        return True
    flag = constant_of(op.training_mode)
    return flag is not None and not flag.array().any()
