"""The conversion patterns, one file for each family. They are rules that only apply to an op that is not legal."""

from functools import cache

from onnx_opt_passes.rewriting.rule import Rule, rules_in

_FAMILIES = (
    *("idle_attributes", "powers", "scalar_math", "wider_types", "changed_meanings", "newer_options", "computed_axes"),
    *("resizes", "windows", "quantization", "newer_lookups", "bit_operations", "fourier"),
    *("activation_functions", "attention", "einsum", "gemm", "norms", "recurrent", "selections", "static_indices"),
    "grids",
    "truth_values",
    "unrolling",
    "function_bodies",
)
"""Where several patterns match an op, the first in this order that gives legal ops is taken."""


@cache
def conversion_patterns() -> tuple[Rule, ...]:
    return rules_in(__name__, _FAMILIES)
