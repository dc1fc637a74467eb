# RUN: %pytest %s
"""Opsets, decompositions, targets and float16 together, and on models that the conversion only partly knows."""

import numpy as np
import onnx
import pytest

import onnx_opt
from onnx_opt import ConversionError, UsageError, define_target
from runtime import assert_equivalent


def parse(opset, text):
    imports = f'opset_import: ["": {opset}, "local": 1, "com.microsoft": 1]'
    return onnx.parser.parse_model(f"<ir_version: 8, {imports}> " + text.replace("IMPORTS", imports))


def unary(opset, body):
    return parse(opset, f"g (float[2,3] x) => (float[2,3] y) <float[3] s = {{1, 2, 3}}> {{{body}}}")


@pytest.mark.parametrize(
    ("body", "value", "settings"),
    [
        ("Softmax<axis: int = @k>(a)", "1", {"opset": 11}),
        ("LogSoftmax<axis: int = @k>(a)", "1", {"decompose": "LogSoftmax"}),
        ("LeakyRelu<alpha: float = @k>(a)", "2.0", {"decompose": "LeakyRelu"}),
        ("Celu<alpha: float = @k>(a)", "2.0", {"opset": 11}),
    ],
)
def test_an_attribute_from_the_caller_keeps_its_value(body, value, settings):
    function = f'<domain: "local", IMPORTS> f <k> (a) => (b) {{b = {body}}}'
    model = parse(18, f"g (float[2,3] x) => (float[2,3] y) {{y = local.f<k={value}>(x)}} {function}")
    assert_equivalent(model, onnx_opt.optimize(model, passes=(), **settings))


@pytest.mark.parametrize("settings", [{"decompose": "Cast"}, {"target": define_target("npu", ops="MatMul")}])
def test_float16_does_not_bring_an_unwanted_cast(settings):
    model = parse(18, "g (float[3,3] x, float[3,3] z) => (float[3,3] y) {y = MatMul(x, z)}")
    with pytest.raises(ConversionError, match=r"Cast node.*--float16 needs it"):
        onnx_opt.optimize(model, float16=True, **settings)
    assert len(onnx_opt.optimize(model, float16="all", **settings).graph.node) == 1


@pytest.mark.parametrize(
    ("opset", "body", "reason"),
    [(6, "y = Relu(x)", "unknown opset"), (12, "y = LayerNormalization(x, s)", "not a standard op in opset 12")],
)
def test_an_op_that_the_conversion_cannot_see_is_an_error(opset, body, reason):
    model = unary(opset, body)
    with pytest.raises(ConversionError, match=reason):
        onnx_opt.optimize(model, decompose=model.graph.node[0].op_type)
    assert len(onnx_opt.optimize(model, decompose="Mish").graph.node) == 1


def test_a_kept_type_that_is_decomposed_gives_a_warning():
    model, report = unary(18, "h = HardSwish(x) y = Mul(h, s)"), onnx_opt.Report()
    onnx_opt.optimize(model, opset=13, float16="all", keep_float=["HardSwish", "Conv"], report=report)
    assert report.warnings == ["'HardSwish' cannot be kept in float, since an earlier pass has replaced it"]


def test_fixed_axes_are_not_given_as_a_reason():
    with pytest.raises(ConversionError) as refusal:
        onnx_opt.optimize(unary(18, "m = ReduceProd(x) y = Add(x, m)"), decompose="ReduceProd")
    assert "axes" not in str(refusal.value)


def test_a_rule_that_the_target_avoids_is_explained():
    target, report = define_target("npu", avoid="fuse_pad_into_pool"), onnx_opt.Report()
    onnx_opt.optimize(unary(18, "y = Relu(x)"), target=target, explain="fuse_pad_into_pool", report=report)
    assert report.explanations == ["fuse_pad_into_pool rewrote 0 nodes, and is avoided for target 'npu'"]


def test_a_namesake_in_another_domain_stays_with_a_warning():
    onnx_opt.optimize(unary(18, "y = com.microsoft.Gelu(x)"), decompose="Gelu", report=(report := onnx_opt.Report()))
    assert report.warnings == ["Gelu of domain 'com.microsoft' is not ONNX's op, and stays"]


@pytest.mark.parametrize(
    ("op", "stated", "latest"), [("Relu", None, 28), ("RandomNormalLike", None, 21), ("Relu", 29, 29)]
)
def test_latest_for_a_target_of_ones_own(op, stated, latest):
    target = define_target("npu", lacks="Abs", opset=stated)
    assert onnx_opt.optimize(unary(18, f"y = {op}(x)"), opset="latest", target=target).opset_import[0].version == latest


def test_the_opset_may_be_an_integer_of_numpy():
    assert onnx_opt.optimize(unary(18, "y = Relu(x)"), opset=np.int64(13)).opset_import[0].version == 13


@pytest.mark.parametrize(
    ("settings", "message"), [({"opset": "13"}, "not '13'"), ({"decompose": "Constant"}, "cannot be decomposed$")]
)
def test_a_bad_value_is_explained(settings, message):
    with pytest.raises(UsageError, match=message):
        onnx_opt.optimize(unary(18, "y = Relu(x)"), **settings)


def test_a_target_is_like_one_other():
    with pytest.raises(UsageError, match="cannot be like"):
        define_target("npu", like=["mnn", "ncnn"])
