"""`-O`: everything that makes a model smaller, until nothing changes."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute

from onnx_dialect import ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.passes.infer_sequence_types import InferSequenceTypes
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.rules import built_in_rules
from onnx_opt_passes.targets.target import Behavior
from onnx_opt_passes.transforms.declarations import estimated_bytes, inner_declarations, undeclare_beyond
from onnx_opt_passes.transforms.inlining.profit import simplify_with_inlining

_MAX_ROUNDS = 3


@dataclass(frozen=True)
class Optimize(Pass):
    name = "onnx-optimize"

    def transform(self, module: ModuleOp, session: Session) -> None:
        # A model that came without declarations gets them only out of what is saved.
        budget = None if any(inner_declarations(module)) else estimated_bytes(module)
        adds_names = not session.options.target.has(Behavior.IS_SLOWER_WITH_SIZE_NAMES)
        InferSequenceTypes().transform(module, session)
        DiscardableAttrs().transform(module, session)
        # What a Loop gives after no trip follows from its body's declarations, so new ones may allow more rewrites.
        for _ in range(_MAX_ROUNDS):
            simplify_with_inlining(module, _simplify, session)
            declared = _row_types(module)
            InferShapes(new_names=adds_names).transform(module, session)
            if declared == _row_types(module):
                break
        if budget is not None:
            undeclare_beyond(module, budget)


def _simplify(module: ModuleOp, session: Session) -> None:
    rules = (*session.options.rules, *built_in_rules())
    plan = Plan(cse=True, fold=True, merge_sizes=True, rules=rules, patterns=session.options.patterns)
    run_to_fixed_point(module, plan, session)


def _row_types(module: ModuleOp) -> list[Attribute]:
    loops = (op for op in walk(module.body.block) if isinstance(op, ops.Loop))
    return [row for loop in loops for row in terminator_of(loop.body).operand_types[1 + len(loop.v_initial) :]]
