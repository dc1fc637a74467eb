"""Replacing what is computed from constants by constants, as far as the model's size allows."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of, producers_of, users_of
from onnx_dialect.op_groups import VIEWS, group_with
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.storage import FileRange
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.exactness import is_approximated
from onnx_opt_passes.analysis.liveness import is_needed_copy
from onnx_opt_passes.analysis.numbering import op_key
from onnx_opt_passes.analysis.shapes.facts import Fact, as_ints
from onnx_opt_passes.driver.plan import FOLD
from onnx_opt_passes.evaluation import can_evaluate, evaluate
from onnx_opt_passes.rewriting.rewriter import Rewriter
from onnx_opt_passes.targets.cost import NODE_BYTES, cost_of

_MAX_INTERMEDIATE_BYTES = 1 << 26
"""A value on the way to a fold may be this much larger than the constants that it comes from."""
_MAX_CONE = 512
_MAX_EAGER_DEPTH = 4
"""Each large result that is folded at once goes to disk. The rest of a longer chain is folded in one step."""
_BOUNDED_BY_INPUT = group_with(traits.BoundedByOperand)


class ConstantFolder:
    """Folds an op at once if that hardly grows the model, and defers the others to the end of the sweep.

    There they are judged in groups: a large value may lead to a small one, and a shared weight goes away if all of
    its users fold.
    """

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._context = rewriter.context
        self._session = rewriter.context.session
        self._analysis = rewriter.context.analysis
        self._limit = rewriter.context.fold_limit
        self._spare_bytes = 0
        self._tensors: dict[Fact, Tensor] = {}
        self._deferred: dict[Operation, int] = {}
        """The deferred ops, each with the bytes of its results."""
        self._depths: dict[Hashable, int] = {}
        """For the data of each result on disk, the length of the chain of folds that led to it."""

    def fold(self, op: ops.Node) -> bool:
        """Whether `op` was replaced."""
        if not self._session.allows(FOLD) or (op in self._context.exact_ops and is_approximated(op)):
            return False
        if self._fold_known_content(op):
            return True
        is_ready = True
        for value in operands_of(op):
            if not constant_of(value) and not is_absent(value):
                if value.owner not in self._deferred:
                    return False
                is_ready = False
        if not can_evaluate(op):
            return False
        if type(op) is ops.Identity and is_ready:
            return self._rewriter.replace_with_values(FOLD, op, op.operands)
        results = [result for result in op.results if result.first_use]
        sizes = [self._analysis.fact(result).byte_size for result in results]
        if None in sizes:
            return is_ready and isinstance(op, _BOUNDED_BY_INPUT) and self._fold_together(results, [op], None)
        size = sum(filter(None, sizes))
        if is_ready and self._depth(op) <= _MAX_EAGER_DEPTH and self._fold_together(results, [op], size):
            return True
        self._deferred[op] = size
        return False

    def _depth(self, op: Operation) -> int:
        stored = (each.data for each in map(constant_of, operands_of(op)) if each and type(each.data) is FileRange)
        return 1 + max((self._depths.get(data, 0) for data in stored), default=0)

    def _fold_known_content(self, op: ops.Node) -> bool:
        """If only some results are known, the sweep comes back to `op` after their constants."""
        tensors: dict[Value, Tensor] = {
            result: tensor for result in op.results if result.first_use and (tensor := self._known_tensor(result))
        }
        if not tensors or not self._context.effects.is_pure(op) or (op.operands and is_needed_copy(op, op.operands[0])):
            return False
        if len(op.results) == 1 and (twin := self._context.available.find(tensors[op.result])):
            return self._rewriter.replace_with_values(FOLD, op, [twin])
        return self._rewriter.replace_with_constants(FOLD, tensors)

    def _known_tensor(self, value: Value) -> Tensor | None:
        fact = self._analysis.fact(value)
        if fact.content is not None and (numbers := as_ints(fact.content)) is not None:
            if fact in self._tensors:
                return self._tensors[fact]
            array = np.array(numbers, fact.dtype.numpy).reshape(fact.static_shape)
        elif fact.shape and 0 in fact.shape and fact.dtype and fact.static_shape and _is_modest(fact.static_shape):
            array = np.empty(fact.static_shape, fact.dtype.numpy)
        else:
            return None
        if array.nbytes - NODE_BYTES > self._limit:
            return None
        return self._tensors.setdefault(fact, Tensor.from_array(array))

    def fold_deferred(self, spare_bytes: int) -> None:
        """Fold the deferred ops. Beyond the fold limit, these folds may together add `spare_bytes`."""
        self._spare_bytes = spare_bytes
        for group in self._groups():
            frontier = [result for op in group for result in op.results if self._is_needed_outside(result)]
            if self._fold_together(frontier, group, self._distinct_size(frontier, group)):
                continue
            most_freed = cost_of({*group, *producers_of(value for op in group for value in operands_of(op))}).file_bytes
            for op in reversed(group):
                results = [result for result in op.results if result.first_use]
                if (
                    op.parent
                    and self._deferred[op] <= most_freed + self._limit + self._spare_bytes
                    and (cone := self._cone(op))
                ):
                    self._fold_together(results, cone, self._deferred[op])
            for value in frontier:
                size = self._analysis.fact(value).byte_size or 0
                if isinstance(value.owner, Operation) and value.owner.parent and size > self._limit:
                    advice = f"its {size} bytes would grow the model by more than --fold-limit={self._limit}"
                    self._session.log.remark(value.owner, f"not folded: {advice}")

    def _is_needed_outside(self, value: Value) -> bool:
        return any(user not in self._deferred for user in users_of(value))

    def _groups(self) -> Iterator[list[Operation]]:
        """The deferred ops, grouped by the values and large constants that they share, each group in order."""
        leaders: dict[object, object] = {}

        def leader(item: object) -> object:
            while (above := leaders.setdefault(item, item)) is not item:
                leaders[item] = item = leaders[above]
            return item

        alive = [op for op in self._deferred if op.parent is not None]
        for op in alive:
            for value in operands_of(op):
                if value.owner in self._deferred or ((tensor := constant_of(value)) and tensor.nbytes > NODE_BYTES):
                    leaders[leader(op)] = leader(value.owner)
        groups: dict[object, list[Operation]] = {}
        for op in alive:
            groups.setdefault(leader(op), []).append(op)
        yield from groups.values()

    def _distinct_size(self, values: Sequence[Value], group: Sequence[Operation]) -> int:
        """Equal computations in different branches give one constant."""
        numbers: dict[Hashable, int] = {}
        of_value: dict[Value, Hashable] = {}
        for op in group:
            key = op_key(op, lambda value: of_value.get(value) or constant_of(value) or id(value))
            number = numbers.setdefault(key, len(numbers))
            of_value.update({result: (number, result.index) for result in op.results})
        return sum({of_value[value]: self._analysis.fact(value).byte_size or 0 for value in values}.values())

    def _cone(self, root: Operation) -> list[Operation]:
        """The deferred ops that `root` needs, and itself, in an order to evaluate them in; empty if too many."""
        order: dict[Operation, None] = {}
        stack = [root]
        while stack:
            needed = [v.owner for v in operands_of(stack[-1]) if v.owner in self._deferred and v.owner not in order]
            if len(order) + len(stack) > _MAX_CONE:
                return []
            if needed:
                stack.append(needed[0])  # type: ignore[arg-type]
            else:
                order[stack.pop()] = None
        return [*order]

    def _fold_together(self, values: Sequence[Value], cone: Sequence[Operation], size: int | None) -> bool:
        """Fold `values`, which the ops in `cone` compute. `size` is their bytes, if that is known beforehand."""
        if not values or not self._session.allows(FOLD) or self._excess(values, size or 0) > self._spare_bytes:
            return False
        inputs = {value: tensor for op in cone for value in operands_of(op) if (tensor := constant_of(value))}
        largest = max(size or 0, _MAX_INTERMEDIATE_BYTES + 2 * sum(tensor.nbytes for tensor in inputs.values()))
        if any(self._deferred.get(op, 0) > largest for op in cone):
            return False
        if (folded := self._evaluate_cone(cone, inputs, values)) is None:
            return False
        depth = max(map(self._depth, cone))
        excess = self._excess(values, sum(tensor.nbytes for tensor in set(folded.values())))
        if excess > self._spare_bytes or not self._rewriter.replace_with_constants(FOLD, folded):
            return False
        self._spare_bytes -= excess
        self._depths |= {tensor.data: depth for tensor in folded.values() if type(tensor.data) is FileRange}
        return True

    def _evaluate_cone(
        self, cone: Sequence[Operation], tensors: dict[Value, Tensor], wanted: Sequence[Value]
    ) -> dict[Value, Tensor] | None:
        """The `wanted` values. Those on the way stay in memory until their last use, as far as there is room."""
        kept = set(wanted)
        last_user = {value: op for op in cone for value in operands_of(op)}
        in_memory: dict[Value, int] = {}
        for op in cone:
            results = self._evaluate(op, [tensors.get(value) for value in operands_of(op)])
            if results is None:
                return None
            for value in operands_of(op):
                if last_user[value] is op and in_memory.pop(value, None) is not None:
                    del tensors[value]
            for value, result in zip(op.results, results):
                if value not in kept and value not in last_user:
                    continue
                if isinstance(result, Tensor):
                    tensors[value] = result
                elif value in kept or sum(in_memory.values()) > _MAX_INTERMEDIATE_BYTES:
                    tensors[value] = self._session.tensors.store(result)
                else:
                    tensors[value], in_memory[value] = Tensor.from_array(result), result.nbytes
        return {value: tensors[value] for value in wanted}

    def _excess(self, values: Sequence[Value], size: int) -> int:
        """By how much more than the limit the model grows if `values` become constants of `size` bytes."""
        if size <= self._limit:
            return 0
        return max(size - self._rewriter.builder.saving_without(values).file_bytes - self._limit, 0)

    def _evaluate(self, op: Operation, inputs: Sequence[Tensor | None]) -> Sequence[Tensor | Array] | None:
        assert isinstance(op, ops.Node)
        if isinstance(op, VIEWS) and inputs[0] and (type(inputs[0].data) is not bytes or not inputs[0].is_large):
            shape = self._analysis.fact(op.results[0]).static_shape
            if shape is not None and math.prod(shape) == inputs[0].size:
                return [inputs[0].reshaped(shape)]  # The data stays where it is, unread.
        return evaluate(op, self._analysis.opsets, [tensor.array() if tensor else None for tensor in inputs])


def _is_modest(shape: Sequence[int]) -> bool:
    """Even for an empty array, NumPy wants the product of the other sizes to be a possible number of bytes."""
    return max(shape) < 1 << 20 and math.prod(filter(None, shape)) < 1 << 56
