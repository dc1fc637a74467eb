"""Replaces what is computed from constants, or from static shapes, by constants."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.model import supported_functions
from onnx_opt_passes.analysis.shapes.disputes import resolve_disputes
from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class ConstantFold(Pass):
    name = "onnx-constant-fold"

    def transform(self, module: ModuleOp, session: Session) -> None:
        run_to_fixed_point(module, Plan(fold=True), session)
        functions = model.local_functions(module)
        for function in supported_functions(module):
            resolve_disputes(function, functions, session.options.declared_ops)
