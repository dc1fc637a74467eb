"""Turns Gathers and Slices that cover an axis exactly once into one Split."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.rules.matching.covers import cover_starting_with, split_for


@rewrite
def gather_to_split(op: ops.Gather | ops.Slice, b: Builder) -> Value | None:
    """Gather(x, 0), Slice(x, 1:n) ... -> Split(x), with a Squeeze for each scalar index"""
    cover = cover_starting_with(op, b)
    return split_for(cover, op, b) if cover else None


@dataclass(frozen=True)
class GatherToSplit(Pass):
    name = "onnx-gather-to-split"

    def transform(self, module: ModuleOp, session: Session) -> None:
        run_to_fixed_point(module, Plan(rules=(gather_to_split,)), session)
