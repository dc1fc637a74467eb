# RUN: %pytest %s
"""Neither the names of sizes nor stale declarations prove anything."""

import numpy as np
import onnx.parser
import pytest

import onnx_opt
from runtime import assert_same, run


def parse(text):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]> g {text}')


def ones(*shape):
    return np.ones(shape, np.float32)


EXPAND = "s = Shape(x) y = Expand(w, s)"
MISLEADING = {
    "two inputs": (f"(float[N] x, float[N] w) => (float[?] y) {{ {EXPAND} }}", {"x": ones(3), "w": ones(1)}),
    "one input": (
        "(float[N, N] x) => (float[?, ?] y) { t = Transpose(x) s = Shape(t) y = Reshape(x, s) }",
        {"x": ones(2, 3)},
    ),
    "a default": (f"(float[N] x, float[N] w) => (float[?] y) <float[1] w = {{1}}> {{ {EXPAND} }}", {"x": ones(3)}),
    "a name after an unknown op": (
        f"(float[N] x, float[M] v) => (float[?] y) <float[N] w> {{ w = com.microsoft.SampleOp(v) {EXPAND} }}",
        {"x": ones(3), "v": ones(1)},
    ),
    "a number after an unknown op": (
        "(float[N] x) => (float[1] y) <float[1] h> { h = com.microsoft.SampleOp(x) y = ReduceSum(h) }",
        {"x": ones(3)},
    ),
    "a number in a sequence": (
        "(seq(float[1]) x) => (float[1] y) <int64 i = {1}> { h = SequenceAt(x, i) y = ReduceSum(h) }",
        {"x": [ones(1), ones(3)]},
    ),
}


@pytest.mark.parametrize(("text", "feed"), MISLEADING.values(), ids=MISLEADING)
def test_the_outputs_stay(text, feed):
    assert_same(run(parse(text), feed), run(onnx_opt.optimize(parse(text)), feed))


def names(values):
    return {value.name: [dim.dim_param for dim in value.type.tensor_type.shape.dim] for value in values}


def inner_names(text, passes):
    model = parse(text)
    result = onnx_opt.optimize(model, passes=passes)
    assert names([*result.graph.input, *result.graph.output]) == names([*model.graph.input, *model.graph.output])
    return names(result.graph.value_info)


SHARED = "(float[N] x, float[N] w) => (float[N] y) <float[N] a, float[N] b> {{ a = Sin(x) b = Cos(w) y = {}(a, b) }}"


def test_inner_values_lose_a_name_that_inputs_share():
    assert inner_names(SHARED.format("Add"), ["optimize"]) == {"a": [""], "b": [""]}
    assert inner_names(SHARED.format("Add"), ["infer-shapes"]) == {"a": ["x.shape[0]"], "b": ["w.shape[0]"]}


def test_a_shared_name_stays_if_an_op_confirms_it():
    text = SHARED.format("MatMul").replace("float[N] y", "float y")
    assert inner_names(text, ["optimize"]) == {"a": ["N"], "b": ["N"]}


def test_a_sum_does_not_take_the_name_of_an_input():
    text = (
        '(float[A] x, float[B] w, float["A + B"] mask) => (float[?] y) { c = Concat<axis = 0>(x, w) y = Mul(c, mask) }'
    )
    assert inner_names(text, ["infer-shapes"]) == {"c": [""]}


def test_a_broadcast_of_two_sizes_above_1_proves_them_equal():
    text = """(float[N] x, float[N] w) => (float[?] y) <float[2] two = {1, 2}, float[N] a, float[N] b>
        { a = Sin(x) b = Cos(w) c = Concat<axis = 0>(a, two) d = Concat<axis = 0>(b, two) y = Add(c, d) }"""
    assert inner_names(text, ["optimize"]).items() >= {"a": ["N"], "b": ["N"]}.items()
