"""The built-in rules, one file for each family."""

from functools import cache

from onnx_opt_passes.rewriting.rule import Rule, rules_in

_FAMILIES = (
    "no_ops",
    "normalizations",
    "activations",
    "rotary_embeddings",
    "control_flow",
    "loops",
    "sequences",
    "casts",
    "quantized_weights",
    "views",
    "expands",
    "shape_arithmetic",
    "slices",
    "concats",
    "gathers",
    "splits",
    "narrowing",
    "transposes",
    "padding",
    "resizes",
    "weights",
    "linear_algebra",
    "one_hots",
    "attention",
    "matmuls",
    "convolutions",
    "arithmetic",
    "clamps",
    "logic",
)
"""Where several rules match an op, the first in this order fires."""


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """In the order of their definition. Only a run that needs them waits for their import."""
    return rules_in(__name__, _FAMILIES)
