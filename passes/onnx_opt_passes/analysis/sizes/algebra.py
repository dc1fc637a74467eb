"""Arithmetic on sizes that simplifies as far as the present knowledge allows, and learning from what must hold."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from onnx_opt_passes.analysis.sizes.expressions import (
    MAX_SIZE,
    Atom,
    Call,
    Dim,
    Expr,
    Function,
    Symbol,
    arguments_of,
    exact_quotient,
    from_terms,
    is_call,
    product,
    sort_key,
    terms_of,
    total,
)
from onnx_opt_passes.analysis.sizes.knowledge import Knowledge


class Impossible(Exception):
    """An op fails whenever it runs."""


def _call(function: Function, *arguments: Dim) -> Dim:
    return Expr.of(Call(function, arguments))


def _shifted_arguments(dim: Dim, function: Function) -> list[Dim]:
    """The arguments of `dim` as a call of `min` or `max`, such as `a + 1` and `b + 1` for `max(a, b) + 1`."""
    offset = terms_of(dim).get((), 0)
    arguments = None if function is Function.BROADCAST else arguments_of(dim - offset, function)
    return [argument + offset for argument in arguments] if arguments else [dim]


class Sizes(Knowledge):
    def __init__(self) -> None:
        super().__init__()
        self.is_learning = True
        self._is_supposing = False
        self._expanding: set[Atom] = set()

    # Simplifying

    def normal(self, dim: Dim) -> Dim:
        """`dim` in the terms that everything learned so far allows."""
        if isinstance(dim, int) or not self._trail:
            return dim
        cache = self.cache
        if dim not in cache:
            rebuilt = total([product([factor, *map(self._normal_atom, atoms)]) for atoms, factor in dim.terms.items()])
            rebuilt = self._undivide(rebuilt) if self.exact_divisions else rebuilt
            cache[dim] = dim if rebuilt == dim else rebuilt
        found: Dim = cache[dim]
        return found

    def _normal_atom(self, atom: Atom) -> Dim:
        if atom in self._expanding:
            return Expr.of(atom)
        self._expanding.add(atom)
        try:
            if atom in self.substitutions:
                return self.normal(self.substitutions[atom])
            low, high = self.atom_bounds(atom)
            if low == high or isinstance(atom, Symbol):
                return int(low) if low == high else Expr.of(atom)
            rebuilt = self._apply(atom.function, [*map(self.normal, atom.arguments)])
            return rebuilt if rebuilt == Expr.of(atom) else self.normal(rebuilt)
        finally:
            self._expanding.discard(atom)

    def _undivide(self, dim: Dim) -> Dim:
        """`q * (p // q)` is `p` where the division is known to be exact."""
        for monomial, coefficient in terms_of(dim).items():
            for atom in monomial:
                if isinstance(atom, Call) and atom in self.exact_divisions:
                    term, (dividend, divisor) = from_terms({monomial: coefficient}), atom.arguments
                    if (rest := exact_quotient(term, Expr.of(atom) * divisor)) is not None:
                        return self._undivide(dim - term + rest * dividend)
        return dim

    def _apply(self, function: Function, arguments: list[Dim]) -> Dim:
        simplifiers: dict[Function, Callable[..., Dim]] = {
            Function.FLOOR_DIV: self.floor_div,
            Function.MIN: self.min,
            Function.MAX: self.max,
            Function.BROADCAST: self._broadcast,
            Function.INT32: self.as_int32,
            Function.IS_ZERO: lambda dim: self.equal_flag(dim, 0),
            Function.IS_NONNEGATIVE: lambda dim: self.at_most_flag(0, dim),
        }
        return simplifiers[function](*arguments) if function in simplifiers else _call(function, *arguments)

    def floor_div(self, dividend: Dim, divisor: Dim) -> Dim:
        """Division by something positive, rounded down."""
        if not isinstance(divisor, int) or divisor <= 0:
            quotient = exact_quotient(dividend, divisor)
            return _call(Function.FLOOR_DIV, dividend, divisor) if quotient is None else quotient
        if isinstance(dividend, int):
            return dividend // divisor
        whole = from_terms({monomial: factor // divisor for monomial, factor in dividend.terms.items()})
        rest = dividend - whole * divisor
        if isinstance(rest, int):
            return whole
        low, high = self.bounds(rest)
        if high - low < divisor and low // divisor == high // divisor:
            return whole + int(low // divisor)
        common = math.gcd(divisor, *(factor for monomial, factor in rest.terms.items() if monomial))
        rest, divisor = (
            from_terms({monomial: factor // common for monomial, factor in rest.terms.items()}),
            divisor // common,
        )
        offset = terms_of(rest).get((), 0)
        inner = arguments_of(rest - offset, Function.FLOOR_DIV)
        if inner and isinstance(inner[1], int):
            return whole + self.floor_div(inner[0] + offset * inner[1], inner[1] * divisor)
        return whole + _call(Function.FLOOR_DIV, rest, divisor)

    def ceil_div(self, dividend: Dim, divisor: int) -> Dim:
        return self.floor_div(dividend + (divisor - 1), divisor)

    def min(self, *dims: Dim) -> Dim:
        return self._choice(Function.MIN, dims, self.at_most)

    def max(self, *dims: Dim) -> Dim:
        return self._choice(Function.MAX, dims, lambda winner, loser: self.at_most(loser, winner))

    def broadcast(self, first: Dim, second: Dim) -> Dim:
        """The size of an axis on which two operands meet."""
        if first == second or second == 1:
            return first
        if first == 1:
            return second
        if self.differ(first, 1) and self.differ(second, 1):
            return self.require_equal(first, second)
        key = "broadcast", first, second
        if key not in self.cache:
            found = self._broadcast(first, second)
            self.cache[key] = found
        result: Dim = self.cache[key]
        if isinstance(result, int):
            for dim in (first, second):
                self.learn_at_most(min(result, 1), dim)
                self.learn_at_most(dim, max(result, 1))
        return result

    def _broadcast(self, *dims: Dim) -> Dim:
        certain = [dim for dim in dims if self.differ(dim, 1)]
        if certain:
            return next((dim for dim in certain if isinstance(dim, int)), certain[0])
        return self._choice(Function.BROADCAST, dims, self._prevails)

    def _prevails(self, winner: Dim, loser: Dim) -> bool:
        """A broadcast gives `winner` unless that is 1, so it always does if `loser` is then 1 too."""
        if isinstance(loser, int) or isinstance(winner, int) or not loser.symbols <= winner.symbols:
            return loser == 1
        if self._is_supposing:  # Suppositions within suppositions would take exponential time.
            return False
        was_learning, self.is_learning, self._is_supposing = self.is_learning, True, True
        expanding, self._expanding = self._expanding, set()
        try:
            with self.scope():
                self.learn_equal(winner, 1)
                return not any(is_call(atom, Function.BROADCAST) for atom in loser.atoms()) and self.normal(loser) == 1
        finally:
            self.is_learning, self._expanding, self._is_supposing = was_learning, expanding, False

    def _choice(self, function: Function, dims: Iterable[Dim], beats: Callable[[Dim, Dim], bool]) -> Dim:
        kept: list[Dim] = []
        for dim in (each for given in dims for each in arguments_of(given, function) or [given]):
            if not any(other == dim or beats(other, dim) for other in kept):
                kept = [*(other for other in kept if not beats(dim, other)), dim]
        if len(kept) == 1:
            return kept[0]
        # Repeated clamping would otherwise nest deeper each time, and make every later proof slow.
        flat = [each for dim in kept for each in _shifted_arguments(dim, function)]
        if len(flat) > len(kept):
            return self._choice(function, flat, beats)
        return _call(function, *sorted(kept, key=sort_key))

    def as_int32(self, dim: Dim) -> Dim:
        """What is left of `dim` in 32 bits."""
        dim = without_wrapping(dim)
        if isinstance(dim, int):
            return (dim + (1 << 31)) % (1 << 32) - (1 << 31)
        low, high = self.bounds(dim)
        return dim if low >= -(1 << 31) and high < 1 << 31 else _call(Function.INT32, dim)

    def opaque(self, function: Function, *arguments: Dim) -> Dim:
        return _call(function, *arguments)

    # Deciding

    def differ(self, first: Dim, second: Dim) -> bool:
        """Whether the two are proven to be unequal in every run."""
        if isinstance(difference := second - first, int):
            return difference != 0
        key = "nonzero", difference
        if key not in self.cache:
            self.cache[key] = self.at_most(1, difference) or self.at_most(difference, -1)
        return bool(self.cache[key])

    def is_positive(self, dim: Dim) -> bool:
        return self.at_most(1, dim)

    def equal_flag(self, first: Dim, second: Dim) -> Dim:
        """1 where the two are equal and 0 where not."""
        difference = first - second
        if isinstance(difference, int) or self.differ(difference, 0):
            return int(difference == 0)
        return _call(Function.IS_ZERO, min(difference, -difference, key=sort_key))

    def at_most_flag(self, small: Dim, large: Dim) -> Dim:
        if self.at_most(small, large):
            return 1
        return 0 if self.at_most(large + 1, small) else _call(Function.IS_NONNEGATIVE, large - small)

    # Learning

    def require_equal(self, first: Dim, second: Dim) -> Dim:
        """The size that both are, given that an op fails otherwise."""
        if first == second:
            return first
        if self.differ(first, second):
            raise Impossible
        self.learn_equal(first, second)
        return second if isinstance(second, int) else first

    def learn_equal(self, first: Dim, second: Dim) -> None:
        if first == second or not self.is_learning:
            return
        zero = self._without_positive_factors(self.normal(first - second))
        if isinstance(zero, int):
            return
        atom = max((atom for monomial in zero.terms for atom in monomial), key=lambda atom: atom.order)
        factor = zero.terms.get((atom,), 0)
        if abs(factor) != 1 or sum(each == atom for each in zero.atoms()) != 1:
            self._learn_from_product(zero)
            return
        value = Expr.of(atom) - zero * factor
        low, high = self.atom_bounds(atom)
        if not low <= self.bounds(value)[1] or not self.bounds(value)[0] <= high:
            return
        self.record(self.substitutions, atom, value)
        self._learn_bounds(value, low, high)
        if isinstance(atom, Call):
            self._learn_from_call(atom, value)

    def _learn_from_product(self, zero: Expr) -> None:
        offset = zero.terms.get((), 0)
        if offset and len(zero.terms) == 2:
            # A product that is a constant other than 0 has no factor that is 0.
            self.learn_at_most(1, zero - offset if offset < 0 else offset - zero)

    def _learn_from_call(self, call: Call, value: Dim) -> None:
        first = call.arguments[0]
        match call.function, value:
            case Function.IS_ZERO, 1:
                self.learn_equal(first, 0)
            case Function.IS_ZERO, 0 if self.at_most(0, first):
                self.learn_at_most(1, first)
            case Function.IS_ZERO, 0 if self.at_most(first, 0):
                self.learn_at_most(first, -1)
            case Function.IS_NONNEGATIVE, 1:
                self.learn_at_most(0, first)
            case Function.IS_NONNEGATIVE, 0:
                self.learn_at_most(first, -1)
            case Function.MIN, _:
                for argument in call.arguments:
                    self.learn_at_most(value, argument)
            case Function.MAX, _:
                for argument in call.arguments:
                    self.learn_at_most(argument, value)

    def learn_at_most(self, small: Dim, large: Dim) -> None:
        if not self.is_learning or isinstance(slack := self.normal(large - small), int) or self.at_most(0, slack):
            return
        offset = slack.terms.get((), 0)
        variable = terms_of(slack - offset)
        ((monomial, factor), *others) = variable.items()
        if others or len(monomial) > 1:
            if self.bounds(slack)[1] >= 0:
                self.record(self.learned_minima, slack - offset, -offset)
            if not others and factor > 0 > offset and all(self.atom_bounds(atom)[0] >= 0 for atom in monomial):
                for atom in monomial:
                    self.learn_at_most(1, Expr.of(atom))
        elif factor > 0:
            self._narrow(monomial[0], -(offset // factor), math.inf)
        else:
            self._narrow(monomial[0], -math.inf, offset // -factor)

    def _narrow(self, atom: Atom, low: float, high: float) -> None:
        known = self.atom_bounds(atom)
        low, high = max(low, known[0]), min(high, known[1])
        if low > high or (low, high) == known:
            return
        self.record(self.learned_bounds, atom, (low, high))
        if isinstance(atom, Symbol):
            return
        for argument in atom.arguments:
            if atom.function is Function.MIN:
                self._learn_bounds(argument, low, math.inf)
            elif atom.function is Function.BROADCAST:
                self._learn_bounds(argument, min(low, 1), math.inf)
        if atom.function is Function.FLOOR_DIV and isinstance(divisor := atom.arguments[1], int):
            self._learn_bounds(atom.arguments[0], low * divisor, (high + 1) * divisor - 1)
        elif atom.function is Function.MAX:
            able = [argument for argument in atom.arguments if self.bounds(argument)[1] >= low]
            if len(able) == 1:
                self._learn_bounds(able[0], low, math.inf)

    def _learn_bounds(self, dim: Dim, low: float, high: float) -> None:
        if low > -MAX_SIZE // 2:
            self.learn_at_most(int(low), dim)
        if high < MAX_SIZE >> 24:
            self.learn_at_most(dim, int(high))

    def divide_exactly(self, dividend: Dim, divisor: Dim) -> Dim:
        """The quotient, given that an op fails unless there is no remainder."""
        quotient = self.floor_div(dividend, divisor)
        if isinstance(remainder := dividend - quotient * divisor, int):
            if remainder:
                raise Impossible
            return quotient
        for monomial in remainder.terms if self.is_learning else ():
            for atom in monomial:
                if isinstance(atom, Call) and is_call(atom, Function.FLOOR_DIV) and atom not in self.exact_divisions:
                    own_remainder = atom.arguments[0] - Expr.of(atom) * atom.arguments[1]
                    if isinstance(exact_quotient(remainder, own_remainder), int):
                        self.record(self.exact_divisions, atom, True)
        return quotient

    def _without_positive_factors(self, zero: Dim) -> Dim:
        if isinstance(zero, int):
            return zero
        common: Dim = math.gcd(*zero.terms.values())
        for atom in dict.fromkeys(next(iter(zero.terms))):
            if all(atom in monomial for monomial in zero.terms) and self.atom_bounds(atom)[0] > 0:
                common = common * Expr.of(atom)
        return zero if common == 1 else exact_quotient(zero, common) or zero


def without_wrapping(dim: Dim) -> Dim:
    """`dim` with the 32-bit values that it adds and multiplies taken at their full width. The low 32 bits stay."""
    if isinstance(dim, int) or not any(is_call(atom, Function.INT32) for monomial in dim.terms for atom in monomial):
        return dim

    def widened(atom: Atom) -> Dim:
        return (arguments_of(Expr.of(atom), Function.INT32) or [Expr.of(atom)])[0]

    return total(product([factor, *map(widened, atoms)]) for atoms, factor in dim.terms.items())
