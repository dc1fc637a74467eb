# RUN: %pytest %s
# ruff: noqa: E501
"""Text without a model's trimmings, and text written for onnx-mlir, become models that runtimes accept."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from models import contents
from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import ModelError
from onnx_dialect.files.reading import read_model
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.text.parser import parse_module
from onnx_dialect.verifier import verify

INPUTS = Path(__file__).parent / "Inputs"
X = np.array([[1, -2, 3]], np.float32)


def exported(text, allow_unregistered=False):
    module = parse_module(Source(text.replace("!t", "tensor<1x3xf32>")), allow_unregistered=allow_unregistered)
    verify(module)
    return export_model(module)


def function(body, result="!t"):
    return f"func.func @f(%x: !t) -> {result} {{\n{body}\nreturn %y : {result}\n}}"


def run(model, **feeds):
    onnx.checker.check_model(model, full_check=True)
    return [each.tolist() for each in onnxruntime.InferenceSession(model.SerializeToString()).run(None, feeds)]


def opsets(model):
    return {entry.domain: entry.version for entry in model.opset_import}


NONE = '%n = "onnx.NoValue"() {value} : () -> none\n'
MAX_V13 = '%m = "onnx.ReduceMaxV13"(%x) {axes = [1]} : (!t) -> tensor<1x1xf32>\n'


@pytest.mark.parametrize(
    "body, result, opset, expected",
    [
        ('%y = "onnx.Relu"(%x) : (!t) -> !t', "!t", 21, [[1, 0, 3]]),
        ('%y = "onnx.Relu"(%x) : (!t) -> tensor<*xf32>', "tensor<*xf32>", 21, [[1, 0, 3]]),
        ('%y = "onnx.LeakyRelu"(%x) {alpha = 2} : (!t) -> !t', "!t", 21, [[1, -4, 3]]),
        ('%y = "onnx.LeakyRelu"(%x) <{alpha = 0.5}> {note = "a"} : (!t) -> !t', "!t", 21, [[1, -1, 3]]),
        ("%y = onnx.Constant dense<[7, 8]> : tensor<2xsi64>", "tensor<2xsi64>", 21, [7, 8]),
        ('%y = "onnx.Binarizer"(%x) : (!t) -> !t', "!t", 21, [[1, 0, 1]]),
        ('%y = "onnx.Swish"(%x) {alpha = 0.0} : (!t) -> !t', "!t", 24, [[0.5, -1, 1.5]]),
        ('%y = "onnx.SqueezeV11"(%x) {axes = [0]} : (!t) -> tensor<3xf32>', "tensor<3xf32>", 12, [1, -2, 3]),
        ('%y = "onnx.ReduceMax"(%x) {axes = [0], keepdims = 0} : (!t) -> tensor<3xf32>', "tensor<3xf32>", 17, [1, -2, 3]),
        (MAX_V13 + '%y = "onnx.Cast"(%m) {saturate = 1, to = i8} : (tensor<1x1xf32>) -> tensor<1x1xi8>', "tensor<1x1xi8>", 17, [[3]]),
        (MAX_V13 + '%y = "onnx.Gelu"(%m) : (tensor<1x1xf32>) -> tensor<1x1xf32>', "tensor<1x1xf32>", 21, [[2.99595]]),
        (NONE + '%a, %y, %c = "onnx.SplitV13"(%x, %n) {axis = 1} : (!t, none) -> (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>)', "tensor<1x1xf32>", 21, [[-2]]),
        (NONE + '%s = onnx.Constant dense<[2, 3]> : tensor<2xi64>\n%y = "onnx.ResizeV13"(%x, %n, %n, %s) : (!t, none, none, tensor<2xi64>) -> tensor<2x3xf32>', "tensor<2x3xf32>", 21, [[1, -2, 3]] * 2),
        ('%y = "onnx.Custom"(%x) {function_name = "QuickGelu", domain_name = "com.microsoft", alpha = 0.0 : f32, shape_infer_pattern = "SameAs"} : (!t) -> !t', "!t", 21, [[0.5, -1, 1.5]]),
    ],
)  # fmt: skip
def test_function_alone(body, result, opset, expected):
    model = exported(function(body, result))
    assert opsets(model)[""] == opset
    np.testing.assert_allclose(run(model, x=X)[0], expected, rtol=1e-5)


def test_an_element_type_decides_the_opset():
    body = '%y = "onnx.Cast"(%x) {to = f4E2M1FN} : (!t) -> tensor<1x3xf4E2M1FN>'
    assert opsets(exported(function(body, "tensor<1x3xf4E2M1FN>"))) == {"": 23}


def test_mlirs_sparse_literal():
    constant = "%k = onnx.Constant {sparse_value = sparse<[[0, 0], [0, 2]], [10.0, 20.0]> : !t} : !t\n"
    model = exported(function(constant + '%y = "onnx.Add"(%x, %k) : (!t, !t) -> !t'))
    assert run(model, x=X) == [[[11, -2, 23]]]


def test_inputs_are_named_as_written():
    model = exported("""func.func @f(%in_1: !t, %in_2: !t, %unused: none) -> (!t, !t, !t) {
        %y = "onnx.Sum"(%in_1, %in_2, %in_2) : (!t, !t, !t) -> !t
        return %y, %y, %in_1 : !t, !t, !t
    }""")
    assert run(model, in_1=X, in_2=0 * X) == [X.tolist()] * 3


def test_branches_may_yield_outer_values():
    model = exported("""func.func @f(%x: !t, %c: tensor<i1>) -> !t {
        %k = onnx.Constant dense<5.0> : !t
        %y = "onnx.If"(%c) ({ onnx.Yield %x : !t }, { onnx.Return %k : !t }) : (tensor<i1>) -> !t
        onnx.Return %y : !t
    }""")
    assert [run(model, x=X, c=np.array(c))[0] for c in (True, False)] == [X.tolist(), [[5, 5, 5]]]


def test_onnx_mlir_module():
    model = exported((INPUTS / "onnx_mlir.mlir").read_text())
    assert run(model, image=np.arange(8, dtype=np.float32).reshape(2, 1, 2, 2)) == [[[[[1.5]]], [[[3.5]]]], [4]]
    assert model.graph.input[0].type.tensor_type.shape.dim[0].dim_param == "batch"
    assert [node.name for node in model.graph.node if node.name] == ["/pool"]
    assert [each.name for each in model.graph.node[-1].attribute[0].g.input] == ["i", "go", "total"]


@pytest.mark.parametrize(
    "body, message",
    [
        ("%y = onnx.Constant dense_resource<__elided__> : !t", "were elided"),
        ('%y = "other.op"(%x) {at = dense<1> : tensor<2xindex>} : (!t) -> !t', "can only be written as MLIR"),
    ],
)
def test_what_only_text_can_hold(body, message):
    with pytest.raises(ModelError, match=message):
        exported(function(body), allow_unregistered=True)


def test_stored_files_still_open():
    """Never write Inputs/stored.* again: they stand for the files that users keep."""
    module = read_model(INPUTS / "stored.mlir")
    verify(module)
    assert contents(export_model(module)) == contents(onnx.load(INPUTS / "stored.onnx"))
