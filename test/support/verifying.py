"""Running `--verify` on a model in ONNX text, with or without rules that are wrong on purpose."""

from pathlib import Path

import pytest

import onnx_opt
from models import parse
from onnx_opt import OutputsDiffer

WRONG = Path(__file__).parents[1] / "tool" / "Inputs" / "wrong_rules.py"


def verified(text, **settings):
    onnx_opt.optimize(parse(text), verify=True, report=(report := onnx_opt.Report()), **settings)
    assert report.verification.outcome == "same"
    return report.verification


def refuted(text, **settings):
    report = onnx_opt.Report()
    with pytest.raises(OutputsDiffer):
        onnx_opt.optimize(parse(text), verify=True, report=report, **{"rules": WRONG} | settings)
    assert report.verification.outcome == "different"
    return report.verification


def branching(then, otherwise):
    return f"y = If(c) <then_branch = t () => (float[N] a) {{ a = {then}(x) }}, " + (
        f"else_branch = e () => (float[N] b) {{ b = {otherwise}(x) }}>"
    )
