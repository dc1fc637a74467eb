"""Inlining all calls of some functions, from the graph downward."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.limits import MAX_INLINED_OPS
from onnx_dialect.model import supported_functions
from onnx_dialect.proto.naming import UniqueNames
from onnx_opt_passes.driver.plan import INLINE
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.dead_functions import remove_uncalled_functions
from onnx_opt_passes.transforms.inlining.expansion import Callee


def inline_calls(
    module: ModuleOp, chosen: Collection[model.FunctionKey], session: Session, limit: int = MAX_INLINED_OPS
) -> bool:
    """Inline the `chosen` functions as long as that builds at most `limit` ops. Returns whether a call went."""
    steps = session.log.steps
    if chosen:
        _Inliner(module, chosen, session, limit).run()
        remove_uncalled_functions(module)
    return session.log.steps != steps


class _Inliner:
    def __init__(self, module: ModuleOp, chosen: Collection[model.FunctionKey], session: Session, limit: int) -> None:
        supported = supported_functions(module)
        self.module = module
        self.session = session
        self.limit = self.budget = limit
        self.graphs = [function for function in supported if not model.is_local(function)]
        self.functions = {model.function_key(each): each for each in supported if model.is_local(each)}
        self.chosen = {key: Callee(each, self.functions) for key, each in self.functions.items() if key in chosen}
        self.prefixes = UniqueNames(())
        self._sizes: dict[Callee, int] = {}

    def run(self) -> None:
        callers, reached = [*self.graphs], set()
        for caller in callers:
            for call in self._inline_into(caller):
                if call.callee not in reached:
                    reached.add(call.callee)
                    callers.append(self.functions[call.callee])

    def _inline_into(self, caller: FuncOp) -> Iterable[ops.Custom]:
        """Yields the calls that stay and whose functions are worth a look in turn."""
        pending = self._calls(caller.body.block.ops)[::-1]
        while pending:
            call = pending.pop()
            callee = self.chosen.get(call.callee)
            if callee is None:
                yield call
            elif self._size(callee) > self.budget:
                self.session.log.remark(call, f"not inlined: that would build more than the limit of {self.limit} ops")
            elif obstacle := callee.obstacle(call, self.session.options.target):
                self.session.log.remark(call, f"not inlined: {obstacle}")
                yield call
            elif self.session.count_if_allowed(INLINE, call):
                self.budget -= sum(1 for _ in walk(callee.body))
                for function in (caller, *self.graphs):
                    self._import_domains(callee, function)
                prefix = self.prefixes.fresh(labels.node_name(call) or call.op_type)
                pending += self._calls(callee.expand(call, prefix))[::-1]

    def _calls(self, among: Iterable[Operation]) -> list[ops.Custom]:
        nested = (each for op in among for each in (op.walk() if op.regions else [op]))
        return [op for op in nested if isinstance(op, ops.Custom) and op.callee in self.functions]

    def _size(self, callee: Callee) -> int:
        """The ops that one call builds, with the calls in it inlined too."""
        if callee not in self._sizes:
            inner = (self.chosen.get(call.callee) for call in self._calls(callee.body.ops))
            self._sizes[callee] = sum(1 for _ in walk(callee.body)) + sum(map(self._size, filter(None, inner)))
        return self._sizes[callee]

    def _import_domains(self, callee: Callee, function: FuncOp) -> None:
        present = model.opsets_of(function)
        used = (op.domain for op in callee.nodes()) if callee.opsets.keys() - present.keys() else ()
        if missing := {key: callee.opsets[key] for key in used if key in callee.opsets and key not in present}:
            holder = function if model.OPSETS in function.attributes else self.module
            model.set_opsets(holder, {**present, **missing})
