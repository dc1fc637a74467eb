"""One forward pass over a function, which merges, infers, folds and rewrites each op in turn.

An op is visited after its operands have reached their final form, and new ops are visited next. A whole chain of
rewrites therefore happens in one sweep.
"""

from __future__ import annotations

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, users_of
from onnx_dialect.types import SeqType
from onnx_opt_passes.analysis.liveness import is_needed_copy
from onnx_opt_passes.analysis.numbering import op_key
from onnx_opt_passes.driver.constant_pool import ConstantPool
from onnx_opt_passes.driver.folding import ConstantFolder
from onnx_opt_passes.driver.plan import CSE, MERGE_SIZES, Plan
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.rewriter import Listener, Rewriter

_PROGRESS_INTERVAL = 1024
_SEQUENCE_IDENTITY_OPSET = 14


class Sweep(Listener):
    def __init__(self, plan: Plan, context: RewriteContext) -> None:
        self._plan = plan
        self._session = context.session
        self._analysis = context.analysis
        self._effects = context.effects
        self._available = context.available
        self._rewriter = Rewriter(context, self)
        self._folder = ConstantFolder(self._rewriter)
        self._constants = ConstantPool(context)
        self._next: Operation | None = None
        self._visited = 0

    def run(self, spare_bytes: int) -> None:
        """Beyond the fold limit, the folds of this sweep may together add `spare_bytes`."""
        self._visit_ops(self._analysis.function.body.block)
        self._folder.fold_deferred(spare_bytes)

    def notify_rewritten(self, op: Operation, first_new: Operation | None) -> None:
        self._next = first_new or op.next_op

    def notify_erased(self, op: Operation) -> None:
        if op is self._next:
            self._next = op.next_op

    def _visit_region(self, block: Block) -> None:
        outer = self._next
        with self._available.scope():
            self._visit_ops(block)
        self._next = outer

    def _visit_ops(self, block: Block) -> None:
        for argument in block.args if self._plan.merge_sizes else ():
            self._remember_sizes(argument)
        self._next = block.first_op
        while (op := self._next) is not None:
            self._next = op.next_op
            if self._plan.needs_facts and self._effects.is_dead(op):
                self._rewriter.erase_if_dead([op])
            elif type(op) is ops.Constant and op.tensor:
                self._constants.add(op, op.tensor)
            elif op.results:
                self._visit(op)

    def _visit(self, op: Operation) -> None:
        plan = self._plan
        self._report_progress()
        if op.regions and isinstance(op, ops.Node):
            # A branch that is known not to run is not worth a visit, so such an If is rewritten first.
            if self._has_constant_condition(op) and self._apply_rules(op):
                return
            self._visit_regions(op)
        key = op_key(op) if self._may_merge(op) else None
        twin = self._available.find(key) if plan.cse or type(op) is ops.NoValue else None
        if twin is not None and self._rewriter.replace_with_values(CSE, op, twin.owner.results):  # type: ignore[union-attr]
            return
        if plan.needs_facts and not op.regions:
            self._analysis.infer(op)
        if plan.fold and isinstance(op, ops.Node) and type(op) is not ops.Constant and self._folder.fold(op):
            return
        if (plan.merge_sizes and key and self._merge_sizes(op)) or self._apply_rules(op):
            return
        if key is not None:
            self._available.add(key, op.results[0])
        for result in op.results if plan.merge_sizes else ():
            self._remember_sizes(result)

    def _report_progress(self) -> None:
        self._visited += 1
        if not self._visited % _PROGRESS_INTERVAL and (on_progress := self._session.options.on_progress):
            on_progress(f"{self._visited} ops into a sweep, {self._session.log.steps} rewrites")

    def _apply_rules(self, op: Operation) -> bool:
        rules = self._plan.rules_for(type(op))
        return bool(rules) and self._rewriter.apply_first(rules, op)

    def _has_constant_condition(self, op: ops.Node) -> bool:
        return bool(self._plan.rules) and type(op) is ops.If and self._analysis.fact(op.cond).content in ((0,), (1,))

    def _visit_regions(self, op: ops.Node) -> None:
        if self._plan.needs_facts:
            self._analysis.infer(op, self._visit_region)
        else:
            for region in op.regions:
                self._visit_region(region.block)

    def _may_merge(self, op: Operation) -> bool:
        if not self._effects.is_pure(op) or op in self._plan.kept_apart:
            return False
        if type(op) is ops.Identity and is_needed_copy(op, op.input):
            return False
        # A merged output needs an Identity, which takes no sequence in older opsets.
        result = op.results[0]
        is_old_sequence = type(result.type) is SeqType and self._analysis.opsets.get("", 0) < _SEQUENCE_IDENTITY_OPSET
        return not (is_old_sequence and any(isinstance(user, ops.Terminator) for user in users_of(result)))

    def _remember_sizes(self, value: Value) -> None:
        fact = self._analysis.fact(value)
        if fact.content is not None and self._available.find(fact) is None:
            self._available.add(fact, value)

    def _merge_sizes(self, op: Operation) -> bool:
        """Two computations that give the same expressions are merged, whichever tensors they start from."""
        fact = self._analysis.fact(op.results[0])
        twin = self._available.find(fact) if fact.content is not None and len(op.results) == 1 else None
        if twin is None or is_needed_copy(op, twin):
            return False
        return self._rewriter.replace_with_values(MERGE_SIZES, op, [twin])
