"""Removes unused ops and constants, and local functions that nothing calls."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model, ops
from onnx_dialect.fast_ir import erase_op, walk
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.driver.phases import remove_dead_ops, supported_functions
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class DCE(Pass):
    name = "onnx-dce"

    def transform(self, module: ModuleOp, session: Session) -> None:
        effects = Effects(model.local_functions(module))
        for function in supported_functions(module):
            remove_dead_ops(function.body.block, effects)
        remove_uncalled_functions(module)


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
