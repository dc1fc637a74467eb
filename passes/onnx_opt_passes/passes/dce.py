"""Removes unused ops and constants, and local functions that nothing calls."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.model import supported_functions
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.driver.phases import remove_dead_ops
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.dead_functions import remove_uncalled_functions


@dataclass(frozen=True)
class DCE(Pass):
    name = "onnx-dce"

    def transform(self, module: ModuleOp, session: Session) -> None:
        effects = Effects(model.local_functions(module), session.options.declared_ops)
        for function in supported_functions(module):
            remove_dead_ops(function.body.block, effects)
        remove_uncalled_functions(module)
