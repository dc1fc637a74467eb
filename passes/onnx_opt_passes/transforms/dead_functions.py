"""Removing the local functions that nothing calls."""

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model, ops
from onnx_dialect.fast_ir import erase_op, walk


def remove_uncalled_functions(module: ModuleOp) -> None:
    uncalled = model.local_functions(module)
    if not uncalled or model.is_for_training(module):
        return
    reached = [function for function in model.functions_of(module) if not model.is_local(function)]
    for caller in reached:
        for op in walk(caller.body.block):
            if isinstance(op, ops.Custom) and op.callee in uncalled:
                reached.append(uncalled.pop(op.callee))
    for function in uncalled.values():
        erase_op(function)
