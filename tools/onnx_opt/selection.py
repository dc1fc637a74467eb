"""From the names and files that users give to passes and rules."""

from __future__ import annotations

import inspect
import sys
import traceback
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias, cast

from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Position, UsageError, suggestion
from onnx_dialect.fast_ir import Value
from onnx_opt import ops
from onnx_opt.options import AnyPath, Options
from onnx_opt.own_targets import define_target
from onnx_opt_passes.analysis.custom_ops.declaration import OpDeclaration, declare_op
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.driver.plan import BUILT_IN_STEPS
from onnx_opt_passes.driver.xdsl_patterns import pattern_name
from onnx_opt_passes.passes import PASSES
from onnx_opt_passes.passes.canonicalize import Canonicalize
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.passes.optimize import Optimize
from onnx_opt_passes.passes.strip_debuginfo import StripDebugInfo
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Rule, rewrite
from onnx_opt_passes.rules import built_in_rules
from onnx_opt_passes.targets.registry import TARGETS
from onnx_opt_passes.targets.target import Target

Extension: TypeAlias = RewritePattern | OpDeclaration | Target


class Extensions(NamedTuple):
    """What users add to the optimizer."""

    patterns: list[RewritePattern]
    """Their rules and plain xDSL patterns, in order."""
    declared_ops: DeclaredOps
    targets: list[Target]


def select_pass(given: str | ModulePass) -> ModulePass:
    """The pass that a flag stands for, with or without its dashes."""
    if isinstance(given, ModulePass):
        return given
    flag, has_value, value = given.lstrip("-").partition("=")
    by_flag = {cls().flag: cls for cls in PASSES}
    cls = by_flag.get("optimize" if flag == "O" else flag)
    if cls is None:
        raise UsageError(f"there is no pass '{flag}'{suggestion(flag, by_flag)}")
    if has_value and cls is not DiscardableAttrs:
        raise UsageError(f"pass '{flag}' takes no value")
    return DiscardableAttrs(tuple(filter(None, map(str.strip, value.split(","))))) if has_value else cls()


def select_extensions(given: Iterable[Extension | AnyPath]) -> Extensions:
    """A rule or a target may have the name of a built-in one, so that a new release breaks nobody's file."""
    found: list[Extension] = []
    for each in given:
        found += [each] if isinstance(each, Extension) else _load_rules(Path(each))
    distinct = [*{id(each): each for each in found}.values()]
    for kind, noun in (Rule, "rules"), (Target, "targets"):
        for name, count in Counter(each.name for each in distinct if isinstance(each, kind)).items():
            if count > 1:
                raise UsageError(f"there are two {noun} called '{name}'; rename one")
    declared_ops = DeclaredOps(each for each in distinct if isinstance(each, OpDeclaration))
    patterns = [each for each in distinct if isinstance(each, RewritePattern)]
    return Extensions(patterns, declared_ops, [each for each in distinct if isinstance(each, Target)])


def _load_rules(path: Path) -> list[Extension]:
    module = ModuleType(path.stem)
    vars(module).update(_prelude(), __file__=str(path))
    try:
        source = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read the rules: {error.strerror}", file=str(path)) from None
    try:
        with _registered(module):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
            rules = _rules_in(module)
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        problem = f"cannot load the rules: {type(error).__name__}: {error}"
        raise UsageError(problem, file=str(path), position=Position(line, 1) if line else None) from error
    if not rules:
        advice = "decorate each with @rewrite, or declare an op with @declare_op, or assign a define_target(...)"
        raise UsageError(f"the file defines no rule; {advice}", file=str(path))
    return rules


def _rules_in(module: ModuleType) -> list[Extension]:
    """Its rules, patterns, declarations and targets, and an instance of each of its pattern classes that has none."""
    members = [*vars(module).values()]
    instantiated = set(map(type, members))
    found: list[Extension] = []
    for member in members:
        if isinstance(member, Extension) and member not in built_in_rules():
            found.append(member)
        elif isinstance(member, type) and issubclass(member, RewritePattern) and member not in instantiated:
            is_own = member.__module__ == module.__name__ and not member.__name__.startswith("_")
            found += [member()] if is_own and not inspect.isabstract(member) else []
    return found


def _prelude() -> dict[str, object]:
    """What a file of rules may use without importing it."""
    op_classes = {cls.__name__: cls for cls in ops.NODE_CLASSES} | {"Custom": ops.Custom}
    functions = {"rewrite": rewrite, "declare_op": declare_op, "define_target": define_target}
    return {**op_classes, **functions, "ops": ops, "Builder": Builder, "Value": Value, "DType": DType}


@contextmanager
def _registered(module: ModuleType) -> Iterator[None]:
    """Dataclasses look up the module that defines them."""
    is_new = sys.modules.setdefault(module.__name__, module) is module
    try:
        yield
    finally:
        if is_new:
            del sys.modules[module.__name__]


def select_names(names: Collection[str], own_rules: Sequence[RewritePattern]) -> frozenset[str]:
    """The names of the rules that `names` stand for. Each is that of a rule, a family or a step of the driver."""
    if not names:
        return frozenset()
    meanings: dict[str, set[str]] = {name: {name} for name in BUILT_IN_STEPS}
    for rule in (*own_rules, *built_in_rules()):
        name, family = (rule.name, rule.family) if isinstance(rule, Rule) else (pattern_name(rule),) * 2
        for key in (name, family):
            meanings.setdefault(key, set()).add(name)
    by_spelling = {key.replace("-", "_"): value for key, value in meanings.items()}
    selected: set[str] = set()
    for name in names:
        if name.replace("-", "_") not in by_spelling:
            advice = suggestion(name, meanings, 3) or "; --list-rewrites shows them all"
            raise UsageError(f"there is no rule or family '{name}'{advice}")
        selected |= by_spelling[name.replace("-", "_")]
    return frozenset(selected)


def select_target(options: Options, extensions: Extensions) -> Target:
    """The target that the options name, with what they add to it."""
    targets = TARGETS | {each.name: each for each in extensions.targets}
    if not (target := options.target if isinstance(options.target, Target) else targets.get(options.target)):
        name = str(options.target)
        raise UsageError(
            f"there is no target '{name}'{suggestion(name, targets) or '; there are ' + ', '.join(targets)}"
        )
    for op_type in options.decompose:
        if op_type == "Constant":
            raise UsageError("a Constant cannot be decomposed")
        if op_type not in ops.FAMILIES:
            raise UsageError(f"there is no op '{op_type}' to decompose{suggestion(op_type, ops.FAMILIES)}")
    if target not in TARGETS.values():
        names = ((each, name) for each in target.avoided_rules for name in _avoided_names(each.name, target))
        target = replace(target, avoided_rules=[replace(each, name=name) for each, name in names])
    # Users who name an opset thereby say that their runtime has its ops.
    missing_ops = target.missing_ops if options.opset is None else ()
    return replace(target, decomposed=target.decomposed.union(options.decompose), missing_ops=missing_ops)


def _avoided_names(name: str, target: Target) -> frozenset[str]:
    """The built-in rules that a name in a user's target stands for."""
    try:
        names = select_names([name], ())
    except UsageError as error:
        raise UsageError(f"target '{target.name}': {error.message}") from None
    if name.replace("_", "-") in BUILT_IN_STEPS:
        raise UsageError(f"target '{target.name}' cannot avoid '{name}', which is no rule; use --skip")
    return names


def with_conversion(passes: Sequence[ModulePass], opset: int | str | None, target: Target) -> list[ModulePass]:
    """The conversion comes just before the first pass that applies rules, so that they clean up after it."""
    if opset is None and not target.may_object:
        return [*passes]
    if opset not in (None, "latest", *target.opsets):
        wanted = f"'latest' or a number from {target.opsets[0]} to {target.opsets[-1]}"
        raise UsageError(f"the opset for target '{target.name}' must be {wanted}, not {opset!r}")
    from onnx_opt_passes.passes.convert import Convert

    place = next((index for index, each in enumerate(passes) if isinstance(each, Optimize | Canonicalize)), len(passes))
    conversion = Convert(cast(Any, opset), optimizes=any(isinstance(each, Optimize) for each in passes))
    if opset == "latest":
        from onnx_opt.installed import newest_installed_opset

        conversion = replace(conversion, newest=newest_installed_opset(target))
    return [*passes[:place], conversion, *passes[place:]]


def with_float_type(passes: Sequence[ModulePass], options: Options) -> list[ModulePass]:
    """Rules should see the model in float, so `--float32` comes first and `--float16` last, while names still exist."""
    if options.float16 not in (False, True, "all"):
        raise UsageError(f"the only value that float16 takes is 'all', not '{options.float16}'")
    if options.float16 and options.float32:
        raise UsageError("float16 and float32 exclude each other")
    if options.keep_float and not options.float16:
        raise UsageError("keep-float only applies together with float16")
    if not options.float16 and not options.float32:
        return [*passes]
    from onnx_opt_passes.passes.float_types import Float16, Float32

    if options.float32:
        return [Float32(), *passes]
    place = len(passes)
    while place and isinstance(passes[place - 1], StripDebugInfo):
        place -= 1
    return [*passes[:place], Float16(options.float16 == "all", tuple(options.keep_float)), *passes[place:]]
