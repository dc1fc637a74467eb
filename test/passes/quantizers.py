# RUN: %pytest %s
"""Rules that change the rounding leave alone what leads to a quantizer, which would magnify the difference."""

from collections import Counter

import onnx
import pytest

import onnx_opt
from runtime import assert_equivalent

SCALED = "p = Mul(x, a) q = Mul(p, b)"
QUANTIZING = '<domain: "f", opset_import: ["" : 18]> quantize (v) => (w) { w, s, z = DynamicQuantizeLinear(v) }'
SCALING = """<domain: "f", opset_import: ["" : 18]> scale (x) => (q) {
  a = Constant<value_float = 1.1>() b = Constant<value_float = 1.3>()
  f = Cast<to = 1>(x) p = Mul(f, a) q = Mul(p, b) }"""


def ops_left(body, *functions, result="uint8[2, 4] y", passes=("optimize",)):
    graph = f"""<ir_version: 9, opset_import: ["" : 18, "f" : 1]> g (float[2, 4] x, bool c, int64 n) => ({result})
      <float a = {{1.1}}, float b = {{1.3}}, float step = {{0.1}}, int64 two = {{2}}, int64 three = {{3}}>
      {{ {body} }}"""
    model = onnx.parser.parse_model("\n".join([graph, *functions]))
    report = onnx_opt.Report()
    assert_equivalent(model, onnx_opt.optimize(model, report=report, passes=passes))
    return Counter(report.after.ops)


@pytest.mark.parametrize("quantizer", ["y, s, z = DynamicQuantizeLinear(q)", "y = QuantizeLinear(q, step)"])
def test_factors_stay_apart(quantizer):
    assert ops_left(f"{SCALED} {quantizer}")["Mul"] == 2


def test_also_behind_an_op_that_a_rule_rebuilds():
    body = "p = Mul(x, a) m = Neg(p) r = Mul(m, b) q = Neg(r) y = QuantizeLinear(q, step)"
    assert ops_left(body)["Mul"] == 2


def test_also_if_the_quantizer_is_in_a_branch():
    branches = (
        "then_branch = t () => (uint8[2, 4] t) { t = QuantizeLinear(q, step) },"
        "else_branch = e () => (uint8[2, 4] e) { e = Cast<to = 2>(x) }"
    )
    assert ops_left(f"{SCALED} y = If(c) <{branches}>")["Mul"] == 2


def test_also_if_it_is_in_the_next_trip_of_a_loop():
    trip = """body = trip (int64 i, bool go, float[2, 4] v) => (bool on, float[2, 4] q) {
      on = Identity(go) k = QuantizeLinear(v, step) d = DequantizeLinear(k, step) p = Mul(d, a) q = Mul(p, b) }"""
    assert ops_left(f'y = Loop(n, "", x) <{trip}>', result="float[2, 4] y")["Mul"] == 2


@pytest.mark.parametrize(
    ("body", "function"),
    [(f"{SCALED} y = f.quantize(q)", QUANTIZING), ("q = f.scale(x) y = QuantizeLinear(q, step)", SCALING)],
)
def test_also_across_a_call(body, function):
    assert ops_left(body, function, passes=["discardable-attrs", "canonicalize", "constant-fold"])["Mul"] == 2


def test_a_sum_keeps_its_axis():
    body = "t = Transpose(x) s = Softmax<axis = 0>(t) q = Transpose(s)"
    assert ops_left(f"{body} y = QuantizeLinear(q, step)")["Transpose"] == 2
    assert ops_left(body, result="float[2, 4] q")["Transpose"] == 0


def test_what_follows_the_quantizer_is_rewritten():
    body = "k = QuantizeLinear(x, step) d = DequantizeLinear(k, step) p = Mul(d, a) y = Mul(p, b)"
    assert ops_left(body, result="float[2, 4] y")["Mul"] == 1


def test_integers_are_rewritten():
    body = "p = Mul(n, two) q = Mul(p, three) f = Cast<to = 1>(q) s = Add(x, f) y = QuantizeLinear(s, step)"
    assert ops_left(body)["Mul"] == 1


def test_a_product_keeps_its_batch():
    body = """s = Constant<value_ints = [3, 4, 2]>() t = Transpose(x) w = Expand(t, s)
              u = Constant<value_ints = [3, 2, 4]>() e = Expand(x, u) l = Softmax<axis = 0>(e) q = MatMul(l, w)"""
    assert ops_left(f"{body} y = QuantizeLinear(q, step)", result="uint8[3, 2, 2] y")["Expand"] == 2
    assert ops_left(body, result="float[3, 2, 2] q")["Expand"] == 1


DEQUANTIZING = """<domain: "f", opset_import: ["" : 18]> read (v, s) => (w) { d = DequantizeLinear(v, s) w = Sin(d) }"""


@pytest.mark.parametrize(
    ("body", "weights"),
    [
        ("a = f.read(v, s) b = f.read(w, s)", 2),
        ("a = f.read(v, s) b = f.read(v, s)", 1),
        ("i = Identity(v) j = Identity(w) a = DequantizeLinear(i, s) b = DequantizeLinear(j, s)", 2),
    ],
)
def test_twins_and_their_weights_stay_apart_behind_calls_and_copies(body, weights):
    model = onnx.parser.parse_model(
        f"""<ir_version: 9, opset_import: ["" : 18, "f" : 1]> g (float[2] x) => (float[2] y)
        <int8[2] v = {{1, 2}}, int8[2] w = {{1, 2}}, float s = {{0.5}}> {{ {body} y = Sum(a, b, x) }} {DEQUANTIZING}"""
    )
    nodes = onnx_opt.optimize(model, passes=["cse", "inline", "optimize"]).graph.node
    read = [node.input[0] for node in nodes if node.op_type == "DequantizeLinear"]
    assert (len(read), len(set(read))) == (2, weights)
