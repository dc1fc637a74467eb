# RUN: %pytest %s
"""Sizes that become static must not lead ONNX's inference to a result that the runtime does not compute."""

import numpy as np
import onnx.parser
import pytest

import onnx_opt
from runtime import assert_equivalent, run

CONSTANTS = """float[1, 1, 3, 1] w = {1, 2, 3}, float[4] scales = {1, 1, 0.7, 1}, float[2] pair = {1, 2},
    int64[1] minus = {-1}, int64[1] largest = {2147483647}, int64[1] two = {2}, int64[0] none = {}"""
POOL = "kernel_shape = [2, 2], strides = [2, 2], ceil_mode = 1"
RESPELLED = {
    "no window needs rounding": ([1, 1, 5, 5], f"p = MaxPool<{POOL}, pads = [1, 1, 1, 1]>(r)"),
    "one axis needs rounding": ([1, 1, 5, 5], f"p = MaxPool<{POOL}, pads = [1, 0, 1, 0]>(r)"),
    "padding counts": ([1, 1, 5, 5], f"p = AveragePool<{POOL}, pads = [1, 0, 1, 0], count_include_pad = 1>(r)"),
    "LpPool": ([1, 1, 5, 5], f"p = LpPool<{POOL}, pads = [1, 1, 1, 1]>(r)"),
}
HIDDEN = {
    "gaps between windows": ([1, 1, 6, 5], "p = MaxPool<kernel_shape = [1, 2], strides = [2, 2], ceil_mode = 1>(r)"),
    "dilation": ([1, 1, 5, 5], 'p = MaxPool<kernel_shape = [2, 2], dilations = [2, 2], auto_pad = "SAME_UPPER">(r)'),
    "output padding": (
        [1, 1, 2, 2],
        'p = ConvTranspose<strides = [3, 1], output_padding = [2, 0], auto_pad = "SAME_UPPER">(r, w)',
    ),
    "inexact scale": ([1, 1, 10, 2], 'p = Resize(r, "", scales)'),
    "backward Slice": ([1, 1, 4, 2], "p = Slice(r, minus, largest, two, minus)"),
    "empty axes": ([2, 1, 3, 1], "axes = Abs(none) p = Squeeze(r, axes)"),
    "broadcast in Einsum": ([1, 1, 4, 1], 'p = Einsum<equation = "abcd,d->abcd">(r, pair)'),
}
CASES = RESPELLED | HIDDEN
HIDE = "s = Shape(x) t = Abs(s) r = Reshape(x, t)"


def parse(shape, result, body, functions=""):
    return onnx.parser.parse_model(
        f"""<ir_version: 9, opset_import: ["" : 18, "f" : 1]> g (float{shape} x) => (float{result} y)
        <{CONSTANTS}> {{ {HIDE} {body} }} {functions}"""
    )


def model_of(shape, body):
    """Its output is declared with the shape that the runtime computes."""
    (found,) = run(parse(shape, [], f"{body} y = Neg(p)"), {"x": np.zeros(shape, np.float32)})
    return parse(shape, [*found.shape], f"{body} y = Neg(p)")


@pytest.mark.parametrize("passes", [["optimize"], ["constant-fold"], ["infer-shapes"]], ids=str)
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_result_loads_and_is_final(case, passes):
    model = model_of(*case)
    onnx.checker.check_model(model, full_check=True)
    result = onnx_opt.optimize(model, passes=passes)
    assert_equivalent(model, result)
    if passes != ["constant-fold"]:
        assert onnx_opt.optimize(result, passes=passes) == result


@pytest.mark.parametrize("case", RESPELLED.values(), ids=RESPELLED)
def test_other_attributes_cost_no_node(case):
    assert len(onnx_opt.optimize(model_of(*case)).graph.node) == 2


@pytest.mark.parametrize(
    "body", [f"p = MaxPool<{POOL}>(r)", 'p = Resize(r, "", scales)', 'p = Einsum<equation = "abcd,d->abcd">(r, pair)']
)
def test_an_op_on_which_both_agree_stays(body):
    model = model_of([1, 1, 5, 2], body)
    found, _ = onnx_opt.optimize(model).graph.node
    assert sorted(map(str, found.attribute)) == sorted(map(str, model.graph.node[3].attribute))


def test_inside_a_function():
    function = f"""<domain: "f", opset_import: ["" : 18]>
        pool (r) => (p) {{ p = MaxPool<{POOL}, pads = [1, 1, 1, 1]>(r) }}"""
    model = parse([1, 1, 5, 5], [1, 1, 3, 3], "y = f.pool(r)", function)
    assert_equivalent(model, onnx_opt.optimize(model, passes=["constant-fold"]))


def attention_model(values, filler=""):
    """The width of `x` is open, and only the Reshape proves it."""
    return onnx.parser.parse_model(
        f"""<ir_version: 10, opset_import: ["" : 23]> g (float[1, 3, 8] q, float[1, t, h] x) => (float[1, 3, 2] y)
        <int64[3] rows = {{0, 0, 8}}, float[8, 2] w = {{{", ".join(["0.5"] * 16)}}}> {{
            {values} v = Reshape(u, rows) a0 = Attention<q_num_heads = 2, kv_num_heads = 2>(q, v, v)
            {filler or "a = Identity(a0)"} y = MatMul(a, w) }}"""
    )


MANY_NODES = " ".join(f"a{index + 1} = Sin(a{index})" for index in range(200)) + " a = Sin(a200)"


@pytest.mark.parametrize("values", ["u = Identity(x)", "u = Relu(x)"])
@pytest.mark.parametrize("filler", ["", MANY_NODES], ids=["declared", "too large to declare"])
def test_attention_sees_the_width_of_its_values(values, filler):
    model = attention_model(values, filler)
    result = onnx_opt.optimize(model)
    onnx.checker.check_model(result, full_check=True)
    feed = {"q": np.ones((1, 3, 8), np.float32), "x": np.ones((1, 5, 8), np.float32)}
    np.testing.assert_allclose(run(result, feed), run(model, feed), rtol=1e-5)
    assert onnx_opt.optimize(result) == result
