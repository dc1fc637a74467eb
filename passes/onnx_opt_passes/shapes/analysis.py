"""The forward analysis that gives each value of a function its fact."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.dtypes import DType
from onnx_dialect.linking import Value, operands_of, walk
from onnx_dialect.match_failure import MatchFailure, NotConstant
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.inference import constant_type
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, is_tensor
from onnx_opt_passes.evaluation import evaluate
from onnx_opt_passes.shapes import computing, containers, elementwise, indexing, reshaping  # noqa: F401
from onnx_opt_passes.shapes.control_flow import BlockVisitor, infer_regions, run_block
from onnx_opt_passes.shapes.declared import fact_of_input, fact_of_type, fact_of_unchecked_type
from onnx_opt_passes.shapes.expressions import MAX_SIZE, Dim, Expr, Symbol
from onnx_opt_passes.shapes.facts import (
    INFERENCES,
    MAX_CONTENT,
    NO_ELEMENTS,
    NOTHING,
    TRACKED_DTYPES,
    VARIES,
    Fact,
    Inferred,
    Result,
    Shape,
    as_ints,
)
from onnx_opt_passes.shapes.fallback import infer_by_onnx
from onnx_opt_passes.shapes.premises import premises_of
from onnx_opt_passes.shapes.sizes import Impossible, Sizes

_MAX_WEIGHT = 40
"""An expression with more atoms gives way to a fresh symbol, which keeps the cost of an op bounded."""
_MAX_DATA_SYMBOLS = 8
"""Up to this many, even the elements of a tensor about which nothing is known get symbols."""
_MAX_CALLED_OPS = 20_000
_MAX_CALL_GROWTH = 16
"""A call is not followed if it runs this many times more ops than all functions have."""
_MAX_RANK = 64
UNNAMED = ("?", "-1", "None")
"""What exporters write for a size that has no name."""


class Analysis:
    """Facts about one function's values. They stay true under sound rewrites; visiting an op again may sharpen them."""

    def __init__(self, function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp]) -> None:
        self.function = function
        self.functions = functions
        self.opsets = model.opsets_of(function)
        self.sizes = Sizes()
        self.impossible: set[Block] = set()
        """The regions in which some op fails whenever they run."""
        self.open_fixed_points = 0
        self._facts: dict[Value, tuple[Fact, object]] = {}
        self._symbols: dict[Hashable, Expr] = {}
        self._blocks: list[Block] = []
        self._calls: tuple[Operation, ...] = ()
        self._called_ops: dict[FuncOp, int] = {}
        self._particulars = 0
        """Counts the conclusions that hold for one op alone, and not for all with the same premises."""
        for argument in function.body.block.args:
            self.assign(argument, NOTHING if model.is_local(function) else fact_of_input(argument.type))

    # Asking

    def fact(self, value: Value) -> Fact:
        entry = self._facts.get(value)
        if entry is None:
            if tensor := constant_of(value):
                self._facts[value] = entry = _fact_of(tensor), None
            else:
                self.assign(value, NOTHING)
                entry = self._facts[value]
        fact, memo = entry
        if memo is None or memo is self.sizes.memo:
            return fact
        fact = self._normal(fact)
        if not self._blocks:
            self._facts[value] = fact, self.sizes.memo
        return fact

    def shape(self, value: Value) -> Shape:
        """Raises `NotConstant` if the rank is unknown."""
        shape = self.fact(value).shape
        if shape is None:
            raise NotConstant("rank")
        return shape

    def entries(self, value: Value) -> list[Dim | None]:
        """The elements of a vector of known length, with `None` for unknown ones."""
        fact = self.fact(value)
        if fact.content is not None:
            return list(fact.content)
        match fact.shape:
            case [int(length)] if length <= _MAX_RANK:
                return [None] * length
        raise NotConstant("length")

    def dims(self, op: ops.Node, name: str) -> Shape | None:
        """An operand that some opsets spell as an attribute: `None` if absent, `NotConstant` if unknown."""
        operand = op.operand(name)
        content = None if operand is None else self.fact(operand).content
        found: Shape | None = getattr(op, name) if content is None else content
        return found

    def ints(self, op: ops.Node, name: str) -> tuple[int, ...] | None:
        """Like `dims`, for where only numbers will do."""
        dims = self.dims(op, name)
        if dims is None:
            return None
        if (numbers := as_ints(dims)) is None:
            raise NotConstant(name)
        return numbers

    # Inferring

    def visit(self, block: Block) -> None:
        for op in block.ops:
            self.infer(op)

    def infer(self, op: Operation, visit: BlockVisitor | None = None) -> None:
        """Give `op`'s results their facts. `visit` takes the place of `self.visit` for its regions."""
        if not isinstance(op, ops.Node):
            self._assign_results(op, self._infer_custom(op) if isinstance(op, ops.Custom) else ())
        elif op.regions:
            self._assign_results(op, infer_regions(op, self, visit or self.visit))
        elif type(op) is ops.Constant:
            if not op.tensor:
                self._assign_results(op, [fact_of_type(constant_type(op))])
        else:
            self._infer_node(op)

    def _infer_node(self, op: ops.Node) -> None:
        memo, premises = self.sizes.memo, premises_of(op, self)
        if (precedent := memo.get(premises)) is not None:
            self._facts.update(zip(op.results, precedent))
            return
        found: Inferred = []
        particulars = self._particulars
        try:
            if self.opsets.get(op.domain) in op.versions:
                found = INFERENCES.get(type(op), infer_by_onnx)(op, self)
        except Impossible:
            self.mark_impossible()
        except (MatchFailure, IndexError, ValueError, ZeroDivisionError, OverflowError):
            pass  # Too little is known, or the op's attributes do not fit its operands.
        self._assign_results(op, found if isinstance(found, list) else [found])
        if premises and memo is self.sizes.memo and particulars == self._particulars:
            memo[premises] = [self._facts[result] for result in op.results]

    def _assign_results(self, op: Operation, found: Sequence[Result | Fact]) -> None:
        for index, result in enumerate(op.results):
            each: Any = found[index] if index < len(found) else NOTHING
            if each.__class__ is not Fact or each is NOTHING:
                each = Fact(each.dtype or self._dtype_by_schema(op, index), each.shape, each.content)
            self.assign(result, each)

    def assign(self, value: Value, fact: Fact) -> None:
        """Record `fact`, with symbols for the sizes and elements that it leaves open."""
        dtype, shape, content, element = fact
        if not dtype and element is None:
            self._particulars += 1
            dtype = dtype_of(value.type) if is_tensor(value.type) else dtype
        if shape is None or len(shape) > _MAX_RANK:
            self._facts[value] = Fact(dtype, None, None, element), None if element is None else False
            return
        static = as_ints(shape)
        if static is None or (static and min(static) < 0):
            shape = tuple([self._size(value, axis, size) for axis, size in enumerate(shape)])
            static = as_ints(shape)
        count = -1 if static is None or dtype not in TRACKED_DTYPES else math.prod(static)
        if content is None or len(content) != count or count > MAX_CONTENT:
            content = [None] * count if 0 <= count <= _MAX_DATA_SYMBOLS else None  # type: ignore[assignment]
        numbers = () if content is None else as_ints(content)
        if content is not None:
            content = numbers or tuple([self._element(value, index, dim, dtype) for index, dim in enumerate(content)])
        is_settled = static is not None and numbers is not None
        self._facts[value] = Fact(dtype, tuple(shape), content), None if is_settled else self.sizes.memo

    def _size(self, value: Value, axis: int, size: Dim | None) -> Dim:
        if isinstance(size, int):
            return size if 0 <= size <= MAX_SIZE else self.fresh_size(value, axis)
        return self.sizes.normal(self.fresh_size(value, axis) if size is None or size.weight > _MAX_WEIGHT else size)

    def _element(self, value: Value, index: int, dim: Dim | None, dtype: DType) -> Dim:
        if dim is None or (isinstance(dim, Expr) and dim.weight > _MAX_WEIGHT):
            dim = self._symbol((value, "element", index, self._place), dtype.bounds, is_size=False)
        return self.sizes.normal(dim)

    def fresh_size(self, value: Value, axis: Hashable) -> Dim:
        """The symbol for a size that only `value` itself determines."""
        return self._symbol((value, axis, self._place), (0, MAX_SIZE))

    @property
    def _place(self) -> Hashable:
        return len(self._blocks), self._calls

    def _symbol(self, key: Hashable, bounds: tuple[int, int], is_size: bool = True) -> Expr:
        self._particulars += 1
        if key not in self._symbols:
            self._symbols[key] = Expr.of(Symbol(len(self._symbols), bounds, len(self._blocks), is_size))
        return self._symbols[key]

    def _normal(self, fact: Fact) -> Fact:
        if fact.element is not None:
            return fact if fact.element is NO_ELEMENTS else Fact(element=self._normal(fact.element))
        normal = self.sizes.normal
        shape, content = (dims and tuple(map(normal, dims)) for dims in (fact.shape, fact.content))
        return Fact(fact.dtype, shape, content)

    def _dtype_by_schema(self, op: Operation, index: int) -> DType:
        if not isinstance(op, ops.Node) or op.regions or not op.results:
            return DType.UNDEFINED
        opset = self.opsets.get(op.domain)
        schema = op.schema(opset if opset in op.versions else None)
        source = schema.type_source(index)
        if source is not None and source < len(operands := operands_of(op)):
            return self.fact(operands[source]).dtype
        return schema.result(index).fixed_dtype or DType.UNDEFINED

    def moved(self, op: ops.Node, shape: Sequence[Dim | None], data_operands: int = 1) -> Result:
        """The result of an op that only moves the elements of its first operands about."""
        operands = operands_of(op)
        if self.fact(operands[0]).content is None or (static := as_ints(shape)) is None:
            return Result(shape)
        inputs: list[Any] = []
        for index, operand in enumerate(operands):
            fact, is_data = self.fact(operand), index < data_operands
            if is_absent(operand):
                inputs.append(None)
            elif fact.content is None or (not is_data and as_ints(fact.content) is None):
                return Result(shape)
            else:
                inputs.append(
                    np.array(fact.content, object if is_data else fact.dtype.numpy).reshape(fact.static_shape)
                )
        arrays = evaluate(op, self.opsets, inputs) if math.prod(static) <= MAX_CONTENT else None
        return Result(shape, list(arrays[0].flat) if arrays else None)

    # Regions, calls and declarations

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        self.impossible.discard(block)
        self._blocks.append(block)
        try:
            with self.sizes.scope():
                yield
        finally:
            self._blocks.pop()

    def mark_impossible(self) -> None:
        """The region that is being visited fails whenever it runs."""
        self._particulars += 1
        if self._blocks and self.sizes.is_learning:
            self.impossible.add(self._blocks[-1])

    def without_inner_symbols(self, fact: Fact) -> Fact:
        """`fact` as it holds here, where the symbols of a region that was just left mean nothing."""
        if fact.element is not None:
            return fact if fact.element is NO_ELEMENTS else Fact(element=self.without_inner_symbols(fact.element))

        def is_outer(dim: Dim) -> bool:
            return isinstance(dim, int) or all(symbol.depth <= len(self._blocks) for symbol in dim.symbols)

        shape = fact.shape and tuple(size if is_outer(size) else VARIES for size in fact.shape)
        return Fact(fact.dtype, shape, fact.content if all(map(is_outer, fact.content or ())) else None)

    def _infer_custom(self, op: ops.Custom) -> Sequence[Fact]:
        callee = self.functions.get(op.callee)
        if callee is None:
            return [fact_of_unchecked_type(result.type) for result in op.results]
        outer = self._calls, self.opsets
        is_too_large = self._ops_run_by(callee) > self._call_limit
        if is_too_large or ops.class_for(op.domain, op.op_type, self.opsets.get(op.domain)):
            return ()
        arguments = [*map(self.fact, operands_of(op))]
        self._calls, self.opsets = (*self._calls, op), model.opsets_of(callee)
        try:
            return run_block(self, callee.body.block, arguments, self.visit)
        finally:
            self._calls, self.opsets = outer

    def _ops_run_by(self, function: FuncOp) -> int:
        if function not in self._called_ops:
            body = [*walk(function.body.block)]
            callees = (self.functions.get(op.callee) for op in body if isinstance(op, ops.Custom))
            self._called_ops[function] = len(body) + sum(map(self._ops_run_by, filter(None, callees)))
        return self._called_ops[function]

    @cached_property
    def _call_limit(self) -> int:
        total = sum(1 for function in self.functions.values() for _ in walk(function.body.block))
        return min(_MAX_CALL_GROWTH * total, _MAX_CALLED_OPS)


def _fact_of(tensor: Tensor) -> Fact:
    if tensor.dtype not in TRACKED_DTYPES or tensor.size > MAX_CONTENT:
        return Fact(tensor.dtype, tensor.shape)
    return Fact(tensor.dtype, tensor.shape, tuple(map(int, tensor.array().reshape(-1).tolist())))
