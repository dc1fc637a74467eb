"""One forward pass over a function that merges, infers, folds and rewrites each op in turn.

An op is visited after its operands have reached their final form, so a whole chain collapses in one sweep.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from xdsl.ir import Block, Operation, SSAValue

from onnx_dialect import ops
from onnx_dialect.building import Unavailable
from onnx_dialect.diagnostics import describe
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import (
    Value,
    erase_op,
    insert_before,
    operands_of,
    producers_of,
    replace_uses,
    users_of,
    uses_of,
    walk,
)
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import SeqType, dtype_of
from onnx_opt_passes.analysis.effects import Effects, is_training
from onnx_opt_passes.analysis.exactness import ExactCalls, exact_ops, is_approximated
from onnx_opt_passes.analysis.numbering import QUANTIZE_PAIR, Available, op_key
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.driver import committing
from onnx_opt_passes.driver.accounting import dying_ops, values_read
from onnx_opt_passes.driver.folding import FOLD, Folder
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, Rule
from onnx_opt_passes.rewriting.session import RewriteError, Session

CSE = "cse"
MERGE_CONSTANTS = "merge-constants"
MERGE_SIZES = "merge-sizes"
INLINE = "inline"
BUILT_IN_STEPS = {
    FOLD: "op(constants) -> constant",
    CSE: "an op that computes the same as an earlier one -> that one",
    MERGE_CONSTANTS: "a constant with the same bits as another -> that one",
    MERGE_SIZES: "a computation that gives the same sizes as an earlier one -> that one",
    INLINE: "a call of a local function -> its body",
}
"""The rewrites that the driver makes itself. They are counted, skipped and bisected like rules."""

_MAX_GENERATIONS = 200
"""How often an op's replacement may be replaced in turn before that counts as a cycle."""
_PROGRESS_INTERVAL = 1024
_KEPT_EXACT = "its result is later rounded or quantized, so no rule may change the last bit here or in ops like it"


@dataclass(frozen=True)
class Plan:
    """What a sweep does, besides merging equal constants."""

    cse: bool = False
    fold: bool = False
    merge_sizes: bool = False
    rules: tuple[Rule, ...] = ()
    kept_apart: frozenset[Operation] = frozenset()
    """Ops that only look equal to others."""
    exact_calls: ExactCalls | None = None
    """`None` if the sweep neither folds nor applies rules, and so changes no last bit."""

    @cached_property
    def needs_facts(self) -> bool:
        return self.fold or self.merge_sizes or bool(self.rules)

    @cached_property
    def rules_for(self) -> Callable[[type[Operation]], list[Rule]]:
        def matching(cls: type[Operation]) -> list[Rule]:
            bases = set(cls.__mro__)
            return [rule for rule in self.rules if not bases.isdisjoint(rule.roots)]

        return cache(matching)


class Sweep:
    def __init__(self, plan: Plan, known: Analysis, effects: Effects, session: Session, fold_limit: int) -> None:
        self.plan = plan
        self.known = known
        self.effects = effects
        self.session = session
        self.fold_limit = fold_limit
        self.exact = exact_ops(known.function, plan.exact_calls) if plan.exact_calls else set()
        """The ops whose floats may not differ even by rounding."""
        self.available = Available()
        self.builder = Builder(self)
        self.recent: deque[str] = deque(maxlen=32)
        """The names of the last rules that fired."""
        self._folder = Folder(self, fold_limit)
        self._body = known.function.body.block
        self._constants: dict[Hashable, Operation] = {}
        self._first_with_sample: dict[Hashable, Tensor] = {}
        self._generations: dict[Operation, int] = {}
        self._kernels: set[Hashable] | None = None
        self._next: Operation | None = None
        self._visited = 0
        self._has_built_elsewhere = False
        """Such ops may be behind the sweep, where those after them have not seen them."""

    def run(self, settled_from: Operation | None = None, savings: int = 0) -> Operation | None:
        """Return the op after which nothing changed any more, unless something did at the very end.

        Given that op, the next sweep is done if it gets there without a change.
        """
        start = state = self.state
        unchanged_from = self._next = self._body.first_op
        for argument in self._body.args if self.plan.merge_sizes else ():
            self._offer_sizes(argument)
        while (op := self._next) is not None:
            if op is settled_from and state == start:
                return None
            self._next = op.next_op
            self._visit(op)
            if type(op) is not ops.Constant and state != self.state:  # Merging a constant changes no state.
                state, unchanged_from = self.state, self._next
        self._folder.finish(savings)
        return unchanged_from if state == self.state and not self._has_built_elsewhere else None

    @property
    def state(self) -> tuple[int, int]:
        """Changes whenever something is rewritten or learned. Merging a constant only concerns ops yet to come."""
        return self.session.steps - self.session.fired.get(MERGE_CONSTANTS, 0), self.known.sizes.amount

    def _visit_block(self, block: Block) -> None:
        outer, self._next = self._next, block.first_op
        with self.available.scope():
            for argument in block.args if self.plan.merge_sizes else ():
                self._offer_sizes(argument)
            while (op := self._next) is not None:
                self._next = op.next_op
                self._visit(op)
        self._next = outer

    def _visit(self, op: Operation) -> None:
        plan = self.plan
        if type(op) is ops.Constant and op.tensor:
            self._visit_constant(op, op.tensor)
            return
        if not op.results:
            return
        self._visited += 1
        if self.session.on_progress and not self._visited % _PROGRESS_INTERVAL:
            self.session.on_progress(f"{self._visited} ops into a sweep, {self.session.steps} rewrites")
        if plan.needs_facts and self.effects.is_dead(op):
            self._erase_dead([op])
            return
        if op.regions and isinstance(op, ops.Node) and self._enter_regions(op):
            return
        key = op_key(op) if self.effects.is_pure(op) and op not in plan.kept_apart else None
        if (type(op) is ops.Identity and committing.is_needed_copy(op, op.input)) or self._cannot_be_copied(op):
            key = None
        twin = self.available.find(key) if plan.cse or type(op) is ops.NoValue else None
        if twin is not None and self.substitute(CSE, op, twin.owner.results):  # type: ignore[union-attr]
            return
        if plan.needs_facts and not op.regions:
            self.known.infer(op)
        may_fold = plan.fold and not (op in self.exact and is_approximated(op))
        if may_fold and isinstance(op, ops.Node) and type(op) is not ops.Constant and self._folder.fold(op):
            return
        if (plan.merge_sizes and key and self._merge_sizes(op)) or self.rewrite(op):
            return
        if key is not None:
            self.available.add(key, op.results[0])
        for result in op.results if plan.merge_sizes else ():
            self._offer_sizes(result)

    def _cannot_be_copied(self, op: Operation) -> bool:
        """Were an output merged, it would need an Identity, which takes no sequence before opset 14."""
        result = op.results[0]
        is_old_sequence = type(result.type) is SeqType and self.builder.opset < 14
        return is_old_sequence and any(isinstance(user, ops.Terminator) for user in users_of(result))

    def _enter_regions(self, op: ops.Node) -> bool:
        """Whether the op went instead: a branch that is known to be dead is not worth a visit."""
        if not self.plan.needs_facts:
            for region in op.regions:
                self._visit_block(region.block)
        elif isinstance(op, ops.If) and self.known.fact(op.cond).content in ((0,), (1,)) and self.rewrite(op):
            return True
        else:
            self.known.infer(op, self._visit_block)
        return False

    # Merging

    def _visit_constant(self, op: ops.Constant, tensor: Tensor) -> None:
        if op.result.first_use is None and self.plan.needs_facts:
            self._erase_dead([op])
            return
        if tensor.dtype.is_float and any(map(is_training, users_of(op.result))):
            return
        if any(index == 0 and type(user) in QUANTIZE_PAIR for user, index in uses_of(op.result)):
            return
        key = self._key_of(tensor) if tensor.is_large else tensor
        twin = self._constants.get(key)
        if twin is None or twin is op or twin.parent is None or not self.session.take(MERGE_CONSTANTS, op):
            self._constants[key] = op
            self.available.add(key, op.result)
            return
        if self.available.find(key) is not twin.results[0]:
            # The twin is in a region that has ended. From the top of the function it serves both.
            twin.parent.detach_op(twin)
            insert_before(twin, self._body.first_op)  # type: ignore[arg-type]
            self.available.add(key, twin.results[0])
        replace_uses(op.result, twin.results[0])
        erase_op(op)

    def _key_of(self, tensor: Tensor) -> Hashable:
        """Large tensors are hashed by a sample, which many may share: masks, say. All but the first go by digest."""
        first = self._first_with_sample.setdefault(tensor.sample, tensor)
        return tensor if first == tensor else (tensor.sample, tensor.digest)

    def _offer_sizes(self, value: Value) -> None:
        fact = self.known.fact(value)
        if fact.content is not None and self.available.find(fact) is None:
            self.available.add(fact, value)

    def _merge_sizes(self, op: Operation) -> bool:
        """Two computations that give the same expressions are one, whichever tensors they start from."""
        fact = self.known.fact(op.results[0])
        twin = self.available.find(fact) if fact.content is not None and len(op.results) == 1 else None
        return twin is not None and not committing.is_needed_copy(op, twin) and self.substitute(MERGE_SIZES, op, [twin])

    # Rewriting

    def rewrite(self, op: Operation) -> bool:
        builder = self.builder
        builder.memo.clear()
        # What a rule merely considers need not hold.
        self.known.sizes.is_learning = False
        try:
            is_exact = builder.must_stay_exact(op)
            for rule in self.plan.rules_for(type(op)):
                if is_exact and rule.rounds:
                    if builder.first_time(_KEPT_EXACT):
                        self.session.remark(op, _KEPT_EXACT)
                    continue
                replacement = self._propose(rule, op)
                if replacement is not None and self._commit(rule, op, replacement):
                    return True
                if builder.built or builder.replaced:
                    builder.discard()
            return False
        finally:
            self.known.sizes.is_learning = True

    def _propose(self, rule: Rule, op: Operation) -> Replacement:
        """What `rule` makes of `op`. The ops that it built are still in the builder."""
        try:
            return rule.function(op, self.builder)
        except (MatchFailure, Impossible):
            return None
        except Unavailable as reason:
            self._refuse(rule, op, reason.message)
            return None
        except Exception as error:
            if isinstance(error, Error) and not isinstance(error, RewriteError):
                raise
            raise _failure(rule, op, f"{type(error).__name__}: {error}") from error

    def _refuse(self, rule: Rule, op: Operation, reason: str) -> None:
        if rule in self.session.rules:
            self.session.remark(op, f"rule '{rule.name}' was refused: {reason}")
            self.session.warnings[f"rule '{rule.name}' was refused: {reason}"] = None

    def _commit(self, rule: Rule, op: Operation, replacement: Replacement) -> bool:
        builder = self.builder
        values = [replacement] if isinstance(replacement, SSAValue) else replacement
        if not isinstance(values, Sequence) or not all(each is None or isinstance(each, SSAValue) for each in values):
            raise _failure(rule, op, f"it returned {type(replacement).__name__} instead of a value")
        replaced: dict[Value, Value] = {old: new for old, new in zip(op.results, values) if new and old.first_use}
        if any(result.first_use and result not in replaced for result in op.results):
            return False
        replaced |= builder.replaced
        if not self.session.allows(rule.name) or any(new.owner is op for new in replaced.values()):
            return False
        if any(committing.contradicts(self.known, old, new) for old, new in replaced.items()):
            self._refuse(rule, op, "its result has another element type or shape")
            return False
        if any(committing.becomes_zero_divisor(old, new) for old, new in replaced.items()):
            return False

        built = builder.live_ops(replaced.values())
        if any(each.owner is op for new in built if builder.anchors.get(new, op) is op for each in operands_of(new)):
            raise _failure(rule, op, "it built on the result of the op that it replaces")
        dying: list[Operation] = []
        if built or rule.max_new_nodes is not None:
            dying = dying_ops(replaced, set(replaced.values()), self.effects)
            nodes, size = committing.net_cost(self.known, built, dying)
            if rule.max_new_nodes is not None and nodes > rule.max_new_nodes:
                return False
            if size > builder.fold_limit and not op.regions:
                self.session.remark(op, f"rule '{rule.name}' would grow the model by {size} bytes; see --fold-limit")
                return False
        self._count(rule, op, built)
        if self.exact and not self.exact.isdisjoint(producers_of(replaced)):
            self.exact.update(built, *(walk(region.block) for each in built for region in each.regions))
        committing.hand_on_value_names(replaced, built)
        committing.hand_on_node_names(op, dying, built)
        self._insert(op, built, builder.anchors, replaced)
        builder.reset()
        return True

    def _count(self, rule: Rule, op: Operation, built: Iterable[Operation]) -> None:
        self.session.count(rule.name, op)
        self.recent.append(rule.name)
        generation = self._generations.pop(op, 0) + 1
        if generation > _MAX_GENERATIONS:
            raise cycle_error(self.recent, op)
        self._generations.update(dict.fromkeys(built, generation))

    def _insert(
        self,
        op: Operation,
        built: Sequence[Operation],
        anchors: Mapping[Operation, Operation],
        replaced: Mapping[Value, Value],
    ) -> None:
        """Put the new ops in, and go on from the first that stands where `op` did."""
        # New ops may read a value that they replace for everybody else.
        readers = [(new, tuple(operands_of(new))) for new in built if any(v in replaced for v in operands_of(new))]
        for old, new in replaced.items():
            replace_uses(old, new)
        for reader, operands in readers:
            reader.operands = operands
        for each in built:
            insert_before(each, anchors.get(each, op))
        self._has_built_elsewhere |= bool(anchors)
        first = next((each for each in built if anchors.get(each, op) is op), op)
        self._next = first if first is not op else op.next_op
        candidates = producers_of(replaced)
        if not any(result.first_use for result in op.results):
            # Whatever unknown effects it has, the replacement has them now.
            candidates += producers_of(values_read(op))
            erase_op(op)
        self._erase_dead(candidates)

    def substitute(self, name: str, op: Operation, values: Sequence[Value]) -> bool:
        """Replace `op` with values that exist, if the session allows."""
        if any(map(committing.becomes_zero_divisor, op.results, values)) or not self.session.take(name, op):
            return False
        for old, new in zip(op.results, values):
            replace_uses(old, new)
        self._erase_dead([op])
        return True

    def install(self, name: str, tensors: Mapping[Value, Tensor]) -> bool:
        """Replace values with constants, if the session allows."""
        replaced: dict[Value, Value] = {old: ops.Constant.of(tensor).result for old, tensor in tensors.items()}
        owners = producers_of(tensors)
        if any(committing.becomes_zero_divisor(old, new) for old, new in replaced.items()):
            return False
        if not self.session.take(name, owners[0]):
            return False
        constants = producers_of(replaced.values())
        committing.hand_on_value_names(replaced, constants)
        for owner, constant, (old, new) in zip(owners, constants, replaced.items()):
            insert_before(constant, owner)
            replace_uses(old, new)
        if self._next is owners[0].next_op:
            self._next = constants[0]
        self._erase_dead(owners)
        return True

    def _erase_dead(self, candidates: Iterable[Operation]) -> None:
        pending = [*candidates]
        while pending:
            op = pending.pop()
            if op.parent is None or not self.effects.is_dead(op):
                continue
            pending += producers_of(values_read(op))
            if op is self._next:
                self._next = op.next_op
            erase_op(op)

    def has_seen(self, op: ops.Node, dtypes: Sequence[DType]) -> bool:
        """Whether the function already relies on a kernel for this op and these types."""
        if self._kernels is None:
            nodes = (each for each in walk(self._body) if isinstance(each, ops.Node) and each.operands)
            self._kernels = {_kernel(each, [dtype_of(value.type) for value in each.operands]) for each in nodes}
        return all(dtypes[:1]) and _kernel(op, dtypes) in self._kernels


def _kernel(op: ops.Node, dtypes: Sequence[DType]) -> Hashable:
    return type(op), frozenset(dtypes)


def _failure(rule: Rule, op: Operation, problem: str) -> RewriteError:
    return RewriteError(f"rule '{rule.name}' failed on {describe(op)}: {problem}; --skip={rule.name} avoids it")


def cycle_error(rules: Iterable[str], op: Operation | None = None) -> RewriteError:
    names = sorted(set(rules))
    where = f" at {describe(op)}" if op else ""
    return RewriteError(f"rewriting never ends{where}: {', '.join(names)} keep firing; --skip={names[0]} may end it")
