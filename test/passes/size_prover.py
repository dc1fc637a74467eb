# RUN: %pytest %s
"""Whatever the size algebra claims must hold when its symbols take every value in a small range.

Each trial builds random expressions, and computes their true values for all those assignments with NumPy. When the
prover learns something, the assignments that contradict it are dropped, as the runs that fail would be.
"""

import operator
import random
from contextlib import suppress
from functools import reduce

import numpy as np
import pytest

from onnx_opt_passes.analysis.shapes.indexing import slice_window
from onnx_opt_passes.analysis.sizes.algebra import Impossible, Sizes
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Expr, Function, Symbol, exact_quotient

TRIALS = 40
SIZES = [0, 1, 2, 3, 4, 6, 9, 2**31 + 1]
SYMBOLS = [((0, MAX_SIZE), SIZES), ((0, MAX_SIZE), SIZES[:-1]), ((0, MAX_SIZE), SIZES[:4]), ((-3, 2), range(-3, 3))]
GRID = [axis.ravel() for axis in np.meshgrid(*(values for _, values in SYMBOLS))]


def flag(condition):
    return condition.astype(np.int64)


def slice_length(size, start, end, step):
    """As the specification of Slice clamps its bounds."""
    start, end = (np.where(index < 0, index + size, index) for index in (start, end))
    forward = np.clip(end, 0, size) - np.clip(start, 0, size)
    backward = np.clip(start, 0, size - 1) - np.clip(end, -1, size - 1)
    return np.maximum(-(-np.where(step > 0, forward, backward) // abs(step)), 0)


MEANINGS = {
    Function.FLOOR_DIV: lambda a, b: a // np.where(b == 0, 1, b),
    Function.MIN: lambda *each: reduce(np.minimum, each),
    Function.MAX: lambda *each: reduce(np.maximum, each),
    Function.BROADCAST: lambda *each: reduce(lambda a, b: np.where(a == 1, b, a), each),
    Function.INT32: lambda a: (a + 2**31) % 2**32 - 2**31,
    Function.IS_ZERO: lambda a: flag(a == 0),
    Function.IS_NONNEGATIVE: lambda a: flag(a >= 0),
    Function.SLICED: slice_length,
}


class Trial:
    def __init__(self, seed):
        self.random, self.sizes = random.Random(seed), Sizes()
        self.atoms = {Symbol(serial, bounds, 0): GRID[serial] for serial, (bounds, _) in enumerate(SYMBOLS)}
        self.known = [(Expr.of(symbol), values) for symbol, values in self.atoms.items()]
        self.possible = np.ones(len(GRID[0]), bool)
        self.history, self.evaluated = [], {}

    def values(self, dim):
        if isinstance(dim, int):
            return np.full(len(GRID[0]), dim)
        if dim not in self.evaluated:
            terms = (reduce(operator.mul, map(self.atom_values, atoms), factor) for atoms, factor in dim.terms.items())
            self.evaluated[dim] = sum(terms)
        return self.evaluated[dim]

    def atom_values(self, atom):
        if atom not in self.atoms:
            self.atoms[atom] = MEANINGS[atom.function](*map(self.values, atom.arguments))
        return self.atoms[atom]

    def holds(self, condition, claim):
        assert condition[self.possible].all(), "\n".join([*self.history, f"wrongly claimed: {claim}"])

    def assume(self, condition):
        self.possible = self.possible & condition

    def pick(self):
        if self.random.random() < 0.3:
            number = self.random.choice([-2, -1, 0, 1, 1, 2, 2, 3, 4, 6])
            return number, self.values(number)
        dim, values = self.random.choice(self.known[-self.random.choice([2, 4, 100]) :])
        return self.sizes.normal(dim), values

    def apply(self, name, a, x, b, y):
        """The prover's result for the operands `a` and `b`, and the true one for their values `x` and `y`."""
        sizes = self.sizes
        match name:
            case "add" | "sub" | "mul":
                return getattr(operator, name)(a, b), getattr(operator, name)(x, y)
            case "min" | "max":
                return getattr(sizes, name)(a, b), MEANINGS[Function(name)](x, y)
            case "floor_div" if b != 0 and sizes.at_most(0, b):
                self.assume(y > 0)
                return sizes.floor_div(a, b), MEANINGS[Function.FLOOR_DIV](x, y)
            case "divide_exactly" if sizes.is_positive(b):
                quotient = MEANINGS[Function.FLOOR_DIV](x, y)
                self.assume(quotient * y == x)
                return sizes.divide_exactly(a, b), quotient
            case "exact_quotient" if (quotient := exact_quotient(a, b)) is not None:
                return quotient * b, x
            case "as_int32":
                return sizes.as_int32(a), MEANINGS[Function.INT32](x)
            case "equal_flag":
                return sizes.equal_flag(a, b), flag(x == y)
            case "at_most_flag":
                return sizes.at_most_flag(a, b), flag(x <= y)
            case "broadcast" if sizes.at_most(0, a) and sizes.at_most(0, b):
                self.assume((x == y) | (x == 1) | (y == 1))
                return sizes.broadcast(a, b), np.where(x == 1, y, x)
            case "slice" if sizes.at_most(0, a):
                (end, z), step = self.pick(), self.random.choice([1, 1, 2, -1, -3])
                self.history.append(f"  to {end} by {step}")
                self.assume((abs(y) < 2**31 - 1) & (abs(z) < 2**31 - 1))
                return slice_window(sizes, a, b, end, step).count, slice_length(x, y, z, step)
            case "require_equal":
                self.assume(x == y)
                return sizes.require_equal(a, b), x
            case "learn_at_most":
                self.assume(x <= y)
                sizes.learn_at_most(a, b)
        return a, x

    def step(self):
        name = self.random.choice(OPERATIONS)
        (a, x), (b, y) = self.pick(), self.pick()
        self.history.append(f"{name}({a}, {b})")
        try:
            dim, values = self.apply(name, a, x, b, y)
        except Impossible:
            self.holds(~self.possible, "it always fails")
            raise
        self.holds(self.values(dim) == values, f"it is {dim}")
        # Sizes are assumed to stay far from the ends of 64 bits.
        if isinstance(dim, Expr) and dim.weight < 20 and (abs(values) < 2**38).all():
            self.known.append((dim, values))

    def check(self):
        for dim, values in self.known:
            normal = self.sizes.normal(dim)
            self.holds(self.values(normal) == values, f"{dim} is {normal}")
            low, high = self.sizes.bounds(normal)
            self.holds((low <= values) & (values <= high), f"{normal} is in [{low}, {high}]")
        for _ in range(12):
            (a, x), (b, y) = self.pick(), self.pick()
            if self.sizes.at_most(a, b):
                self.holds(x <= y, f"{a} <= {b}")
            if self.sizes.differ(a, b):
                self.holds(x != y, f"{a} != {b}")

    def run(self, steps):
        for _ in range(steps):
            self.step()
        self.check()

    def run_in_a_scope(self, steps):
        """Nothing that is learned in it may be claimed afterwards."""
        outer = self.possible, [*self.known]
        self.history.append("{")
        with suppress(Impossible), self.sizes.scope():
            self.run(steps)
        self.history.append("}")
        self.possible, self.known = outer
        self.check()


OPERATIONS = [
    *["add", "sub", "mul", "min", "max", "floor_div", "broadcast"] * 2,
    *["divide_exactly", "exact_quotient", "as_int32", "equal_flag", "at_most_flag", "slice"],
    *["require_equal", "learn_at_most"] * 2,
]


@pytest.mark.parametrize("first_seed", range(0, 10_000_000, 2_000_000))
def test_claims_hold(first_seed):
    for seed in range(first_seed, first_seed + TRIALS):
        trial = Trial(seed)
        with suppress(Impossible):
            for _ in range(3):
                trial.run(4)
                trial.run_in_a_scope(4)


def test_a_false_claim_is_noticed(monkeypatch):
    monkeypatch.setattr(Sizes, "differ", lambda self, first, second: first != second)
    with pytest.raises(AssertionError, match="wrongly claimed"):
        test_claims_hold(0)
