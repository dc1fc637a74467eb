# RUN: %pytest %s
"""`--inspect` describes a model as its file has it, and so does `--stats`."""

import json
import tracemalloc

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt import UsageError
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.running import run

NESTED = """g (float[N, 2] x, bool c, float[1] d = {1}) => (float[N, 3] y) <float[2, 3] w = {1, 2, 3, 4, 5, 6}> {
    m = MatMul(x, w)  k = Constant<value = int64[1] {0}>()  f = local.Twice(m)  u = vendor.Constant(f, k, d)
    y = If(c) <then_branch = t () => (float[N, 3] a) { a = Relu(u) },
               else_branch = e () => (float[N, 3] b) { b = Neg(u) }>
} <domain: "local", opset_import: ["" : 18]> Twice (a) => (b) { b = Add(a, a) }"""
RELU = "g (float[2] x) => (float[2] y) { a = Relu(x)  y = Relu(a) }"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def on(model, *flags):
        onnx.save(parse(model) if isinstance(model, str) else model, "m.onnx")
        assert run(parse_arguments(["m.onnx", *flags])) == 0
        return capsys.readouterr()

    return on


def lacks(text, target, opset=18):
    return [(each.op, each.nodes, each.reason) for each in onnx_opt.inspect(parse(text, opset), target=target).lacks]


def test_functions_subgraphs_and_custom_ops():
    found = onnx_opt.inspect(parse(NESTED), set_dims={"N": 5})
    assert found.ops == dict.fromkeys(["MatMul", "local.Twice", "vendor.Constant", "If", "Relu", "Neg", "Add"], 1)
    assert (found.ir_version, found.opsets["ai.onnx"], found.functions, found.subgraphs) == (8, 18, 1, 2)
    assert [(each.name, each.type) for each in found.inputs] == [("x", "float[5, 2]"), ("c", "bool[]")]
    assert (found.inputs_with_defaults, found.multiply_adds, found.bytes, found.lacks) == (1, 30, None, [])
    assert {name: tuple(vars(each).values()) for name, each in found.weights.items()} == {
        "float": (2, 7, 28),
        "int64": (1, 1, 8),
    }


def test_the_screen_replaces_the_ir_and_json_replaces_the_screen(command):
    screen = command(NESTED, "--inspect").out
    assert "7, with those in 2 subgraphs and 1 function" in screen and "func.func" not in screen
    assert "384, with 64 for each open size" in screen
    assert json.loads(command(NESTED, "--inspect", "--report=-").out) == json.loads(
        onnx_opt.inspect("m.onnx").to_json()
    )


def test_hundreds_of_inputs_fit_one_screen(command):
    caches = [f"float[N, 8] past_{layer}_{kind}" for layer in range(100) for kind in ("key", "value")]
    others = [f"float[{size}] feature_{size}" for size in range(1, 101)]
    screen = command(f"g ({', '.join(caches + others)}) => (float[1] y) {{ y = Relu(feature_1) }}", "--inspect").out
    assert "past_0_value and 99 alike" in screen and "and 97 more" in screen and screen.count("\n") < 20


def test_names_stay_text(command):
    model = parse("g (float[N] x) => (float[2] y) { y = local.Op(x) }")
    model.graph.input[0].name = model.graph.node[0].input[0] = "x\x1b[2J\n" + "x" * 5000
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = model.producer_name = "\x07"
    model.graph.node[0].op_type = "Op\x9b"
    screen = command(model, "--inspect", "--target=mnn").out
    assert r"x\x1b[2J\n" in screen and screen.replace("\n", "").isprintable() and len(screen) < 1000


def test_an_unknown_opset(command):
    shown = command(parse(RELU, 99), "--inspect", "--target=mnn")
    assert "Relu 2" in shown.out and "multiply-adds  unknown" in shown.out and ", not 99" in shown.out
    assert "opset that onnx-opt does not know" in shown.err


@pytest.mark.parametrize("is_external", [False, True])
def test_weights_stay_on_disk(tmp_path, is_external):
    model = parse("g (float[1, 2000] x) => (float[1, 2000] y) { y = MatMul(x, w) }")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((2000, 2000), np.float32), "w"))
    onnx.save(model, tmp_path / "m.onnx", save_as_external_data=is_external, location="w.bin")
    onnx_opt.inspect(parse(RELU))
    tracemalloc.start()
    found = onnx_opt.inspect(tmp_path / "m.onnx", target="onnxruntime")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6 and found.bytes > found.weights["float"].bytes == 16e6
    assert found.data_files == [str(tmp_path / "w.bin")] * is_external


def test_what_a_runtime_lacks():
    determinants = "g (float[2, 2, 2] x) => (float[2] y) { a = Det(x)  b = Det(x)  y = Add(a, b) }"
    assert lacks(determinants, "tensorrt") == [("Det", 2, "the runtime does not have it in opset 18")]
    assert lacks(determinants, "onnxruntime") == lacks(determinants, "portable") == []
    assert [op for op, *_ in lacks(NESTED, "onnxruntime")] == ["vendor.Constant"]
    gemm = "g (float[2, 2] x) => (float[2, 2] y) <float[2, 2] w = {1, 2, 3, 4}> { y = Gemm<transA = %d>(x, w) }"
    assert (len(lacks(gemm % 1, "mnn")), len(lacks(gemm % 0, "mnn"))) == (1, 0)


@pytest.mark.parametrize(
    ("text", "lacking", "having"),
    [
        ("g (double[1, 2, 2] x) => (double[1] y) { y = Hardmax(x) }", "onnxruntime", "openvino"),
        ("g (double[2] x) => (double[2] y) { y = LogSoftmax(x) }", "onnxruntime", "openvino"),
        ("g (float[2] x) => (float[2] y) { y = com.microsoft.FastGelu(x) }", "openvino", "onnxruntime"),
    ],
)
def test_what_is_known_of_onnx_runtime_says_nothing_of_others(text, lacking, having):
    assert len(lacks(text, lacking)) == 1 and lacks(text, having) == []


def test_a_target_converts_only_if_a_result_is_asked_for(command, tmp_path):
    swish = parse("g (float[2] x) => (float[2] y) { y = Swish(x) }", 24, 12)
    assert "Swish (1 node)" in command(swish, "--inspect", "--target=tensorrt").out
    assert "Swish" not in command(swish, "--inspect", "--target=tensorrt", "-O").out
    screen = command(swish, "--inspect", "--target=tensorrt", "-o", "o.onnx", "--report=r.json").out
    assert "o.onnx" in screen and "Sigmoid 1" in screen
    assert (tmp_path / "r.json").read_text() == onnx_opt.inspect("o.onnx", target="tensorrt").to_json()


@pytest.mark.parametrize("flag", ["--compare=m.onnx", "--bisect=true {}", "--reduce=true {}", "--split-input-file"])
def test_one_mode_at_a_time(command, flag):
    with pytest.raises(UsageError, match="--inspect cannot be combined"):
        command(RELU, "--inspect", flag)


def test_the_warnings_of_surgery_are_shown(command):
    shown = command(RELU.replace("[2]", "[N]"), "--inspect", "--set-dims=N=0")
    assert "a size of 0" in shown.err and "multiply-adds  0" in shown.out


def test_the_function_takes_no_passes():
    with pytest.raises(UsageError, match="inspect has no option 'passes'"):
        onnx_opt.inspect(parse(RELU), passes=["cse"])


@pytest.mark.parametrize(
    "text",
    [
        "g (float[2] x) => (float[2] y) { n = Neg(x)  y = Neg(n) }",
        "g (float[2] x) => (float[2] y, float[2] z) { y = Relu(x)  z = Relu(x) }",
        "g (float[2] x, bool c) => (float[2] y) { y = If(c) <then_branch = t () => (float[2] a) "
        "{ n = Neg(x)  a = Neg(n) }, else_branch = e () => (float[2] b) { b = Abs(x) }> }",
    ],
)
def test_the_copies_that_outputs_need_are_counted(text):
    result = onnx_opt.optimize(parse(text), report=(report := onnx_opt.Report()))
    assert (report.before.nodes, report.after.nodes) == tuple(
        str(each).count("op_type") for each in (parse(text), result)
    )
    assert report.after.ops["Identity"] == 1


def test_a_remark_is_printed_once(command):
    text = """g (float[2] x, float[2] w = {1, 2}) => (float[2] y) <float k = {3}> {
        a = Mul(x, k)  b = Mul(a, k)  c = Div(b, k)  d = Add(c, w)  y = Floor(d) }"""
    printed = command(text, "--canonicalize", "--cse", "-O", "--remarks", "--stats", "-o", "o.onnx").err
    assert printed.count("--freeze-initializers") == printed.count("no rule may change the last bit") == 1
