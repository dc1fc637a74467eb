"""Which ops may be merged, folded or removed."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation
from xdsl.traits import NoMemoryEffect, RecursiveMemoryEffect

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, uses_of, walk
from onnx_dialect.model import FunctionKey
from onnx_dialect.op_groups import classes_with
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps


class Effect(IntEnum):
    PURE = 0
    RANDOM = 1
    """The op may be removed when it is unused, but never merged, folded, or moved into or out of a loop.

    Besides random ops, this covers those that a runtime needs a separate copy of for each user.
    """
    UNKNOWN = 2


_WITHOUT_OWN_EFFECT = classes_with(NoMemoryEffect, RecursiveMemoryEffect, traits.QuantizePair)
_QUANTIZE_PAIR = classes_with(traits.QuantizePair)


class Effects:
    """The effects that traits and declarations state, followed into regions and calls. All others are unknown."""

    def __init__(self, functions: Mapping[FunctionKey, FuncOp], declared_ops: DeclaredOps = BUILT_IN_OPS) -> None:
        self._declared_ops = declared_ops
        self._functions = functions
        self._of_function: dict[FuncOp, Effect] = {}
        self._quantized_arguments: dict[Value, bool] = {}

    def of(self, op: Operation) -> Effect:
        if type(op) in _WITHOUT_OWN_EFFECT:
            return max(self._of_block(region.block) for region in op.regions) if op.regions else Effect.PURE
        if isinstance(op, ops.Custom) and not op.regions and (callee := self._functions.get(op.callee)):
            if callee not in self._of_function:
                self._of_function[callee] = self._of_call(callee)
            return self._of_function[callee]
        if isinstance(op, ops.Custom) and (declared := self._declared_ops.find(op, self._functions)):
            if not declared.is_pure:
                return Effect.UNKNOWN
            return Effect.PURE if declared.is_mergeable else Effect.RANDOM
        if randomness := op.get_trait(traits.Random):
            return Effect.RANDOM if randomness.applies_to(op) else Effect.PURE
        return Effect.UNKNOWN

    def is_pure(self, op: Operation) -> bool:
        return (type(op) in _WITHOUT_OWN_EFFECT and not op.regions) or self.of(op) is Effect.PURE

    def is_quantized_weight(self, value: Value) -> bool:
        """Whether a QuantizeLinear or DequantizeLinear takes `value` as its data, also by way of copies and calls."""
        pending = [value]
        while pending:
            for user, index in uses_of(pending.pop()):
                if type(user) is ops.Identity:
                    pending.append(user.result)
                elif type(user) is ops.Custom and (callee := self._functions.get(user.callee)):
                    if any(map(self._is_quantized_argument, callee.args[index : index + 1])):
                        return True
                elif index == 0 and self._is_quantize_pair(user):
                    return True
        return False

    def is_dead(self, op: Operation) -> bool:
        for result in op.results:
            if result.first_use is not None:
                return False
        return bool(op.results) and self.of(op) is not Effect.UNKNOWN

    def _of_block(self, block: Block) -> Effect:
        return max([self.of(op) for op in walk(block) if type(op) not in _WITHOUT_OWN_EFFECT], default=Effect.PURE)

    def _of_call(self, callee: FuncOp) -> Effect:
        """Merging two calls would merge the QuantizeLinear and DequantizeLinear ops that inlining makes of them."""
        quantizes = any(type(op) in _QUANTIZE_PAIR for op in walk(callee.body.block))
        return max(self._of_block(callee.body.block), Effect.RANDOM if quantizes else Effect.PURE)

    def _is_quantized_argument(self, argument: Value) -> bool:
        if argument not in self._quantized_arguments:
            self._quantized_arguments[argument] = self.is_quantized_weight(argument)
        return self._quantized_arguments[argument]

    def _is_quantize_pair(self, op: Operation) -> bool:
        if type(op) is ops.Custom and (declared := self._declared_ops.find(op, self._functions)):
            return not declared.is_mergeable
        return type(op) in _QUANTIZE_PAIR
