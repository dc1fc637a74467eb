# RUN: %pytest %s
"""Every rule has a FileCheck case in which it fires, and one in which it must not."""

from pathlib import Path

import pytest

from onnx_opt_passes.rules import built_in_rules
from same_outputs import expectations

CASES = {case for path in Path(__file__).parent.glob("*.mlir") for case in expectations(path.read_text())}


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.name)
def test_rule_has_both_cases_and_an_equation(rule):
    assert {(rule.name, True), (rule.name, False)} <= CASES
    assert "->" in rule.equation


def test_names_are_unique():
    assert len({rule.name for rule in built_in_rules()}) == len(built_in_rules())
