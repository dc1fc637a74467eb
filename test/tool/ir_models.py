# RUN: %pytest %s
"""The API on an `onnx_ir.Model`."""

import subprocess
import sys
import tracemalloc

import ml_dtypes
import numpy as np
import onnx
import onnx_ir as ir
import pytest

import onnx_opt
from models import parse
from runtime import assert_equivalent

WEIGHT = np.arange(1024, dtype=np.float32).reshape(32, 32)


def with_weights(text, **tensors):
    """The model, with the named inputs turned into initializers."""
    model = ir.serde.deserialize_model(parse(text))
    for value in [*model.graph.inputs]:
        if value.name in tensors:
            model.graph.inputs.remove(value)
            value.const_value = tensors[value.name]
            model.graph.register_initializer(value)
    return model


def layers(make=ir.Tensor):
    text = """g (float[N,32] x, float[32,32] kept, float[32,32] turned) => (float[N,32] y) {
        a = MatMul(x, kept)  r = Relu(a)  t = Transpose(turned)  y = MatMul(r, t) }"""
    return with_weights(text, kept=make(WEIGHT), turned=make(WEIGHT + 1))


def lazy(array):
    return ir.LazyTensor(lambda: ir.Tensor(array), ir.DataType.FLOAT, ir.Shape(array.shape))


def proto_of(model):
    return ir.serde.serialize_model(model)


@pytest.mark.parametrize("make", [ir.Tensor, lazy, lambda array: ir.tensor(onnx.numpy_helper.from_array(array))])
def test_the_result_is_a_new_model_of_the_same_kind(make):
    model, report = layers(make), onnx_opt.Report()
    tensors = [value.const_value for value in model.graph.initializers.values()]
    result = onnx_opt.optimize(model, report=report, verify=True)
    assert [node.op_type for node in result.graph] == ["MatMul", "Relu", "MatMul"]
    assert_equivalent(proto_of(layers()), proto_of(result))
    assert [value.const_value for value in model.graph.initializers.values()] == tensors
    assert not any(tensor.name for tensor in tensors)
    assert proto_of(model) == proto_of(layers(make)) and report.before.nodes == 4


def test_a_weight_that_stays_is_shared():
    kept = onnx_opt.optimize(layers()).graph.initializers["kept"].const_value
    assert np.shares_memory(kept.numpy(), WEIGHT)


def test_output_and_load(tmp_path):
    assert onnx_opt.optimize(layers(), output=tmp_path / "m.onnx") is None
    assert_equivalent(proto_of(layers()), onnx.load(tmp_path / "m.onnx"))
    assert_equivalent(proto_of(layers()), onnx_opt.to_proto(onnx_opt.load(layers())))


def test_external_tensors_stay_in_their_file(tmp_path):
    ir.save(layers(), tmp_path / "m.onnx", external_data="out.onnx.data")
    model = ir.load(tmp_path / "m.onnx")
    result = onnx_opt.optimize(model)
    assert isinstance(result.graph.initializers["kept"].const_value, ir.ExternalTensor)
    with pytest.raises(onnx_opt.ModelError, match="holds the weights"):
        onnx_opt.optimize(model, output=tmp_path / "out.onnx")
    ir.save(result, tmp_path / "result.onnx", external_data="result.data")
    assert_equivalent(proto_of(layers()), onnx.load(tmp_path / "result.onnx"))
    (tmp_path / "out.onnx.data").unlink()
    with pytest.raises(onnx_opt.ModelError, match="is missing"):
        onnx_opt.optimize(model)


@pytest.mark.parametrize(
    "tensor",
    [
        ir.Tensor(WEIGHT.T),
        ir.Tensor(WEIGHT.astype(ml_dtypes.bfloat16)),
        ir.Tensor((np.arange(4001) % 8).astype(ml_dtypes.int4)),
        ir.PackedTensor(np.arange(2000).astype(np.uint8), ir.DataType.UINT4, shape=[4000]),
        ir.Tensor(np.array(True)),
        ir.Tensor(np.zeros((0, 3), np.int64)),
        ir.StringTensor([b"a", b"\xff\0"], shape=ir.Shape([2])),
    ],
    ids=lambda tensor: tensor.dtype.name,
)
def test_tensors_in_branches_and_functions_keep_their_values(tensor):
    text = """g (bool c) => (float y) {
        y = If(c) <then_branch = t () => (float a) { a = local.f() }, else_branch = e () => (float b) {
            b = other.Op<value = float {0}>() }> }
        <domain: "local", opset_import: ["other" : 1]> f () => (r) { r = other.Op<value = float {0}>() }"""

    def holders(model):
        return [model.graph[0].attributes["else_branch"].value[0], next(iter(model.functions.values()))[0]]

    model = ir.serde.deserialize_model(parse(text))
    for node in holders(model):
        node.attributes["value"] = ir.AttrTensor("value", tensor)
    for node in holders(onnx_opt.optimize(model, passes=[])):
        found = node.attributes["value"].value
        assert ir.serde.serialize_tensor(found) == ir.serde.serialize_tensor(tensor)


def test_a_model_over_2_gb_takes_no_memory():
    huge = np.zeros((32, 17 << 20), np.float32)  # Its pages are never touched, except the first.
    huge[0, 0] = 1
    text = f"g (float[N,32] x, float[32,{17 << 20}] w) => (float[N,M] y) {{ i = Identity(x)  y = MatMul(i, w) }}"
    model = with_weights(text, w=ir.Tensor(huge))
    onnx_opt.optimize(layers())  # Imports are slow while memory is traced.
    tracemalloc.start()
    try:
        result = onnx_opt.optimize(model)
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()
    assert len(result.graph) == 1 and result.graph.initializers["w"].const_value.nbytes > 1 << 31


def test_a_tensor_that_cannot_be_read_is_an_error():
    def fail():
        raise RuntimeError("it is a fake tensor")

    with pytest.raises(onnx_opt.ModelError, match=r"cannot read tensor 'kept'.*fake tensor"):
        onnx_opt.optimize(layers(lambda array: ir.LazyTensor(fail, ir.DataType.FLOAT, ir.Shape(array.shape))))
    model = layers()
    model.graph.initializers["kept"].const_value = None
    with pytest.raises(onnx_opt.ModelError, match="'kept' has no values"):
        onnx_opt.optimize(model)


def test_onnx_ir_is_not_imported_for_other_models(tmp_path):
    onnx.save(proto_of(layers()), tmp_path / "m.onnx")
    script = "import sys, onnx_opt; onnx_opt.optimize('m.onnx', passes=[]); sys.exit('onnx_ir' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
