"""Replaces declared shapes with inferred ones, and names sizes in terms of the inputs' sizes."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.model import supported_functions
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.annotation import annotate


@dataclass(frozen=True)
class InferShapes(Pass):
    name = "onnx-infer-shapes"
    new_names: bool = True

    def transform(self, module: ModuleOp, session: Session) -> None:
        functions = model.local_functions(module)
        for function in supported_functions(module):
            annotate(function, functions, self.new_names, declared_ops=session.options.declared_ops)
