"""Holding what the shape analysis claims against the values of a real run."""

import math

import numpy as np

from onnx_dialect import model
from onnx_dialect.labels import value_name
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.facts import NO_ELEMENTS, VARIES
from onnx_opt_passes.analysis.sizes.expressions import Call, Function

_MEANINGS = {
    Function.FLOOR_DIV: lambda a, b: a // b if b else None,
    Function.MIN: min,
    Function.MAX: max,
    Function.BROADCAST: lambda *sizes: next((size for size in sizes if size != 1), 1),
    Function.INT32: lambda a: (a + 2**31) % 2**32 - 2**31,
    Function.IS_ZERO: lambda a: int(a == 0),
    Function.IS_NONNEGATIVE: lambda a: int(a >= 0),
}


class Claims:
    """About the values of the main graph, by name."""

    def __init__(self, module):
        function = model.main_graph(module)
        block, self._known = function.body.block, Analysis(function, model.local_functions(module))
        self._known.visit(block)
        values = (*block.args, *(result for op in block.ops for result in op.results))
        self.facts = {value_name(value): self._known.fact(value) for value in values}

    def check(self, run):
        """Raise `AssertionError` unless some numbers for the symbols make all claims about `run`'s values true."""
        numbers = {}
        pairs = [
            (name, *pair) for name, fact in self.facts.items() if name in run for pair in _pairs(name, fact, run[name])
        ]
        for name, dim, actual in pairs:
            if not isinstance(dim, int) and dim.atom and _value(dim, numbers) is None:
                numbers[dim.atom] = actual
            low, high = self._known.sizes.bounds(dim)
            assert low <= actual <= high, f"{name}: {dim} is said to be in [{low}, {high}], but is {actual}"
        unsolved = {}
        for name, dim, actual in pairs:
            claimed = _value(dim, numbers)
            claimed = unsolved.setdefault(dim, actual) if claimed is None else claimed
            assert claimed == actual, f"{name}: {dim} comes to {claimed}, but is {actual}"


def _pairs(name, fact, value):
    """Each size and element that `fact` states, with what it is in `value`."""
    if fact.element is not None:
        items = value if isinstance(value, list) else [] if value is None else [value]
        assert fact.element is not NO_ELEMENTS or not items, f"{name} is said to be empty"
        for item in items:
            yield from _pairs(name, fact.element, item)
    elif isinstance(value, np.ndarray):
        # ONNX Runtime may hand 8-bit floats over as bytes.
        is_float8_as_bytes = fact.dtype.is_float and fact.dtype.bits == 8 and value.dtype == np.uint8
        assert not fact.dtype or is_float8_as_bytes or value.dtype == fact.dtype.numpy, (
            f"{name} is {value.dtype}, not {fact.dtype}"
        )
        if fact.shape is not None:
            assert len(fact.shape) == value.ndim, f"{name} has the shape {value.shape}, not {fact.shape}"
            yield from (pair for pair in zip(fact.shape, value.shape) if pair[0] != VARIES)
        yield from zip(fact.content or (), map(int, value.flat))


def _value(dim, numbers):
    if isinstance(dim, int):
        return dim
    terms = [[factor, *(_atom_value(atom, numbers) for atom in atoms)] for atoms, factor in dim.terms.items()]
    return None if any(None in term for term in terms) else sum(map(math.prod, terms))


def _atom_value(atom, numbers):
    if isinstance(atom, Call) and atom.function in _MEANINGS:
        arguments = [_value(each, numbers) for each in atom.arguments]
        if None not in arguments:
            return _MEANINGS[atom.function](*arguments)
    return numbers.get(atom)
