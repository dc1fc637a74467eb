# RUN: %pytest %s
"""Targets that users define."""

import subprocess
from pathlib import Path

import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt import UsageError, define_target, ops, rewrite
from runtime import assert_equivalent

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_target.py"
MODEL = parse("""g (float[2, 3] x, float[4, 3] w) => (float[2, 4] y) {
    p = Gemm<transB = 1>(x, w)  n = Neg(p)  q = Neg(n)  y = Softsign(q) }""")


def op_types(target, **settings):
    result = onnx_opt.optimize(MODEL, target=target, **settings)
    assert_equivalent(MODEL, result)
    return [node.op_type for node in result.graph.node]


def test_target_in_a_loaded_file(tmp_path):
    onnx.save(MODEL, tmp_path / "m.onnx")
    command = ["onnx-opt", "-O", "--load", EXAMPLE, "--target=my-npu", tmp_path / "m.onnx", "-o", tmp_path / "r.onnx"]
    subprocess.run(command, check=True)
    result = onnx.load(tmp_path / "r.onnx")
    transpose, product, *rest = result.graph.node
    assert transpose.op_type == "Transpose" and not product.attribute
    assert [node.op_type for node in rest] == ["Abs", "Add", "Div"]
    assert result.opset_import[0].version == 13
    assert_equivalent(MODEL, result)


def test_only_the_listed_ops():
    assert op_types(define_target("t", ops=["Gemm", ops.Abs, "Add", "Div"])) == ["Gemm", "Abs", "Add", "Div"]
    with pytest.raises(onnx_opt.ConversionError, match="Softsign"):
        op_types(define_target("t", ops="Gemm"))


def test_like_a_built_in_target():
    assert "Softsign" in op_types(define_target("t"))
    assert "Softsign" not in op_types(define_target("t", like="ncnn"))


@pytest.mark.parametrize("name", ["cancel_double_negation", "arithmetic"])
def test_avoided_rule_or_family(name):
    assert op_types(define_target("t", avoid=name)).count("Neg") == 2


def test_own_rule_may_not_introduce_an_avoided_form():
    @rewrite
    def soften(op: ops.Softsign, b):
        return b.Div(op.input, b.Add(b.Abs(op.input), 1))

    def any_abs(op: ops.Abs, b):
        return True

    assert "Abs" in op_types(define_target("t"), rules=[soften])
    assert "Abs" not in op_types(define_target("t", avoid=[any_abs]), rules=[soften])


def broken(op: ops.Gemm, b):
    return op.no_such_attribute


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"name": ""}, "name of a target"),
        ({"ops": ["Rellu"]}, "'Rellu', which is no standard op.*Relu"),
        ({"lacks": 3}, "3, which is no standard op"),
        ({"opset": 3}, "from 7 to"),
        ({"opset": "13"}, "from 7 to"),
        ({"like": "tflite"}, "cannot be like 'tflite'"),
        ({"avoid": ["fuse_pad"]}, "target 't': there is no rule or family 'fuse_pad'"),
        ({"avoid": ["cse"]}, "which is no rule"),
        ({"avoid": [lambda op, b: True]}, "annotated with standard ops"),
        ({"avoid": [7]}, "cannot avoid 7"),
        ({"avoid": [broken]}, "'broken' of target 't' failed on Gemm: AttributeError"),
    ],
)
def test_mistakes(settings, message):
    with pytest.raises(UsageError, match=message):
        op_types(define_target(**{"name": "t", **settings}))


def test_mistakes_in_choosing(tmp_path):
    with pytest.raises(UsageError, match=r"no target 'my-np'.*my-npu"):
        op_types("my-np", rules=[EXAMPLE])
    with pytest.raises(UsageError, match="from 7 to 13, not 17"):
        op_types("my-npu", rules=[EXAMPLE], opset=17)
    (twice := tmp_path / "twice.py").write_text("a = define_target('t')\nb = define_target('t')")
    with pytest.raises(UsageError, match="two targets called 't'"):
        op_types("t", rules=[twice])
