"""Where floats must stay exact: a quantizer turns another last bit into another step."""

from __future__ import annotations

from collections.abc import Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import model, ops
from onnx_dialect.linking import operands_of, producers_of, walk
from onnx_opt_passes.op_groups import spellings

_QUANTIZERS = spellings((ops.QuantizeLinear, ops.DynamicQuantizeLinear))


def first_quantizer(module: ModuleOp) -> Operation | None:
    return next(filter(_is_quantizer, walk(module.body.block)), None)


def exact_ops(function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp]) -> set[Operation]:
    """The ops of `function` whose results may reach a quantizer, given that its module has one."""
    if model.is_local(function):
        return set(walk(function.body.block))
    calls_quantize = any(_is_quantizer(op) for each in functions.values() for op in walk(each.body.block))
    pending = [
        op
        for op in walk(function.body.block)
        if _is_quantizer(op) or (calls_quantize and type(op) is ops.Custom and op.callee in functions)
    ]
    found: set[Operation] = set()
    while pending:
        if (op := pending.pop()) not in found:
            found.add(op)
            pending += producers_of(operands_of(op))
            # What a region's arguments hold comes from its op's operands and, in a loop, from what it yields.
            pending += [region.block.last_op for region in op.regions if region.block.last_op]
            if (parent := op.parent_op()) is not function and parent is not None:
                pending.append(parent)
    return found


def _is_quantizer(op: Operation) -> bool:
    if type(op) is ops.Custom:
        return op.op_type.startswith(("Quantize", "DynamicQuantize"))
    return type(op) in _QUANTIZERS
