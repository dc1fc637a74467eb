"""Merges pure ops that compute the same, and constants of equal value."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_opt_passes.driver.fixed_point import run_to_fixed_point
from onnx_opt_passes.driver.sweep import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.session import Session


@dataclass(frozen=True)
class CSE(Pass):
    name = "onnx-cse"

    def transform(self, module: ModuleOp, session: Session) -> None:
        run_to_fixed_point(module, Plan(cse=True), session)
