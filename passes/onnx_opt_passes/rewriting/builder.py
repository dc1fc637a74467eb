"""What a rule works with: facts about values, and a way to build ops that costs nothing if the rule declines."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.building import Unavailable
from onnx_dialect.copying import copy_op
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, erase_op, operands_of, set_type
from onnx_dialect.generated.builder import OpBuilder
from onnx_dialect.match_failure import NotConstant
from onnx_dialect.op_groups import VIEWS, spellings
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.inference import result_types
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN
from onnx_dialect.verifier import node_fault
from onnx_opt_passes.analysis.numbering import op_key
from onnx_opt_passes.analysis.shapes.facts import Fact, Shape
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.driver.accounting import MIN_FOLD_LIMIT
from onnx_opt_passes.driver.committing import is_zero_divisor
from onnx_opt_passes.driver.runtime_support import is_implemented
from onnx_opt_passes.transforms.annotation import type_of

if TYPE_CHECKING:
    from onnx_opt_passes.driver.sweep import Sweep

_SELECTING = spellings((*VIEWS, ops.Expand, ops.Tile, ops.Transpose, ops.Slice, ops.Split, ops.Gather))
"""Each element of their results is an element of their first operand."""
_MAX_SELECTIONS = 4
_VARIADIC_BROADCAST_OPSET = 8


class Builder(OpBuilder):
    """A question that has no certain answer raises `NotConstant`, on which the rule just does not fire."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(sweep.known.opsets)
        self.known = sweep.known
        self.sizes = sweep.known.sizes
        self.effects = sweep.effects
        self.fold_limit = max(sweep.fold_limit, MIN_FOLD_LIMIT)
        """How many bytes a rewrite may add."""
        self.memo: dict[Hashable, Any] = {}
        """For what several rules work out about one op. It is emptied before the next."""
        self.replaced: dict[Value, Value] = {}
        self.anchors: dict[Operation, Operation] = {}
        self._anchor: Operation | None = None
        self._sweep = sweep
        self._seen: set[Hashable] = set()

    # Asking

    def fact(self, value: Value) -> Fact:
        """Everything known about `value`, with `None` for the rest. It never raises."""
        return self.known.fact(value)

    def dtype(self, value: Value) -> DType:
        """`DType.UNDEFINED` if it is not known."""
        return self.known.fact(value).dtype

    def shape(self, value: Value) -> Shape:
        """Sizes that compare equal are equal in every run. Those that do not may still be; see `sizes.differ`."""
        return self.known.shape(value)

    def rank(self, value: Value) -> int:
        return len(self.known.shape(value))

    def content(self, value: Value) -> Shape:
        """The elements of a small integer or boolean tensor, flattened."""
        if (content := self.known.fact(value).content) is None:
            raise NotConstant("content")
        return content

    def is_constant(self, value: Value) -> bool:
        return constant_of(value) is not None

    def array(self, value: Value) -> Array:
        """The values of a constant. This reads the weight, so ask last."""
        if (tensor := constant_of(value)) is None:
            raise NotConstant("array")
        return tensor.array()

    def splat(self, value: Value) -> Any:
        """The number that every element of `value` is; `None` if there is none. Its shape may still broadcast."""
        op: Any = value.owner
        steps = 0
        while type(op) in _SELECTING and steps < _MAX_SELECTIONS:
            op, steps = operands_of(op)[0].owner, steps + 1
        if type(op) is ops.Constant:
            return op.tensor and op.tensor.splat
        match op if type(op) is ops.ConstantOfShape else None:
            case ops.ConstantOfShape(value=None):
                return 0.0
            case ops.ConstantOfShape(value=Tensor(size=1) as fill):
                return fill.splat
        return None

    def find(self, dtype: DType, shape: Sequence[int], content: Sequence[Dim]) -> Value | None:
        """An earlier value that is known to hold exactly these sizes."""
        return None if self._anchor else self._sweep.available.find(Fact(dtype, tuple(shape), tuple(content)))

    def must_stay_exact(self, op: Operation) -> bool:
        """Whether `op` may compute floats that are later rounded or quantized, so that their last bit matters."""
        return op in self._sweep.exact and not self.dtype(op.results[0]).is_integer

    def first_time(self, key: Hashable) -> bool:
        """True once per sweep and key. A rule that looks at all users of a value stays linear by asking."""
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def remark(self, op: Operation, text: str) -> None:
        """Tell users who ask why `op` was left."""
        self._sweep.session.remark(op, text)

    # Building

    def store(self, array: Array) -> Tensor:
        return self._sweep.session.store(array)

    def add(self, op: Operation) -> Sequence[Value]:
        """Take a detached op. If an equal one is at hand, its results are returned instead."""
        if not self._anchor and not op.regions and self.effects.is_pure(op):
            found = self._sweep.available.find(op_key(op))
            if found is not None and isinstance(found.owner, Operation):
                erase_op(op)
                return found.owner.results
        self.built.append(op)
        if self._anchor:
            self.anchors[op] = self._anchor
        self._describe(op)
        if isinstance(op, ops.Node) and not op.regions and type(op) is not ops.Constant:
            if fault := node_fault(op, op.schema(self.opsets[op.domain])):
                raise Unavailable(f"{op.op_type} {fault}")
            dtypes = [self.dtype(value) for value in operands_of(op)]
            if not is_implemented(op, self.opsets[op.domain], dtypes) and not self._sweep.has_seen(op, dtypes):
                raise Unavailable(f"runtimes do not implement {op.op_type} for {', '.join(map(str, dtypes))}")
            self._check_operands(op)
        return op.results

    def _check_operands(self, op: ops.Node) -> None:
        """Decline what the schema lets pass and runtimes do not."""
        if type(op) in (ops.Div, ops.Mod) and is_zero_divisor(op.operands[1]):
            raise NotConstant("divisor")
        is_rigid = self.opset < _VARIADIC_BROADCAST_OPSET and isinstance(op, ops.Sum | ops.Mean | ops.Min | ops.Max)
        if is_rigid and len({*map(self.shape, operands_of(op))}) > 1:
            raise NotConstant("broadcast")

    def _describe(self, op: Operation) -> None:
        self.known.infer(op)
        for index, result in enumerate(op.results):
            if result.type is UNKNOWN:
                inferred = type_of(self.known.fact(result))
                if inferred is None and isinstance(op, ops.Node):
                    inferred = result_types(op, self.opsets)[index]
                set_type(result, inferred or UNKNOWN)

    def like(self, op: ops.Node, *inputs: Any, **attributes: Any) -> Value:
        """The first result of an op like `op` with other operands and, where given, other attributes."""
        newest = next(cls for cls in reversed(type(op).__mro__) if "op_type" in vars(cls))
        count = max((result.index + 1 for result in op.results if not is_absent(result)), default=1)
        return self.build(newest, inputs, op.properties | attributes, count)[0]

    def inline(self, block: Block, arguments: Sequence[Value] = ()) -> Sequence[Value]:
        """Build a copy of `block`'s ops, with `arguments` for its own; return the values that it yields."""
        mapping: dict[Value, Value] = dict(zip(block.args, arguments, strict=True))
        for op in block.ops:
            if op is not block.last_op:
                self.built.append(copy_op(op, mapping))
        return [mapping.get(value, value) for value in terminator_of(block).operands]

    def replace(self, old: Value, new: Value) -> None:
        """Also replace a value of another op in the same block. `new` must stand before all of its users."""
        self.replaced[old] = new

    @contextmanager
    def before(self, op: Operation) -> Iterator[None]:
        """Build in front of another op of the same block, rather than in front of the one being rewritten."""
        previous, self._anchor = self._anchor, op
        try:
            yield
        finally:
            self._anchor = previous

    def live_ops(self, results: Iterable[Value]) -> list[Operation]:
        """What was built, after dropping the ops that neither `results` nor an unknown effect needs."""
        needed = set(results)
        live = []
        for op in reversed(self.built):
            if needed.isdisjoint(op.results) and self.effects.is_dead(op):
                erase_op(op)
            else:
                live.append(op)
        self.built = live[::-1]
        return self.built

    def discard(self) -> None:
        """Forget what was built and asked for."""
        for op in reversed(self.built):
            erase_op(op)
        self.reset()

    def reset(self) -> None:
        self.built, self.replaced, self.anchors = [], {}, {}
