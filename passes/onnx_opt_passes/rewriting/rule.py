"""Rules: short typed functions with their equation as the docstring."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from onnx_dialect.errors import UsageError
from onnx_dialect.fast_ir import Value

if TYPE_CHECKING:
    from onnx_opt_passes.rewriting.builder import Builder

Replacement: TypeAlias = Value | Sequence[Value | None] | None
"""A value for each result, or for the first ones if the rest are unused; `None` to leave the op alone."""
RuleFunction: TypeAlias = "Callable[[Any, Builder], Replacement]"


@dataclass(frozen=True, eq=False)
class Rule(RewritePattern):
    function: RuleFunction
    roots: tuple[type[Operation], ...]
    max_new_nodes: int | None = None
    """How many nodes the model may gain, all told, for the rule to fire."""
    late: bool = False
    rounds: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def family(self) -> str:
        """The name of the file that defines it."""
        return self.function.__module__.rpartition(".")[2]

    @property
    def equation(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[0].split())

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        """For xDSL's own walkers. They keep no analysis, so each match pays for one."""
        from onnx_opt_passes.driver.standalone import apply_rule

        if isinstance(op, self.roots):
            apply_rule(self, op, rewriter)


@overload
def rewrite(function: RuleFunction, /) -> Rule: ...
@overload
def rewrite(
    *,
    on: Sequence[type[Operation]] = (),
    if_smaller: bool = False,
    if_no_larger: bool = False,
    late: bool = False,
    rounds: bool = False,
) -> Callable[[RuleFunction], Rule]: ...
def rewrite(
    function: RuleFunction | None = None,
    /,
    *,
    on: Sequence[type[Operation]] = (),
    if_smaller: bool = False,
    if_no_larger: bool = False,
    late: bool = False,
    rounds: bool = False,
) -> Rule | Callable[[RuleFunction], Rule]:
    """Make a rule of `function(op, builder)`.

    It is tried on the ops that the annotation of its first parameter names, or on those in `on`.
    With `if_smaller`, what it builds is thrown away unless the model ends up with fewer nodes;
    with `if_no_larger`, unless it ends up with no more.
    With `late`, it waits until other rules have had their turn, since it would spoil their patterns.
    With `rounds`, its floats may differ in the last bits, so it is not tried on what is later rounded or quantized.
    """

    def make(function: RuleFunction) -> Rule:
        max_new_nodes = -1 if if_smaller else 0 if if_no_larger else None
        return Rule(function, tuple(on) or _annotated_roots(function), max_new_nodes, late, rounds)

    return make(function) if function else make


def _annotated_roots(function: RuleFunction) -> tuple[type[Operation], ...]:
    annotation = (
        function.__annotations__.get(function.__code__.co_varnames[0]) if function.__code__.co_argcount else None
    )
    if isinstance(annotation, str):
        annotation = eval(annotation, function.__globals__)
    roots = typing.get_args(annotation) or (annotation,)
    if not all(isinstance(root, type) and issubclass(root, Operation) for root in roots):
        raise UsageError(f"rule '{function.__name__}' must annotate its first parameter with the ops that it matches")
    return roots
