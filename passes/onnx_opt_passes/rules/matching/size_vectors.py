"""Computing given sizes with few nodes, from the values and shapes at hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, islice

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.analysis.sizes.expressions import Dim, Expr, Function, arguments_of, from_terms
from onnx_opt_passes.rewriting.builder import Builder

_MAX_SOURCES = 24
_MAX_INPUTS = 8
_SHAPE_WINDOW_OPSET = 15


class SizeBuilder:
    """Builds integer scalars and vectors. It raises `Unknown` for sizes that it cannot compute."""

    def __init__(self, b: Builder, near: Iterable[Value]) -> None:
        """It draws on the values in `near`, on what they are computed from, and on the shapes of all those."""
        self.b = b
        self._tensors: list[Value] = [*islice(b.inputs, _MAX_INPUTS)]
        self._vectors: list[Value] = []
        pending = [*dict.fromkeys(near)]
        for value in islice(pending, _MAX_SOURCES):
            fact, op = b.fact(value), value.owner
            if fact.content is None:
                self._tensors.append(value)
            elif as_ints(fact.content) is None:  # Only saves time, since plain numbers are no source of sizes.
                if fact.dtype is DType.INT64 and len(fact.shape or ()) == 1:
                    self._vectors.append(value)
                if isinstance(op, Operation):
                    operands = islice(operands_of(op), _MAX_SOURCES)
                    pending += [each for each in operands if each not in pending]  # Only saves time.

    def vector(self, dims: Sequence[Dim]) -> Value:
        dims = tuple(dims)
        if (whole := self._piece(dims)) is not None:
            return whole
        pieces = []
        while dims:
            size, piece = self._longest_piece(dims)
            pieces.append(piece)
            dims = dims[size:]
        return pieces[0] if len(pieces) == 1 else self.b.Concat(*pieces, axis=0)

    def scalar(self, dim: Dim) -> Value:
        return self._element(dim, ())

    def _longest_piece(self, dims: Shape) -> tuple[int, Value]:
        """The longest prefix of `dims` that an earlier value holds or one new op gives, as its length and its value."""
        _, run = next(groupby(dims, lambda dim: isinstance(dim, int)))
        length = len([*run])
        is_at_hand = all(self._find((dim,), (1,)) for dim in dims[:length])
        for size in range(len(dims), 0, -1):
            may_build = size <= length and not is_at_hand
            piece = self._piece(dims[:size]) if may_build else self._find(dims[:size], (size,))
            # A Concat that nothing else reads is better merged into the new one.
            if piece and not (isinstance(piece.owner, ops.Concat) and piece.has_one_use()):
                return size, piece
        return 1, self._element(dims[0], (1,))

    def _find(self, dims: Shape, shape: tuple[int, ...]) -> Value | None:
        return self.b.find(DType.INT64, shape, dims)

    def _piece(self, dims: Shape, is_scalar: bool = False) -> Value | None:
        """A value with these sizes: a constant, an earlier value, or a selection from one vector or shape."""
        b, shape = self.b, () if is_scalar else (len(dims),)
        if (numbers := as_ints(dims)) is not None:
            return b.constant(numbers[0] if is_scalar else numbers, DType.INT64)
        if (found := self._find(dims, shape)) is not None:
            return found
        shapes = [
            (tensor, sizes) for tensor in self._tensors if (sizes := b.fact(tensor).shape) and set(dims) <= set(sizes)
        ]
        for tensor, sizes in () if is_scalar else shapes:
            start = sizes.index(dims[0])
            end = start + len(dims)
            if sizes == dims or (sizes[start:end] == dims and b.opset >= _SHAPE_WINDOW_OPSET):
                return b.Shape(tensor, start=start or None, end=end if end < len(sizes) else None)
        # The vectors that come last are those that the others are computed from.
        at_hand = [self._find(sizes, (len(sizes),)) for _, sizes in shapes] + self._vectors[::-1]
        source = next((each for each in at_hand if each and set(dims) <= set(b.content(each))), None)
        source = source or (b.Shape(shapes[0][0]) if shapes else None)
        if source is None:
            return None
        indices = [b.content(source).index(dim) for dim in dims]
        return b.Gather(source, b.constant(indices[0] if is_scalar else indices, DType.INT64))

    def _element(self, dim: Dim, shape: tuple[int, ...]) -> Value:
        """One size, as a scalar or a vector of one."""
        b = self.b
        if (piece := self._piece((dim,), is_scalar=not shape)) is not None:
            return piece
        assert isinstance(dim, Expr)
        other = self._find((dim,), () if shape else (1,))
        if other is not None and (other.has_more_than_one_use() or dim.atom):
            return b.Unsqueeze(other, [0]) if shape else b.Squeeze(other, [0])
        (monomial, factor), *rest = sorted(dim.terms.items(), key=lambda term: (bool(term[0]), term[1] > 0))
        if rest:
            remainder = self._element(from_terms(dict(rest)), shape)
            if factor < 0:
                return b.Sub(remainder, self._element(from_terms({monomial: -factor}), shape))
            return b.Add(remainder, self._element(from_terms({monomial: factor}), shape))
        if factor != 1 or len(monomial) > 1:
            first: Dim = factor if factor != 1 else Expr.of(monomial[-1])
            second = from_terms({monomial if factor != 1 else monomial[:-1]: 1})
            return b.Mul(self._element(second, shape), self._element(first, shape))
        match arguments_of(dim, Function.FLOOR_DIV):
            case (dividend, int(divisor)) if b.sizes.at_most(0, dividend):
                return b.Div(self._element(dividend, shape), divisor)
        raise Unknown("a size cannot be computed from the values and shapes nearby")
