"""Trying rules on an op, judging what they build, and committing it to the function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from xdsl.ir import Operation, SSAValue

from onnx_dialect import ops
from onnx_dialect.building import Unavailable
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import Value, erase_op, insert_before, operands_of, producers_of, replace_uses, set_type, walk
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unprofitable
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN
from onnx_opt_passes.analysis.liveness import dying_ops, values_read
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.definition import Replacement, RuleDefinition
from onnx_opt_passes.rewriting.explaining import LineTracer
from onnx_opt_passes.rewriting.harm_check import HarmCheck
from onnx_opt_passes.rewriting.log import Forgone, RewriteError, rule_failure
from onnx_opt_passes.rewriting.names import transfer_node_names, transfer_value_names
from onnx_opt_passes.rewriting.profit import net_cost
from onnx_opt_passes.targets.cost import NODE_BYTES, Cost
from onnx_opt_passes.targets.harms import Harm

_MAX_GENERATIONS = 200
"""How often an op's replacement may be replaced in turn before that counts as a cycle."""
_FEW_NODES = 32
"""So many new nodes do not count against the fold limit, which would otherwise stop some rules in small models only."""
_KEPT_EXACT = "its result is later rounded or quantized, so no rule may change the last bit here or in ops like it"


class Listener:
    """Is told of the rewriter's changes, so that a traversal can keep its place."""

    def notify_inserted(self, op: Operation) -> None:
        pass

    def notify_uses_replaced(self, old: Value, new: Value) -> None:
        """Comes just before the change."""

    def notify_rewritten(self, op: Operation, first_new: Operation | None) -> None:
        """`first_new` is the first of the new ops that stand directly in front of `op`, which is still in place."""

    def notify_erased(self, op: Operation) -> None:
        """Comes just before the change."""


class Rewriter:
    def __init__(self, context: RewriteContext, listener: Listener, builder: Builder | None = None) -> None:
        self.context = context
        self.builder = builder or Builder(context)
        self._session = context.session
        self._log = context.session.log
        self._listener = listener
        self._avoided_rules = self.builder.target.avoided_rules_by_name
        self._harms = HarmCheck(self.builder, context.analysis.function.body.block)
        self._generations: dict[Operation, int] = {}

    # Rules

    def apply_first(self, rules: Sequence[RuleDefinition], op: Operation) -> bool:
        """Apply the first of the rules that fires on `op`. Returns whether one did."""
        builder, sizes = self.builder, self.builder.sizes
        builder.memo.clear()
        # The ops that a rule builds may never be inserted, so nothing may be concluded from them.
        sizes.is_learning = False
        try:
            is_exact, explained = builder.must_stay_exact(op), self._session.options.explain
            for rule in rules:
                if explained and rule.name in explained:
                    if self._try_and_explain(rule, op, is_exact):
                        return True
                elif is_exact and rule.rounds:
                    if builder.first_time(_KEPT_EXACT):
                        self._log.remark_once(op, _KEPT_EXACT)
                else:
                    try:
                        if (replacement := self._propose(rule, op)) is not None:
                            self._commit(rule, op, replacement)
                            return True
                    except MatchFailure:
                        pass
                if builder.built or builder.replaced:
                    builder.discard()
            return False
        finally:
            sizes.is_learning = True

    def _try_and_explain(self, rule: RuleDefinition, op: Operation, is_exact: bool) -> bool:
        tracer, replacement = LineTracer(rule.function), None
        if is_exact and rule.rounds:
            reason = "it may change the last bit, and this node's result is later rounded or quantized"
        else:
            try:
                with tracer:
                    replacement = self._propose(rule, op)
                if replacement is not None:
                    self._commit(rule, op, replacement)
                    self._log.explanations.pop((rule.name, op), None)
                    return True
                reason = f"it gave up {tracer.where()}"
            except MatchFailure as failure:
                reason = f"{failure}, {tracer.where()}" if replacement is None else str(failure)
        self._log.explanations[rule.name, op] = reason
        return False

    def _propose(self, rule: RuleDefinition, op: Operation) -> Replacement:
        """What `rule` makes of `op`. The ops that it built are still in the builder."""
        try:
            return rule.function(op, self.builder)
        except MatchFailure:
            raise
        except Impossible:
            raise Mismatch("an op would fail whenever it runs") from None
        except Unavailable as reason:
            raise self._refusal(rule, op, reason.message) from None
        except Exception as error:
            if isinstance(error, Error) and not isinstance(error, RewriteError):
                raise
            raise rule_failure(rule.name, op, f"{type(error).__name__}: {error}") from error

    def _refusal(self, rule: RuleDefinition, op: Operation, reason: str) -> Mismatch:
        """Built-in rules count on being refused. Users are warned, since they may not expect it."""
        if rule in self._session.options.rules:
            self._log.remark(op, f"rule '{rule.name}' was refused: {reason}")
            self._log.warnings[f"rule '{rule.name}' was refused: {reason}"] = None
        return Mismatch(reason)

    def _commit(self, rule: RuleDefinition, op: Operation, replacement: Replacement) -> None:
        """Put what the rule has built into the function, or raise `MatchFailure` if it is not legal or does not pay."""
        builder = self.builder
        replaced = self._checked_replacements(rule, op, replacement)
        built = self._drop_unused_built_ops(replaced.values())
        reads_root = (new for new in built if any(value.owner is op for value in operands_of(new)))
        if any(builder.anchors.get(new, op) is op for new in reads_root):
            raise rule_failure(rule.name, op, "it built on the result of the op that it replaces")
        dying: list[Operation] = []
        is_users = rule in self._session.options.rules
        # A built-in rule that replaces several ops asks for itself which of them it may change.
        if is_users and rule.rounds and any(map(builder.must_stay_exact, producers_of(builder.replaced))):
            raise Mismatch("it may change the last bit of another result, which is later rounded or quantized")
        harm: Harm | None = None if is_users else self._avoided_rules.get(rule.name)
        if built or rule.max_new_nodes is not None or rule.if_cheaper or harm:
            dying = dying_ops(replaced, set(replaced.values()), self.context.effects, len(built))
            cost = self._checked_cost(rule, op, built, dying)
            if harm := harm or self._harms.harm_of(built, dying, is_users=is_users):
                self._log.forgone[op] = Forgone(harm, -cost.nodes)
                raise self._refusal(rule, op, harm.reason)
            self._harms.note_rewrite(built, dying)
        self._count(rule, op, built)
        exact = self.context.exact_ops
        if exact and not exact.isdisjoint([*producers_of(replaced), *dying]):
            exact.update(built, *(walk(region.block) for each in built for region in each.regions))
        self._insert(op, built, dying, replaced)

    def _checked_replacements(
        self, rule: RuleDefinition, op: Operation, replacement: Replacement
    ) -> dict[Value, Value]:
        values = [replacement] if isinstance(replacement, SSAValue) else replacement
        if not isinstance(values, Sequence) or not all(each is None or isinstance(each, SSAValue) for each in values):
            raise rule_failure(rule.name, op, f"it returned {type(replacement).__name__} instead of a value")
        replaced: dict[Value, Value] = {old: new for old, new in zip(op.results, values) if new and old.first_use}
        if any(result.first_use and result not in replaced for result in op.results):
            raise Mismatch("it has no replacement for a result that is used")
        replaced |= self.builder.replaced
        if not self._session.allows(rule.name):
            raise Mismatch("the rewrite limit was reached")
        if any(new.owner is op for new in replaced.values()):
            raise Unprofitable("it gave back the op that it was tried on")
        if any(self._differ(old, new) for old, new in replaced.items()):
            raise self._refusal(rule, op, "its result has another element type or shape")
        if not all(self.builder.may_replace(old, new) for old, new in replaced.items()):
            raise Mismatch("the target would not load a user of its result, such as a Div by a constant zero")
        return replaced

    def _differ(self, old: Value, new: Value) -> bool:
        """Whether the two are proven to differ in element type or shape."""
        before, after = self.builder.fact(old), self.builder.fact(new)
        if before.dtype and after.dtype and before.dtype is not after.dtype:
            return True
        if before.shape is None or after.shape is None or before.shape == after.shape:
            return False
        return len(before.shape) != len(after.shape) or any(map(self.builder.sizes.differ, before.shape, after.shape))

    def _drop_unused_built_ops(self, results: Iterable[Value]) -> list[Operation]:
        needed, live = set(results), []
        for op in reversed(self.builder.built):
            if needed.isdisjoint(op.results) and self.context.effects.is_dead(op):
                erase_op(op)
            else:
                live.append(op)
        self.builder.built = live[::-1]
        return self.builder.built

    def _checked_cost(
        self, rule: RuleDefinition, op: Operation, built: Sequence[Operation], dying: Sequence[Operation]
    ) -> Cost:
        cost = net_cost(built, dying, self.builder, with_work=rule.if_cheaper)
        if rule.if_cheaper and (self.builder.target.time(cost), cost.nodes) >= (0, 0):
            changes = f"{cost.nodes:+} nodes, {cost.multiply_adds:+} multiply-adds and {cost.bytes_moved:+} bytes moved"
            raise Unprofitable(f"the model would be no faster, with {changes}")
        if rule.max_new_nodes is not None and cost.nodes > rule.max_new_nodes:
            raise Unprofitable(f"the model would have {cost.nodes or 'no'} {'more' if cost.nodes else 'fewer'} nodes")
        spare_bytes = NODE_BYTES * min(max(cost.nodes, 0), _FEW_NODES)
        if cost.file_bytes - spare_bytes > self.builder.fold_limit and not op.regions:
            reason = f"would grow the model by {cost.file_bytes} bytes; see --fold-limit"
            self._log.remark(op, f"rule '{rule.name}' {reason}")
            raise Unprofitable(f"it {reason}")
        return cost

    def _count(self, rule: RuleDefinition, op: Operation, built: Iterable[Operation]) -> None:
        self._session.count(rule.name, op)
        self._log.recent_rules.append(rule.name)
        generation = self._generations.pop(op, 0) + 1
        if generation > _MAX_GENERATIONS:
            raise self._log.cycle_error(op)
        self._generations.update(dict.fromkeys(built, generation))

    def _insert(
        self,
        op: Operation,
        built: Sequence[Operation],
        dying: Sequence[Operation],
        replaced: Mapping[Value, Value],
    ) -> None:
        transfer_value_names(replaced, built)
        transfer_node_names(op, dying, built)
        anchors = self.builder.anchors
        self.builder.reset()
        # A new op may read a value that it replaces for all other users, so its operands are restored afterwards.
        readers = [(new, tuple(operands_of(new))) for new in built if any(v in replaced for v in operands_of(new))]
        for old, new in replaced.items():
            self._replace_uses(old, new)
        for reader, operands in readers:
            reader.operands = operands
        for each in built:
            insert_before(each, anchors.get(each, op))
            self._listener.notify_inserted(each)
        self._listener.notify_rewritten(op, next((each for each in built if anchors.get(each, op) is op), None))
        candidates = producers_of(replaced)
        if not any(result.first_use for result in op.results):
            # Even an op with unknown effects goes: the rule has said that the replacement stands for it.
            candidates += producers_of(values_read(op))
            self._erase(op)
        self.erase_if_dead(candidates)

    # The driver's own steps

    def replace_with_built(self, op: Operation, values: Sequence[Value | None]) -> None:
        """Replace `op` with what is in the builder, whatever that costs. What is known of its results stays known."""
        replaced: dict[Value, Value] = {old: new for old, new in zip(op.results, values) if new and old.first_use}
        built = self._drop_unused_built_ops(replaced.values())
        for old, new in replaced.items():
            if new.owner in built and not constant_of(new):
                self.context.analysis.assign(new, self.builder.fact(old))
                set_type(new, new.type if old.type is UNKNOWN else old.type)
        self._insert(op, built, [op], replaced)

    def replace_with_values(self, step: str, op: Operation, values: Sequence[Value]) -> bool:
        """Replace `op` with values that already exist. Returns whether that was allowed."""
        if not all(map(self.builder.may_replace, op.results, values)) or not self._session.count_if_allowed(step, op):
            return False
        for old, new in zip(op.results, values):
            self._replace_uses(old, new)
        self.erase_if_dead([op])
        return True

    def replace_with_constants(self, step: str, tensors: Mapping[Value, Tensor]) -> bool:
        """Replace values with new constants. Returns whether that was allowed."""
        replaced: dict[Value, Value] = {old: ops.Constant.of(tensor).result for old, tensor in tensors.items()}
        owners, constants = producers_of(tensors), producers_of(replaced.values())
        if not all(self.builder.may_replace(old, new) for old, new in replaced.items()):
            return False
        if not self._session.count_if_allowed(step, owners[0]):
            return False
        transfer_value_names(replaced, constants)
        for owner, constant, (old, new) in zip(owners, constants, replaced.items()):
            insert_before(constant, owner)
            self._listener.notify_inserted(constant)
            self._replace_uses(old, new)
        self._listener.notify_rewritten(owners[0], constants[0])
        self.erase_if_dead(owners)
        return True

    def erase_if_dead(self, candidates: Iterable[Operation]) -> None:
        """Erase those of the ops that are unused, and then whatever only they used."""
        pending, effects = [*candidates], self.context.effects
        while pending:
            op = pending.pop()
            if op.parent is not None and effects.is_dead(op):
                pending += producers_of(values_read(op))
                self._erase(op)

    def _replace_uses(self, old: Value, new: Value) -> None:
        self._listener.notify_uses_replaced(old, new)
        replace_uses(old, new)

    def _erase(self, op: Operation) -> None:
        self._listener.notify_erased(op)
        erase_op(op)
