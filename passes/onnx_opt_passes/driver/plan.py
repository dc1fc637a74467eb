"""What a pass asks of the driver."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern

from onnx_opt_passes.rewriting.definition import RuleDefinition

FOLD = "constant-fold"
CSE = "cse"
MERGE_CONSTANTS = "merge-constants"
MERGE_SIZES = "merge-sizes"
PROPAGATE_ARGUMENTS = "propagate-arguments"
INLINE = "inline"
BUILT_IN_STEPS = {
    FOLD: "op(constants) -> constant",
    CSE: "an op that computes the same as an earlier one -> that one",
    MERGE_CONSTANTS: "a constant with the same bits as another -> that one",
    MERGE_SIZES: "a computation that gives the same sizes as an earlier one -> that one",
    PROPAGATE_ARGUMENTS: "an argument of a local function -> the constant, type or sizes that all calls give it",
    INLINE: "a call of a local function -> its body",
}
"""The rewrites that are not rules. They are counted, skipped and bisected in the same way."""


@dataclass(frozen=True)
class Plan:
    """Equal constants are merged under every plan."""

    cse: bool = False
    fold: bool = False
    merge_sizes: bool = False
    rules: tuple[RuleDefinition, ...] = ()
    patterns: Sequence[RewritePattern] = ()
    kept_apart: frozenset[Operation] = frozenset()
    """Ops that CSE must not merge, although they look equal to others."""

    @cached_property
    def needs_facts(self) -> bool:
        return self.fold or self.merge_sizes or bool(self.rules)

    @cached_property
    def rules_for(self) -> Callable[[type[Operation]], list[RuleDefinition]]:
        def matching(cls: type[Operation]) -> list[RuleDefinition]:
            bases = set(cls.__mro__)
            return [rule for rule in self.rules if not bases.isdisjoint(rule.roots)]

        return cache(matching)
