"""Applying our rules under xDSL's own pattern walkers, which know nothing of the shape analysis."""

from __future__ import annotations

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter

from onnx_dialect import model
from onnx_dialect.fast_ir import Value, users_of
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.exactness import ExactCalls, exact_ops
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.definition import RuleDefinition
from onnx_opt_passes.rewriting.rewriter import Listener, Rewriter
from onnx_opt_passes.rewriting.session import Session


def apply_in_walker(rule: RuleDefinition, op: Operation, walker: PatternRewriter) -> None:
    function: Operation | None = op
    while function is not None and not isinstance(function, FuncOp):
        function = function.parent_op()
    if function is None or not isinstance(module := op.get_toplevel_object(), ModuleOp):
        return
    # xDSL makes one PatternRewriter for each pass over the module, so the analysis lives exactly as long.
    bridges: dict[FuncOp, _Bridge] = vars(walker).setdefault("_onnx_opt_bridges", {})
    if function not in bridges:
        bridges[function] = _Bridge(function, module, walker)
    if bridges[function].up_to_date_rewriter().apply_first([rule], op):
        walker.has_done_action = True


class _Bridge(Listener):
    """Tells the walker of our changes to one function, and keeps the analysis in step with everybody's."""

    def __init__(self, function: FuncOp, module: ModuleOp, walker: PatternRewriter) -> None:
        self._function = function
        self._module = module
        self._functions = model.local_functions(module)
        self._walker = walker
        self._rewriter: Rewriter | None = None
        self._changed: dict[Operation, None] = {}
        self._is_our_change = False
        walker.operation_insertion_handler.append(self._note_change)
        walker.operation_modification_handler.append(self._note_change)

    def up_to_date_rewriter(self) -> Rewriter:
        changed, self._changed = self._changed, {}
        if self._rewriter is None or not self._catch_up(self._rewriter.context, [*changed]):
            analysis = Analysis(self._function, self._functions)
            analysis.visit(self._function.body.block)
            exact = exact_ops(self._function, ExactCalls(self._module))
            self._rewriter = Rewriter(RewriteContext(Session(), analysis, Effects(self._functions), exact), self)
        self._rewriter.builder.forget_visits()
        return self._rewriter

    def _catch_up(self, context: RewriteContext, changed: list[Operation]) -> bool:
        """Infer the ops that other patterns have made or changed. Returns whether all other facts still hold."""
        analysis = context.analysis
        if changed and context.exact_ops:
            return False
        # These ops may be inside a region, and what they require would not hold outside it.
        analysis.sizes.is_learning = False
        try:
            for op in (op for op in changed if self._function.is_ancestor(op)):
                before = [*map(analysis.fact, op.results)]
                analysis.infer(op)
                was_known = any(fact.shape is not None or fact.element for fact in before)
                if was_known and before != [*map(analysis.fact, op.results)]:
                    return False
            return True
        finally:
            analysis.sizes.is_learning = True

    def _note_change(self, op: Operation) -> None:
        if not self._is_our_change:
            self._changed[op] = None

    def notify_inserted(self, op: Operation) -> None:
        self._is_our_change = True
        self._walker.handle_operation_insertion(op)
        self._is_our_change = False

    def notify_uses_replaced(self, old: Value, new: Value) -> None:
        self._is_our_change = True
        for user in users_of(old):
            if user.parent is not None:
                self._walker.handle_operation_modification(user)
        self._is_our_change = False

    def notify_erased(self, op: Operation) -> None:
        self._walker.handle_operation_removal(op)
