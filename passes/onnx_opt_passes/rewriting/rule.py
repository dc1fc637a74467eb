"""Rules: short typed functions with their equation as the docstring."""

from __future__ import annotations

import typing
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, TypeAlias, overload

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from onnx_dialect.errors import UsageError
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.definition import Replacement as Replacement
from onnx_opt_passes.rewriting.definition import RuleDefinition
from onnx_opt_passes.rewriting.xdsl_walker import apply_in_walker

RuleFunction: TypeAlias = Callable[[Any, Builder], Replacement]


class Rule(RuleDefinition, RewritePattern):
    """What `@rewrite` makes of a function. It is also an xDSL pattern, so xDSL's own walkers can apply it."""

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if isinstance(op, self.roots):
            apply_in_walker(self, op, rewriter)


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
    if_cheaper: bool = False,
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
    if_cheaper: bool = False,
) -> Rule | Callable[[RuleFunction], Rule]:
    """Make a rule of `function(op, builder)`.

    It is tried on the ops that the annotation of its first parameter names, or on those in `on`.
    With `if_cheaper`, what it builds is thrown away unless the target expects the model to run faster for it.
    With `if_smaller`, the model must end up with fewer nodes, and with `if_no_larger`, with no more.
    With `late`, it is left out of the first sweep, because it would destroy patterns that other rules look for.
    With `rounds`, its floats may differ in the last bits, so it is not tried where they must stay exact.
    """

    def make(function: RuleFunction) -> Rule:
        max_new_nodes = -1 if if_smaller else 0 if if_no_larger else None
        return Rule(function, tuple(on) or _roots_of(function), max_new_nodes, late, rounds, if_cheaper)

    return make(function) if function else make


def rules_in(package: str, families: Sequence[str]) -> tuple[Rule, ...]:
    """The rules that these modules of a package define, in order."""
    found = (
        each
        for family in families
        for each in vars(import_module(f"{package}.{family}")).values()
        if isinstance(each, Rule) and each.family == family
    )
    return tuple(dict.fromkeys(found))


def annotated_roots(function: Callable[..., object]) -> tuple[type[Operation], ...]:
    """The ops that the annotation of the function's first parameter names; none if it names anything else."""
    annotation = (
        function.__annotations__.get(function.__code__.co_varnames[0]) if function.__code__.co_argcount else None
    )
    if isinstance(annotation, str):
        annotation = eval(annotation, function.__globals__)
    roots = typing.get_args(annotation) or (annotation,)
    return roots if all(isinstance(root, type) and issubclass(root, Operation) for root in roots) else ()


def _roots_of(function: RuleFunction) -> tuple[type[Operation], ...]:
    if not (roots := annotated_roots(function)):
        raise UsageError(f"rule '{function.__name__}' must annotate its first parameter with the ops that it matches")
    return roots
