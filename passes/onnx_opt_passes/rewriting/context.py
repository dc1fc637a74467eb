"""What the builder, the rewriter and folding know about the function that they work on."""

from __future__ import annotations

from dataclasses import dataclass, field

from xdsl.ir import Operation

from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.numbering import Available
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.session import Session

MIN_FOLD_LIMIT = 1024
"""A rule may always grow the model by this many bytes."""


@dataclass(frozen=True)
class RewriteContext:
    """It lasts for one sweep over the function."""

    session: Session
    analysis: Analysis
    effects: Effects
    exact_ops: set[Operation]
    """The ops whose floats may not differ even by rounding."""
    fold_limit: int = MIN_FOLD_LIMIT
    available: Available = field(default_factory=Available)
