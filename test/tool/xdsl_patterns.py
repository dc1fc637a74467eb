# RUN: %pytest %s
"""Plain xDSL patterns run in our driver, and our rules run in xDSL's."""

from pathlib import Path

import pytest
from xdsl.pattern_rewriter import GreedyRewritePatternApplier, PatternRewriteWalker, RewritePattern

import onnx_opt
from models import parse
from onnx_opt import ops, rewrite
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rules.no_ops import drop_same_shape

FILE = Path(__file__).parent / "Inputs" / "plain_pattern.py"
MODEL = "g (float[N] x) => (float[N] y) { s = Sigmoid(x)  i = Identity(s)  r = Relu(i)  y = Exp(r) }"


class Swap(RewritePattern):
    def __init__(self, old, new, operands=1):
        self.old, self.new, self.operands = old, new, operands

    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, self.old):
            rewriter.replace(op, self.new.create(operands=op.operands[: self.operands], result_types=op.result_types))


def op_types(model):
    return [node.op_type for node in model.graph.node]


def test_a_pattern_sees_what_the_rules_leave_and_is_counted():
    report = onnx_opt.Report()
    assert op_types(onnx_opt.optimize(parse(MODEL), rules=[FILE], report=report)) == ["Sigmoid", "Exp"]
    assert report.rewrites["ReluOfSigmoid"] == 1


def test_a_pattern_can_be_skipped():
    assert "Relu" in op_types(onnx_opt.optimize(parse(MODEL), rules=[FILE], skip=["ReluOfSigmoid"]))


def test_verification_names_a_wrong_pattern():
    with pytest.raises(onnx_opt.OutputsDiffer, match="rule 'Swap'"):
        onnx_opt.optimize(parse(MODEL), rules=[Swap(ops.Exp, ops.Sin)], verify=True)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (Swap(ops.Exp, ops.Exp), "rewriting never ends"),
        (Swap(ops.Exp, ops.Sin, operands=0), "not valid after Swap"),
        (Swap(ops.Exp, None), "rule 'Swap' failed on Exp"),
    ],
)
def test_a_broken_pattern_is_named(pattern, message):
    with pytest.raises(onnx_opt.RewriteError, match=message):
        onnx_opt.optimize(parse(MODEL), rules=[pattern])


def test_a_rule_under_xdsls_walker_does_not_analyse_the_function_for_each_match(monkeypatch):
    steps = " ".join(f"e{i} = Exp(t{i})  t{i + 1} = Flatten(e{i})" for i in range(200))
    module = onnx_opt.load(parse(f"g (float[N,3] t0) => (float[N,3] y) {{ {steps}  y = Neg(t200) }}"))
    calls, infer = [], Analysis.infer
    monkeypatch.setattr(Analysis, "infer", lambda *arguments: calls.append(1) or infer(*arguments))
    PatternRewriteWalker(GreedyRewritePatternApplier([Swap(ops.Exp, ops.Sin), drop_same_shape])).rewrite_module(module)
    assert op_types(onnx_opt.to_proto(module)) == ["Sin"] * 200 + ["Neg"]
    assert len(calls) < 2000


def test_a_rule_under_xdsls_walker_sees_a_change_that_was_made_in_place():
    seen = []

    @rewrite
    def watch(op: ops.Exp, b):
        seen.append(b.shape(op.input))

    class FlattenEverything(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            if isinstance(op, ops.Flatten) and op.properties:
                op.properties.clear()
                rewriter.notify_op_modified(op)

    text = "g (float[2,3] x) => (float[?,?] y) { a = Exp(x)  f = Flatten<axis=0>(a)  n = Neg(f)  y = Exp(n) }"
    walker = PatternRewriteWalker(GreedyRewritePatternApplier([FlattenEverything(), watch]))
    walker.rewrite_module(onnx_opt.load(parse(text)))
    assert set(seen) == {(2, 3)}
