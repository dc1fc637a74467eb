# RUN: %pytest %s
"""Sizes that nest deeply, or multiply out to many terms, cost little time."""

import onnx.parser

import onnx_opt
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
