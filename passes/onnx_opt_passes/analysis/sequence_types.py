"""Which element type each SequenceEmpty needs, found by unifying all that its sequence flows through."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops, traits
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.op_groups import group_with
from onnx_dialect.operation import is_absent
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import dtype_of

_OF_FIRST_OPERAND = group_with(traits.KeepsElementType)


@dataclass(frozen=True)
class Demand:
    """An op that gives a sequence its element type."""

    op: Operation
    dtype: DType


@dataclass(eq=False)
class _Variable:
    """The element type of an empty sequence. What the model declares for it is not to be trusted."""

    demand: Demand | None = None
    merged_into: _Variable | None = None

    @property
    def root(self) -> _Variable:
        found = self
        while found.merged_into:
            found.merged_into = found.merged_into.merged_into or found.merged_into
            found = found.merged_into
        return found


_Element: TypeAlias = _Variable | DType


class SequenceTypes:
    """A function is followed anew for each kind of call, since its arguments may differ in type."""

    def __init__(self, functions: Sequence[FuncOp]) -> None:
        self.empties: dict[ops.SequenceEmpty, _Variable] = {
            op: _Variable()
            for function in functions
            for op in walk(function.body.block)
            if type(op) is ops.SequenceEmpty and hasattr(op, "dtype")
        }
        self.conflicts: list[tuple[Demand, Demand]] = []
        self._elements: dict[Value, _Element] = {}
        self._in_all_calls: dict[Value, set[_Element]] = {}
        self._calls: dict[Hashable, list[_Element]] = {}
        self._functions = {model.function_key(each): each for each in functions if model.is_local(each)}
        self._visited: set[Block] = set()
        for function in sorted(functions, key=model.is_local) if self.empties else ():
            if function.body.block not in self._visited:
                self._block(function.body.block, [])

    def needed(self, value: Value) -> DType | None:
        """The element type that inserts give `value`: `None` if they give none, `UNDEFINED` if calls differ."""
        elements = self._in_all_calls.get(value, ())
        if not any(isinstance(each, _Variable) and each.root.demand for each in elements):
            return None
        dtypes = {_dtype(each) for each in elements} - {DType.UNDEFINED}
        return dtypes.pop() if len(dtypes) == 1 else DType.UNDEFINED

    def mistyped(self) -> list[ops.SequenceEmpty]:
        return [op for op in self.empties if self.needed(op.result) not in (None, op.dtype or DType.FLOAT)]

    def _block(self, block: Block, arguments: Sequence[_Element]) -> list[_Element]:
        self._visited.add(block)
        self._assign(block.args, arguments)
        for op in block.ops:
            if op is not block.last_op:
                self._assign(op.results, self._results(op, self._of(operands_of(op))))
        return self._of(terminator_of(block).operands)

    def _of(self, values: Sequence[Value]) -> list[_Element]:
        return [self._elements.get(value, DType.UNDEFINED) for value in values]

    def _assign(self, values: Sequence[Value], elements: Sequence[_Element]) -> None:
        for index, value in enumerate(values):
            element = self._elements[value] = elements[index] if index < len(elements) else dtype_of(value.type)
            self._in_all_calls.setdefault(value, set()).add(element)

    def _results(self, op: Operation, operands: list[_Element]) -> Sequence[_Element]:
        """Results that are left out have the type that they declare."""
        match op:
            case ops.SequenceEmpty():
                return [self.empties.get(op, DType.UNDEFINED)]
            case ops.SequenceInsert():
                return [self._unify(operands[0], operands[1], op)]
            case ops.If():
                branches = self._block(op.then_branch, []), self._block(op.else_branch, [])
                return [self._unify(first, second, op) for first, second in zip(*branches)]
            case ops.Loop():
                yielded = self._block(op.body, [DType.INT64, DType.BOOL, *operands[2:]])
                return self._carried(operands[2:], yielded[1:], op)
            case ops.Scan(num_scan_inputs=count):
                return self._carried(operands[:-count], self._block(op.body, operands), op)
            case ops.SequenceMap():
                return self._block(op.body, operands)
            case ops.Custom() if op.callee in self._functions:
                return self._call(self._functions[op.callee], operands)
        for region in op.regions if isinstance(op, ops.Node | ops.Custom) else ():
            self._block(region.block, [])
        if isinstance(op, _OF_FIRST_OPERAND):
            return operands[:1] if op.operands and not is_absent(op.operands[0]) else []
        if not isinstance(op, ops.Node) or not operands:
            return []
        schema = op.schema(opset if (opset := model.opsets_of(op).get(op.domain)) in op.versions else None)
        sources = map(schema.type_source, range(len(op.results)))
        return [
            dtype_of(result.type) if source is None or source >= len(operands) else operands[source]
            for result, source in zip(op.results, sources)
        ]

    def _carried(self, initial: Sequence[_Element], yielded: Sequence[_Element], op: Operation) -> list[_Element]:
        return [*(self._unify(first, second, op) for first, second in zip(initial, yielded)), *yielded[len(initial) :]]

    def _call(self, callee: FuncOp, operands: Sequence[_Element]) -> list[_Element]:
        key = callee, tuple(operands)
        if key not in self._calls:
            omitted = [DType.UNDEFINED] * (len(callee.args) - len(operands))
            self._calls[key] = self._block(callee.body.block, [*operands, *omitted])
        return self._calls[key]

    def _unify(self, first: _Element, second: _Element, op: Operation) -> _Element:
        if isinstance(first, DType):
            return (first or second) if isinstance(second, DType) else self._unify(second, first, op)
        root = first.root
        if isinstance(second, DType):
            demand = Demand(op, second) if second else None
        else:
            demand = second.root.demand
            if second.root is not root:
                second.root.merged_into = root
        if root.demand and demand and root.demand.dtype is not demand.dtype:
            self.conflicts.append((root.demand, demand))
        root.demand = root.demand or demand
        return root


def _dtype(element: _Element) -> DType:
    if isinstance(element, DType):
        return element
    return demand.dtype if (demand := element.root.demand) else DType.UNDEFINED
