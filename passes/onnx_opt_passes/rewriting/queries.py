"""The half of the builder that answers a rule's questions."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

from xdsl.ir import Block, Operation

from onnx_dialect import labels, ops, traits
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, operands_of, uses_of
from onnx_dialect.match_failure import Unknown
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of, has_integer_zero
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.effects import Effect
from onnx_opt_passes.analysis.liveness import dying_ops
from onnx_opt_passes.analysis.shapes import computing, containers, control_flow, indexing
from onnx_opt_passes.analysis.shapes.attention_width import has_evident_width, is_attended
from onnx_opt_passes.analysis.shapes.facts import Fact, Shape
from onnx_opt_passes.analysis.shapes.refutation import NonEmptyRuns
from onnx_opt_passes.analysis.sizes.estimates import typical_size
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.context import MIN_FOLD_LIMIT, RewriteContext
from onnx_opt_passes.targets.cost import Cost, cost_of, is_node
from onnx_opt_passes.targets.target import Behavior
from onnx_opt_passes.targets.work import bytes_moved, costly_elements, multiply_adds

_SELECTING = classes_with(traits.Selecting)
_MAX_SPLAT_SOURCES = 64
"""How many values are searched to find out whether one is the same number everywhere."""


class Queries:
    """A question that has no certain answer raises `Unknown`, and the rule that asked does not fire."""

    def __init__(self, context: RewriteContext) -> None:
        self._context = context
        self._analysis = context.analysis
        self._effects = context.effects
        self._visited: set[Hashable] = set()
        self._nonempty_runs: dict[Block | None, NonEmptyRuns] = {}
        self.sizes = context.analysis.sizes
        self.target = context.session.options.target
        self.fold_limit = max(context.fold_limit, MIN_FOLD_LIMIT)
        """How many bytes a rewrite may add."""
        self.memo: dict[Hashable, Any] = {}
        """A cache for what several rules work out about one op. It is emptied before the next op."""

    # Values

    def fact(self, value: Value) -> Fact:
        """Everything that is known about `value`, with `None` for the rest. It never raises."""
        return self._analysis.fact(value)

    def dtype(self, value: Value) -> DType:
        """`DType.UNDEFINED` if it is not known."""
        return self._analysis.fact(value).dtype

    def shape(self, value: Value) -> Shape:
        """Sizes that compare equal are equal in every run. Those that do not may still be; see `sizes.differ`."""
        return self._analysis.shape(value)

    def rank(self, value: Value) -> int:
        return len(self._analysis.shape(value))

    def static_sizes(self, value: Value) -> Sequence[int | None] | None:
        """The shape, with `None` for each size that is not a number; `None` if the rank is unknown."""
        shape = self.fact(value).shape
        return None if shape is None else [size if type(size) is int else None for size in shape]

    def may_be_empty(self, value: Value, axes: slice) -> bool:
        shape = self.fact(value).shape
        return shape is None or not all(map(self.sizes.is_positive, shape[axes]))

    def content(self, value: Value) -> Shape:
        """The elements of a small integer or boolean tensor, flattened."""
        if (content := self._analysis.fact(value).content) is None:
            raise Unknown("the elements of a value are not known")
        return content

    def entries(self, value: Value) -> list[Dim | None]:
        """The elements of a vector of known length, with `None` for those that are not known."""
        return self._analysis.entries(value)

    def is_constant(self, value: Value) -> bool:
        return constant_of(value) is not None

    def array(self, value: Value) -> Array:
        """The values of a constant. This reads the weight from disk, so ask for it last."""
        if (tensor := constant_of(value)) is None:
            name = labels.value_name(value)
            raise Unknown(f"'{name}' is not a constant" if name else "a value is not a constant")
        return tensor.array()

    def splat(self, value: Value) -> Any:
        """The number that every element of `value` is; `None` if there is none. Its shape may still broadcast."""
        numbers, seen, pending = [], {value}, [value]
        while pending:
            op: Any = pending.pop().owner
            if type(op) in _SELECTING or type(op) is ops.Concat:
                sources = set(operands_of(op)[: None if type(op) is ops.Concat else 1]) - seen
                seen |= sources
                pending += sources
                if len(seen) > _MAX_SPLAT_SOURCES:
                    return None
            elif (number := _own_splat(op)) is None:
                return None
            else:
                numbers.append(number)
        # Their text tells 0.0 from -0.0, and is equal for NaN.
        return numbers[0] if len({*map(repr, numbers)}) == 1 else None

    @property
    def inputs(self) -> Sequence[Value]:
        """The inputs of the graph or function that is being rewritten."""
        return self._analysis.function.args

    # The parameters of ops, in one form for every opset

    def dims(self, op: ops.Node, name: str) -> Shape | None:
        """A list of sizes that is an operand or an attribute, as numbers or expressions; `None` if it is absent."""
        return self._analysis.dims(op, name)

    def ints(self, op: ops.Node, name: str) -> tuple[int, ...] | None:
        """Like `dims`, for where only numbers will do."""
        return self._analysis.ints(op, name)

    def reduced_axes(self, op: ops.Node) -> list[int]:
        """The axes that a reduction reduces, sorted and counted from the front."""
        return computing.reduced_axes(op, self._analysis)

    def slice_windows(self, op: ops.Slice) -> dict[int, indexing.Window]:
        """The start, count and step on each axis that a Slice names."""
        return indexing.slice_windows(op, self._analysis)

    def split_sizes(self, op: ops.Split) -> Sequence[Dim]:
        return indexing.split_sizes(op, self._analysis)

    def pad_amounts(self, op: ops.Pad) -> list[tuple[Dim, Dim]]:
        """What is added before and after each axis."""
        return indexing.pad_amounts(op, self._analysis)

    def part_count(self, op: ops.SplitToSequence) -> Dim:
        return containers.part_count(op, self._analysis)

    def part_size(self, op: ops.SplitToSequence) -> int:
        """The size of all parts but the last."""
        return containers.part_size(op, self._analysis)

    def keeps_axis(self, op: ops.SplitToSequence) -> bool:
        return containers.keeps_axis(op, self._analysis)

    def trip_count(self, op: ops.Loop) -> Dim | None:
        """How often the body runs, if that does not depend on what it computes."""
        return control_flow.trip_count(op, self._analysis)

    # Ops and regions

    def is_pure(self, op: Operation) -> bool:
        return self._effects.is_pure(op)

    def has_unknown_effects(self, op: Operation) -> bool:
        return self._effects.of(op) is Effect.UNKNOWN

    def always_fails(self, block: Block) -> bool:
        """Whether some op in a region of the model fails whenever the region runs."""
        return block in self._analysis.impossible

    def would_always_fail(self, block: Block) -> bool:
        """The same for a block that is not part of the model. What is learned in it is forgotten afterwards."""
        was_learning, self.sizes.is_learning = self.sizes.is_learning, True
        try:
            control_flow.run_block(self._analysis, block, [], self._analysis.visit)
        finally:
            self.sizes.is_learning = was_learning
        return self.always_fails(block)

    def infer_early(self, op: Operation) -> None:
        """Infer the facts of an op that the sweep has not reached yet."""
        self._analysis.infer(op)

    def must_stay_exact(self, op: Operation) -> bool:
        """Whether the floats that `op` computes must keep their last bits."""
        return op in self._context.exact_ops and not self.dtype(op.results[0]).is_integer

    def nonempty_runs(self, op: Operation, sizes: Iterable[Dim]) -> NonEmptyRuns:
        """What holds in the block of `op` if these sizes are not 0, nor those given for earlier ops of the block."""
        if op.parent not in self._nonempty_runs:
            self._nonempty_runs[op.parent] = NonEmptyRuns(self._analysis)
        self._nonempty_runs[op.parent].assume_positive(sizes)
        return self._nonempty_runs[op.parent]

    # Costs and the target

    def cost(self, operations: Iterable[Operation]) -> Cost:
        """The nodes and the bytes in the file."""
        return cost_of(operations)

    def work(self, operations: Iterable[Operation]) -> Cost:
        """The multiply-adds and the memory traffic, at typical sizes. Raises `Unknown` if a rank is not known."""
        nodes = [op for outer in operations for op in (outer.walk() if outer.regions else [outer]) if is_node(op)]
        return Cost(
            multiply_adds=sum(multiply_adds(op, self.typical_shape) for op in nodes),
            bytes_moved=sum(bytes_moved(op, self.typical_bytes) for op in nodes),
            costly_elements=sum(costly_elements(op, self.typical_shape) for op in nodes),
        )

    def typical_shape(self, value: Value) -> list[int]:
        """The shape with a plausible number for each open size. It is for comparing costs, and proves nothing."""
        return [typical_size(size, self.sizes) for size in self.shape(value)]

    def typical_bytes(self, value: Value) -> int:
        return math.prod(self.typical_shape(value)) * (self.dtype(value) or DType.FLOAT).bits // 8

    def saving_without(self, values: Collection[Value]) -> Cost:
        """The cost of the ops that only exist to compute these values."""
        return cost_of(dying_ops(values, (), self._effects))

    def may_replace(self, old: Value, new: Value) -> bool:
        """Whether the target still loads the users of `old` when they read `new` instead."""
        if is_attended(old) and has_evident_width(old, self.fact) and not has_evident_width(new, self.fact):
            return False
        if constant_of(new) is None or not self.target.has(Behavior.REFUSES_CONSTANT_ZERO_DIVISOR):
            return True
        for user, index in uses_of(old):
            if index == 1 and type(user) in (ops.Div, ops.Mod):
                return not has_integer_zero(new)
        return True

    # Bookkeeping

    def first_time(self, key: Hashable) -> bool:
        """True once per sweep and key. A rule that looks at all users of a value stays linear by asking."""
        is_new = key not in self._visited
        self._visited.add(key)
        return is_new

    def forget_visits(self) -> None:
        """Make `first_time` true again, for a traversal that may come back to an op."""
        self._visited.clear()

    def remark(self, op: Operation, text: str) -> None:
        """Tell users who pass `--remarks` why `op` was left."""
        self._context.session.log.remark(op, text)


def _own_splat(op: Any) -> Any:
    """The number that a Constant or a ConstantOfShape holds everywhere; `None` if there is none."""
    if type(op) is ops.Constant:
        return op.tensor and op.tensor.splat
    match op if type(op) is ops.ConstantOfShape else None:
        case ops.ConstantOfShape(value=None):
            return 0.0
        case ops.ConstantOfShape(value=Tensor(size=1) as fill):
            return fill.splat
    return None
