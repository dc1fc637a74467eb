"""Sweeping a module until nothing changes."""

from __future__ import annotations

from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import NO_LOCATION, erase_op, walk
from onnx_dialect.structure import AS_NODE
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.exactness import ExactCalls
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.driver.accounting import Footprint
from onnx_opt_passes.driver.sweep import Plan, Sweep, cycle_error
from onnx_opt_passes.rewriting.session import Session

_MAX_FRUITLESS_SWEEPS = 48
_MAX_FRESH_STARTS = 3
_FEW_OPS = 200


def supported_functions(module: ModuleOp) -> list[FuncOp]:
    """The functions whose opset the dialect knows. The others pass through untouched."""
    if model.is_for_training(module):
        return []
    known = ops.OPSETS[""]
    return [each for each in model.functions_of(module) if model.opsets_of(each).get("", known[0]) in known]


def run_to_fixed_point(module: ModuleOp, plan: Plan, session: Session) -> None:
    functions = model.local_functions(module)
    plan = replace(plan, rules=tuple(rule for rule in plan.rules if rule.name not in session.skip))
    if plan.rules or plan.fold:
        plan = replace(plan, exact_calls=ExactCalls(module))
    # Callees come first, so that their callers learn more from them.
    for function in sorted(supported_functions(module), key=lambda function: not model.is_local(function)):
        if not _adopt_model_opsets(function, module):
            continue
        for _ in range(_MAX_FRESH_STARTS):
            steps = session.steps
            _converge(Analysis(function, functions), plan, Effects(functions), session)
            # A fresh analysis words its facts otherwise, and now and then proves more. That is tried where it is cheap.
            if steps == session.steps or not plan.rules or Footprint.of(function.body.block).ops > _FEW_OPS:
                break
        # Below IR version 4, an initializer would also have to be an input.
        if plan.fold and not model.is_local(function) and (model.ir_version_of(module) or 4) >= 4:
            _prefer_initializers(function.body.block)


def _adopt_model_opsets(function: FuncOp, module: ModuleOp) -> bool:
    """Give a local function the opsets of the model's graph. Returns `False` if that would change one of its ops.

    ONNX requires each op of a function to be the same in both, and that must also hold for the ops that rules add.
    """
    graphs = [each for each in model.functions_of(module) if not model.is_local(each)]
    if not model.is_local(function) or not graphs:
        return True
    own, outer = model.opsets_of(function), model.opsets_of(graphs[0])
    changed = {
        domain: outer[domain]
        for domain in ops.OPSETS.keys() & own.keys() & outer.keys()
        if own[domain] != outer[domain]
    }
    for op in walk(function.body.block) if changed else ():
        if not isinstance(op, ops.Node) or type(op) is ops.Constant or op.domain not in changed:
            continue
        if not op.is_same_in(own[op.domain], changed[op.domain]):
            return False
    if changed:
        model.set_opsets(function, {**own, **changed})
    return True


def _prefer_initializers(body: Block) -> None:
    for op in walk(body):
        if type(op) is ops.Constant and op.tensor and op.attributes.pop(AS_NODE, None):
            op.properties = {"value": op.tensor}
            op.location = NO_LOCATION
            for key in (labels.NODE_NAME, labels.EXTRA):
                op.attributes.pop(key, None)


def _converge(known: Analysis, plan: Plan, effects: Effects, session: Session) -> None:
    body = known.function.body.block
    if plan.needs_facts:
        remove_dead_ops(body, effects)
    current = replace(plan, rules=tuple(rule for rule in plan.rules if not rule.late))
    original = size = Footprint.of(body)
    fewest, fruitless, settled_from = size.ops, 0, None
    while True:
        limit, savings = (
            (size.fold_limit, size.savings_since(original)) if session.fold_limit is None else (session.fold_limit, 0)
        )
        sweep = Sweep(current, known, effects, session, limit)
        before = sweep.state
        settled_from = sweep.run(settled_from, savings)
        # Folds can only spend what the first sweep has saved in a second.
        if before == sweep.state and current == plan and not (plan.fold and size is original):
            return
        previous, size = size, Footprint.of(body)
        if current != plan or size.fold_limit > previous.fold_limit or previous is original:
            current, settled_from = plan, None
        fewest, fruitless = (size.ops, 0) if size.ops < fewest else (fewest, fruitless + 1)
        if fruitless > _MAX_FRUITLESS_SWEEPS:
            if sweep.recent:
                raise cycle_error(sweep.recent)
            return


def remove_dead_ops(block: Block, effects: Effects) -> None:
    op = block.last_op
    while op is not None:
        previous = op.prev_op
        if effects.is_dead(op):
            erase_op(op)
        elif op.regions and isinstance(op, ops.Node):
            for region in op.regions:
                remove_dead_ops(region.block, effects)
        op = previous
