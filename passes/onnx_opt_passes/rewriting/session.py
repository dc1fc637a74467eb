"""What the passes of one run share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern

from onnx_dialect.diagnostics import describe
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.rewriting.definition import RuleDefinition
from onnx_opt_passes.rewriting.log import RewriteLog, Step
from onnx_opt_passes.rewriting.tensor_store import TensorStore
from onnx_opt_passes.targets.registry import PORTABLE
from onnx_opt_passes.targets.target import Target


@dataclass(frozen=True)
class PassOptions:
    rules: Sequence[RuleDefinition] = ()
    """Users' own rules, which are tried before the built-in ones."""
    patterns: Sequence[RewritePattern] = ()
    """Users' plain xDSL patterns."""
    declared_ops: DeclaredOps = BUILT_IN_OPS
    """What is known about custom ops, with users' own declarations."""
    skip: frozenset[str] = frozenset()
    explain: frozenset[str] = frozenset()
    fold_limit: int | None = None
    rewrite_limit: int | None = None
    target: Target = PORTABLE
    on_progress: Callable[[str], None] | None = None


@dataclass(frozen=True)
class Session:
    """Each rewrite asks the session first and is counted by it. That is what lets users skip and bisect rewrites."""

    options: PassOptions = field(default_factory=PassOptions)
    log: RewriteLog = field(default_factory=RewriteLog)
    tensors: TensorStore = field(default_factory=TensorStore)

    def allows(self, rule: str) -> bool:
        return rule not in self.options.skip and self.log.steps != self.options.rewrite_limit

    def count(self, rule: str, op: Operation) -> None:
        log = self.log
        log.fired[rule] += 1
        log.steps += 1
        if log.steps == self.options.rewrite_limit:
            log.last_step = Step(rule, describe(op))

    def count_if_allowed(self, rule: str, op: Operation) -> bool:
        """Whether `rule` may rewrite `op`. If so, the rewrite is counted, and the caller must make it."""
        if allowed := self.allows(rule):
            self.count(rule, op)
        return allowed

    def count_step_if_allowed(self, step: Step) -> bool:
        """The same for a change to the whole module, which is no rule's rewrite."""
        if allowed := self.allows(step.rule):
            self.log.steps += 1
            if self.log.steps == self.options.rewrite_limit:
                self.log.last_step = step
        return allowed

    def with_target(self, target: Target) -> Session:
        """The same session, for a step that has to keep to another target."""
        return replace(self, options=replace(self.options, target=target))

    def for_trial(self) -> Session:
        """A session whose work does not count, for trying something on a copy of the module."""
        return Session(replace(self.options, explain=frozenset(), rewrite_limit=None, on_progress=None))
