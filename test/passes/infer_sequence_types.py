# RUN: %pytest %s
"""What is exported after the repair is a valid model, however its types were declared."""

import numpy as np
import onnx
import pytest

import onnx_opt
from runtime import run

MISTYPED = """
<ir_version: 8, opset_import: ["" : 18]>
g (int64 n, int64[2] x) => (float[?] y) <bool yes = {1}, seq(float[2]) empty, seq(float[2]) full> {
  empty = SequenceEmpty()
  full = Loop(n, yes, empty) <body = b (int64 i, bool go, seq(float[2]) s) => (bool more, seq(float[2]) t) {
    more = Identity(go)
    t = SequenceInsert(s, x)
  }>
  y = ConcatFromSequence<axis = 0>(full)
}
"""


@pytest.mark.parametrize("flag", ["infer-sequence-types", "optimize"])
def test_declarations_follow(flag):
    model = onnx.parser.parse_model(MISTYPED)
    body = model.graph.node[1].attribute[0].g
    body.value_info.append(body.input[2])
    for info in (body.input[2], body.output[1], *model.graph.value_info):
        # The dialect's types have no denotations, so these declarations are kept as they were read.
        info.type.denotation = "TENSOR"
    repaired = onnx_opt.optimize(model, passes=[flag])
    onnx.checker.check_model(repaired, full_check=True)
    (y,) = run(repaired, {"n": np.array(2), "x": np.array([1, 2])})
    np.testing.assert_array_equal(y, np.array([1, 2, 1, 2]), strict=True)
