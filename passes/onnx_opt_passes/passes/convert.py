"""`--opset`, `--decompose` and `--target`: makes every op legal, or says what stands in the way."""

from dataclasses import dataclass, replace
from typing import Literal

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import ops
from onnx_dialect.model import supported_functions
from onnx_opt_passes.driver.phases import run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.constant_fold import ConstantFold
from onnx_opt_passes.passes.optimize import Optimize
from onnx_opt_passes.rewriting.log import CONVERSION, Step
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.rules.control_flow import drop_failing_branch
from onnx_opt_passes.rules.loops import skip_loop_without_trips
from onnx_opt_passes.targets.target import Target
from onnx_opt_passes.transforms.conversion.converter import convert, has_illegal_ops, latest_opset, opset_of
from onnx_opt_passes.transforms.conversion.unwanted_forms import decompose_unwanted_forms, may_have_unwanted_forms


@dataclass(frozen=True)
class Convert(Pass):
    name = "onnx-convert"
    opset: int | Literal["latest"] | None = None
    optimizes: bool = False
    """Whether `-O`, rather than folding alone, may prepare the model."""
    obeys_rewrite_limit: bool = False
    """Only for bisection: users must never get the old opset back without an error."""
    newest: int | None = None
    """The opset beyond which "latest" does not raise a model."""

    def transform(self, module: ModuleOp, session: Session) -> None:
        present, target = opset_of(module), session.options.target
        opset = latest_opset(module, session, self.newest) if self.opset == "latest" else self.opset
        opset = opset or _nearest(present, target)
        must_decompose = has_illegal_ops(module, target)
        may_have_forms = may_have_unwanted_forms(module, target)
        if opset < present or must_decompose or (may_have_forms and self.optimizes):
            # An operand that becomes a constant can be an attribute, and a size that becomes known allows unrolling.
            missing = {name for name, family in ops.FAMILIES.items() if not _is_in(family, opset)}
            prepare = Optimize().transform if self.optimizes else _fold
            prepare(module, session.with_target(replace(target, decomposed=target.decomposed | missing)))
        if opset != present or must_decompose or may_have_forms:
            is_allowed = session.count_step_if_allowed(Step(CONVERSION, f"opset {opset}"))
            if is_allowed or not self.obeys_rewrite_limit:
                if opset != present or must_decompose:
                    convert(module, opset, session)
                decompose_unwanted_forms(module, session)


def _fold(module: ModuleOp, session: Session) -> None:
    ConstantFold().transform(module, session)
    if any(op.regions for function in supported_functions(module) for op in function.body.block.ops):
        # Once its sizes are static, a region that always fails keeps runtimes from loading the model.
        run_to_fixed_point(module, Plan(rules=(drop_failing_branch, skip_loop_without_trips)), session)


def _nearest(present: int, target: Target) -> int:
    """The opset that the target loads, and that is nearest to the model's own. An unknown opset stays."""
    return min(max(present, target.opsets[0]), target.opsets[-1]) if present in ops.OPSETS[""] else present


def _is_in(family: list[type[ops.Node]], opset: int) -> bool:
    return any(cls.domain or opset in cls.versions for cls in family)
