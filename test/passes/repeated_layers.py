# RUN: %pytest %s
"""An op takes over the facts of an earlier one with the same inference key. Here the ops only look alike."""

import onnx
import pytest

import onnx_opt
from runtime import assert_equivalent

ONES = ", ".join(["1"] * 64)
CASES = {
    "attributes": ("a = Transpose<perm = [0, 2, 1]>(x) b = Transpose<perm = [1, 0, 2]>(x)", [2, 66, 3], [3, 2, 66]),
    "float constants": ('a = Resize(x, "", half) b = Resize(x, "", twice)', [2, 3, 33], [2, 3, 132]),
    "long lists of sizes": (
        f"a, {', '.join(f'p{i}' for i in range(64))} = Split<axis = 2>(x, front) "
        f"b, {', '.join(f'q{i}' for i in range(64))} = Split<axis = 2>(x, back)",
        [2, 3, 2],
        [2, 3, 1],
    ),
}


def model_of(body, outputs):
    return onnx.parser.parse_model(
        f"""<ir_version: 8, opset_import: ["" : 18]> g (float[2, 3, 66] x, int64[1] m, int64[1] n) => ({outputs})
        <float[3] half = {{1, 1, 0.5}}, float[3] twice = {{1, 1, 2}},
         int64[65] front = {{2, {ONES}}}, int64[65] back = {{{ONES}, 2}}> {{ {body} }}"""
    )


@pytest.mark.parametrize(("body", "first", "second"), CASES.values(), ids=CASES)
def test_each_gets_its_own_shape(body, first, second):
    result = onnx_opt.optimize(model_of(body, "float[?, ?, ?] a, float[?, ?, ?] b"), passes=["infer-shapes"])
    shapes = [[dim.dim_value for dim in each.type.tensor_type.shape.dim] for each in result.graph.output]
    assert shapes == [first, second]


def test_unknown_sizes_are_not_shared():
    body = """k = Cast<to = 1>(m) l = Cast<to = 1>(n) c = Cast<to = 7>(k) d = Cast<to = 7>(l)
              p = ConstantOfShape(c) q = ConstantOfShape(d) a = Shape(p) b = Shape(q) y = Sub(a, b)"""
    result = onnx_opt.optimize(model_of(body, "int64[1] y"))
    assert [node.op_type for node in result.graph.node].count("Sub") == 1


COUNT = "parts = SplitToSequence(x) count = SequenceLength(parts)"
SAME_OP_ON_OTHER_SIZES = {
    "trips": f"""g (float[2] a) => (int64[?] y) <int64 n = {{3}}> {{
      last, y = Loop(n, "", a) <body = trip (int64 i, bool c, float[?] x) => (bool go, float[?] twice, int64 count) {{
        go = Identity(c) {COUNT} twice = Concat<axis = 0>(x, x) }}> }}""",
    "calls": f"""g (float[2] a, float[5] b) => (int64 y, int64 z) {{ y = f.count(a) z = f.count(b) }}
      <domain: "f", opset_import: ["" : 18]> count (x) => (count) {{ {COUNT} }}""",
}


@pytest.mark.parametrize("text", SAME_OP_ON_OTHER_SIZES.values(), ids=SAME_OP_ON_OTHER_SIZES)
def test_an_op_that_looks_behind_its_operand_is_inferred_each_time(text):
    model = onnx.parser.parse_model(f'<ir_version: 9, opset_import: ["" : 18, "f" : 1]> {text}')
    assert_equivalent(model, onnx_opt.optimize(model))
