"""The facts about a function's values, as the inference functions read and extend them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_dialect.model import Opsets
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, is_tensor
from onnx_opt_passes.analysis.shapes.facts import (
    MAX_CONTENT,
    NO_ELEMENTS,
    NOTHING,
    TRACKED_DTYPES,
    VARIES,
    Fact,
    Shape,
    as_ints,
)
from onnx_opt_passes.analysis.sizes.algebra import Sizes
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, Expr, Symbol

_MAX_WEIGHT = 40
_MAX_CLAMPS = 5
"""An expression beyond these limits is replaced by a fresh symbol, which keeps the cost of an op bounded."""
_MAX_DATA_SYMBOLS = 8
"""Up to this many, even the elements of a tensor about which nothing is known get symbols."""
_MAX_RANK = 64

_ALWAYS = object()
_NEVER = object()


class FactTable:
    def __init__(self, opsets: Opsets) -> None:
        self.opsets = opsets
        """The opsets of the function that is being visited, which may be a callee."""
        self.sizes = Sizes()
        self.impossible: set[Block] = set()
        """The regions in which some op fails whenever they run."""
        self.calls: tuple[Operation, ...] = ()
        """The calls that lead to the function that is being visited."""
        self.open_fixed_points = 0
        """The number of enclosing loops whose carried shapes are still being searched for."""
        self._facts: dict[Value, tuple[Fact, object]] = {}
        """Each fact, and when it is in normal form: `_ALWAYS`, `_NEVER`, or as long as `sizes.cache` is this object."""
        self._symbols: dict[Hashable, Expr] = {}
        self._blocks: list[Block] = []
        self._op_specific_conclusions = 0
        """Counts the conclusions, such as a fresh symbol, that another op with equal operands must not share."""

    # Asking

    def fact(self, value: Value) -> Fact:
        entry = self._facts.get(value)
        if entry is None:
            if tensor := constant_of(value):
                self._facts[value] = entry = _fact_of(tensor), _ALWAYS
            else:
                self.assign(value, NOTHING)
                entry = self._facts[value]
        fact, normal_while = entry
        if normal_while is _ALWAYS or normal_while is self.sizes.cache:
            return fact
        fact = self._normal(fact)
        # What a region has learned does not hold after it.
        if not self._blocks:
            self._facts[value] = fact, self.sizes.cache
        return fact

    def shape(self, value: Value) -> Shape:
        """Raises `Unknown` if the rank is unknown."""
        shape = self.fact(value).shape
        if shape is None:
            raise Unknown("the rank of an operand is unknown")
        return shape

    def entries(self, value: Value) -> list[Dim | None]:
        """The elements of a vector of known length, with `None` for unknown ones."""
        fact = self.fact(value)
        if fact.content is not None:
            return list(fact.content)
        match fact.shape:
            case [int(length)] if length <= _MAX_RANK:
                return [None] * length
        raise Unknown("the length of a list of sizes is unknown")

    def dims(self, op: ops.Node, name: str) -> Shape | None:
        """An operand that some opsets spell as an attribute, or `None` if it is absent. Raises `Unknown` if unknown."""
        operand = op.operand(name)
        content = None if operand is None else self.fact(operand).content
        found: Shape | None = getattr(op, name) if content is None else content
        return found

    def ints(self, op: ops.Node, name: str) -> tuple[int, ...] | None:
        """Like `dims`, but raises `Unknown` unless all elements are numbers."""
        dims = self.dims(op, name)
        if dims is None:
            return None
        if (numbers := as_ints(dims)) is None:
            raise Unknown(f"'{name}' is not constant")
        return numbers

    def _normal(self, fact: Fact) -> Fact:
        if fact.element is not None:
            return fact if fact.element is NO_ELEMENTS else Fact(element=self._normal(fact.element))
        normal = self.sizes.normal
        shape, content = (dims and tuple(map(normal, dims)) for dims in (fact.shape, fact.content))
        return Fact(fact.dtype, shape, content)

    # Recording

    def assign(self, value: Value, fact: Fact) -> None:
        """Record `fact`, with symbols for the sizes and elements that it leaves open."""
        dtype, shape, _, element = fact
        if not dtype and element is None:
            self._op_specific_conclusions += 1
            dtype = dtype_of(value.type) if is_tensor(value.type) else dtype
        if shape is None or len(shape) > _MAX_RANK:
            self._facts[value] = Fact(dtype, None, None, element), _ALWAYS if element is None else _NEVER
            return
        static = as_ints(shape)
        if static is None or (static and (min(static) < 0 or max(static) > MAX_SIZE)):
            shape = tuple([self._size(value, axis, size) for axis, size in enumerate(shape)])
            static = as_ints(shape)
        content = None
        if static is not None and dtype in TRACKED_DTYPES:
            content = self._content(value, fact.content, math.prod(static), dtype)
        is_constant = static is not None and (content is None or as_ints(content) is not None)
        self._facts[value] = Fact(dtype, tuple(shape), content), _ALWAYS if is_constant else self.sizes.cache

    def _size(self, value: Value, axis: int, size: Dim | None) -> Dim:
        if isinstance(size, int):
            return size if 0 <= size <= MAX_SIZE else self.fresh_size(value, axis)
        return self.sizes.normal(self.fresh_size(value, axis) if size is None or _is_too_large(size) else size)

    def _content(self, value: Value, content: Sequence[Dim | None] | None, count: int, dtype: DType) -> Shape | None:
        if content is None or len(content) != count or count > MAX_CONTENT:
            if count > _MAX_DATA_SYMBOLS:
                return None
            content = [None] * count
        if (numbers := as_ints(content)) and max(numbers) <= MAX_SIZE:
            return numbers
        return tuple([self._element(value, index, dim, dtype) for index, dim in enumerate(content)])

    def _element(self, value: Value, index: int, dim: Dim | None, dtype: DType) -> Dim:
        if dim is None or (_is_too_large(dim) if isinstance(dim, Expr) else dim > MAX_SIZE):
            dim = self._symbol((value, "element", index), dtype.bounds, is_size=False)
        return self.sizes.normal(dim)

    def fresh_size(self, value: Value, axis: Hashable) -> Dim:
        """The symbol for a size that only `value` itself determines."""
        return self._symbol((value, axis), (0, MAX_SIZE), is_size=True)

    def _symbol(self, origin: Hashable, bounds: tuple[int, int], is_size: bool) -> Expr:
        """Visiting an op again gives the same symbol, unless the op is reached through other calls."""
        self._op_specific_conclusions += 1
        depth = len(self._blocks)
        key = origin, depth, self.calls
        if key not in self._symbols:
            self._symbols[key] = Expr.of(Symbol(len(self._symbols), bounds, depth, is_size))
        return self._symbols[key]

    # Regions

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        """What is learned inside is forgotten afterwards, since the block may never run."""
        self.impossible.discard(block)
        self._blocks.append(block)
        try:
            with self.sizes.scope():
                yield
        finally:
            self._blocks.pop()

    def mark_impossible(self) -> None:
        """The region that is being visited fails whenever it runs."""
        self._op_specific_conclusions += 1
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


def _is_too_large(dim: Expr) -> bool:
    return dim.weight > _MAX_CLAMPS and (dim.weight > _MAX_WEIGHT or dim.clamps > _MAX_CLAMPS)


def _fact_of(tensor: Tensor) -> Fact:
    if tensor.dtype not in TRACKED_DTYPES or tensor.size > MAX_CONTENT:
        return Fact(tensor.dtype, tensor.shape)
    return Fact(tensor.dtype, tensor.shape, tuple(map(int, tensor.array().reshape(-1).tolist())))
