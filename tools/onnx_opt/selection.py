"""From the names and files that users give to passes and rules."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from xdsl.passes import ModulePass

from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Position, UsageError, suggestion
from onnx_dialect.fast_ir import Value
from onnx_opt import ops
from onnx_opt.options import AnyPath
from onnx_opt_passes.driver.sweep import BUILT_IN_STEPS
from onnx_opt_passes.passes import PASSES
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Rule, rewrite
from onnx_opt_passes.rules import built_in_rules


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


def select_rules(given: Iterable[Rule | AnyPath]) -> list[Rule]:
    """One may share its name with a built-in rule, so that a new release's rules break nobody's file."""
    rules: list[Rule] = []
    for each in given:
        rules += [each] if isinstance(each, Rule) else _load_rules(Path(each))
    rules = [*dict.fromkeys(rules)]
    taken = set()
    for rule in rules:
        if rule.name in taken:
            raise UsageError(f"there are two rules called '{rule.name}'; rename one")
        taken.add(rule.name)
    return rules


def _load_rules(path: Path) -> list[Rule]:
    module = ModuleType(path.stem)
    vars(module).update(_prelude(), __file__=str(path))
    try:
        source = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read the rules: {error.strerror}", file=str(path)) from None
    try:
        with _registered(module):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        problem = f"cannot load the rules: {type(error).__name__}: {error}"
        raise UsageError(problem, file=str(path), position=Position(line, 1) if line else None) from error
    rules = [each for each in vars(module).values() if isinstance(each, Rule) and each not in built_in_rules()]
    if not rules:
        raise UsageError("the file defines no rule; decorate each with @rewrite", file=str(path))
    return rules


def _prelude() -> dict[str, object]:
    """What a file of rules may use without importing it."""
    op_classes = {cls.__name__: cls for cls in ops.NODE_CLASSES} | {"Custom": ops.Custom}
    return {**op_classes, "ops": ops, "rewrite": rewrite, "Builder": Builder, "Value": Value, "DType": DType}


@contextmanager
def _registered(module: ModuleType) -> Iterator[None]:
    """Dataclasses look up the module that defines them."""
    is_new = sys.modules.setdefault(module.__name__, module) is module
    try:
        yield
    finally:
        if is_new:
            del sys.modules[module.__name__]


def select_skipped(names: Collection[str], own_rules: Sequence[Rule]) -> frozenset[str]:
    """The names of the rules that `names` stand for, each that of a rule or of a family."""
    if not names:
        return frozenset()
    meanings: dict[str, set[str]] = {name: {name} for name in BUILT_IN_STEPS}
    for rule in (*own_rules, *built_in_rules()):
        for key in (rule.name, rule.family):
            meanings.setdefault(key, set()).add(rule.name)
    by_spelling = {key.replace("-", "_"): value for key, value in meanings.items()}
    skipped: set[str] = set()
    for name in names:
        if name.replace("-", "_") not in by_spelling:
            advice = suggestion(name, meanings, 3) or "; --list-rewrites shows them all"
            raise UsageError(f"there is no rule or family '{name}'{advice}")
        skipped |= by_spelling[name.replace("-", "_")]
    return frozenset(skipped)
