# RUN: %pytest %s
"""The work that a model does is counted, and decides whether a rule with `if_cheaper` fires."""

import pytest

import onnx_opt
from models import parse
from onnx_opt import ops, rewrite

LOOP = """y = Loop(three, "", a) <body = b (int64 i, bool c, float[2,2] s) => (bool d, float[2,2] t) {
    d = Identity(c)  t = MatMul(s, a) }>"""
CALLS = """g (float[2,2] a, float[3,3] b) => (float[] y, float[] z) { y = local.Square(a)  z = local.Square(b) }
    <domain: "local", opset_import: ["" : 23]> Square (x) => (y) { y = MatMul(x, x) }"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("g (float[5,2,3] a, float[3,4] b) => (float[] y) { y = MatMul(a, b) }", 5 * 2 * 3 * 4),
        ("g (float[N,3] a, float[3,4] b) => (float[] y) { y = MatMul(a, b) }", 64 * 3 * 4),
        ("g (float[3,2] a, float[4,3] b) => (float[] y) { y = Gemm<transA=1, transB=1>(a, b) }", 2 * 3 * 4),
        ("g (float[1,4,9] x, float[6,2,3] w) => (float[] y) { y = Conv<group=2>(x, w) }", 6 * 7 * 2 * 3),
        ("g (float[1,4,9] x, float[4,5,3] w) => (float[] y) { y = ConvTranspose(x, w) }", 4 * 9 * 5 * 3),
        ('g (float[5,2,3] a, float[3,4] b) => (float[] y) { y = Einsum<equation="...ij,jk">(a, b) }', 5 * 2 * 3 * 4),
        ("g (float[1,2,3,4] q, float[1,2,5,4] k) => (float[] y) { y = Attention(q, k, k) }", 2 * (2 * 3 * 5 * 4)),
        ("g (float[7,1,3] x, float[1,2,3] w, float[1,2,2] r) => (float[] y) { y = RNN<hidden_size=2>(x, w, r) }", 70),
        (f"g (float[2,2] a) => (float[] y) <int64 three = {{3}}> {{ {LOOP} }}", 3 * 8),
        (CALLS, 8 + 27),
    ],
)
def test_the_report_counts_multiply_adds(text, expected):
    report = onnx_opt.Report()
    onnx_opt.optimize(parse(text, opset=23, ir_version=11), passes=[], report=report)
    assert report.before.multiply_adds == report.after.multiply_adds == expected


@rewrite(if_cheaper=True)
def regroup(op: ops.MatMul, b):
    match op.A.owner:
        case ops.MatMul(first, second):
            return b.MatMul(first, b.MatMul(second, op.B))


@pytest.mark.parametrize(("rows", "columns", "fires"), [(100, 1, True), (1, 100, False)])
def test_work_decides_between_forms_with_as_many_nodes(rows, columns, fires):
    ports = f"(float[{rows},50] a, float[50,50] b, float[50,{columns}] c) => (float[{rows},{columns}] y)"
    model, report = parse(f"g {ports} {{ t = MatMul(a, b)  y = MatMul(t, c) }}"), onnx_opt.Report()
    onnx_opt.optimize(model, rules=[regroup], report=report)
    assert ("regroup" in report.rewrites) == fires == (report.after.multiply_adds < report.before.multiply_adds)
