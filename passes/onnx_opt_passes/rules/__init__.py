"""The built-in rules, one file for each family."""

from types import ModuleType

from onnx_opt_passes.driver.rule import Rule
from onnx_opt_passes.rules import (
    activations,
    arithmetic,
    casts,
    clamps,
    concats,
    control_flow,
    expands,
    gathers,
    logic,
    loops,
    matmuls,
    no_ops,
    normalizations,
    padding,
    sequences,
    shape_arithmetic,
    slices,
    splits,
    transposes,
    views,
    weights,
)


def rules_in(module: ModuleType) -> list[Rule]:
    """The rules that a module defines, in the order of their definition."""
    found = (each for each in vars(module).values() if isinstance(each, Rule))
    return [*dict.fromkeys(rule for rule in found if rule.function.__module__ == module.__name__)]


FAMILIES = (
    no_ops,
    normalizations,
    activations,
    control_flow,
    loops,
    sequences,
    casts,
    views,
    expands,
    shape_arithmetic,
    slices,
    concats,
    gathers,
    splits,
    transposes,
    padding,
    weights,
    matmuls,
    arithmetic,
    clamps,
    logic,
)
"""Where several rules match an op, the first in this order fires."""

RULES = tuple(rule for family in FAMILIES for rule in rules_in(family))
