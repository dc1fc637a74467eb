"""Proving that a size never broadcasts, by supposing that it does and finding an op that then fails.

The forward analysis cannot tell that a mask has no larger batch than the data, since it is a Reshape or an Add further
down that would fail. Such arguments count elements, so they only hold for runs in which the tensors are not empty.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.facts import Fact
from onnx_opt_passes.analysis.sizes.algebra import Impossible, Sizes
from onnx_opt_passes.analysis.sizes.expressions import Dim, product

_OPS_BEFORE, _OPS_AFTER = 120, 240
"""How far from an op a contradiction is looked for. That covers the rest of a transformer's layer and the next one."""
_MAX_FAILED_SEARCHES = 12
"""For each block. This keeps the time linear where every layer asks a new question that has no answer."""


class _ForkedSizes(Sizes):
    """A copy of what is known about sizes, which may learn without affecting the original."""

    def __init__(self, known: Sizes) -> None:
        vars(self).update({name: copy(value) for name, value in vars(known).items() if name != "cache"})
        self.cache, self.is_learning = {}, True

    def require_equal(self, first: Dim, second: Dim) -> Dim:
        if self.differ(self._without_positive_factors(self.normal(first - second)), 0):
            raise Impossible
        return super().require_equal(first, second)


class _Fork(Analysis):
    """An analysis that starts from the facts of another. It raises `Impossible` at an op that cannot run."""

    def __init__(self, parent: Analysis) -> None:
        vars(self).update(vars(parent))
        self.sizes, self._parent, self._facts = _ForkedSizes(parent.sizes), parent, {}

    def fact(self, value: Value) -> Fact:
        return super().fact(value) if value in self._facts else self._normal(self._parent.fact(value))

    def mark_impossible(self) -> None:
        raise Impossible

    def count_elements(self, op: ops.Reshape) -> None:
        """Learn that `op` keeps the number of elements, which says more once a side is known not to be empty."""
        before, after = self.fact(op.data).shape, self.fact(op.result).shape
        if before is None or after is None:
            return
        sizes = self.sizes
        if not any(all(map(sizes.is_positive, shape)) for shape in (before, after)):
            return
        for size in before + after:
            sizes.learn_at_most(1, size)
        sizes.require_equal(product(before), product(after))
        # Equal products have equal factors if broadcasting can only have made those of one side larger.
        wide, narrow = ([size for size in shape if not isinstance(size, int)] for shape in (before, after))
        if len(wide) == len(narrow) and product(before) * product(narrow) == product(after) * product(wide):
            pairs = [*zip(wide, narrow)]
            for large, small in pairs if all(sizes.broadcast(*pair) == pair[0] for pair in pairs) else ():
                sizes.learn_equal(large, small)


class NonEmptyRuns:
    """What holds for the sizes in one block, in the runs in which given sizes are not 0."""

    def __init__(self, analysis: Analysis) -> None:
        self._known = _Fork(analysis)
        self._unproven: set[tuple[Dim, Dim]] = set()

    def assume_positive(self, sizes: Iterable[Dim]) -> None:
        for size in sizes:
            self._known.sizes.learn_at_most(1, size)

    def normal(self, size: Dim) -> Dim:
        return self._known.sizes.normal(size)

    def count_elements_near(self, op: Operation) -> None:
        """Learn from the Reshapes around `op`, which may settle a size that one of them gives as -1."""
        for each in _ops_near(op):
            if isinstance(each, ops.Reshape):
                self._known.count_elements(each)

    def never_broadcasts(self, size: Dim, wide: Dim, near: Operation | None = None) -> bool:
        """Whether `size`, which is either 1 or `wide`, is always `wide`. The proof may use the ops around `near`."""
        size, wide = self.normal(size), self.normal(wide)
        if size == wide:
            return True
        if not self._refutes(size, wide, ()):
            if near is None or (size, wide) in self._unproven or len(self._unproven) >= _MAX_FAILED_SEARCHES:
                return False
            self.count_elements_near(near)
            if not self._refutes(self.normal(size), self.normal(wide), _ops_near(near)):
                self._unproven.add((self.normal(size), self.normal(wide)))
                return False
        self._known.sizes.learn_equal(size, wide)
        return True

    def _refutes(self, size: Dim, wide: Dim, operations: Iterable[Operation]) -> bool:
        """Whether `size` cannot be 1 while `wide` is more, given that these ops run."""
        supposed = _Fork(self._known)
        sizes = supposed.sizes
        try:
            sizes.require_equal(size, 1)
            if sizes.at_most(sizes.normal(wide), 1):
                return True
            sizes.learn_at_most(2, wide)
            for op in operations:
                known = [supposed.fact(result).shape for result in op.results]
                supposed.infer(op)
                for old, result in zip(known, op.results):
                    for before, after in zip(old or (), supposed.fact(result).shape or ()):
                        sizes.require_equal(before, after)
        except Impossible:
            return True
        return False


def _ops_near(op: Operation) -> Iterator[Operation]:
    """The nodes without regions that stand around `op` in its block, in order."""
    before, after = [*_nodes_from(op, "prev_op", _OPS_BEFORE)], _nodes_from(op.next_op, "next_op", _OPS_AFTER)
    yield from reversed(before)
    yield from after


def _nodes_from(op: Operation | None, link: str, count: int) -> Iterator[Operation]:
    while op is not None and count:
        if isinstance(op, ops.Node) and type(op) is not ops.Constant and not op.regions:
            count -= 1
            yield op
        op = getattr(op, link)
