"""`-O`: everything that makes a model smaller, until nothing changes."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_opt_passes.driver.fixed_point import run_to_fixed_point
from onnx_opt_passes.driver.sweep import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.dce import remove_uncalled_functions
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rules import RULES
from onnx_opt_passes.session import Session


@dataclass(frozen=True)
class Optimize(Pass):
    name = "onnx-optimize"

    def transform(self, module: ModuleOp, session: Session) -> None:
        DiscardableAttrs().transform(module, session)
        plan = Plan(cse=True, fold=True, merge_sizes=True, rules=(*session.rules, *RULES))
        run_to_fixed_point(module, plan, session)
        remove_uncalled_functions(module)
        InferShapes().transform(module, session)
