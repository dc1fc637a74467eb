"""Finding the rewrite, or the other step, after which a command fails, and a way around it."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from onnx_dialect.diagnostics import clone_with_origins
from onnx_dialect.errors import UsageError
from onnx_opt.causes.trials import Trial, Trials
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import as_json
from onnx_opt.surgery import operate
from onnx_opt.verification.bisection import first_bad
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.convert import Convert
from onnx_opt_passes.passes.dce import DCE
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.passes.float_types import Float16, Float32
from onnx_opt_passes.passes.infer_sequence_types import InferSequenceTypes
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.passes.optimize import Optimize
from onnx_opt_passes.rewriting.log import CONVERSION, RewriteLog
from onnx_opt_passes.transforms.conversion.converter import ConversionError

_ALL = sys.maxsize
_WITHIN_OPTIMIZE = (InferSequenceTypes(), DiscardableAttrs(), DCE(), InferShapes())
"""What `-O` does besides its counted rewrites."""
_SURGERY = "surgery"
_DESCRIPTIONS = {
    _SURGERY: "the change to the model's inputs and outputs",
    CONVERSION: "the conversion for --opset, --decompose or --target",
    "dce": "the removal of what is unused (--dce)",
    "infer-shapes": "the writing of inferred shapes (--infer-shapes)",
    "infer-sequence-types": "the repair of sequence types (--infer-sequence-types)",
    "optimize": "what -O does besides its rewrites",
}


@dataclass
class Cause:
    """The step after which a command starts to fail."""

    step: str
    """The name of a rule or, if `rewrite` is `None`, that of a pass, or "convert", or "surgery"."""
    lines: list[str]
    """The findings in words."""
    node: str | None = None
    rewrite: int | None = None
    """The rewrite limit with which the failure first shows."""
    skip: list[str] = field(default_factory=list)
    """The rules without which the command was seen to pass. Empty if there are none."""
    runs: int = 0

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def to_json(self) -> str:
        return as_json(asdict(self))


def find_cause(
    module: ModuleOp,
    pipeline: Pipeline,
    trials: Trials,
    external_data: bool | None = None,
    announce: Callable[[str], None] = lambda _: None,
) -> Cause:
    """`module` is not changed."""
    return _Bisection(module, pipeline, trials, external_data, announce).run()


class _Attempt(NamedTuple):
    trial: Trial
    log: RewriteLog


@dataclass(frozen=True)
class _Recipe:
    """One way to make a model from the input."""

    passes: tuple[ModulePass, ...]
    skip: frozenset[str] = frozenset()
    limit: int = _ALL


class _Bisection:
    def __init__(
        self,
        module: ModuleOp,
        pipeline: Pipeline,
        trials: Trials,
        external_data: bool | None,
        announce: Callable[[str], None],
    ) -> None:
        self.input = module
        self.start = clone_with_origins(module)
        operate(self.start, pipeline.options, pipeline.pass_options.declared_ops)
        self.pipeline = pipeline
        self.trials = trials
        self.external_data = external_data
        self.announce = announce
        limit = pipeline.options.rewrite_limit
        self.whole = _Recipe(tuple(pipeline.passes), limit=_ALL if limit is None else limit)
        self.needs_conversion = False
        """Whether the command only takes the model once it is converted."""
        self.attempts: dict[tuple[object, ...], _Attempt] = {}

    def run(self) -> Cause:
        self.announce("bisecting: trying the input")
        if (on_input := self.trials.run(self.input, self.external_data)).fails:
            self.needs_conversion = True
            if not self._is_cured_without_rewrites():
                raise UsageError(
                    f"the command already fails on the input, so no rewrite is to blame: it {on_input.description}; "
                    "--reduce finds the part of the model that it fails on"
                )
        if not (on_result := self._attempt(self.whole).trial).fails:
            raise UsageError(
                f"the command does not fail on the result, so there is nothing to bisect: it {on_result.description}"
            )
        cause = self._first_cause(self.whole)
        cause.lines.append(f"on the result, it {on_result.description}")
        if cause.rewrite:
            self._find_skips(cause)
        cause.runs = self.trials.runs
        return cause

    def _is_cured_without_rewrites(self) -> bool:
        """A model is often converted, or cut, because the command cannot take it as it is."""
        converts = any(isinstance(each, Convert | Float16 | Float32) for each in self.whole.passes)
        if not converts and self.start.is_structurally_equivalent(self.input):
            return False
        try:
            return not self._attempt(replace(self.whole, limit=0)).trial.fails
        except ConversionError:
            return False

    def _first_cause(self, recipe: _Recipe) -> Cause:
        steps = self._attempt(recipe).log.steps
        count = first_bad(steps, lambda limit: self._fails(replace(recipe, limit=limit)))
        if not count:
            return _uncounted(self._first_bad_pass(replace(recipe, limit=0)))
        step = self._make(replace(recipe, limit=count))[1].last_step
        assert step, "the same passes make the same rewrites"
        if step.rule == CONVERSION:
            return _uncounted(CONVERSION)
        message = f"the command fails after rewrite {count} of {steps}: rule '{step.rule}' on {step.node}"
        return Cause(step.rule, [message], step.node, count)

    def _first_bad_pass(self, recipe: _Recipe) -> str:
        passes: list[ModulePass] = []
        for each in recipe.passes:
            passes += [*_WITHIN_OPTIMIZE, each] if isinstance(each, Optimize) else [each]
        count = first_bad(len(passes), lambda count: self._fails(replace(recipe, passes=tuple(passes[:count]))))
        if not count:
            return _SURGERY
        return culprit.flag if isinstance(culprit := passes[count - 1], Pass) else culprit.name

    def _find_skips(self, cause: Cause) -> None:
        """Skip rule after rule until the command passes, since another rule may then make the same thing."""
        skips, lines = [cause.step], cause.lines
        try:
            while self._attempt(recipe := self._skipping(skips)).trial.fails:
                further = self._first_cause(recipe)
                lines.append(f"with --skip={','.join(skips)}, {further}")
                if not further.rewrite:
                    break
                skips.append(further.step)
            else:
                for name in skips[:-1]:
                    if not self._fails(self._skipping(fewer := [each for each in skips if each != name])):
                        skips = fewer
                cause.skip = skips
                lines.append(f"--skip={','.join(skips)} avoids it")
        except ConversionError:
            lines.append(f"with --skip={','.join(skips)}, the model cannot be converted")

    def _skipping(self, names: Sequence[str]) -> _Recipe:
        return replace(self.whole, skip=frozenset(names))

    def _fails(self, recipe: _Recipe) -> bool:
        try:
            return self._attempt(recipe).trial.fails
        except ConversionError:
            # The conversion needs rewrites that were left out, so there is no model that the command could fail on.
            # That is early in a run, on the good side of a bisection, but it rules out a choice of rules to skip.
            return recipe.limit == self.whole.limit

    def _attempt(self, recipe: _Recipe) -> _Attempt:
        key = *map(id, recipe.passes), recipe.skip, recipe.limit  # Users' passes need not be hashable.
        if key not in self.attempts:
            extent = "all" if recipe.limit == _ALL else recipe.limit
            self.announce(f"bisecting: run {self.trials.runs + 1}, with {extent} rewrites")
            module, log = self._make(recipe)
            self.attempts[key] = _Attempt(self.trials.run(module, self.external_data), RewriteLog(steps=log.steps))
        return self.attempts[key]

    def _make(self, recipe: _Recipe) -> tuple[ModuleOp, RewriteLog]:
        gc.collect(0)  # The collector is paused, and the last copy of the module is garbage by now.
        pipeline = copy(self.pipeline)
        pipeline.passes = [*recipe.passes]
        pipeline.pass_options = replace(pipeline.pass_options, skip=pipeline.pass_options.skip | recipe.skip)
        module = clone_with_origins(self.start)
        converts = self.needs_conversion or recipe.limit == self.whole.limit
        return module, pipeline.replay(module, recipe.limit, always_converts=converts).log


def _uncounted(step: str) -> Cause:
    description = _DESCRIPTIONS.get(step, f"the pass '{step}'")
    return Cause(step, [f"the command fails after {description}; that is no rule, so --skip cannot avoid it"])
