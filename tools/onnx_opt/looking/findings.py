"""What inspecting a model and comparing two have found, as plain data."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field

from onnx_opt.report import Benchmark, ModelSummary, OutputError, Verification, as_json


@dataclass
class Weights:
    """The tensors of one element type that a model stores."""

    tensors: int = 0
    elements: int = 0
    bytes: int = 0


@dataclass
class Lack:
    """Something in a model that a runtime cannot be relied on to run."""

    reason: str
    op: str | None = None
    """Its type, or `None` if the reason concerns the whole model."""
    nodes: int = 0
    first_node: str | None = None


@dataclass(kw_only=True)
class Inspection(ModelSummary):
    """What `inspect` returns."""

    ir_version: int | None
    opsets: dict[str, int]
    producer: str
    inputs_with_defaults: int
    """These are not among the `inputs`."""
    functions: int
    subgraphs: int
    weights: dict[str, Weights]
    """By element type."""
    data_files: list[str]
    target: str
    lacks: list[Lack]
    is_analyzed: bool
    """If not, no multiply-adds were counted and no op was checked against the target."""
    warnings: list[str]

    def to_json(self) -> str:
        return as_json(asdict(self))


@dataclass
class Divergence:
    """The first value that two models have under one name, and whose difference reaches an output."""

    value: OutputError
    node_before: str
    node_after: str


@dataclass
class ModelComparison:
    """What `compare` returns. The fields that a `Report` has too mean the same here."""

    before: ModelSummary
    after: ModelSummary
    verification: Verification
    interface: list[str] = field(default_factory=list)
    """How the inputs and outputs differ."""
    divergence: Divergence | None = None
    benchmark: Benchmark | None = None
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        return as_json(asdict(self))
