# RUN: %pytest %s
"""What each target avoids and converts. The files *.test beside this one show in the runtimes that it has to."""

from collections import Counter
from functools import cache
from pathlib import Path

import onnx
import pytest

import onnx_opt
from models import parse
from onnx_dialect import ops
from onnx_opt_passes.rules import built_in_rules
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.registry import PORTABLE, TARGETS
from onnx_opt_passes.targets.target import Behavior
from runtime import assert_equivalent

INPUTS = Path(__file__).parent / "Inputs"


@cache
def case(name):
    return onnx.parser.parse_model((INPUTS / f"{name}.onnxtxt").read_text())


def op_types(model):
    return [node.op_type for node in model.graph.node]


def optimized(model, **settings):
    result = onnx_opt.optimize(model, **settings)
    assert_equivalent(model, result)
    return result


# The model, the target that suffers, and an op type with how many of them that target and `onnxruntime` leave.
CASES = [
    ("nonzero_test", "mnn", "Not", 1, 0),
    ("transposed_input", "mnn", "Transpose", 1, 0),
    ("column_bias", "mnn", "Gemm", 0, 1),
    ("uneven_padding", "mnn", "Pad", 1, 0),
    ("slope_per_column", "mnn", "PRelu", 0, 1),
    ("gelu", "mnn", "Pow", 0, 1),
    ("mish", "mnn", "Mish", 0, 1),
    ("roll", "ncnn", "Gather", 0, 1),
    ("scaled_product", "ncnn", "Gemm", 0, 1),
    ("residual", "ncnn", "Gemm", 0, 1),
    ("uneven_padding", "ncnn", "Pad", 1, 0),
    ("gelu", "tract", "Pow", 0, 1),
    ("zero_state_of_gru", "opencv", "h", 1, 0),
    ("picked_size", "opencv", "Unsqueeze", 1, 0),
    ("hard_swish", "openvino", "HardSigmoid", 0, 1),
    ("rotary", "openvino", "Neg", 1, 0),
    ("scan", "openvino", "Scan with 2 operands", 1, 0),
    ("norm_without_bias", "ncnn", "LayerNormalization with 3 operands", 1, 0),
    ("bidirectional", "ncnn", "Transpose", 1, 0),
    ("rms_norm", "portable", "Reciprocal", 1, 0),
    ("rotary", "portable", "Slice", 2, 0),
    ("embeddings", "portable", "Unsqueeze", 1, 0),
    ("attention", "portable", "Div", 1, 0),
    ("attention", "portable", "Unsqueeze", 2, 1),
]
ONLY_WHEN_NAMED = [("zero_state", "tract", "ConstantOfShape", 1, 0)]


@cache
def contents(name, target):
    # ONNX Runtime aborts on an LSTM with an empty batch, which is among the inputs that the comparison tries.
    graph = (onnx_opt.optimize if name == "zero_state" else optimized)(case(name), target=target).graph
    nodes = (each for n in graph.node for each in (n.op_type, f"{n.op_type} with {len(n.input)} operands"))
    return Counter([*nodes, *(tensor.name for tensor in graph.initializer)])


@pytest.mark.parametrize(("name", "target", "what", "careful", "bold"), CASES + ONLY_WHEN_NAMED)
def test_harm_is_avoided(name, target, what, careful, bold):
    by_default = careful if (name, target, what, careful, bold) in CASES else bold
    found = [contents(name, each)[what] for each in (target, "onnxruntime", "portable")]
    assert found == [careful, bold, by_default]


def test_data_names_what_exists():
    rules = {rule.name for rule in built_in_rules()}
    for target in TARGETS.values():
        assert {each.name for each in target.avoided_rules} <= rules
        for harm in (*target.defects, *target.fusions, *target.avoided_rules):
            is_tested = harm not in ONNXRUNTIME.defects and target.name != "tensorrt"
            assert not is_tested or (INPUTS / f"{harm.evidence}.onnxtxt").exists(), harm.reason
    assert PORTABLE.behaviors == set(Behavior)


def test_whole_pattern_may_become_its_standard_op():
    assert op_types(optimized(case("hard_swish"), opset=14)) == ["HardSwish"]


def test_explicit_opset_vouches_for_its_ops():
    assert op_types(optimized(case("mish"), opset=18)) == ["Mish"]
    assert "Mish" not in op_types(optimized(case("mish"), opset=18, target="mnn"))


@pytest.mark.parametrize(
    ("name", "target", "gone"),
    [
        ("mish", "mnn", "Mish"),
        ("gelu", "tract", "Pow"),
        ("slope_per_column", "mnn", "PRelu"),
        ("uneven_padding", "mnn", "AveragePool"),
        ("roll", "ncnn", "Gather"),
        ("scaled_product", "ncnn", "Gemm"),
    ],
)
def test_named_target_undoes_harm_but_default_leaves_it(name, target, gone):
    harmed = onnx_opt.optimize(case(name), target="onnxruntime")
    assert gone in op_types(onnx_opt.optimize(harmed))
    assert gone not in op_types(optimized(harmed, target=target))


def test_op_may_come_back_in_a_harmless_form():
    result = optimized(onnx_opt.optimize(case("transposed_input"), target="onnxruntime"), target="mnn")
    assert op_types(result)[0] == "Transpose" and "transA" not in str(result)


def test_cast_to_bool_becomes_a_comparison():
    model = parse("g (float[N] x) => (bool[N] y, double[N] z) { y = Cast<to = 9>(x)  z = Cast<to = 11>(x) }")
    assert op_types(optimized(model, target="mnn", passes=[])) == ["Equal", "Not", "Cast"]


def test_form_that_cannot_be_decomposed_is_a_warning():
    report = onnx_opt.Report()
    model = parse("g (float[4, 3] x, int64[2] i) => (float[2, 3] y) { [pick] y = Gather(x, i) }")
    assert op_types(onnx_opt.optimize(model, target="ncnn", report=report)) == ["Gather"]
    [warning] = report.warnings
    assert "pick" in warning and "has no Gather of several indices" in warning


@pytest.mark.parametrize("target", ["openvino", "tract", "tensorrt"])
def test_op_that_cannot_be_decomposed_is_an_error(target):
    model = parse("g (float[3, 3] x) => (float y) { [volume] y = Det(x) }")
    with pytest.raises(onnx_opt.ConversionError, match=f"volume.*target '{target}' does not have it"):
        onnx_opt.optimize(model, target=target)


@pytest.mark.parametrize(("present", "wanted"), [(7, 9), (17, 17), (25, 24)])
def test_opset_becomes_one_that_the_target_loads(present, wanted):
    model = parse("g (float[3] x) => (float[3] y) { y = Relu(x) }")
    model.opset_import[0].version = present
    assert onnx_opt.optimize(model, target="tensorrt").opset_import[0].version == wanted


@pytest.mark.parametrize(
    ("op_type", "opset", "is_had"),
    [
        ("RandomNormalLike", 21, True),
        ("RandomNormalLike", 22, False),
        ("Bernoulli", 21, True),
        ("Bernoulli", 22, False),
        ("Mish", 22, True),
        ("NonMaxSuppression", 17, True),
        ("SwiGLU", 28, False),
    ],
)
def test_ops_of_onnx_runtime(op_type, opset, is_had):
    assert ONNXRUNTIME.has_op(ops.class_for("", op_type, opset), opset) == is_had


def suggestions(model, **settings):
    onnx_opt.optimize(model, report=(report := onnx_opt.Report()), **settings)
    return report.suggestions


def test_default_suggests_a_target_for_a_real_gain():
    [line] = suggestions(case("mish"))
    assert "--target=onnxruntime would remove about 2 more nodes" in line and "MNN" in line
    assert not suggestions(case("hard_swish"), target="openvino")
    assert not suggestions(case("zero_state"))
    chain = " ".join(f"x{index + 1} = Sin(x{index})" for index in range(200))
    long = parse(f"g (float[2] x0) => (float[2] y) {{ {chain} s = Softplus(x200) t = Tanh(s) y = Mul(x200, t) }}")
    assert "Softplus" in op_types(onnx_opt.optimize(long)) and not suggestions(long)
