"""What is known about symbols at one place in a graph, and the bounds that follow from it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onnx_opt_passes.analysis.sizes.expressions import (
    INFINITY,
    MAX_SIZE,
    Atom,
    Bounds,
    Call,
    Dim,
    Expr,
    Function,
    Symbol,
)

_PROOF_DEPTH = 4
_PROOF_STEPS = 12
"""How many case distinctions one proof may try. Without a limit, a false claim about a nested size costs thousands."""
_MISSING = object()
_FIXED_BOUNDS: dict[Function, Bounds] = {
    Function.INT32: (-(1 << 31), (1 << 31) - 1),
    Function.IS_ZERO: (0, 1),
    Function.IS_NONNEGATIVE: (0, 1),
    Function.SLICED: (0, MAX_SIZE),
    Function.POOLED: (0, MAX_SIZE),
    Function.RESIZED: (0, MAX_SIZE),
}


class Knowledge:
    """Equalities and bounds, which a scope forgets again when it ends."""

    def __init__(self) -> None:
        self.substitutions: dict[Atom, Dim] = {}
        self.learned_bounds: dict[Atom, Bounds] = {}
        self.learned_minima: dict[Dim, float] = {}
        """Lower bounds of sums that have no constant term."""
        self.exact_divisions: dict[Atom, bool] = {}
        self.cache: dict[Any, Any] = {}
        """Conclusions from the present knowledge. It is replaced by a new dictionary whenever the knowledge changes."""
        self._trail: list[tuple[dict[Any, Any], Any, Any]] = []
        self._steps_left = 0

    @property
    def amount(self) -> int:
        """How many things have been learned and not forgotten."""
        return len(self._trail)

    @contextmanager
    def scope(self) -> Iterator[None]:
        mark, cache = len(self._trail), self.cache
        try:
            yield
        finally:
            while len(self._trail) > mark:
                table, key, previous = self._trail.pop()
                if previous is _MISSING:
                    del table[key]
                else:
                    table[key] = previous
            self.cache = cache

    def record(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        self._trail.append((table, key, table.get(key, _MISSING)))
        table[key] = value
        self.cache = {}

    def bounds(self, dim: Dim) -> Bounds:
        """The least and greatest value that `dim` may have; possibly infinite."""
        if isinstance(dim, int):
            return dim, dim
        key = "bounds", dim
        if key not in self.cache:
            low: float = 0
            high: float = 0
            for monomial, coefficient in dim.terms.items():
                term: Bounds = coefficient, coefficient
                for atom in monomial:
                    term = _multiply(term, self.atom_bounds(atom))
                low, high = low + term[0], high + term[1]
            if self.learned_minima:
                offset = dim.terms.get((), 0)
                low = max(low, self.learned_minima.get(dim - offset, -INFINITY) + offset)
                high = min(high, offset - self.learned_minima.get(offset - dim, -INFINITY))
            self.cache[key] = _finite_or_far(low, -INFINITY), _finite_or_far(high, INFINITY)
        found: Bounds = self.cache[key]
        return found

    def atom_bounds(self, atom: Atom) -> Bounds:
        low, high = atom.bounds if isinstance(atom, Symbol) else self._call_bounds(atom)
        learned = self.learned_bounds.get(atom)
        return (max(low, learned[0]), min(high, learned[1])) if learned else (low, high)

    def _call_bounds(self, call: Call) -> Bounds:
        if call.function in _FIXED_BOUNDS:
            return _FIXED_BOUNDS[call.function]
        lows, highs = zip(*map(self.bounds, call.arguments))
        match call.function:
            case Function.MIN:
                return min(lows), min(highs)
            case Function.MAX:
                return max(lows), max(highs)
            case Function.BROADCAST:
                return max(lows) if min(lows) >= 1 else 0, max(highs)
        # A branch may assume that a divisor from outside is 0. It then never runs.
        if isinstance(divisor := call.arguments[1], int) and divisor > 0:
            return _divided(lows[0], divisor), _divided(highs[0], divisor)
        return min(lows[0], 0), max(highs[0], 0)

    def at_most(self, small: Dim, large: Dim) -> bool:
        """Whether `small <= large` is proven. `False` does not prove the opposite."""
        if isinstance(slack := large - small, int):
            return slack >= 0
        key = "nonnegative", slack
        if key not in self.cache:
            self._steps_left = _PROOF_STEPS
            self.cache[key] = self._is_nonnegative(slack, _PROOF_DEPTH)
        return bool(self.cache[key])

    def _is_nonnegative(self, dim: Dim, depth: int) -> bool:
        low, high = self.bounds(dim)
        if low >= 0 or high < 0 or not depth or isinstance(dim, int):
            return low >= 0
        calls = [(m[0], factor) for m, factor in dim.terms.items() if len(m) == 1 and isinstance(m[0], Call)]
        return any(self._follows_by_cases(dim, *call, depth - 1) for call in calls[:3])

    def _follows_by_cases(self, dim: Expr, call: Call, factor: int, depth: int) -> bool:
        """Whether `dim` is not negative for the values that `call`, which it has with this factor, can take."""
        if not self._steps_left:
            return False
        self._steps_left -= 1
        rest = dim - Expr.of(call) * factor
        if call.function is Function.FLOOR_DIV:
            dividend, divisor = call.arguments
            if not isinstance(divisor, int):
                return False
            worst = dividend - (divisor - 1) if factor > 0 else dividend
            return self._is_nonnegative(rest * divisor + worst * factor + (divisor - 1), depth)
        cases = (self._is_nonnegative(rest + argument * factor, depth) for argument in call.arguments)
        if call.function is (Function.MAX if factor > 0 else Function.MIN):
            return any(cases)
        return call.function in (Function.MIN, Function.MAX, Function.BROADCAST) and all(cases)


def _multiply(first: Bounds, second: Bounds) -> Bounds:
    corners = [a * b if a and b else 0 for a in first for b in second]
    return _finite_or_far(min(corners), -INFINITY), _finite_or_far(max(corners), INFINITY)


def _finite_or_far(bound: float, far: float) -> float:
    """Bounds stay small enough to meet a float's infinity in arithmetic."""
    return bound if abs(bound) < 1 << 200 else far


def _divided(bound: float, divisor: int) -> float:
    return bound if abs(bound) == INFINITY else bound // divisor
