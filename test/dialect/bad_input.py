# RUN: %pytest %s
"""Bad input gets one short message that says where and why."""

import pickle

import onnx
import onnx.reference
import pytest

import onnx_opt
from models import parse
from onnx_dialect.errors import ModelError
from onnx_dialect.files.reading import read_model
from onnx_dialect.verifier import verify
from specimens import SPECIMENS, model_of

GOOD = SPECIMENS["constant_spellings"]().SerializeToString()


def refusal(path, content):
    path.write_bytes(content)
    with pytest.raises(ModelError) as caught:
        verify(read_model(path))
    assert "\n" not in caught.value.message
    return caught.value


@pytest.mark.parametrize("suffix", [".onnx", ".mlir", ".onnxtxt"])
@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 3\n", "git lfs pull"),
        (b"\n<!DOCTYPE html><html>404</html>", "HTML page"),
        (b"PK\x03\x04\x00\x00\x08\x08", "zip archive"),
        (pickle.dumps({"weight": 1}, protocol=2), "pickle"),
        (b'\x10\0\0\0\0\0\0\0{"w":{"dtype":1}}', "safetensors"),
        (b"GGUF\x03\0\0\0", "GGUF"),
        ("module {}".encode("utf-16"), "UTF-16"),
    ],
)
def test_another_kind_of_file(tmp_path, suffix, content, cause):
    error = refusal(tmp_path / f"m{suffix}", content)
    assert cause in error.message and error.file == str(tmp_path / f"m{suffix}")


def test_paths_that_hold_no_model(tmp_path):
    for name, cause in (("", "is a folder"), ("m.onnx", "No such file"), ("m.pt", "'.pt' names no format")):
        with pytest.raises(ModelError, match=cause):
            read_model(tmp_path / name)


def test_a_file_cut_off_anywhere_before_its_opsets_end(tmp_path):
    for length in range(1, GOOD.index(b"local") - 4):
        assert "truncated" in refusal(tmp_path / "m.onnx", GOOD[:length]).message


def graph(body, rest=""):
    return parse(f"g (float[2] x, int64[2] n, bool c) => (float[2] y) {{ {body} }} {rest}")


def with_tensor(**fields):
    return model_of(initializers=[onnx.TensorProto(name="w", **{"data_type": 1, "dims": [2]} | fields)])


def local(name, body):
    return f'<domain: "local", opset_import: ["" : 18, "local" : 1]> {name} (a) => (b) {{ {body} }}'


CALL_CHAIN = " ".join(local(f"f{index}", f"b = local.f{index + 1} (a)") for index in range(200))
BRANCH = "b () => (float[2] p) { p = Neg (x) }"


@pytest.mark.parametrize(
    "model, message",
    [
        (graph("y = Add (x, a) a = Neg (y)"), "has a cycle"),
        (graph("y = Neg (nope)"), "'nope' is used but"),
        (graph("y = Neg (x) y = Abs (x)"), "'y' is defined twice"),
        (graph("y = local.f (x)", local("f", "b = local.f (a)")), "call itself"),
        (graph("y = local.f (x)", local("f", "b = Neg (a)") * 2), "a second time"),
        (graph("y = local.f (x, x)", local("f", "b = Neg (a)")), "more operands or results"),
        (graph("y = local.f0 (x)", CALL_CHAIN), "deeper than the limit of 64"),
        (graph("[act] y = Relu (x, x)"), "Relu node 'act' needs 1 operands, not 2"),
        (graph("y = Add (x, n)"), "Add node that makes 'y' needs operand 'B' to be tensor(float), not tensor(int64)"),
        (graph("y = Sqrt (n)"), "does not take tensor(int64)"),
        (graph('y = Add (x, "")'), "needs operand 'B'"),
        (graph("y = Softmax <axes = 1> (x)"), "did you mean 'axis'"),
        (graph("y = Softmax <axis = 1.0> (x)"), "to be int, not float"),
        (graph("y = Softmax <axis = 1, axis = 0> (x)"), "'axis' twice"),
        (graph("y = Concat (x, x)"), "needs attribute 'axis'"),
        (graph("y = Cast <to = 7> (x)"), "casts to int64"),
        (graph("y = Constant ()"), "exactly one value"),
        (graph(f"y = If (c) <then_branch = {BRANCH}>"), "needs 2 regions"),
        (graph(f"y, z = If (c) <then_branch = {BRANCH}, else_branch = {BRANCH}>"), "yield 2, not 0 and 1"),
        (with_tensor(raw_data=b"1234"), "needs 8 bytes but has 4 (tensor 'w')"),
        (with_tensor(raw_data=bytes(5000)), "needs 8 bytes but has 5000"),
        (with_tensor(float_data=[1]), "do not match its shape"),
        (with_tensor(dims=[-1]), "shape [-1]"),
        (with_tensor(dims=[0, 2**62, 2**62]), "impossible shape"),
        (with_tensor(dims=[1] * 65, raw_data=b"1234"), "the limit is 64"),
        (with_tensor(data_type=99), "element type 99"),
        (onnx.ModelProto(ir_version=8, graph=graph("y = Neg (x)").graph), "states no opset"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_model(tmp_path, model, message):
    assert message in refusal(tmp_path / "m.onnx", model.SerializeToString()).message


def test_an_ill_typed_sequence_still_loads(tmp_path):
    onnx.save(graph("e = SequenceEmpty () s = SequenceInsert (e, n) y = Neg (x)"), tmp_path / "m.onnx")
    verify(read_model(tmp_path / "m.onnx"))


@pytest.mark.parametrize(
    "line, message",
    [
        ("onnx.Constant dense<[1, 2, 3]> : tensor<2xi64>", "does not fit shape [2]"),
        ("onnx.Constant dense<[[1], 2]> : tensor<2xi64>", "brackets and commas"),
        ("onnx.Constant dense<300> : tensor<i8>", "300 is not a int8"),
        ("onnx.Constant dense<0x1FFFF> : tensor<f16>", "is not a float16"),
        ('onnx.Constant dense<"0x0102"> : tensor<2xf32>', "has 2 bytes"),
        ("onnx.Constant dense<1> : tensor<?xi64>", "static tensor type"),
        ("onnx.Constant dense<1> : tensor<100000x100000xi64>", "larger than the limit"),
        ('onnx.Constant dense<"a"> : tensor<100000000x!onnx.String>', "larger than the limit"),
        (f'"onnx.NoValue"() : () -> tensor<{2**63}xf32>', "64 bits"),
        ('"onnx.NoValue"() {a = ' + "[" * 5000, "nested deeper"),
        ('"onnx.NoValue"() : () -> ' + "!onnx.Seq<" * 5000, "nested deeper"),
        ('"onnx.If"() ({' * 5000, "nested deeper"),
        ('"onnx.NoValue"() {a = "' + "never closed " * 50, "closing string"),
        ('"onnx.NoValue"() : () -> none loc(#missing)', "#missing is not defined"),
    ],
    ids=lambda value: value[:40],
)
def test_malformed_text(tmp_path, line, message):
    error = refusal(tmp_path / "m.mlir", f"func.func @f() {{\n  %0 = {line}\n  return\n}}".encode())
    assert message in error.message and error.position.line == 2


@pytest.mark.parametrize("first, doubled", [("1", "[{0}, {0}]"), ("loc(unknown)", "loc(fused[{0}, {0}])")])
def test_aliases_that_double_with_each_line(tmp_path, first, doubled):
    aliases = [f"#a0 = {first}", *(f"#a{n + 1} = {doubled.format(f'#a{n}')}" for n in range(25))]
    use = ["module {} loc(#a25)"] if "loc" in first else []
    assert "expands by more" in refusal(tmp_path / "m.mlir", "\n".join(use + aliases).encode()).message


def test_malformed_onnx_text_has_a_position(tmp_path):
    assert refusal(tmp_path / "m.onnxtxt", b"g (float x) => (float y) {\n y = = \n}").position.line == 2


@pytest.mark.parametrize("body", ["{ y = Constant<value = int32[1] {7}>() }", "<int32[1] y = {7}> {}"])
def test_a_constant_output_declared_with_another_type_keeps_its_own(body):
    result = onnx_opt.optimize(parse(f"g () => (float[1] y) {body}"))
    assert result.graph.output[0].type.tensor_type.elem_type == onnx.TensorProto.INT32
    assert onnx.reference.ReferenceEvaluator(result).run(None, {})[0].tolist() == [7]
