"""Sweeping each function of a module until nothing changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import NO_LOCATION, erase_op, insert_before, replace_uses, walk
from onnx_dialect.structure import AS_NODE
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.exactness import ExactCalls, exact_ops
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.call_sites import Arguments, assume_arguments, common_arguments
from onnx_opt_passes.driver.footprint import Footprint
from onnx_opt_passes.driver.plan import MERGE_CONSTANTS, PROPAGATE_ARGUMENTS, Plan
from onnx_opt_passes.driver.sweep import Sweep
from onnx_opt_passes.driver.xdsl_patterns import apply_patterns
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.session import Session

_MAX_FRUITLESS_ROUNDS = 48
"""After this many sweeps that do not make the function smaller, its rules are taken to undo each other."""
_MAX_STARTS = 3
_MAX_RESTARTED_OPS = 256
"""A new start seldom finds anything, so it is only made where it takes no time to speak of."""
_MAX_CALL_ROUNDS = 8
"""Each round takes what simplifying the callers has revealed one level of calls further."""


def run_to_fixed_point(module: ModuleOp, plan: Plan, session: Session) -> None:
    plan = replace(plan, rules=tuple(rule for rule in plan.rules if rule.name not in session.options.skip))
    calls = _known_from_calls(module, plan, session)
    for _ in range(_MAX_CALL_ROUNDS):
        _run_on_each_function(module, calls, plan, session)
        # A caller that has been simplified may know more about what it passes.
        previous, calls = calls, _known_from_calls(module, plan, session)
        if all(arguments == previous.get(function) for function, arguments in calls.items()):
            break


def _known_from_calls(module: ModuleOp, plan: Plan, session: Session) -> dict[FuncOp, Arguments]:
    is_wanted = plan.needs_facts and PROPAGATE_ARGUMENTS not in session.options.skip
    return common_arguments(module, session.options.declared_ops) if is_wanted else {}


def _run_on_each_function(module: ModuleOp, calls: Mapping[FuncOp, Arguments], plan: Plan, session: Session) -> None:
    exact_calls = ExactCalls(module, session.options.declared_ops)
    # Callees come first, so that their callers learn more from them.
    for function in sorted(model.supported_functions(module), key=lambda function: not model.is_local(function)):
        if not _switch_to_model_opsets(function, module):
            continue
        arguments = calls.get(function, ())
        _insert_constant_arguments(function, arguments, session)
        apply_patterns(plan.patterns, function, module, session)
        for _ in range(_MAX_FRUITLESS_ROUNDS):
            _run_phases(function, arguments, exact_calls, plan, session)
            if not apply_patterns(plan.patterns, function, module, session):
                break
        else:
            raise session.log.cycle_error()
        # Below IR version 4, an initializer would also have to be an input.
        if plan.fold and not model.is_local(function) and (model.ir_version_of(module) or 4) >= 4:
            _make_constants_initializers(function.body.block)


def _run_phases(function: FuncOp, arguments: Arguments, exact_calls: ExactCalls, plan: Plan, session: Session) -> None:
    """Run the phases, and again with a new analysis if they changed something.

    What a removed op had proven is then forgotten, as it is in a second run, and costs may be estimated differently.
    """
    for _ in range(_MAX_STARTS):
        steps = session.log.steps
        _Phases(function, arguments, exact_calls, plan, session).run()
        if not plan.rules or session.log.steps == steps or Footprint.of(function.body.block).ops > _MAX_RESTARTED_OPS:
            return


class _Phases:
    """Brings one function to a fixed point. All of its sweeps share one analysis, which they sharpen."""

    def __init__(
        self, function: FuncOp, arguments: Arguments, exact_calls: ExactCalls, plan: Plan, session: Session
    ) -> None:
        self._function = function
        self._exact_calls = exact_calls
        self._plan = plan
        self._session = session
        self._analysis = Analysis(function, exact_calls.functions, session.options.declared_ops)
        assume_arguments(self._analysis, arguments)
        self._effects = Effects(exact_calls.functions, session.options.declared_ops)

    def run(self) -> None:
        if self._plan.needs_facts:
            remove_dead_ops(self._function.body.block, self._effects)
        self._original = self._footprint = Footprint.of(self._function.body.block)
        if self._plan.needs_facts:
            self._early_phase()
        self._main_phase()

    def _early_phase(self) -> None:
        """One sweep without the late rules, which would destroy patterns that the others look for."""
        self._sweep(replace(self._plan, rules=tuple(rule for rule in self._plan.rules if not rule.late)))

    def _main_phase(self) -> None:
        """Sweeps with all rules, until one neither rewrites nor learns anything."""
        fewest_ops, fruitless = self._footprint.ops, 0
        while self._sweep(self._plan):
            fruitless = 0 if self._footprint.ops < fewest_ops else fruitless + 1
            fewest_ops = min(fewest_ops, self._footprint.ops)
            if fruitless == 1:
                self._session.log.recent_rules.clear()
            if fruitless > _MAX_FRUITLESS_ROUNDS:
                if self._session.log.recent_rules:
                    raise self._session.log.cycle_error()
                return  # Only the bounds on sizes are still creeping.

    def _sweep(self, plan: Plan) -> bool:
        """Returns whether anything was rewritten or learned."""
        limit, spare_bytes = self._session.options.fold_limit, 0
        if limit is None:
            limit, spare_bytes = self._footprint.fold_limit, self._footprint.saved_since(self._original)
        exact = exact_ops(self._function, self._exact_calls) if plan.needs_facts else set()
        before = self._progress()
        Sweep(plan, RewriteContext(self._session, self._analysis, self._effects, exact, limit)).run(spare_bytes)
        self._footprint = Footprint.of(self._function.body.block)
        return self._progress() != before

    def _progress(self) -> tuple[int, int]:
        """Merging a constant does not count: it only affects ops that the same sweep still visits."""
        log = self._session.log
        return log.steps - log.fired[MERGE_CONSTANTS], self._analysis.sizes.amount


def _insert_constant_arguments(function: FuncOp, arguments: Arguments, session: Session) -> None:
    """The function keeps its parameters, so that no call has to change."""
    body = function.body.block
    for value, argument in zip(body.args, arguments):
        if argument.tensor and value.first_use and session.count_if_allowed(PROPAGATE_ARGUMENTS, function):
            insert_before(constant := ops.Constant.of(argument.tensor), body.first_op)  # type: ignore[arg-type]
            replace_uses(value, constant.result)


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


def _switch_to_model_opsets(function: FuncOp, module: ModuleOp) -> bool:
    """Give a local function the opsets of the model's graph. Returns `False` if that would change one of its ops.

    ONNX requires each op of a function to be the same in both, and that must also hold for the ops that rules add.
    """
    graphs = [each for each in model.functions_of(module) if not model.is_local(each)]
    if not model.is_local(function) or not graphs:
        return True
    own, outer = model.opsets_of(function), model.opsets_of(graphs[0])
    shared_domains = ops.OPSETS.keys() & own.keys() & outer.keys()
    changed = {domain: outer[domain] for domain in shared_domains if own[domain] != outer[domain]}
    for op in walk(function.body.block) if changed else ():
        if not isinstance(op, ops.Node) or type(op) is ops.Constant or op.domain not in changed:
            continue
        if not op.is_same_in(own[op.domain], changed[op.domain]):
            return False
    if changed:
        model.set_opsets(function, {**own, **changed})
    return True


def _make_constants_initializers(body: Block) -> None:
    for op in walk(body):
        if type(op) is ops.Constant and op.tensor and op.attributes.pop(AS_NODE, None):
            op.properties = {"value": op.tensor}
            op.location = NO_LOCATION
            for key in (labels.NODE_NAME, labels.EXTRA):
                op.attributes.pop(key, None)
