# RUN: %pytest %s
"""Recomposed attention on the inputs that random ones miss: masked rows, and sizes that only agree by broadcasting."""

from dataclasses import replace

import numpy as np
import onnx.parser
import pytest

import onnx_opt
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from runtime import session_for

LOWEST = np.finfo(np.float32).min
HEADS = "Transpose <perm = [0, 2, 1, 3]>"
SCORES = "t = Transpose <perm = [0, 1, 3, 2]> (k)  p = MatMul (q, t)  s = Add (p, m)  w = Softmax (s)"
PLAIN = f"{SCORES}  y = MatMul (w, v)"
GUARDED = f"{SCORES}  nan = IsNaN (w)  g = Where (nan, zero, w)  y = MatMul (g, v)"


class Case:
    def __init__(self, inputs, body, result="[?, ?, ?, ?]", tolerance=1e-5):
        self.tolerance = tolerance
        self.before = onnx.parser.parse_model(
            f"""<ir_version: 10, opset_import: ["" : 23]> g ({inputs}) => (float{result} y)
            <float zero = {{0}}, int64[4] split = {{0, 0, 2, 4}}, int64[1] rest = {{-1}}> {{ {body} }}"""
        )
        after = onnx_opt.optimize(self.before, target="onnxruntime")
        self.ops = [node.op_type for node in after.graph.node]
        assert self.ops.count("Attention") == 1
        self.sessions = session_for(self.before), session_for(after)

    def check(self, **inputs):
        rng = np.random.default_rng(0)
        feed = {name: rng.standard_normal(x, np.float32) if isinstance(x, tuple) else x for name, x in inputs.items()}
        wanted, found = (session.run(None, feed)[0] for session in self.sessions)
        np.testing.assert_allclose(found, wanted, atol=self.tolerance, strict=True)


@pytest.mark.parametrize("body", [PLAIN, GUARDED], ids=["plain", "guarded"])
def test_rows_that_are_masked_wholly_keep_their_values(body):
    rows = [[LOWEST] * 3, [-np.inf] * 3, [LOWEST, -np.inf, LOWEST], [0, LOWEST, -np.inf], [-1e30, LOWEST, -1e30]]
    case = Case("float[1, 2, 5, 4] q, float[1, 2, 3, 4] k, float[1, 2, 3, 4] v, float[5, 3] m", body)
    case.check(q=(1, 2, 5, 4), k=(1, 2, 3, 4), v=(1, 2, 3, 4), m=np.array(rows, np.float32))


def test_each_size_may_still_broadcast():
    case = Case("float[B, H, S, 4] q, float[B, 2, T, 4] k, float[B, 2, T, 4] v, float[B, H, S, T] m", PLAIN)
    full = {"q": (3, 2, 5, 4), "k": (3, 2, 6, 4), "v": (3, 2, 6, 4), "m": (3, 2, 5, 6)}
    narrow = [("q", 0), ("q", 1), ("q", 2), ("k", 0), ("k", 2), ("v", 0), ("m", 0), ("m", 1), ("m", 2), ("m", 3)]
    for name, axis in narrow:
        case.check(**full | {name: (*full[name][:axis], 1, *full[name][axis + 1 :])})
    case.check(q=(1, 1, 1, 4), k=(1, 2, 1, 4), v=(1, 2, 6, 4), m=full["m"])


def self_attention(ending):
    return f"""a = Reshape (x, split)  q = {HEADS} (a)  k = Identity (q)  v = Identity (q)  {SCORES}
        o = MatMul (w, v)  u = {HEADS} (o)  lead = Shape <end = 2> (x)  sizes = Concat <axis = 0> (lead, rest)
        r = Reshape (u, sizes)  {ending}"""


def test_a_later_op_proves_that_the_mask_does_not_widen_the_batch():
    inputs = "float[B, 3, 8] x, float[C, 1, 3, 3] m, float[8, 8] weight"
    case = Case(inputs, self_attention("y = MatMul (r, weight)"), "[?, ?, ?]")
    assert "Expand" not in case.ops
    case.check(x=(2, 3, 8), m=(1, 1, 3, 3), weight=(8, 8))


def test_without_that_op_the_batch_is_expanded():
    case = Case("float[B, 3, 8] x, float[C, 1, 3, 3] m", self_attention("y = Relu (r)"), "[?, ?, ?]")
    case.check(x=(1, 3, 8), m=(2, 1, 3, 3))


def test_each_batch_of_three_axes_may_still_broadcast():
    body = PLAIN.replace("[0, 1, 3, 2]", "[0, 2, 1]")
    case = Case("float[A, 3, 4] q, float[B, 5, 4] k, float[C, 5, 4] v, float[D, 1, 5] m", body, "[?, ?, ?]")
    full = {"q": (2, 3, 4), "k": (2, 5, 4), "v": (2, 5, 4), "m": (2, 1, 5)}
    for name, shape in full.items():
        case.check(**full | {name: (1, *shape[1:])})


def test_a_padded_row_of_float16_keeps_its_scores():
    casts = " ".join(f"{name} = Cast <to = 10> ({name}32)" for name in "qkvm")
    inputs = "float[1, 2, 2, 4] q32, float[1, 2, 3, 4] k32, float[1, 2, 3, 4] v32, float[2, 3] m32"
    case = Case(inputs, f"{casts} {SCORES}  o = MatMul (w, v)  y = Cast <to = 1> (o)", tolerance=1e-2)
    mask = np.array([[-65504] * 3, [0, 0, -65504]], np.float32)
    case.check(q32=(1, 2, 2, 4), k32=(1, 2, 3, 4), v32=(1, 2, 3, 4), m32=mask)


@pytest.mark.parametrize(("window", "concats"), [(-1, 0), (1, 2)])
def test_a_window_keeps_the_cache_outside(window, concats):
    model = onnx.parser.parse_model(
        f"""<ir_version: 10, opset_import: ["" : 25]>
        g (float[1, 2, 3, 4] q, float[1, 2, 3, 4] k, float[1, 2, 3, 4] past) => (float[1, 2, 3, 4] y) {{
            keys = Concat <axis = 2> (past, k)  values = Concat <axis = 2> (past, q)
            y = Attention <left_window_size = {window}> (q, keys, values) }}"""
    )
    result = onnx_opt.optimize(model, target=replace(ONNXRUNTIME, has_kernel=lambda *_: True))
    assert [node.op_type for node in result.graph.node].count("Concat") == concats
