"""Replaces calls with their functions' bodies, and removes the functions that nothing calls any more."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.inlining.inliner import inline_calls


@dataclass(frozen=True)
class Inline(Pass):
    name = "onnx-inline"

    def transform(self, module: ModuleOp, session: Session) -> None:
        inline_calls(module, model.local_functions(module), session)
