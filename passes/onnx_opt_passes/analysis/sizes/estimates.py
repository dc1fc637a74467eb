"""A typical number for a symbolic size, for comparing costs. Nothing may be proven from it."""

from __future__ import annotations

import math

from onnx_opt_passes.analysis.sizes.expressions import Atom, Dim, Function, Symbol
from onnx_opt_passes.analysis.sizes.knowledge import Knowledge

_TYPICAL_SIZE = 64


def typical_size(size: Dim, knowledge: Knowledge) -> int:
    """The size when each symbol is 64, or as near to that as its bounds allow."""
    return size if isinstance(size, int) else max(_estimate(size, knowledge), 1)


def _estimate(dim: Dim, knowledge: Knowledge) -> int:
    if isinstance(dim, int):
        return dim
    key = "estimate", dim
    if key not in knowledge.cache:
        terms = dim.terms.items()
        knowledge.cache[key] = sum(factor * math.prod(_of_atom(a, knowledge) for a in atoms) for atoms, factor in terms)
    return int(knowledge.cache[key])


def _of_atom(atom: Atom, knowledge: Knowledge) -> int:
    low, high = knowledge.atom_bounds(atom)
    if isinstance(atom, Symbol):
        return int(min(max(_TYPICAL_SIZE, low), high))
    first, *others = (_estimate(argument, knowledge) for argument in atom.arguments)
    match atom.function:
        case Function.FLOOR_DIV:
            first //= max(others[0], 1)
        case Function.MIN:
            first = min(first, *others)
        case Function.MAX | Function.BROADCAST:
            first = max(first, *others)
    return int(min(max(first, low), high))
