"""What all calls of a local function agree on about its arguments."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple, TypeAlias, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import model, ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.control_flow import BlockVisitor
from onnx_opt_passes.analysis.shapes.facts import MAX_CONTENT, Fact, Shape
from onnx_opt_passes.analysis.sizes.expressions import Dim

T = TypeVar("T")


class OpenSize(NamedTuple):
    """A size that is not the same number in all calls. Those of one `group` are equal within each call."""

    group: int
    is_positive: bool


class Argument(NamedTuple):
    """What holds for an argument in every call. It names no symbols, since each caller has its own."""

    dtype: DType = DType.UNDEFINED
    shape: tuple[int | OpenSize, ...] | None = None
    content: tuple[int | OpenSize | None, ...] | None = None
    tensor: Tensor | None = None
    """The small constant that every call passes."""


Arguments: TypeAlias = "tuple[Argument, ...]"


class _Operand(NamedTuple):
    """What one call knows about one of its operands."""

    fact: Fact = Fact()
    positive_sizes: frozenset[Dim] = frozenset()
    tensor: Tensor | None = None


def common_arguments(module: ModuleOp, declared_ops: DeclaredOps) -> dict[FuncOp, Arguments]:
    """The arguments of each local function that is called."""
    functions = model.local_functions(module)
    calls: dict[FuncOp, list[Operation]] = defaultdict(list)
    callers: dict[FuncOp, list[FuncOp]] = defaultdict(list)
    for caller in model.functions_of(module) if functions else ():
        for op in walk(caller.body.block):
            if type(op) is ops.Custom and (callee := functions.get(op.callee)):
                calls[callee].append(op)
                callers[callee].append(caller)
    worth_a_visit = {caller for each in callers.values() for caller in each} & {*model.supported_functions(module)}
    operands: dict[Operation, list[_Operand]] = {}
    found: dict[FuncOp, Arguments] = {}
    for function in TopologicalSorter(callers).static_order():
        if function in calls:
            # Nothing is known at a call that the analysis does not reach, as in the subgraph of an unknown op.
            found[function] = _agreement([operands.get(call, []) for call in calls[function]])
        if function in worth_a_visit:
            recorder = _CallRecorder(function, functions, declared_ops)
            assume_arguments(recorder, found.get(function, ()))
            recorder.visit(function.body.block)
            operands |= recorder.operands
    return found


def assume_arguments(analysis: Analysis, arguments: Arguments) -> None:
    """Give the arguments of the analysis' function their facts."""
    values = analysis.function.args

    def dim(size: int | OpenSize) -> Dim:
        if isinstance(size, int):
            return size
        symbol = analysis.fresh_size(values[0], size)
        analysis.sizes.learn_at_most(int(size.is_positive), symbol)
        return symbol

    for value, (dtype, shape, content, _) in zip(values, arguments):
        elements = None if content is None else tuple(None if each is None else dim(each) for each in content)
        analysis.assign(value, Fact(dtype, shape and tuple(map(dim, shape)), elements))  # type: ignore[arg-type]


class _CallRecorder(Analysis):
    """Notes the operands of the function's own calls, with what the regions around them know."""

    def __init__(
        self, function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp], declared_ops: DeclaredOps
    ) -> None:
        super().__init__(function, functions, declared_ops)
        self.operands: dict[Operation, list[_Operand]] = {}

    def infer(self, op: Operation, visit: BlockVisitor | None = None) -> None:
        # In a loop, the last visit is the one whose facts hold for every trip.
        if type(op) is ops.Custom and op.callee in self.functions and not self.calls:
            self.operands[op] = [_Operand() if is_absent(each) else self._operand(each) for each in operands_of(op)]
        super().infer(op, visit)

    def _operand(self, value: Value) -> _Operand:
        fact, tensor = self.fact(value), constant_of(value)
        positive = frozenset(filter(self.sizes.is_positive, fact.shape or ()))
        return _Operand(fact, positive, tensor if tensor and tensor.size <= MAX_CONTENT else None)


def _agreement(calls: Sequence[Sequence[_Operand]]) -> Arguments:
    """What holds for each operand that all calls have."""
    by_argument = [*zip(*calls)]
    shapes = [_columns([each.fact.shape for each in operands]) for operands in by_argument]
    sizes: dict[Shape, int | OpenSize] = {}
    for operands, shape in zip(by_argument, shapes):
        for column in shape or ():
            is_positive = all(size in each.positive_sizes for size, each in zip(column, operands))
            number = _number(column)
            sizes.setdefault(column, OpenSize(len(sizes), is_positive) if number is None else number)

    def element(column: Shape) -> int | OpenSize | None:
        # In a Reshape target, a constant 0 is no size.
        return _number(column) if column not in sizes or 0 in column else sizes[column]

    arguments = []
    for operands, shape in zip(by_argument, shapes):
        dtype = _common([each.fact.dtype for each in operands]) or DType.UNDEFINED
        content = _columns([each.fact.content for each in operands])
        arguments.append(
            Argument(
                dtype,
                None if shape is None else tuple(sizes[column] for column in shape),
                None if content is None else tuple(map(element, content)),
                _common([each.tensor for each in operands]),
            )
        )
    return tuple(arguments)


def _columns(rows: Sequence[Shape | None]) -> list[Shape] | None:
    """For each position, what each call has there; `None` unless all rows are known and equally long."""
    known = [row for row in rows if row is not None]
    return [*zip(*known)] if len(known) == len(rows) and len({*map(len, known)}) == 1 else None


def _number(column: Shape) -> int | None:
    return size if isinstance(size := _common(column), int) else None


def _common(items: Sequence[T]) -> T | None:
    return items[0] if all(item == items[0] for item in items) else None
