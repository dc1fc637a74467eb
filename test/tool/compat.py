# RUN: %pytest %s
"""The stand-ins for onnxsim and onnxslim."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt.compat import simplify, slim
from onnx_opt.compat.feeds import feeds_for
from onnx_opt.compat.skips import SKIPS

EXAMPLE = Path(__file__).parents[2] / "examples" / "attention.onnxtxt"


@pytest.fixture
def model():
    return onnx.parser.parse_model(EXAMPLE.read_text())


def op_types(model):
    return [node.op_type for node in model.graph.node]


def sizes(port):
    return [dim.dim_param or dim.dim_value for dim in port.type.tensor_type.shape.dim]


def test_slim(model, tmp_path):
    result = slim(model, input_shapes=["x:1,5,4"], outputs=["scores"], model_check=True, model_check_inputs=["x:1,5,4"])
    assert [sizes(port) for port in (*result.graph.input, *result.graph.output)] == [[1, 5, 4], [1, 2, 5, 5]]
    assert slim(str(EXAMPLE), str(tmp_path / "m.onnx"), skip_optimizations=["graph_fusion"]) is None
    assert "Cast" in op_types(onnx.load(tmp_path / "m.onnx"))


@pytest.mark.parametrize("optimize", [slim, lambda model: simplify(model)[0]])
def test_no_constant_subgraph_is_left(optimize):
    model = parse("""g (float[N, 65536] x) => (float[N, 65536] y)
        <float start = {0}, float end = {65536}, float step = {1}>
        { ramp = Range(start, end, step)  y = Add(x, ramp) }""")
    assert op_types(onnx_opt.optimize(model)) == ["Range", "Add"]
    assert op_types(optimize(model)) == ["Add"]


def test_simplify(model):
    feed = {"x": np.ones((2, 3, 4), np.float32), "mask": np.zeros((2, 3), np.float32)}
    result, ok = simplify(model, check_n=1, input_data=feed, overwrite_input_shapes={"mask": [2, 3]})
    assert ok and sizes(result.graph.output[0]) == [2, 3, 4]
    two = parse("g (float[N] x, float[1] w = {2}) => (float[N] y, float[N] z) { y = Mul(x, w)  z = Neg(x) }")
    result, ok = simplify(two, unused_output=["z"], overwrite_input_shapes={None: [3]})
    assert ok and [(port.name, sizes(port)) for port in result.graph.input] == [("x", [3])]
    assert op_types(result) == ["Mul"]
    assert len(simplify(two, mutable_initializer=True)[0].graph.input) == 2


def test_a_check_makes_up_the_inputs_that_were_not_given(model):
    assert simplify(model, 1, test_input_shapes={"x": [2, 3, 4]}, target_opset_version=None)[1]
    assert simplify(model, 1, input_data={"mask": np.zeros((2, 3), np.float32)})[1]
    assert slim(model, model_check=True, model_check_inputs=["x:2,3,4"], size_threshold="100")


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (slim, {"dtype": "int8"}),
        (slim, {"outputs": ["y:fp16"]}),
        (slim, {"skip_fusion_patterns": ["NoSuchFusion"]}),
        (slim, {"unheard_of": 1}),
        (simplify, {"custom_lib": "ops.so"}),
        (simplify, {"skip_shape_inference": True}),
        (simplify, {"providers": ["CUDAExecutionProvider"]}),
        (simplify, {"initializers_as_constants": False}),
        (simplify, {"certify": True}),
    ],
)
def test_what_cannot_be_honoured_is_an_error(model, function, arguments):
    with pytest.raises(onnx_opt.UsageError, match="cannot"):
        function(model, **arguments)


@pytest.mark.parametrize("opset", [11, 20])
def test_simplify_converts_to_the_target_opset(model, opset):
    result, is_same = simplify(model, check_n=1, target_opset_version=opset)
    assert is_same and result.opset_import[0].version == opset


def test_every_known_skip_means_something(model):
    assert op_types(slim(model, skip_fusion_patterns=[*SKIPS])) == op_types(model)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (slim, {"verbose": True, "inspect": True, "no_shape_infer": False, "dtype": None}),
        (slim, {"output_model": "", "save_as_external_data": True, "outputs": ["y:fp32"]}),
        (slim, {"model_check_inputs": ["x:unread.npy"]}),
        (simplify, {"providers": ["CPUExecutionProvider", ("CPUExecutionProvider", {})], "target_opset_version": 17}),
        (simplify, {"gemm_fusion_backend": "ort_cpu", "import_custom_schemas": False, "gradient_precision": "fp32"}),
        (simplify, {"certify": None, "profile": None, "extra_optimizers": [], "external_data_threshold": "100MB"}),
        (simplify, {"skipped_optimizers": ["eliminate_deadend", "fuse_qkv", "static_quantize_conv"]}),
    ],
)
def test_harmless_arguments_change_nothing(model, function, arguments):
    assert function(model, **arguments) == function(model)


@pytest.mark.parametrize("shape", [[0, 3, 48, 192], [-1, 0, 48, 192], [0, 3, 48]])
def test_onnxsim_leaves_an_axis_that_is_not_given_a_positive_size(shape):
    relu = parse("g (float[N,3,H,192] x) => (float[N,3,H,192] y) { y = Relu(x) }")
    result, _ = simplify(relu, overwrite_input_shapes={"x": shape})
    assert op_types(result) == ["Relu"] and sizes(result.graph.input[0]) == ["N", 3, 48, 192]


@pytest.mark.parametrize("name", ["m.onnx.tmp", "m", "m.pb", "m.onnx.slim"])
def test_any_extension_means_a_binary_model(model, tmp_path, name):
    slim(model, path := tmp_path / name)
    assert onnx.load(path) == slim(model) == slim(path)
    assert simplify(path, 1, unused_output=[], test_input_shapes={"x": [1, 2, 4]}, output_path=path)[0] == onnx.load(
        path
    )


def test_external_data_is_used_when_the_originals_use_it(tmp_path):
    weighted = parse("g (float[999] x) => (float[999] y) { y = Mul(x, w) }")
    weighted.graph.initializer.append(onnx.numpy_helper.from_array(np.arange(999, dtype=np.float32), "w"))
    slim(weighted, tmp_path / "a.onnx", save_as_external_data=True)
    slim(tmp_path / "a.onnx", tmp_path / "b.onnx")
    simplify(tmp_path / "a.onnx", output_path=tmp_path / "c.onnx")
    simplify(tmp_path / "a.onnx", output_path=tmp_path / "d.onnx", external_data_threshold="1KB")
    assert sorted(path.name for path in tmp_path.glob("*.data")) == ["a.onnx.data", "d.onnx.data"]


@pytest.mark.parametrize(("fill", "values"), [("zeros", [0, 0]), ("ones", [1, 1]), ("arange", [0, 1])])
def test_input_fill(fill, values):
    relu = parse("g (float[2] x) => (float[2] y) { y = Relu(x) }")
    assert feeds_for(relu, {}, {}, {}, fill)[0]["x"].tolist() == values
    assert simplify(relu, 1, input_fill=fill)[1]


def test_the_inputs_weights_are_not_overwritten(tmp_path):
    weighted = parse("g (float[999] x) => (float[999] y) { n = Neg(w)  y = Max(x, n) }")
    weighted.graph.initializer.append(onnx.numpy_helper.from_array(np.arange(999, dtype=np.float32), "w"))
    onnx.save(weighted, source := tmp_path / "original.onnx", save_as_external_data=True, location="m.onnx.data")
    with pytest.raises(onnx_opt.ModelError, match="holds the weights of"):
        slim(source, tmp_path / "m.onnx", save_as_external_data=True)
    with pytest.raises(onnx_opt.ModelError, match="holds the weights of"):
        simplify(source, output_path=tmp_path / "m.onnx", external_data_threshold="1KB")
