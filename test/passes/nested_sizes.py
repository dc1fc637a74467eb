# RUN: %pytest %s
"""Sizes that nest deeply or multiply out to many terms, and deeply nested loops, cost little work."""

import onnx.parser

import onnx_opt
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.sizes.knowledge import Knowledge
from runtime import assert_equivalent

STEPS = 24


def check(signature, body):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 18]> g {signature} {{ {body} }}')
    assert_equivalent(model, onnx_opt.optimize(model))


def test_sliding_window():
    sliding = " ".join(f"s{i} = Slice(x{i}, one, m) x{i + 1} = Concat<axis = 0>(s{i}, w)" for i in range(STEPS))
    check(f"(float[N] x0, float[M] w) => (float[?] x{STEPS}) <int64[1] one = {{1}}>", f"m = Shape(w) {sliding}")


def test_product_of_sums():
    inputs = ", ".join(f"float[N{i}] x{i}" for i in range(STEPS))
    shapes = " ".join(f"n{i} = Shape(x{i})" for i in range(STEPS))
    sizes = ", ".join(f"n{i}" for i in range(STEPS))
    check(
        f"({inputs}) => (int64[1] y) <int64 one = {{1}}>",
        f"{shapes} all = Concat<axis = 0>({sizes}) less = Sub(all, one) y = ReduceProd(less)",
    )


def count_calls(monkeypatch, cls, method, signature, body):
    calls, original = [], getattr(cls, method)
    monkeypatch.setattr(cls, method, lambda *arguments: calls.append(None) or original(*arguments))
    check(signature, body)
    return len(calls)


def test_chained_slices(monkeypatch):
    body = " ".join(f"s{i} = Shape(x{i}) e{i} = Sub(s{i}, one) x{i + 1} = Slice(x{i}, one, e{i})" for i in range(STEPS))
    signature = f"(float[N] x0) => (float[?] x{STEPS}) <int64[1] one = {{1}}>"
    assert count_calls(monkeypatch, Knowledge, "_is_nonnegative", signature, body) < 100 * STEPS


def test_trimming_twice_gives_the_size_of_trimming_once_by_more():
    model = onnx.parser.parse_model(
        """<ir_version: 8, opset_import: ["" : 18]> g (float[N] x) => (int64[1] y)
        <int64[1] one = {1}, int64[1] last = {-1}, int64[1] two = {2}, int64[1] last_two = {-2}> {
          a = Slice(x, one, last) b = Sin(a) c = Slice(b, one, last) d = Slice(x, two, last_two)
          m = Shape(c) n = Shape(d) y = Sub(m, n) }"""
    )
    optimized = onnx_opt.optimize(model)
    assert_equivalent(model, optimized)
    assert "Slice" not in [node.op_type for node in optimized.graph.node]


def test_nested_loops(monkeypatch):
    depth = 12
    body = f"y{depth} = Sin(x{depth})"
    for i in range(depth, 0, -1):
        body = f"""y{i - 1} = Loop(n, "", x{i - 1}) <body = trip{i} (int64 i{i}, bool c{i}, float[?] x{i})
            => (bool go{i}, float[?] y{i}) {{ go{i} = Identity(c{i}) {body} }}>"""
    assert count_calls(monkeypatch, Analysis, "visit", "(float[2] x0, int64 n) => (float[?] y0)", body) < 10 * depth**2
