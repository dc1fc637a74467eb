"""What a rule works with. The ops that it builds are detached, so a rule that declines leaves no trace."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.building import Unavailable
from onnx_dialect.copying import copy_op
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import Value, erase_op, operands_of, set_type, walk
from onnx_dialect.generated.builder import OpBuilder
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.proto.inference import result_types
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, dtype_of
from onnx_dialect.verifier import node_fault
from onnx_opt_passes.analysis.numbering import op_key
from onnx_opt_passes.analysis.shapes.facts import Fact, type_of
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.queries import Queries
from onnx_opt_passes.targets.harms import Defect

_VARIADIC_BROADCAST_OPSET = 8


class Builder(Queries, OpBuilder):
    def __init__(self, context: RewriteContext) -> None:
        Queries.__init__(self, context)
        OpBuilder.__init__(self, context.analysis.opsets)
        self.replaced: dict[Value, Value] = {}
        """The results of other ops that the rule replaces as well."""
        self.anchors: dict[Operation, Operation] = {}
        """For each op that was built under `before`, the op that it goes in front of."""
        self.defects: dict[Operation, list[Defect]] = {}
        """What the target has against the ops that were built."""
        self._anchor: Operation | None = None

    def has(self, cls: type[ops.Node]) -> bool:
        """Whether the model's opset has the op, in this or an equivalent spelling, and the target does too."""
        opset = self.opsets.get(cls.domain, 0)
        spelled = ops.class_for(cls.domain, cls.op_type, opset)
        return spelled is not None and issubclass(spelled, cls) and not self.target.objection_to(spelled, opset)

    def like(self, op: ops.Node, *inputs: Any, **attributes: Any) -> Value:
        """The first result of an op like `op` with other operands and, where given, other attributes."""
        return self.build(op.newest_spelling(), inputs, op.properties | attributes, op.result_count)[0]

    def copy(self, op: Operation, mapping: dict[Value, Value]) -> None:
        """Build an exact copy of `op`, with `mapping` applied to its operands. Its results are added to `mapping`."""
        self.built.append(copy_op(op, mapping))

    def inline(self, block: Block, arguments: Sequence[Value] = ()) -> Sequence[Value]:
        """Build a copy of `block`'s ops, with `arguments` for its own, and return the values that it yields."""
        mapping: dict[Value, Value] = dict(zip(block.args, arguments, strict=True))
        for op in block.ops:
            if op is not block.last_op:
                self.copy(op, mapping)
        return [mapping.get(value, value) for value in terminator_of(block).operands]

    def find(self, dtype: DType, shape: Sequence[int], content: Sequence[Dim]) -> Value | None:
        """An earlier value that is known to hold exactly these sizes."""
        return None if self._anchor else self._context.available.find(Fact(dtype, tuple(shape), tuple(content)))

    def replace(self, old: Value, new: Value) -> None:
        """Also replace a result of another op in the same block. `new` must stand before all users of `old`."""
        self.replaced[old] = new

    @contextmanager
    def before(self, op: Operation) -> Iterator[None]:
        """Build in front of another op of the same block, rather than in front of the one being rewritten."""
        previous, self._anchor = self._anchor, op
        try:
            yield
        finally:
            self._anchor = previous

    def store(self, array: Array) -> Tensor:
        return self._context.session.tensors.store(array)

    def add(self, op: Operation) -> Sequence[Value]:
        """Take a detached op. If the model already has an equal one, that one's results are returned instead."""
        if not self._anchor and not op.regions and self.is_pure(op):
            found = self._context.available.find(op_key(op))
            if found is not None and isinstance(found.owner, Operation):
                erase_op(op)
                return found.owner.results
        self.built.append(op)
        if self._anchor:
            self.anchors[op] = self._anchor
        self._infer_types(op)
        if isinstance(op, ops.Node) and not op.regions and type(op) is not ops.Constant:
            self._check_legal(op)
        if isinstance(op, ops.Node) and (defects := self.target.defects_of(op, self)):
            self.defects[op] = defects
        return op.results

    def discard(self) -> None:
        """Erase what was built."""
        for op in reversed(self.built):
            erase_op(op)
        self.reset()

    def reset(self) -> None:
        self.built, self.replaced, self.anchors, self.defects = [], {}, {}, {}

    def _infer_types(self, op: Operation) -> None:
        self._analysis.infer(op)
        for index, result in enumerate(op.results):
            if result.type is UNKNOWN:
                inferred = type_of(self.fact(result))
                if inferred is None and isinstance(op, ops.Node):
                    inferred = result_types(op, self.opsets)[index]
                set_type(result, inferred or UNKNOWN)

    def _check_legal(self, op: ops.Node) -> None:
        opset = self.opsets[op.domain]
        if fault := node_fault(op, op.schema(opset)):
            raise Unavailable(f"{op.op_type} {fault}")
        dtypes = tuple([self.dtype(value) for value in operands_of(op)])
        if (objection := self.target.objection_to(type(op), opset)) and not self._is_already_used(op, dtypes):
            raise Unavailable(f"{op.op_type} is not legal: {objection}")
        if not self.target.has_kernel(type(op), opset, dtypes) and not self._is_already_used(op, dtypes):
            raise Unavailable(f"runtimes do not implement {op.op_type} for {', '.join(map(str, dtypes))}")
        needs_equal_shapes = opset < _VARIADIC_BROADCAST_OPSET and type(op) in (ops.Sum, ops.Mean, ops.Min, ops.Max)
        if needs_equal_shapes and len({*map(self.shape, operands_of(op))}) > 1:
            raise Mismatch(f"{op.op_type} does not broadcast in opset {opset}")

    def _is_already_used(self, op: ops.Node, dtypes: Sequence[DType]) -> bool:
        """Whether the model already needs this kernel. Its runtime then has it, whatever the target says."""
        return all(dtypes[:1]) and (type(op), frozenset(dtypes)) in self._kernels_in_use

    @cached_property
    def _kernels_in_use(self) -> set[Hashable]:
        nodes = (op for op in walk(self._analysis.function.body.block) if isinstance(op, ops.Node) and op.operands)
        return {(type(op), frozenset([dtype_of(value.type) for value in op.operands])) for op in nodes}
