"""One run: surgery, passes and verification, in that order."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from onnx_dialect import diagnostics
from onnx_dialect.diagnostics import clone_with_origins
from onnx_dialect.errors import UsageError
from onnx_dialect.verifier import verify
from onnx_opt.inspection import explain, multiply_adds_of, suggest_target, summarize
from onnx_opt.options import Options
from onnx_opt.report import Report, timed
from onnx_opt.selection import (
    select_extensions,
    select_names,
    select_pass,
    select_target,
    with_conversion,
    with_float_type,
)
from onnx_opt_passes.driver.plan import BUILT_IN_STEPS
from onnx_opt_passes.driver.xdsl_patterns import pattern_name
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.rewriting.rule import Rule
from onnx_opt_passes.rewriting.session import PassOptions, Session


class Pipeline:
    """Options, checked and resolved before any model is read."""

    def __init__(self, options: Options) -> None:
        for name in ("fold_limit", "rewrite_limit", "rtol", "atol"):
            if not (getattr(options, name) or 0) >= 0:
                raise UsageError(f"{name.replace('_', '-')} must not be negative")
        self.options = options
        own, declared_ops, _ = extensions = select_extensions(options.rules)
        target = select_target(options, extensions)
        self.passes = with_conversion([*map(select_pass, options.passes)], options.opset, target)
        self.passes = with_float_type(self.passes, options)
        self.rules = [each for each in own if isinstance(each, Rule)]
        self.pass_options = PassOptions(
            rules=self.rules,
            patterns=[each for each in own if not isinstance(each, Rule)],
            skip=select_names(options.skip, own),
            explain=select_names(options.explain, own),
            declared_ops=declared_ops,
            target=target,
            fold_limit=options.fold_limit,
            rewrite_limit=options.rewrite_limit,
        )
        self.on_progress: Callable[[str], None] | None = None
        self.after_pass: Callable[[str, ModuleOp], None] | None = None

    def check(self, module: ModuleOp) -> None:
        """Verify a module as it was read. Unknown attributes are no fault if a pass is going to discard them."""
        verify(module, {name for each in self.passes if isinstance(each, DiscardableAttrs) for name in each.names})

    def run(self, module: ModuleOp, report: Report, describe: bool = True) -> None:
        """Transform `module` in place. Without `describe`, the report goes without what takes time to collect."""
        options, declared_ops = self.options, self.pass_options.declared_ops
        if describe:
            report.before = summarize(module, report.before.bytes)
        surgery = None
        if options.has_surgery:
            from onnx_opt.surgery import operate

            with timed(report, "surgery"):
                surgery = operate(module, options, declared_ops)
        if describe:
            # This comes after surgery, which may have pinned sizes.
            report.before.multiply_adds = multiply_adds_of(module, declared_ops)
        if options.keep_float:
            from onnx_opt_passes.transforms.precision import converter as precision

            precision.check_kept_names(module, options.keep_float)
            kept_types = precision.kept_op_types(module, options.keep_float)
        original = clone_with_origins(module) if options.verifies or options.benchmark else None
        session = Session(replace(self.pass_options, on_progress=self.on_progress))
        for each in self.passes:
            name = each.flag if isinstance(each, Pass) else each.name
            if self.on_progress:
                self.on_progress(name)
            with timed(report, name):
                _run_pass(each, module, session)
            if self.after_pass:
                self.after_pass(name, module)
        if options.keep_float:
            precision.warn_of_replaced_types(module, kept_types, session)
        if self.pass_options.target.may_object:
            from onnx_opt_passes.transforms.conversion.converter import require_legal_result

            require_legal_result(module, session)
        report.rewrites = dict(session.log.fired.most_common())
        report.warnings = [*(surgery.warnings if surgery else ()), *session.log.warnings]
        report.explanations = self._explanations(session, module)
        if describe:
            report.after = summarize(module)
            report.after.multiply_adds = multiply_adds_of(module, declared_ops)
            report.remarks = [*session.log.remarks]
            explain(module, report, declared_ops)
            suggest_target(module, report, self.pass_options.target, session.log)
        if original is not None and options.verifies:
            from onnx_opt.verification.checking import check_result
            from onnx_opt.verification.items import check_items

            with timed(report, "verify"):
                items = ""
                if surgery and surgery.with_old_batch:
                    items = check_items(*surgery.with_old_batch, original, options, report, declared_ops)
                check_result(
                    original, module, session.log.steps, self.replay, options, report, self.on_progress, declared_ops
                )
                if items and report.verification:
                    report.verification.message = f"{items}\n{report.verification.message}".strip()
        if original is not None and options.benchmark:
            from onnx_opt.benchmarking import benchmark

            with timed(report, "benchmark"):
                announce = self.on_progress or (lambda _: None)
                report.benchmark = benchmark(original, module, options.verify_inputs, declared_ops, announce)

    def _explanations(self, session: Session, module: ModuleOp) -> list[str]:
        """For each rule to be explained, how often it fired, and why it left each node that is still there."""
        lines, log = [], session.log
        for rule in sorted(self.pass_options.explain):
            tried = [(op, why) for (name, op), why in log.explanations.items() if name == rule]
            left = [(op, why) for op, why in tried if module.is_ancestor(op)]
            if tried:
                lines.append(f"{rule} rewrote {log.fired[rule]} and left {len(left)} of the nodes that it was tried on")
            else:
                lines.append(f"{rule} rewrote {log.fired[rule]} nodes, and {self._why_no_reasons(rule)}")
            lines += [f"{rule} left {diagnostics.describe(op)}: {why}" for op, why in left]
        return lines

    def _why_no_reasons(self, name: str) -> str:
        options = self.pass_options
        if name in options.skip:
            return "was skipped"
        if name in options.target.avoided_rules_by_name:
            return f"is avoided for target '{options.target.name}'"
        if name in BUILT_IN_STEPS or name in map(pattern_name, options.patterns):
            return "gives no reasons, since it is not a rule"
        return "was tried on no other"

    def replay(self, module: ModuleOp, rewrite_limit: int, always_converts: bool = False) -> Session:
        """Run the passes on `module` again, stopping after so many rewrites. The conversion counts as one of them."""
        session = Session(replace(self.pass_options, rewrite_limit=rewrite_limit, explain=frozenset()))
        from onnx_opt_passes.passes.convert import Convert

        for each in self.passes:
            if isinstance(each, Convert):
                each = replace(each, obeys_rewrite_limit=not always_converts)
            _run_pass(each, module, session)
        return session


def _run_pass(each: ModulePass, module: ModuleOp, session: Session) -> None:
    if isinstance(each, Pass):
        each.run(module, session)
    else:
        from onnx_dialect.dialect import new_context

        each.apply(new_context(), module)


@contextmanager
def paused_collector() -> Iterator[None]:
    """The IR is many small objects that live long; looking for cycles among them adds half to the time."""
    # Only a thread that found it running may stop it, or the last of several could leave it stopped.
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
