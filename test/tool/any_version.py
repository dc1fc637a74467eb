# RUN: %pytest %s
"""What must hold whichever onnx, NumPy, protobuf and ONNX Runtime are installed. `make test-floors` runs it too."""

import re
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper

import onnx_opt
from models import contents, parse
from onnx_dialect.ops import OPSETS
from onnx_dialect.proto.tensors import TensorReader
from onnx_dialect.proto.wire import field_header
from onnx_dialect.tensor import Tensor
from onnx_opt import DType
from runtime import assert_equivalent, run

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "attention.onnxtxt"


def op_types(model):
    return [node.op_type for node in model.graph.node]


def through_text(model, folder):
    onnx_opt.optimize(model, passes=[], output=folder / "m.mlir")
    return onnx_opt.optimize(folder / "m.mlir", passes=[])


def test_the_floors_that_are_tested_are_those_that_are_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = re.findall(r"(\w+)>=([\d.]+)", " ".join([*project["dependencies"], *extras["verify"], *extras["test"]]))
    tested = re.findall(r"(\w+)==([\d.]+?)(?:\.0)*\s", (ROOT / "Makefile").read_text())
    assert dict(tested) == dict(declared)


def test_a_stored_file_opens():
    inputs = ROOT / "test" / "dialect" / "Inputs"
    assert contents(onnx_opt.optimize(inputs / "stored.mlir", passes=[])) == contents(onnx.load(inputs / "stored.onnx"))


def test_the_command_verifies_and_prints_its_tables(tmp_path):
    flags = ["-O", "--float16", "--opset=13", "--target=onnxruntime", "--strip-debuginfo", "--verify", "--stats"]
    done = subprocess.run(["onnx-opt", *flags, EXAMPLE, "-o", tmp_path / "m.onnx"], capture_output=True, text=True)
    assert done.returncode == 0 and "all nodes" in done.stderr and "verified" in done.stderr, done.stderr


def test_the_latest_opset_is_one_that_loads_here():
    model = parse("g (float[2] x) => (float[2] y) { y = Abs(x) }")
    result = onnx_opt.optimize(model, opset="latest")
    assert result.opset_import[0].version >= 21
    onnx.checker.check_model(result)
    assert_equivalent(model, result)


def test_an_opset_that_the_runtime_lacks_is_no_difference():
    newest = OPSETS[""][-1]
    with pytest.raises(onnx_opt.CouldNotVerify, match=f"loads no model of opset {newest}"):
        onnx_opt.optimize(parse("g (float[2] x) => (float[2] y) { y = Abs(x) }"), opset=newest, verify=True)


def test_a_newer_opset_is_optimized_and_converted():
    text = """g (float[2,4] x, float[4] s) => (float[2,4] y) {
        i = Identity(x)  n = RMSNormalization(i, s)  y = Swish(n) }"""
    model = parse(text, opset=24, ir_version=12)
    assert op_types(onnx_opt.optimize(model)) == ["RMSNormalization", "Swish"]
    assert onnx_opt.optimize(model, opset=25).ir_version == 13
    (found,) = run(onnx_opt.optimize(model, opset=18), {"x": np.full((2, 4), 3, "f"), "s": np.ones(4, "f")})
    np.testing.assert_allclose(found, np.full((2, 4), 0.7310586), rtol=1e-5)


@pytest.mark.parametrize(
    ("text", "feed", "wanted"),
    [
        (
            "g (float[2] x, int64[N] a) => (float[2] y) { y = ReduceL1<noop_with_empty_axes = 1>(x, a) }",
            {"x": np.array([-1, 2], np.float32), "a": np.zeros(0, np.int64)},
            [[1, 2]],
        ),
        (
            "g (float[2] x) => (uint8[2] y, float s, uint8 z) { y, s, z = DynamicQuantizeLinear(x) }",
            {"x": np.zeros(2, np.float32)},
            [[0, 0], 1, 0],
        ),
    ],
    ids=["ReduceL1", "DynamicQuantizeLinear"],
)
def test_a_faulty_function_body_of_an_old_onnx_is_not_used(text, feed, wanted):
    model = parse(text)
    try:
        result = onnx_opt.optimize(model, decompose=op_types(model))
    except onnx_opt.ConversionError:
        assert onnx.defs.onnx_opset_version() < 29
    else:
        assert [each.tolist() for each in run(result, feed)] == wanted


def test_newer_fields_pass_through(tmp_path):
    model = parse("g (float[2] x) => (float[2] y) { y = Abs(x) }")
    device_configuration, unheard_of = field_header(10, 3) + b"\n\x01a", field_header(1000, 2) + b"\xff\0"
    model.graph.node[0].MergeFromString(device_configuration)
    for message in (model, model.graph, model.graph.node[0]):
        message.MergeFromString(unheard_of)
    for result in (onnx_opt.optimize(model), through_text(model, tmp_path)):
        assert device_configuration in result.graph.node[0].SerializeToString()
        assert result.SerializeToString().count(unheard_of) == 3
    with pytest.raises(onnx_opt.ModelError, match="cannot hold"):
        onnx_opt.optimize(model, output=tmp_path / "m.onnxtxt")


@pytest.mark.parametrize(
    ("dtype", "listed", "raw", "values"),
    [
        (DType.BFLOAT16, [0x3F80, 0xC000], b"\x80\x3f\x00\xc0", [1, -2]),
        (DType.FLOAT8E8M0, [127, 129], b"\x7f\x81", [1, 4]),
        (DType.INT8, [-1, 2], b"\xff\x02", [-1, 2]),
        (DType.INT4, [0x2F, 0x08], b"\x2f\x08", [-1, 2, -8]),
        (DType.FLOAT4E2M1, [0xF2, 0x01], b"\xf2\x01", [1, -6, 0.5]),
        (DType.INT2, [0b11100100, 1], b"\xe4\x01", [0, 1, -2, -1, 1]),
        (DType.FLOAT6E2M3, [0x08, 0x3F, 0x10, 0x28, 0x04], b"\xc8\x0f\xa1\x04", [1, -7.5, 2, -1, 0.5]),
    ],
    ids=lambda value: str(value) if isinstance(value, DType) else "",
)
def test_newer_element_types_keep_their_values(dtype, listed, raw, values, tmp_path):
    proto = TensorProto(name="y", data_type=dtype, dims=[len(values)], int32_data=listed)
    assert TensorReader().read(proto).array().astype(float).tolist() == values
    assert Tensor.from_array(np.array(values).astype(dtype.numpy)).data == raw
    graph = helper.make_graph([], "g", [], [helper.make_tensor_value_info("y", dtype, [len(values)])], [proto])
    model = helper.make_model(graph, ir_version=14, opset_imports=[helper.make_opsetid("", 28)])
    assert through_text(model, tmp_path).graph.initializer[0].raw_data == raw


def test_folding_sorts_stably():
    text = "g () => (float[2] v, int64[2] i) <float[3] x = {1, 5, 5}, int64[1] k = {2}> { v, i = TopK(x, k) }"
    result = onnx_opt.optimize(parse(text))
    assert not op_types(result) and run(result, {})[1].tolist() == [1, 2]


def test_folded_scalars_keep_their_type():
    result = onnx_opt.optimize(parse("g () => (float y) <float x = {3}> { a = Softsign(x)  y = Relu(a) }"))
    assert not op_types(result)
    np.testing.assert_array_equal(run(result, {})[0], np.float32(0.75), strict=True)
