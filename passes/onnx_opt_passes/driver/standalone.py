"""Applying one rule to one op for xDSL's own pattern walkers."""

from __future__ import annotations

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter

from onnx_dialect import model
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.exactness import ExactCalls
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.driver.accounting import MIN_FOLD_LIMIT
from onnx_opt_passes.driver.sweep import Plan, Sweep
from onnx_opt_passes.rewriting.rule import Rule
from onnx_opt_passes.rewriting.session import Session


def apply_rule(rule: Rule, op: Operation, rewriter: PatternRewriter) -> None:
    function: Operation | None = op
    while function is not None and not isinstance(function, FuncOp):
        function = function.parent_op()
    module = op.get_toplevel_object()
    if function is None or not isinstance(module, ModuleOp):
        return
    functions = model.local_functions(module)
    known = Analysis(function, functions)
    known.visit(function.body.block)
    before = [*function.walk()]
    plan = Plan(rules=(rule,), exact_calls=ExactCalls(module))
    if Sweep(plan, known, Effects(functions), Session(), MIN_FOLD_LIMIT).rewrite(op):
        rewriter.has_done_action = True
        remaining = dict.fromkeys(function.walk())
        for each in before:
            if remaining.pop(each, False) is False:
                rewriter.handle_operation_removal(each)
        for each in remaining:
            rewriter.handle_operation_insertion(each)
