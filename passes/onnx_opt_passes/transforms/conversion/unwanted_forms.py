"""Decomposing the ops that the target has, but not in the form in which the model has them."""

from __future__ import annotations

from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from onnx_dialect import model, ops
from onnx_dialect.building import Unavailable
from onnx_dialect.diagnostics import describe
from onnx_dialect.fast_ir import walk
from onnx_dialect.match_failure import MatchFailure
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.queries import Queries
from onnx_opt_passes.rewriting.rewriter import Listener, Rewriter
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.targets.harms import Defect
from onnx_opt_passes.targets.target import Target
from onnx_opt_passes.transforms.conversion.legalizer import Legalizer, Results
from onnx_opt_passes.transforms.conversion.patterns import conversion_patterns


def may_have_unwanted_forms(module: ModuleOp, target: Target) -> bool:
    classes = tuple(defect.op for defect in target.unwanted_forms)
    return bool(classes) and any(isinstance(op, classes) for op in walk(module.body.block))


def decompose_unwanted_forms(module: ModuleOp, session: Session) -> None:
    """What cannot be decomposed gives a warning, not an error, since a runtime may cope with some ops of a form."""
    for function in model.supported_functions(module):
        for defect in session.options.target.unwanted_forms:
            if candidates := [op for op in walk(function.body.block) if isinstance(op, defect.op)]:
                context = _context(function, module, session, defect)
                defective = [op for op in candidates if _has(op, defect, Queries(context))]
                if left := _decompose_each(defective, context):
                    nodes = describe(left[0]) + (f" and {len(left) - 1} more" if left[1:] else "")
                    session.log.warnings[f"{nodes} cannot be decomposed, although {defect.reason}"] = None


def _context(function: FuncOp, module: ModuleOp, session: Session, defect: Defect) -> RewriteContext:
    """One in which the op of the defect is not legal in any form."""
    functions, declared_ops, target = (
        model.local_functions(module),
        session.options.declared_ops,
        session.options.target,
    )
    analysis = Analysis(function, functions, declared_ops)
    analysis.visit(function.body.block)
    analysis.sizes.is_learning = False
    stricter = session.with_target(replace(target, decomposed=target.decomposed | {defect.op.op_type}))
    return RewriteContext(stricter, analysis, Effects(functions, declared_ops), set())


def _has(op: ops.Node, defect: Defect, facts: Queries) -> bool:
    try:
        return defect.applies(op, facts)
    except MatchFailure:
        return False


def _decompose_each(nodes: list[ops.Node], context: RewriteContext) -> list[ops.Node]:
    """Returns those that are left."""
    legalizer, left = Legalizer(context, context.analysis.opsets, conversion_patterns()), []
    rewriter = Rewriter(context, Listener(), legalizer)
    for op in nodes:
        try:
            results = legalizer.convert(op)
        except Unavailable:
            results = None
        if results is None or _has_built_unwanted_form(legalizer, results):
            legalizer.discard()
            left.append(op)
        else:
            context.session.log.fired.update(legalizer.applied)
            rewriter.replace_with_built(op, results)
    return left


def _has_built_unwanted_form(legalizer: Legalizer, results: Results) -> bool:
    """An op whose results are unused was only a step on the way, and is dropped."""
    used = (op for op in legalizer.built if any(each.first_use or each in results for each in op.results))
    return any(defect in legalizer.target.unwanted_forms for op in used for defect in legalizer.defects.get(op, ()))
