# RUN: %pytest %s
"""Verification finds what is wrong, does not cry wolf, and says when it cannot tell."""

import sys
import tempfile
from dataclasses import dataclass

import numpy as np
import onnx
import pytest
from xdsl.passes import ModulePass

import onnx_opt
from models import parse
from onnx_opt import CouldNotVerify, OutputsDiffer, UsageError
from onnx_opt.verification.comparing import Tolerance, distance
from onnx_opt.verification.runtime import Rejected, Runtime
from verifying import WRONG, branching, refuted, verified

HIDDEN_FAULTS = {
    "then": f"g (float[N] x, bool c) => (float[N] y) {{ {branching('Abs', 'Sin')} }}",
    "else": f"g (float[N] x, bool c) => (float[N] y) {{ {branching('Sin', 'Abs')} }}",
    "two flags": f"g (float[N] x, bool p, bool q) => (float[N] y) {{ c = Xor(p, q) {branching('Abs', 'Sin')} }}",
    "magic number": "g (float[N] x, int64 rate) => (float[N] y) <int64 k = {16000}> "
    f"{{ c = Equal(rate, k) {branching('Abs', 'Sin')} }}",
    "overridden default": f"g (float[N] x, bool c = {{0}}) => (float[N] y) {{ {branching('Abs', 'Sin')} }}",
    "last row of a table": "g (int64[N, M] i) => (float[N, M] y) <float[5] t = {1, 2, 3, 4, -5}> "
    "{ r = Gather(t, i) y = Abs(r) }",
    "size that must divide": "g (float[N, M] x) => (float[?, 64] y) <int64[2] s = {-1, 64}> "
    "{ r = Reshape(x, s) y = Abs(r) }",
    "sizes that must agree": "g (float[A, B] x, float[C, D] z) => (float[A, B] y) { s = Add(x, z) y = Abs(s) }",
    "sum of sizes": 'g (float[1, past] p, float[1, new] x, float[1, "past + new"] m) => (float[1, ?] y) '
    "{ c = Concat<axis = 1>(p, x) s = Mul(c, m) y = Abs(s) }",
    "unknown rank": "g (float[] x) => (float[] y) { t = Transpose<perm = [2, 0, 1]>(x) y = Abs(t) }",
    "sequence": "g (seq(float[3]) s) => (seq(float[?]) y) "
    "{ c = ConcatFromSequence<axis = 0>(s) a = Abs(c) y = SequenceConstruct(a) }",
    "tiny values": "g (float[N] x) => (float[N] y) <float k = {1e-9}> { s = Mul(x, k) y = Abs(s) }",
    "beside a huge mask": "g (float[8] x) => (float[18] y) <float[10] m = {" + ", ".join(["-3e38"] * 10) + "}> "
    "{ a = Abs(x) y = Concat<axis = 0>(a, m) }",
    "beside noise": "g (float[N] x) => (float[N] y) { r = RandomNormalLike(x) a = Abs(x) y = Add(a, r) }",
}


@pytest.mark.parametrize("case", HIDDEN_FAULTS)
def test_made_up_inputs_reach_the_fault(case):
    found = refuted(HIDDEN_FAULTS[case])
    assert found.rule == "drop_abs"
    assert found.node.startswith("Abs node")


def test_result_that_does_not_run_is_different():
    found = refuted("g (float[9] t, int64 i) => (float y) { j = Neg(i) y = Gather(t, j) }")
    assert found.rule == "shift_indices"
    assert "does not run where the original does" in found.message


def test_difference_without_rewrites_blames_no_rule():
    @dataclass(frozen=True)
    class SwapOperands(ModulePass):
        name = "swap-operands"

        def apply(self, ctx, op):
            for each in op.walk():
                if isinstance(each, onnx_opt.ops.Sub):
                    each.operands = each.operands[::-1]

    text = "g (float[3] a, float[3] b) => (float[3] y) { i = Identity(a) y = Sub(i, b) }"
    found = refuted(text, passes=["optimize", SwapOperands()], rules=[])
    assert found.rule is None
    assert "no rule is at fault" in found.message


def test_random_ops_draw_the_same_and_get_no_seed():
    text = """g (float[N] x) => (float[N] y) <bool yes = {1}, float half = {0.5}> {
        unused = RandomUniformLike(x)
        a = RandomUniformLike(x)
        b = If(yes) <then_branch = t () => (float[N] p) { p = RandomNormalLike(x) },
                     else_branch = e () => (float[N] q) { q = RandomUniformLike(x) }>
        s = Add(a, b)
        y = Dropout(s, half, yes)
    }"""
    result = onnx_opt.optimize(parse(text), verify=True, passes=["optimize", "strip-debuginfo"])
    assert b"seed" not in result.SerializeToString()


def test_merged_draws_are_different():
    text = "g (float[N] x) => (float[N] y) { a = RandomUniformLike(x) b = RandomUniformLike(x) y = Sub(a, b) }"
    assert refuted(text).rule == "merge_draws"


def amplifier(gain, last="Identity"):
    return (
        f"g (float[500] x) => (float[500] y) <float k = {{{gain}}}> "
        f"{{ s = Sin(x) t = Tanh(s) m = Mul(t, k) w = Sin(m) y = {last}(w) }}"
    )


def test_amplified_rounding_is_no_difference():
    (output,) = verified(amplifier(1e5), rules=WRONG).outputs
    assert output.absolute > 1e-3
    assert "amplifies rounding" in output.note


def test_fault_shows_through_amplified_rounding():
    assert refuted(amplifier(1e5, "Abs")).rule == "drop_abs"


def test_given_tolerance_is_final():
    assert refuted(amplifier(1e5), rtol=1e-4).rule == "split_tanh"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("g (float[0] x) => (float[0] y) { y = Abs(x) }", "always empty or NaN"),
        ("g (float[N] x) => (float[N] y) { z = Sub(x, x) y = Div(z, z) }", "always empty or NaN"),
        ("g (float[N] x) => (float[N] y) { y = local.Unknown(x) }", "cannot load the original"),
        ("g (float[N] x, int64[2] s) => (float[?, ?] y) <int64[2] k = {1009, 7}> { t = Add(s, k) y = Reshape(x, t) }",
         "rejects all made-up inputs.*--verify-inputs"),
    ],
)  # fmt: skip
def test_could_not_check(text, reason):
    report = onnx_opt.Report()
    with pytest.raises(CouldNotVerify, match=reason):
        onnx_opt.optimize(parse(text), verify=True, rules=WRONG, report=report)
    assert report.verification.outcome == "could not check"


NEGATION = "g (float[N] x) => (float[N] y) { y = Neg(x) }"


def test_given_inputs(tmp_path):
    assert verified(NEGATION, verify_inputs=[{"x": [1, 2]}, {"x": np.ones(3)}]).runs == 2
    with pytest.raises(CouldNotVerify, match=r"'X' .* is no input of the model; did you mean 'x'"):
        verified(NEGATION, verify_inputs={"X": [1.0]})
    (tmp_path / "text.npz").write_text("1, 2")
    with pytest.raises(UsageError, match=r"numpy\.savez"):
        verified(NEGATION, verify_inputs=tmp_path / "text.npz")


def test_missing_runtime(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(CouldNotVerify, match="pip install onnxruntime"):
        verified(NEGATION)


def test_external_data_leaves_no_trace(tmp_path, monkeypatch, capfd):
    model = parse("g (float[N, 600] x) => (float[N, 600] y) { a = Abs(x) y = Mul(a, w) }")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.arange(600, dtype=np.float32), "w"))
    onnx.save(model, tmp_path / "m.onnx", save_as_external_data=True)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with pytest.raises(OutputsDiffer, match="--skip=drop_abs"):
        onnx_opt.optimize(tmp_path / "m.onnx", verify=True, rules=WRONG)
    assert not [*scratch.iterdir()]
    assert capfd.readouterr() == ("", "")


def test_runtime_survives_a_hang():
    text = """g (bool go, float x) => (float y) {
        y = Loop("", go, x) <body = b (int64 i, bool c, float s) => (bool d, float t) { d = Identity(c) t = Neg(s) }>
    }"""
    x = np.array(2, np.float32)
    with Runtime() as runtime:
        runtime.load(onnx_opt.load(parse(text)))
        with pytest.raises(Rejected, match="no answer"):
            runtime.run({"go": np.array(True), "x": x}, seconds=0.2)
        assert runtime.run({"go": np.array(False), "x": x}) == [x]


def test_repaired_model_is_the_original():
    text = """g (int64[2] x) => (int64[?] y) {
        empty = SequenceEmpty()
        full = SequenceInsert(empty, x)
        y = ConcatFromSequence<axis = 0>(full)
    }"""
    assert "repaired" in verified(text).message
    with pytest.raises(CouldNotVerify, match="--infer-sequence-types"):
        verified(text, passes=["cse"])


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (np.array([1.0, np.nan]), np.array([1.0, 1.0])),
        (np.array([1.0, 1.0]), np.array([1.0, np.nan])),
        (np.array([np.inf]), np.array([-np.inf])),
        (np.array([1 << 60]), np.array([(1 << 60) + 1])),
        (np.ones((2, 1)), np.ones(2)),
        (np.ones(2), np.ones(2, np.float32)),
        (np.array(["a"], object), np.array(["b"], object)),
        ([np.ones(2)], [np.ones(2)] * 2),
        ([{1: 0.5}], [{1: 0.6}]),
        (None, np.ones(2)),
    ],
)
def test_what_counts_as_a_difference(wanted, found):
    tolerance = Tolerance(1e-4, None)
    assert distance(wanted, wanted, tolerance).is_close
    assert not distance(wanted, found, tolerance).is_close
