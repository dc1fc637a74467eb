"""Targets that users define."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeAlias

from onnx_dialect import ops as dialect
from onnx_dialect.errors import Error, UsageError, suggestion
from onnx_dialect.match_failure import MatchFailure
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import annotated_roots
from onnx_opt_passes.targets.harms import AvoidedRule, Defect, ValueFacts
from onnx_opt_passes.targets.registry import TARGETS
from onnx_opt_passes.targets.target import Target

OpTypes: TypeAlias = Iterable[str | type[dialect.Node]]
FormTest: TypeAlias = Callable[[Any, Builder], object]


def define_target(
    name: str,
    *,
    ops: OpTypes | None = None,
    lacks: OpTypes = (),
    opset: int | None = None,
    avoid: Iterable[str | FormTest] = (),
    like: str = "portable",
) -> Target:
    """A target for `target=`, or for `--target=NAME` if it is assigned to a variable in a file given to `--load`.

    It is the built-in target `like`, with these changes. It has only the `ops`, if they are given, and none of those
    in `lacks`. `opset` is the newest that it loads. `avoid` holds names of rules and families that must not fire,
    and functions `test(op, builder)` that are true for a form of an op that it cannot take.
    """
    if not isinstance(name, str) or not name:
        raise UsageError(f"the name of a target must be a string that is not empty, not {name!r}")
    if not isinstance(like, str) or like not in TARGETS:
        raise UsageError(f"target '{name}' cannot be like {like!r}; there are {', '.join(TARGETS)}")
    base, known = TARGETS[like], dialect.OPSETS[""]
    if opset is not None and not (isinstance(opset, Integral) and opset in known):
        raise UsageError(f"the opset of target '{name}' must be a number from {known[0]} to {known[-1]}, not {opset!r}")
    listed, lacking = None if ops is None else _op_types(name, ops), _op_types(name, lacks)
    avoided = _items(avoid)
    forms = [each for test in avoided if not isinstance(test, str) for each in _defects(name, test)]

    def has_op(cls: type[dialect.Node], version: int) -> bool:
        if cls.op_type in lacking:
            return False
        return cls.op_type in listed if listed is not None else not base.has_op or base.has_op(cls, version)

    return replace(
        base,
        name=name,
        has_op=has_op,
        opsets=range(min(base.opsets[0], opset), opset + 1) if opset else base.opsets,
        missing_ops=base.missing_ops if listed is None else (),
        defects=[*base.defects, *forms],
        unwanted_forms=[*base.unwanted_forms, *forms],
        avoided_rules=[
            *base.avoided_rules,
            *(AvoidedRule(rule, "is known to suffer from this rule") for rule in avoided if isinstance(rule, str)),
        ],
    )


def _items(given: Any) -> list[Any]:
    """A single item is accepted for a list."""
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]


def _op_types(target: str, given: OpTypes) -> frozenset[str]:
    op_types = [getattr(each, "op_type", each) for each in _items(given)]
    for op_type in op_types:
        if not isinstance(op_type, str) or op_type not in dialect.FAMILIES:
            advice = suggestion(str(op_type), dialect.FAMILIES)
            raise UsageError(f"target '{target}' names {op_type!r}, which is no standard op{advice}")
    return frozenset(op_types)


def _defects(target: str, test: Any) -> list[Defect]:
    roots = annotated_roots(test) if hasattr(test, "__code__") else ()
    classes = [root for root in roots if issubclass(root, dialect.Node) and hasattr(root, "op_type")]
    if not classes or len(classes) < len(roots):
        raise UsageError(
            f"target '{target}' cannot avoid {getattr(test, '__name__', test)!r}; give the name of a rule, "
            "or a function whose first parameter is annotated with standard ops"
        )

    def applies(op: dialect.Node, facts: ValueFacts) -> bool:
        try:
            return bool(test(op, facts))
        except (Error, MatchFailure):
            raise
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise UsageError(f"'{test.__name__}' of target '{target}' failed on {op.op_type}: {problem}") from error

    return [Defect(cls, applies, f"cannot take the form that '{test.__name__}' describes") for cls in classes]
