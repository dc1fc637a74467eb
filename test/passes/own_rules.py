# RUN: %pytest %s
"""What the driver lets a user's own rule do."""

import pytest

import onnx_opt
from models import parse
from onnx_opt import ops, rewrite


def op_types(text, rule, **settings):
    return [node.op_type for node in onnx_opt.optimize(parse(text), rules=[rule], **settings).graph.node]


@rewrite
def to_softsign(op: ops.Tanh, b):
    return b.Softsign(op.input)


@pytest.mark.parametrize(("target", "result"), [(None, "Softsign"), ("ncnn", "Tanh")])
def test_it_may_build_an_op_that_a_runtime_lacks_unless_that_is_the_target(target, result):
    assert op_types("g (float[2] x) => (float[2] y) { y = Tanh(x) }", to_softsign, target=target) == [result]


@rewrite(rounds=True)
def cosine_from_sine(op: ops.Sin, b):
    for use in op.input.uses:
        if isinstance(cosine := use.operation, ops.Cos):
            b.replace(cosine.result, b.Sin(b.Add(op.input, b.constant(1.5707964, b.dtype(op.input)))))
            return b.Neg(b.Sin(b.Neg(op.input)))
    return None


@pytest.mark.parametrize(("ending", "stays"), [("Floor", True), ("Exp", False)])
def test_a_rule_that_rounds_replaces_no_other_result_that_must_stay_exact(ending, stays):
    text = f"g (float[2] x) => (float[2] y, float[2] z) {{ y = Sin(x) c = Cos(x) z = {ending}(c) }}"
    assert ("Cos" in op_types(text, cosine_from_sine)) == stays
