# RUN: %pytest %s
"""`--compare` says whether two models from anywhere agree, and where they part."""

import json

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt import CouldNotVerify, OutputsDiffer, UsageError
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.running import run
from onnx_opt.looking import divergence

CHAIN = "g (float[N] x) => (float[N] y) { a = Sin(x)  b = %s(a)  c = Exp(b)  y = Neg(c) }"
PICK = "g (float[N, 4] x) => (int64[N, 1] y) <float k = {%s}> { %s  y = ArgMax<axis = 1>(c) }"
RELU = "g (float[N] x) => (float[N] y) { y = Relu(x) }"


def compared(original, result, **settings):
    return onnx_opt.compare(parse(original), parse(result), **settings)


def outcome(original, result, **settings):
    return compared(original, result, **settings).verification.outcome


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def on(original, result, *flags):
        onnx.save(parse(original), "a.onnx")
        onnx.save(parse(result), "b.onnx")
        return run(parse_arguments(["a.onnx", "--compare=b.onnx", *flags]))

    return on


def test_a_difference_is_shown_and_reported(command, capsys, tmp_path):
    with pytest.raises(OutputsDiffer):
        command(CHAIN % "Abs", CHAIN % "Relu", "--report=r.json")
    screen = " ".join(capsys.readouterr().out.split())
    for part in (
        "Abs 1 -> 0 -1",
        "Relu 0 -> 1 +1",
        "y: error",
        "they part at b: error",
        "from Relu node that makes 'b'",
    ):
        assert part in screen
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["verification"]["outcome"], report["divergence"]["value"]["name"]) == ("different", "b")


def test_given_inputs_and_a_benchmark(command, capsys, monkeypatch):
    monkeypatch.setattr("onnx_opt.benchmarking._SECONDS_OF_RUNS", 0)
    monkeypatch.setattr("onnx_opt.benchmarking._SECONDS_OF_LOADS", 0)
    np.savez("in.npz", x=np.float32([0.5, 1, 2]))
    assert command(CHAIN % "Abs", CHAIN % "Relu", "--verify-inputs=in.npz", "--benchmark") == 0
    screen = capsys.readouterr().out
    assert "same, after 1 set of inputs" in screen and "rounds, on x [3]" in screen


def test_quantized_against_float():
    text = "g (float[N] x) => (float[N] y) <float s = {0.01}, int8 z = {0}> { a = Sin(x)  %s  y = Exp(b) }"
    pair = text % "b = Identity(a)", text % "q = QuantizeLinear(a, s, z)  b = DequantizeLinear(q, s, z)"
    found = compared(*pair).divergence
    assert found.value.name == "b" and 0 < found.value.absolute <= 0.0051 and "DequantizeLinear" in found.node_after
    assert outcome(*pair, atol=0.02) == "same"


def test_float16_has_its_own_tolerance():
    original = parse(CHAIN % "Abs")
    found = onnx_opt.compare(original, onnx_opt.optimize(original, float16="all")).verification
    assert found.outcome == "same" and found.outputs[0].absolute > 1e-4


def test_a_reused_name_is_not_where_they_part(monkeypatch):
    monkeypatch.setattr(divergence, "_BATCH_BYTES", 1)
    text = "g (float[N] x) => (float[N] y) { %s  c = Sin(b)  d = %s(c)  y = Exp(d) }"
    found = compared(text % ("a = Neg(x)  b = Abs(a)", "Abs"), text % ("a = Abs(x)  b = Identity(a)", "Relu"))
    assert found.divergence.value.name == "d"


def test_a_reused_name_before_a_selection_is_no_difference():
    original = PICK % (2, "a = Neg(x)  b = Abs(a)  c = Mul(b, k)")
    assert outcome(original, PICK % (2, "a = Abs(x)  c = Mul(a, k)")) == "same"
    found = compared(original, PICK % (3, "a = Abs(x)  b = Identity(a)  c = Mul(b, k)"))
    assert (found.verification.outcome, found.divergence.value.name) == ("different", "c")


def test_random_ops_are_paired_by_name():
    text = "g (float[3] x) => (float[3] y) { %s  %s  y = Sub(a, b) }"
    draws = "a = RandomNormalLike(x)", "b = RandomNormalLike(x)"
    assert outcome(text % draws, text % draws[::-1]) == "same"


def test_order_unused_inputs_and_defaults_do_not_matter():
    found = compared(
        "g (float[2] x, float[2] u, float[2] v, float[1] d = {2}) => (float[2] y, float[2] z) "
        "{ y = Sub(x, v)  z = Mul(x, d) }",
        "g (float[2] v, float[2] x) => (float[2] z, float[2] y) { y = Sub(x, v)  z = Add(x, x) }",
    )
    assert found.verification.outcome == "same"
    assert found.interface == [
        "only the original has the input 'u'",
        "only the original lets callers override the initializer 'd'",
    ]


def test_a_missing_output_is_a_difference():
    both = "g (float[N] x) => (float[N] z, float[N] y) { y = Relu(x)  z = Neg(x) }"
    found = compared(both, RELU)
    assert (found.verification.outcome, found.interface) == ("different", ["only the original has the output 'z'"])
    assert [(each.name, each.same) for each in found.verification.outputs] == [("y", True)]
    assert outcome(both, RELU, outputs=["y"]) == "same"


def test_a_size_that_only_the_result_fixes():
    found = compared(RELU, fixed := RELU.replace("N", "4"))
    assert found.verification.outcome == "different" and "--set-dims" in found.interface[-1]
    assert outcome(RELU, fixed, set_dims={"N": 4}) == "same"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x", "w", "only the result has the input 'w'"),
        ("y", "w", "only the result has the output 'w'"),
        ("float", "int32", "input 'x' is float[N] in the original and int32[N] in the result"),
        ("N", "N, 1", "input 'x' is float[N] in the original and float[N, 1] in the result"),
    ],
)
def test_other_interfaces(command, capsys, old, new, message):
    with pytest.raises(CouldNotVerify, match="same inputs and outputs"):
        command(RELU, RELU.replace(old, new))
    assert message in capsys.readouterr().out


def test_other_names_are_matched_on_request():
    renamed = RELU.replace("x", "image").replace("y", "scores")
    assert "--rename" in compared(RELU, renamed).interface[-1]
    assert outcome(RELU, renamed, rename={"x": "image", "y": "scores"}) == "same"


FIXED = "g (float[1,4] x) => (float[1,4] y) { y = Relu(x) }"


def test_surgery_goes_by_the_originals_names():
    renamed, names = FIXED.replace("x", "image").replace("y", "scores"), {"x": "image", "y": "scores"}
    assert outcome(FIXED, renamed, rename=names, outputs=["y"], input_shapes={"x": [3, 4]}) == "same"


@pytest.mark.parametrize("batch", ["1", "N", "batch"])
def test_a_result_is_rebatched_only_if_it_needs_it(batch):
    result = FIXED.replace("1,", f"{batch},")
    assert outcome(FIXED, result, rebatch="N") == "same"
    assert outcome(FIXED, result.replace("Relu", "Abs"), rebatch="N") == "different"


def test_ops_are_shown_even_if_nothing_runs():
    found = compared(RELU.replace("Relu", "local.Op"), RELU)
    assert (found.verification.outcome, found.before.ops) == ("could not check", {"local.Op": 1})


@pytest.mark.parametrize("flag", ["-O", "--opset=13", "--target=mnn", "-o=c.onnx", "--report=b.onnx", "--compare=-"])
def test_flags_that_do_not_fit(command, flag):
    with pytest.raises(UsageError):
        command(RELU, RELU, flag)


def test_an_error_names_its_file(tmp_path):
    with pytest.raises(onnx_opt.ModelError, match=r"missing\.onnx"):
        onnx_opt.compare(parse(RELU), tmp_path / "missing.onnx")
    onnx.save(parse(RELU), good := tmp_path / "good.onnx")
    with pytest.raises(onnx_opt.ModelError) as raised:
        onnx_opt.compare(good, parse(RELU.replace("Relu(x)", "Relu(x, x)")))
    assert raised.value.file is None
