"""Applies the rules, which feed on shape inference and folding and feed them in turn."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.rules import built_in_rules


@dataclass(frozen=True)
class Canonicalize(Pass):
    name = "onnx-canonicalize"

    def transform(self, module: ModuleOp, session: Session) -> None:
        steps = session.log.steps
        rules = (*session.options.rules, *built_in_rules())
        plan = Plan(fold=True, merge_sizes=True, rules=rules, patterns=session.options.patterns)
        run_to_fixed_point(module, plan, session)
        if session.log.steps != steps:
            InferShapes().transform(module, session)
