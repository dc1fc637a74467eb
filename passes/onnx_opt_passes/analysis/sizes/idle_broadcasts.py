"""Proving that a broadcast changes nothing, from a later Reshape that finds as many elements as there were before."""

from __future__ import annotations

from onnx_opt_passes.analysis.sizes.algebra import Sizes
from onnx_opt_passes.analysis.sizes.expressions import Dim, Expr, Function, arguments_of, product, terms_of


def learn_idle_broadcasts(sizes: Sizes, after: Dim, before: Dim) -> None:
    """From `broadcast(a, c) * broadcast(b, d) = a * b > 0`, learn that the broadcasts are a and b.

    A broadcast that is not 0 is at least as large as each of its operands, so none of them can have grown.
    """
    if len(terms_of(after)) != 1 or len(terms_of(before)) != 1 or not sizes.is_positive(before):
        return
    ((grown, factor),), ((original, _),) = terms_of(after).items(), terms_of(before).items()
    unmatched: list[Dim] = [*map(Expr.of, original)]
    pairs: list[tuple[Dim, Dim]] = []
    for size in map(Expr.of, grown):
        sources = [size, *(arguments_of(size, Function.BROADCAST) or ())]
        if (source := next((each for each in sources if each in unmatched), None)) is None:
            return
        unmatched.remove(source)
        pairs.append((size, source))
    if factor * product([source for _, source in pairs]) == before and all(sizes.at_most(0, size) for size, _ in pairs):
        for pair in pairs:
            sizes.learn_equal(*pair)
