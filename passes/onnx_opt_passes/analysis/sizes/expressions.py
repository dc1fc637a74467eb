"""Integer expressions in a normal form: polynomials over symbols and over calls such as `min` and `//`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from typing import TypeAlias

INFINITY = math.inf
MAX_SIZE = (1 << 63) - 1

Dim: TypeAlias = "int | Expr"
"""A size, or an element of a small integer tensor. Two that compare equal are equal in every run."""
Bounds: TypeAlias = tuple[float, float]


class Symbol:
    """An unknown integer: the size of an input, a size that depends on data, or a datum itself."""

    weight = 1
    """The number of atoms in it, counting those in the arguments of calls."""
    clamps = 0
    """How deeply `min` and `max` are nested in it."""

    def __init__(self, serial: int, bounds: Bounds, depth: int, is_size: bool = True) -> None:
        self.order = (serial, 1, "")
        self.bounds = bounds
        self.depth = depth
        """How many regions and calls enclose the place where it arises."""
        self.is_size = is_size
        self.symbols = frozenset({self})

    def __str__(self) -> str:
        return f"?{self.order[0]}"


class Function(Enum):
    FLOOR_DIV = "//"
    MIN = "min"
    MAX = "max"
    BROADCAST = "broadcast"
    """The one argument that is not 1, or 1."""
    INT32 = "int32"
    """The argument, wrapped around to 32 bits."""
    IS_ZERO = "is_zero"
    IS_NONNEGATIVE = "is_nonnegative"
    SLICED = "sliced"
    """A size of which nothing is known but that it follows from the arguments; so are the next."""
    POOLED = "pooled"
    RESIZED = "resized"


class Call:
    """A function of expressions that does not simplify."""

    def __init__(self, function: Function, arguments: tuple[Dim, ...]) -> None:
        self.function = function
        self.arguments = arguments
        inner = [argument for argument in arguments if isinstance(argument, Expr)]
        self.symbols: frozenset[Symbol] = frozenset().union(*(argument.symbols for argument in inner))
        self.weight: int = 1 + sum(argument.weight for argument in inner)
        is_clamp = function in (Function.MIN, Function.MAX)
        self.clamps: int = is_clamp + max((argument.clamps for argument in inner), default=0)
        newest = max((symbol.order[0] for symbol in self.symbols), default=0)
        # With quotes in it, the text would be escaped again at each level of nesting, and grow exponentially.
        text = f"{function.value}[{', '.join(map(sort_key, arguments))}]".replace("'", "")
        self.order = (newest, self.weight, text)
        self._hash = hash((function.value, arguments))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is Call and self.function is other.function and self.arguments == other.arguments

    def spelled(self, name_of: Callable[[Symbol], str]) -> str:
        texts = [str(each) if isinstance(each, int) else each.spelled(name_of) for each in self.arguments]
        if self.function is not Function.FLOOR_DIV:
            return f"{self.function.value}({', '.join(texts)})"
        is_bare = (isinstance(each, int) or isinstance(each.atom, Symbol) for each in self.arguments)
        return "//".join(text if bare else f"({text})" for text, bare in zip(texts, is_bare))


Atom: TypeAlias = Symbol | Call
Monomial: TypeAlias = tuple[Atom, ...]


class Expr:
    """A sum of products of atoms that is not a constant. Arithmetic that gives a constant gives an `int`."""

    __slots__ = ("_hash", "_symbols", "terms")

    def __init__(self, terms: dict[Monomial, int]) -> None:
        self.terms = terms
        self._hash = hash(frozenset(terms.items()))
        self._symbols: frozenset[Symbol] | None = None

    @staticmethod
    def of(atom: Atom) -> Expr:
        return Expr({(atom,): 1})

    @property
    def atom(self) -> Atom | None:
        """The atom that is all there is to the expression, if so."""
        if len(self.terms) != 1:
            return None
        ((monomial, coefficient),) = self.terms.items()
        return monomial[0] if coefficient == 1 and len(monomial) == 1 else None

    @property
    def symbols(self) -> frozenset[Symbol]:
        if self._symbols is None:
            self._symbols = frozenset().union(*(atom.symbols for monomial in self.terms for atom in monomial))
        return self._symbols

    @property
    def weight(self) -> int:
        return sum([atom.weight for monomial in self.terms for atom in monomial])

    @property
    def clamps(self) -> int:
        return max([atom.clamps for monomial in self.terms for atom in monomial])

    def atoms(self) -> Iterator[Atom]:
        """Every occurrence of an atom, in the arguments of calls too."""
        for monomial in self.terms:
            for atom in monomial:
                yield atom
                for argument in atom.arguments if isinstance(atom, Call) else ():
                    yield from argument.atoms() if isinstance(argument, Expr) else ()

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is Expr and self._hash == other._hash and self.terms == other.terms)

    def __add__(self, other: Dim) -> Dim:
        return self._plus(other, 1)

    def _plus(self, other: Dim, factor: int) -> Dim:
        """`self + factor * other`, with no expression in between."""
        if not other:
            return self
        terms = self.terms.copy()
        for monomial, coefficient in terms_of(other).items():
            if summed := terms.get(monomial, 0) + factor * coefficient:
                terms[monomial] = summed
            else:
                del terms[monomial]
        return _of_nonzero_terms(terms)

    def __mul__(self, other: Dim) -> Dim:
        if isinstance(other, int):
            return self if other == 1 else from_terms({monomial: n * other for monomial, n in self.terms.items()})
        terms: dict[Monomial, int] = {}
        for right, factor in other.terms.items():
            for left, coefficient in self.terms.items():
                monomial = tuple(sorted(left + right, key=_order)) if left and right else left or right
                terms[monomial] = terms.get(monomial, 0) + coefficient * factor
        return from_terms(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Dim:
        return self * -1

    def __sub__(self, other: Dim) -> Dim:
        return 0 if self is other else self._plus(other, -1)

    def __rsub__(self, other: Dim) -> Dim:
        return -self + other

    def spelled(self, name_of: Callable[[Symbol], str]) -> str:
        """The expression as text, with these names for its symbols."""
        text = ""
        for monomial, coefficient in sorted(
            self.terms.items(), key=lambda term: (term[1] < 0, not term[0], rank(term[0]))
        ):
            is_bare = len(monomial) == 1 and (coefficient == 1 or (coefficient == -1 and bool(text)))
            factors = [str(abs(coefficient))] if abs(coefficient) != 1 or not monomial else []
            for atom in monomial:
                factor = name_of(atom) if isinstance(atom, Symbol) else atom.spelled(name_of)
                factors.append(f"({factor})" if is_call(atom, Function.FLOOR_DIV) and not is_bare else factor)
            text += (" - " if coefficient < 0 else " + ") + "*".join(factors)
        return text[3:] if text[1] == "+" else f"-{text[3:]}"

    def __repr__(self) -> str:
        return self.spelled(str)


def terms_of(dim: Dim) -> Mapping[Monomial, int]:
    return dim.terms if isinstance(dim, Expr) else {(): dim} if dim else {}


def from_terms(terms: Mapping[Monomial, int]) -> Dim:
    return _of_nonzero_terms({monomial: coefficient for monomial, coefficient in terms.items() if coefficient})


def _of_nonzero_terms(terms: dict[Monomial, int]) -> Dim:
    return terms.get((), 0) if len(terms) <= (() in terms) else Expr(terms)


def total(dims: Iterable[Dim]) -> Dim:
    terms: dict[Monomial, int] = {}
    for dim in dims:
        for monomial, coefficient in terms_of(dim).items():
            terms[monomial] = terms.get(monomial, 0) + coefficient
    return from_terms(terms)


def product(dims: Iterable[Dim]) -> Dim:
    number = 1
    symbolic: Dim = 1
    for dim in dims:
        if isinstance(dim, int):
            number *= dim
        else:
            symbolic = dim * symbolic
    return symbolic * number


def is_call(atom: Atom | None, function: Function) -> bool:
    return isinstance(atom, Call) and atom.function is function


def arguments_of(dim: Dim, function: Function) -> tuple[Dim, ...] | None:
    """The arguments, if `dim` is exactly a call of `function`."""
    atom = dim.atom if isinstance(dim, Expr) else None
    return atom.arguments if isinstance(atom, Call) and atom.function is function else None


def rank(monomial: Monomial) -> tuple[object, ...]:
    """Orders monomials by degree and then by their atoms, which multiplication preserves."""
    return len(monomial), [atom.order for atom in reversed(monomial)]


def sort_key(dim: Dim) -> str:
    """The same in every run of the program, unlike a hash."""
    return str(sorted((rank(monomial), coefficient) for monomial, coefficient in terms_of(dim).items()))


def exact_quotient(dividend: Dim, divisor: Dim) -> Dim | None:
    """The polynomial that gives `dividend` when multiplied by `divisor`, if there is one."""
    if divisor == 0:
        return None
    lead = max(terms_of(divisor), key=rank)
    quotient: Dim = 0
    while dividend != 0:
        monomial = max(terms_of(dividend), key=rank)
        factor, remainder = divmod(terms_of(dividend)[monomial], terms_of(divisor)[lead])
        rest = list(monomial)
        for atom in lead:
            if atom not in rest:
                return None
            rest.remove(atom)
        if remainder:
            return None
        term = from_terms({tuple(rest): factor})
        quotient, dividend = quotient + term, dividend - term * divisor
    return quotient


def _order(atom: Atom) -> tuple[int, int, str]:
    return atom.order
