"""What happened in a run, as plain data."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, field
from typing import Literal, TypeAlias

from onnx_dialect.errors import printable

Outcome: TypeAlias = Literal["same", "different", "could not check"]


@dataclass
class Port:
    name: str
    type: str
    """Such as `float[batch, 3]`."""


@dataclass
class ModelSummary:
    inputs: list[Port] = field(default_factory=list)
    outputs: list[Port] = field(default_factory=list)
    ops: dict[str, int] = field(default_factory=dict)
    """By type, in subgraphs and local functions too. Constants do not count."""
    nodes: int = 0
    bytes: int | None = None
    """Of its files, where it has any."""
    multiply_adds: int = 0
    """In one run, with 64 for each open size."""


@dataclass
class OutputError:
    """How far one output is from the original's, at worst over all inputs tried."""

    name: str
    absolute: float
    relative: float
    same: bool
    note: str = ""

    def describe(self) -> str:
        errors = f"error {self.absolute:.2g}, relative {self.relative:.2g}"
        return f"{printable(self.name)}: {errors}" + (f" ({self.note})" if self.note else "")


@dataclass
class Verification:
    outcome: Outcome
    message: str = ""
    runs: int = 0
    outputs: list[OutputError] = field(default_factory=list)
    rule: str | None = None
    """On a difference, the rule of the first rewrite that causes it."""
    node: str | None = None
    shapes: list[dict[str, list[int]]] = field(default_factory=list)
    """For each run, the shapes of the inputs that have open sizes."""
    untaken_branches: list[str] = field(default_factory=list)
    """The branches and loop bodies that were rewritten, but that no run entered."""
    inner_values: int = 0
    """How many values inside the model were compared, because its outputs alone did not settle the matter."""


@dataclass
class Duration:
    """In seconds. Half of the measurements lie between `low` and `high`."""

    median: float
    low: float
    high: float

    def describe(self) -> str:
        factor, unit = (1, "s") if self.median >= 1 else (1e3, "ms") if self.median >= 1e-3 else (1e6, "us")
        median, low, high = (f"{each * factor:.{2 if self.median * factor < 10 else 1}f}" for each in astuple(self))
        return f"{median} {unit} ({low} to {high})"


@dataclass
class Timings:
    before: Duration
    after: Duration
    speedup: float
    """The median, over the rounds, of the original's time divided by the result's."""
    rounds: int

    def describe(self) -> str:
        return f"{self.before.describe()} -> {self.after.describe()}, {self.speedup:.2f}x in {self.rounds} rounds"


@dataclass
class Workload:
    shapes: dict[str, list[int]]
    """Those of the inputs."""
    latency: Timings


@dataclass
class Benchmark:
    load: Timings
    workloads: list[Workload]


@dataclass
class Report:
    """Pass one to `optimize` as `report=` to have it filled in."""

    before: ModelSummary = field(default_factory=ModelSummary)
    after: ModelSummary = field(default_factory=ModelSummary)
    rewrites: dict[str, int] = field(default_factory=dict)
    """How often each rule fired."""
    remarks: list[str] = field(default_factory=list)
    """Why something was left."""
    suggestions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    timings: list[tuple[str, float]] = field(default_factory=list)
    """The seconds that each step took, in order."""
    verification: Verification | None = None
    explanations: list[str] = field(default_factory=list)
    """Why the rules named in `explain` did not fire."""
    benchmark: Benchmark | None = None

    @property
    def seconds(self) -> float:
        return sum(seconds for _, seconds in self.timings)

    def to_json(self) -> str:
        return as_json(asdict(self) | {"seconds": self.seconds})


def as_json(fields: object) -> str:
    # JSON has no infinity, so an error without bound becomes null.
    plain = json.loads(json.dumps(fields), parse_constant=lambda _: None)
    return json.dumps(plain, indent=2, ensure_ascii=False) + "\n"


@contextmanager
def timed(report: Report, step: str) -> Iterator[None]:
    start = time.perf_counter()
    try:
        yield
    finally:
        report.timings.append((step, time.perf_counter() - start))
