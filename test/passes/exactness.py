# RUN: %pytest %s
"""Arithmetic that leads to a whole number keeps its last bit, but a network that ends in one keeps its fusions."""

from collections import Counter

import numpy as np
import onnx
import onnxruntime
import pytest

import onnx_opt

SCALED = "p = Mul(x, half) q = Div(p, n)"
CONSTANTS = """float half = {0.5}, float n = {41}, float zero = {0}, int64 like = {1},
  float[2] pair = {0, 1}, float[2] gain = {0.3, 1.7}, float[2, 2] w = {0.3, 0.1, -0.7, 1.1},
  float[2, 2] swap = {0, 1, 1, 0}, int64[1] flat = {-1}"""
FUNCTIONS = """
<domain: "f", opset_import: ["" : 18]> floor (v) => (w) { w = Floor(v) }
<domain: "f", opset_import: ["" : 18, "f" : 1]> nested (v) => (w) { u = Abs(v) w = f.floor(u) }
<domain: "f", opset_import: ["" : 18]> cast <type> (v) => (w) { w = Cast<to: int = @type>(v) }
<domain: "f", opset_import: ["" : 18]> copy (v) => (w) { w = Abs(v) }"""
SCALING = """
<domain: "f", opset_import: ["" : 18]> scale (x) => (q) {
  half = Constant<value_float = 0.5>() n = Constant<value_float = 41.0>()
  f = Cast<to = 1>(x) p = Mul(f, half) q = Div(p, n) }"""
WITHOUT_INLINING = ["discardable-attrs", "canonicalize", "constant-fold"]
FEEDS = {"x": np.array([[82, 164]], np.float32), "c": np.array(True)}


def ops_left(body, result="float[1, 2] y", passes=("optimize",), tolerance=0):
    functions = (FUNCTIONS if "f." in body else "") + (SCALING if "f.scale" in body else "")
    model = onnx.parser.parse_model(
        f"""<ir_version: 9, opset_import: ["" : 18, "f" : 1]>
        g (float[1, 2] x, bool c) => ({result}) <{CONSTANTS}> {{ {body} }} {functions}"""
    )
    report = onnx_opt.Report()
    optimized = onnx_opt.optimize(model, report=report, passes=passes)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level, options.log_severity_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL, 3
    before, after = (
        onnxruntime.InferenceSession(each.SerializeToString(), options).run(None, FEEDS)[0]
        for each in (model, optimized)
    )
    np.testing.assert_allclose(after, before, rtol=tolerance)
    return Counter(report.after.ops)


@pytest.mark.parametrize(
    ("rounding", "result"),
    [
        ("y = Floor(q)", "float[1, 2] y"),
        ("y = Ceil(q)", "float[1, 2] y"),
        ("y = Round(q)", "float[1, 2] y"),
        ("y = Mod<fmod = 1>(q, half)", "float[1, 2] y"),
        ("y = Cast<to = 7>(q)", "int64[1, 2] y"),
        ("y = Cast<to = 2>(q)", "uint8[1, 2] y"),
        ("y = CastLike(q, like)", "int64[1, 2] y"),
        ("y = OneHot(q, n, pair)", "float[1, 2, 41] y"),
        ("m = ReduceMax<keepdims = 0>(q) y = Range(zero, m, half)", "float[?] y"),
        ('s = Reshape(q, flat) y = Resize(x, "", s)', "float[?, ?] y"),
        ("t = Transpose(q) r = Relu(t) s = ReduceSum(r) y = Floor(s)", "float[1, 1] y"),
        ("m = MatMul(q, swap) y = Floor(m)", "float[1, 2] y"),
        ('m = Einsum<equation = "ij,j->ij">(q, gain) y = Floor(m)', "float[1, 2] y"),
        ('m = Einsum<equation = "ij,k">(q, gain) y = Floor(m)', "float[1, 2, 2] y"),
        ("m = MatMul(x, w) s = Add(m, q) y = Floor(s)", "float[1, 2] y"),
    ],
)
def test_factors_stay_apart(rounding, result):
    assert ops_left(f"{SCALED} {rounding}", result)["Div"] == 1


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("y = Cast<to = 11>(q)", "double[1, 2] y"),
        ("a = ArgMax<axis = 1>(q) y = Cast<to = 6>(a)", "int32[1, 1] y"),
        ("k = Constant<value_ints = [1]>() v, a = TopK(q, k) y = Cast<to = 6>(a)", "int32[1, 1] y"),
        ("a = Greater(q, half) y = Cast<to = 2>(a)", "uint8[1, 2] y"),
        ('y = Resize(q, "", gain)', "float[?, ?] y"),
        ('m = Einsum<equation = "ij,j->i">(q, gain) y = Floor(m)', "float[1] y"),
        ('m = Einsum<equation = "ij,j">(q, gain) y = Floor(m)', "float[1] y"),
    ],
)
def test_other_endings_protect_nothing(ending, result):
    assert ops_left(f"{SCALED} {ending}", result, tolerance=1e-6)["Div"] == 0


def test_a_network_that_ends_in_bytes_keeps_its_fusions():
    body = f"""{SCALED} m = MatMul(q, w) a = Add(m, gain) r = Relu(a) l = MatMul(r, w)
      b = BatchNormalization(l, gain, gain, gain, gain) s = Mul(b, n) t = Add(s, half) u = Clip(t, zero, n)
      y = Cast<to = 2>(u)"""
    assert ops_left(body, "uint8[1, 2] y") == {"Gemm": 2, "Relu": 1, "Clip": 1, "Cast": 1}


@pytest.mark.parametrize("product", ["m = MatMul(x, swap)", "e = Concat<axis = 0>(x, x) m = MatMul(x, e)"])
def test_factors_stay_behind_a_product_without_trained_weights(product):
    assert ops_left(f"{product} p = Mul(m, half) q = Div(p, n) y = Floor(q)")["Div"] == 1


@pytest.mark.parametrize("condition", ["d = Identity(c)", "d = Less(half, n)"])
@pytest.mark.parametrize(
    ("before", "branch", "after"),
    [(SCALED, "t = Floor(q)", "Abs"), ("", f"{SCALED} t = Abs(q)", "Floor"), ("", f"{SCALED} t = Floor(q)", "Abs")],
)
def test_in_and_out_of_a_branch(condition, before, branch, after):
    branches = (
        f"then_branch = t () => (float[1, 2] t) {{ {branch} }}, else_branch = e () => (float[1, 2] e) {{ e = Neg(x) }}"
    )
    assert ops_left(f"{condition} {before} i = If(d) <{branches}> y = {after}(i)")["Div"] == 1


def test_into_the_next_trip_of_a_loop():
    trip = """body = trip (int64 i, bool go, float[1, 2] v) => (bool on, float[1, 2] q) {
      on = Identity(c) k = Floor(v) p = Mul(k, half) q = Div(p, n) }"""
    assert ops_left(f"y = Loop(like, c, x) <{trip}>")["Div"] == 1


@pytest.mark.parametrize(
    "body",
    [
        f"{SCALED} y = f.floor(q)",
        f"{SCALED} y = f.nested(q)",
        f"{SCALED} i = f.cast<type = 7>(q) y = Cast<to = 1>(i)",
        f"{SCALED} r = f.copy(q) y = Floor(r)",
        "q = f.scale(x) y = Floor(q)",
        "q = f.scale(x) y = f.nested(q)",
    ],
)
def test_across_calls(body):
    assert ops_left(body, passes=WITHOUT_INLINING)["Div"] == 1


def test_a_function_is_rewritten_if_its_result_is_not_rounded():
    assert ops_left("r = Floor(x) y = f.scale(r)", passes=WITHOUT_INLINING, tolerance=1e-6)["Div"] == 0


def test_a_logarithm_is_left_to_the_runtime():
    assert ops_left("l = Log(n) q = Div(x, l) y = Ceil(q)")["Log"] == 1
    assert ops_left("l = Log(n) y = Div(x, l)", tolerance=1e-6)["Log"] == 0


def test_what_every_runtime_rounds_alike_is_folded():
    assert ops_left("s = Sqrt(n) l = Div(s, half) q = Div(x, l) y = Ceil(q)") == {"Div": 1, "Ceil": 1}


def test_ops_that_are_rebuilt_for_a_slice_stay_exact():
    body = f"{SCALED} r = Ceil(q) start = Constant<value_ints = [0]>() y = Slice(r, start, flat, flat)"
    left = ops_left(body, result="float[1, 1] y")
    assert (left["Mul"], left["Div"]) == (1, 1)
