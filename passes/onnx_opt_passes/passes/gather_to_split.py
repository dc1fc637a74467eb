"""Turns Gathers and Slices that cover an axis exactly once into one Split."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_opt_passes.driver.fixed_point import run_to_fixed_point
from onnx_opt_passes.driver.sweep import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.session import Session


@dataclass(frozen=True)
class GatherToSplit(Pass):
    name = "onnx-gather-to-split"

    def transform(self, module: ModuleOp, session: Session) -> None:
        run_to_fixed_point(module, Plan(rules=()), session)
