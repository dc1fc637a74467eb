# RUN: %pytest %s
"""`-O` keeps the properties in support/graphs/properties.py on random graphs. docs/fuzzing.md describes long runs."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import onnx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphs.properties import examine
from graphs.recipes import MAX_STEPS, Recipe, build, loadable_opsets
from graphs.sandbox import Died, Sandbox, enter_stage
from graphs.shrinking import shrink
from graphs.splicing import specimens
from graphs.steps import EXACT

seeds = st.integers(0, 2**32)
recipes = st.builds(Recipe, seeds, st.lists(seeds, max_size=MAX_STEPS, unique=True).map(tuple))


@pytest.fixture(scope="module")
def sandbox():
    specimens()
    with Sandbox() as each:
        yield each


@settings(max_examples=300, derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck])
@given(recipes)
def test_properties(sandbox, recipe):
    outcome = examine(sandbox, recipe)
    assert not outcome.fault, f"{outcome.fault}\n{outcome.details}\n{onnx.printer.to_text(outcome.case.model)}"


def test_most_seeds_give_a_graph_that_is_rewritten(sandbox):
    outcomes = [examine(sandbox, Recipe.from_seed(seed)) for seed in range(50)]
    assert sum(bool(outcome.fired) for outcome in outcomes) >= 30


def features_of(seed):
    enter_stage("building", seconds=3)  # A mutated Loop may never end.
    case = build(Recipe.from_seed(seed))
    if case is None:
        return set()
    model, opset = case.model, case.model.opset_import[0].version
    named = {
        feed[value.name].shape[axis]
        for feed in case.feeds[:1]
        for value in model.graph.input
        for axis, dim in enumerate(value.type.tensor_type.shape.dim)
        if dim.dim_param == "n"
    }
    features = {
        "older function": any(each.opset_import[0].version < opset for each in model.functions),
        "lying name": len(named) > 1,
        "exact arithmetic": any(EXACT in node.name for node in model.graph.node),
        "twin quantizers": sum(node.op_type == "QuantizeLinear" for node in model.graph.node) > 1,
    }
    return {opset, *(name for name, is_present in features.items() if is_present)}


def test_every_opset_and_hazard_is_drawn(sandbox):
    opsets = sandbox.call(loadable_opsets)
    assert {*range(7, 29)} <= {*opsets}
    missing = {*opsets, "older function", "lying name", "exact arithmetic", "twin quantizers"}
    for seed in range(2000):
        with suppress(Died):
            missing -= sandbox.call(features_of, seed)
        if not missing:
            break
    assert not missing


def test_a_wrong_rule_is_found_named_and_reduced(sandbox):
    rules = [Path(__file__).parent / "Inputs" / "careless_rule.py"]
    fault = "same_outputs: drop_any_sum"
    outcomes = ((recipe, examine(sandbox, recipe, rules)) for recipe in map(Recipe.from_seed, range(1000)))
    recipe, outcome = next(
        each for each in outcomes if each[1].fault == fault and len(each[1].case.model.graph.node) > 3
    )
    small = shrink(sandbox, recipe, outcome, rules).case
    assert len(small.model.graph.node) <= 2
    assert examine(sandbox, recipe, rules, small).fault == fault


def crash():
    enter_stage("crashing")
    os.kill(os.getpid(), signal.SIGSEGV)


def test_a_crash_is_survived(sandbox):
    with pytest.raises(Died, match="while crashing"):
        sandbox.call(crash)
    assert sandbox.call(abs, -1) == 1
