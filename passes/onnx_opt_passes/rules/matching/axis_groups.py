"""Carrying a permutation of axes across a view that merges or splits some of them."""

from __future__ import annotations

from itertools import pairwise

from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.rules.matching.permutations import Perm


def across_view(perm: Perm, shape: Shape, viewed: Shape) -> Perm | None:
    """The permutation that moves the elements of a view as `perm` moves those of a tensor of `shape`.

    `perm` moves runs of neighbouring axes as blocks. There is no answer if an axis of the view spans two of them.
    """
    starts = [axis for previous, axis in pairwise((-2, *perm)) if axis != previous + 1]
    blocks: dict[int, range] = {}
    position = 0
    for start, end in pairwise([*sorted(starts), len(shape)]):
        size = product(shape[start:end])
        ends = range(position, len(viewed) + 1) if end < len(shape) else [len(viewed)]
        stop = next((each for each in ends if product(viewed[position:each]) == size), None)
        if stop is None:
            return None
        blocks[start], position = range(position, stop), stop
    return tuple(axis for start in starts for axis in blocks[start])
