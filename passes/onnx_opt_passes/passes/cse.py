"""Merges pure ops that compute the same, and constants of equal value."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.model import supported_functions
from onnx_opt_passes.analysis.sequence_types import SequenceTypes
from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class CSE(Pass):
    name = "onnx-cse"

    def transform(self, module: ModuleOp, session: Session) -> None:
        # Merged with another, a mistyped empty sequence could no longer be repaired.
        mistyped = SequenceTypes(supported_functions(module)).mistyped()
        run_to_fixed_point(module, Plan(cse=True, kept_apart=frozenset(mistyped)), session)
