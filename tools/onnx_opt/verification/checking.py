"""Comparing the result of some passes with its original, and naming the rewrite at fault."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.diagnostics import clone_with_origins
from onnx_dialect.errors import ModelError
from onnx_opt.options import Options
from onnx_opt.report import Report, Verification
from onnx_opt.verification import randomness
from onnx_opt.verification.bisection import first_bad
from onnx_opt.verification.comparison import Comparison
from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer
from onnx_opt.verification.judging import Witness
from onnx_opt.verification.runtime import Runtime
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.passes.infer_sequence_types import InferSequenceTypes
from onnx_opt_passes.rewriting.log import CONVERSION
from onnx_opt_passes.rewriting.session import Session

Replay: TypeAlias = Callable[[ModuleOp, int], Session]
"""Runs the passes on a module, stopping after so many rewrites."""


def check_result(
    original: ModuleOp,
    result: ModuleOp,
    steps: int,
    replay: Replay,
    options: Options,
    report: Report,
    on_progress: Callable[[str], None] | None = None,
    declared_ops: DeclaredOps = BUILT_IN_OPS,
) -> None:
    """Set `report.verification`, and raise unless the outputs are the same. Neither module is changed."""
    try:
        with Runtime() as runtime:
            found = _Check(original, replay, on_progress or (lambda _: None), declared_ops).run(
                result, steps, options, runtime
            )
    except CouldNotVerify as reason:
        found = Verification("could not check", reason.message)
    report.verification = found
    if found.outcome == "could not check":
        raise CouldNotVerify(f"could not check the result: {found.message}")
    if found.outcome == "different":
        lines = [f"  {output.describe()}" for output in found.outputs]
        raise OutputsDiffer("\n".join(["the result is different from the original", *lines, found.message]))


class _Check:
    def __init__(
        self, original: ModuleOp, replay: Replay, announce: Callable[[str], None], declared_ops: DeclaredOps
    ) -> None:
        self.declared_ops = declared_ops
        self.original = original
        self.replay = replay
        self.announce = announce

    def run(self, result: ModuleOp, steps: int, options: Options, runtime: Runtime) -> Verification:
        repaired = None
        try:
            comparison = Comparison(self._seeded_original(), options, runtime, self.announce, self.declared_ops)
        except CouldNotVerify:
            if not (repaired := _repaired(self.original)):
                raise
            self.original = repaired
            comparison = Comparison(self._seeded_original(), options, runtime, self.announce, self.declared_ops)
        found = comparison.with_result(self._seeded_result(result, steps))
        if repaired and comparison.is_result_rejected and _repaired(result):
            raise CouldNotVerify("it only runs with its sequence types repaired; add --infer-sequence-types")
        if comparison.witness:
            _add_line(found, self._blame(found, steps, comparison.witness, bool(options.float16)))
        elif repaired:
            _add_line(found, "the original only runs with its sequence types repaired, and was compared so")
        return found

    def _seeded_original(self) -> ModuleOp:
        if not randomness.lacks_seeds(self.original):
            return self.original
        randomness.give_seeds(module := clone_with_origins(self.original))
        return module

    def _seeded_result(self, result: ModuleOp, steps: int) -> ModuleOp:
        if not randomness.lacks_seeds(result):
            return result
        self.replay(guide := self._seeded_original().clone(), steps)
        randomness.copy_seeds(guide, module := result.clone())
        return module

    def _blame(self, found: Verification, steps: int, witness: Witness, is_float16: bool) -> str:
        """Record the rewrite at fault in `found`, and return the verdict."""

        def is_bad(count: int) -> bool:
            self.announce(f"bisecting: {count} of {steps} rewrites")
            self.replay(module := self.original.clone(), count)
            return witness.refutes(self._seeded_result(module, count))

        count = first_bad(steps, is_bad)
        if not count or not (step := self.replay(clone_with_origins(self.original), count).log.last_step):
            if is_float16:
                return "float16 causes the difference; --keep-float keeps more ops in float, and --rtol accepts it"
            return "no rule is at fault: the difference is there without any rewrite"
        if step.rule == CONVERSION:
            found.rule = step.rule
            return f"the difference comes with the conversion for {step.node}: a pattern is at fault, or the runtime"
        found.rule, found.node = step
        return (
            f"rewrite {count} of {steps} is at fault: rule '{step.rule}' on {step.node}; --skip={step.rule} avoids it"
        )


def _add_line(found: Verification, line: str) -> None:
    found.message = f"{found.message}\n{line}" if found.message else line


def _repaired(module: ModuleOp) -> ModuleOp | None:
    """A copy with the types of its sequences repaired, if any need it."""
    try:
        InferSequenceTypes().run(copy := clone_with_origins(module), Session())
    except ModelError:
        return None
    return None if copy.is_structurally_equivalent(module) else copy
