# RUN: %pytest %s
"""Verification says "same" only for what it has seen, and says what that was."""

import math

import numpy as np
import pytest

import onnx_opt
from models import parse
from onnx_opt import CouldNotVerify
from onnx_opt.verification.inputs import InputMaker
from verifying import WRONG, branching, refuted, verified


def first_feeds(text):
    """The first candidate of each trial. Nothing runs."""
    model = parse(text)
    maker = InputMaker(onnx_opt.load(model), [each.name for each in model.graph.input])
    return [feed for trial in maker.trials if (feed := next(maker.feeds(trial), None))]


# Sizes

FROM = "<int64[1] start = {%d}, int64[1] end = {9999}, int64[1] axis = {1}>"
ABS_OF_TAIL = "tail = Slice(s, start, end, axis) a = Abs(tail) y = Concat<axis = 1>(s, a)"

HIDDEN_BY_SIZES = {
    "mask = past + new, with names that lie": "g (float[B, S] x, float[B, T] past, float[B, T] m) => (float[B, ?] y) "
    f"{FROM % 2} {{ c = Concat<axis = 1>(past, x) s = Mul(c, m) {ABS_OF_TAIL} }}",
    "mask = past + new, as only runs show": "g (float[1, A] m, float[1, B] x, float[1, C] past) => (float[1, ?] y) "
    "<int64 zero = {0}, int64 one = {1}> { c = Concat<axis = 1>(past, x) shape = Shape(c) n = Gather(shape, one) "
    "i = Range(zero, n, one) r = Gather<axis = 1>(m, i) s = Mul(c, r) y = Abs(s) }",
    "beyond 20 tokens": f"g (float[B, S] s) => (float[B, ?] y) {FROM % 50} {{ {ABS_OF_TAIL} }}",
    "beyond 20 tokens of at most 32": "g (float[1, S] x, float[32] table) => (float[1, ?] y) "
    f"{FROM[:-1] % 20}, int64 zero = {{0}}, int64 one = {{1}}> {{ shape = Shape(x) n = Gather(shape, one) "
    f"i = Range(zero, n, one) r = Gather(table, i) s = Add(x, r) {ABS_OF_TAIL} }}",
    "beyond 20 tokens on the first axis": "g (float[S, B] x) => (float[B, ?] y) "
    f"{FROM % 50} {{ s = Transpose(x) {ABS_OF_TAIL} }}",
    "one name for two sizes": "g (float[N] x, float[N] z) => (float[N] y) "
    f"{{ p = Size(x) q = Size(z) c = Equal(p, q) {branching('Sin', 'Abs')} }}",
}


@pytest.mark.parametrize("case", HIDDEN_BY_SIZES)
def test_sizes_reach_the_fault(case):
    assert refuted(HIDDEN_BY_SIZES[case]).rule == "drop_abs"


def test_analysis_finds_the_sum_without_a_run():
    feeds = first_feeds(HIDDEN_BY_SIZES["mask = past + new, with names that lie"].replace("[B, T] m", "[B, U] m"))
    lengths = [[feed[name].shape[1] for name in ("past", "x", "m")] for feed in feeds[3:]]
    assert all(past + new == mask for past, new, mask in lengths)
    assert max(new for _, new, _ in lengths) > 64
    assert min(past for past, _, _ in lengths) == 0


def test_sizes_with_one_name_run_equal_and_apart():
    found = verified("g (float[N, 2] a, float[N, 2] b) => (float[?, 2] y) { y = Concat<axis = 0>(a, b) }")
    assert {shapes["a"] == shapes["b"] for shapes in found.shapes if shapes["a"][0] > 1} == {True, False}


def test_ten_open_sizes_stay_small():
    sizes = ", ".join("ABCDEFGHIJ")
    feeds = first_feeds(f"g (float[{sizes}] x) => (float[{sizes}] y) {{ y = Abs(x) }}")
    assert max(feed["x"].size for feed in feeds) <= 1 << 22
    assert min(feeds[0]["x"].shape) > 1


def test_ten_open_sizes_that_multiply_inside_stay_small():
    shapes = [", ".join(f"N{axis}" if axis == index else "1" for axis in range(10)) for index in range(10)]
    inputs = ", ".join(f"float[{shape}] x{index}" for index, shape in enumerate(shapes))
    feeds = first_feeds(f"g ({inputs}) => (float[] y) {{ y = Sum({', '.join(f'x{index}' for index in range(10))}) }}")
    assert 1 << 10 <= max(math.prod(array.size for array in feed.values()) for feed in feeds) <= 1 << 24


ONLY_ONE = (
    "g (float[N] x) => (float[1] y) <float[2] t = {1, 2}> "
    "{ n = Shape(x) f = Cast<to = 1>(n) e = Sqrt(f) r = Ceil(e) i = Cast<to = 7>(r) y = Gather(t, i) }"
)


def test_only_sizes_of_one_is_no_check():
    with pytest.raises(CouldNotVerify, match="only ran with each open size at 1"):
        verified(ONLY_ONE)


def test_size_of_one_is_enough_if_given_or_proven():
    assert verified(ONLY_ONE, verify_inputs={"x": [1.0]}).message == "x ran as [1]"
    assert verified("g (float[N] x) => (float y) <int64[1] a = {0}> { y = Squeeze(x, a) }").message == "x ran as [1]"


@pytest.mark.parametrize("table", ["float[9]", "float[R]"])
def test_negative_indices(table):
    text = f"g ({table} t, int64[N] i) => (float[N] y) {{ y = GatherElements(t, i) }}"
    assert refuted(text).rule == "clamp_indices"


@pytest.mark.parametrize("inputs", ["float[N] a, float[M] p", "float[M] p, float[N] a", "float[N] a, float[N] p"])
def test_size_of_one_meets_a_larger_one(inputs):
    text = f"g ({inputs}) => (float[?] y) {{ t = Shape(p) e = Expand(a, t) y = Sin(e) }}"
    assert refuted(text).rule == "drop_expand"
    assert verified(text).runs <= 8


@pytest.mark.parametrize("shape", ["N", "N, 0", "N, M"])
def test_input_that_is_too_large_is_no_check(shape):
    with pytest.raises(CouldNotVerify, match="too large to make up"):
        verified(f"g (float[{shape}] x) => (float[{shape}] y) {{ y = Abs(x) }}", set_dims={"N": 2**63 - 1})


# Integer scalars


@pytest.mark.parametrize(("inputs", "more"), [("", "y = Identity(r)"), (", int64[1] n", "y = Expand(r, n)")])
def test_scalar_is_negative_once(inputs, more):
    text = f"g (int64 i, float[10, 1] w{inputs}) => (float[?] y) {{ a = Abs(i) r = Gather(w, a) {more} }}"
    assert refuted(text).rule == "drop_abs"


def test_loop_runs_many_trips():
    text = (
        'g (int64 n) => (int64[?] y) <int64 k = {3}> { y = Loop(n, "") <body = b (int64 i, bool go) => '
        "(bool on, int64 m) { on = Identity(go) m = Min(i, k) }> }"
    )
    assert refuted(text).rule == "drop_min"
    assert verified(text).runs == 5


# Branches

CONDITIONS = {
    "size": ("", "int64 k = {777}", "n = Size(x) c = Equal(n, k)"),
    "setting and size": (
        ", int64 rate",
        "int64 k = {16000}, int64 m = {300}",
        "n = Size(x) t = Add(rate, n) p = Equal(t, k) q = Greater(n, m) c = And(p, q)",
    ),
    "computed setting": (", int64 rate", "int64 k = {500}, int64 m = {41}", "t = Sub(rate, m) c = Equal(t, k)"),
    "float setting": (", float gain", "float k = {250}", "c = Greater(gain, k)"),
    "large sum": ("", "float k = {1000}", "m = ReduceSum<keepdims = 0>(x) c = Greater(m, k)"),
    "large mean": ("", "float k = {1000}", "m = ReduceMean<keepdims = 0>(x) c = Greater(m, k)"),
    "data": ("", "float k = {-40}", "m = ReduceMax<keepdims = 0>(x) c = Less(m, k)"),
}


@pytest.mark.parametrize("case", CONDITIONS)
def test_inputs_aim_at_branches(case):
    inputs, constants, condition = CONDITIONS[case]
    text = f"g (float[N] x{inputs}) => (float[N] y) <{constants}> {{ {condition} {branching('Abs', 'Sin')} }}"
    assert refuted(text).rule == "drop_abs"


NEVER = "m = ReduceMax<keepdims = 0>(x) w = Sin(m) two = Constant<value = float {2}>() c = Greater(w, two)"
UNTAKEN = f"{NEVER} [gate] {branching('Abs', 'Sin')}"
IN_LOOP = (
    "trips = Constant<value = int64 {2}>() "
    f'z = Loop(trips, "", x) <body = b (int64 i, bool go, float[N] s) => (bool on, float[N] y) '
    f"{{ on = Identity(go) {UNTAKEN} }}>"
)


@pytest.mark.parametrize(
    "text",
    [
        f"g (float[N] x) => (float[N] y) {{ {UNTAKEN} }}",
        f"g (float[N] x) => (float[N] z) {{ {IN_LOOP} }}",
        f'<ir_version: 8, opset_import: ["" : 13]> g (float[N] x) => (float[N] z) {{ {IN_LOOP} }}',
        'g (float[N] x) => (float[N] y) { y = local.F(x) } <domain: "local", opset_import: ["" : 18]> '
        f"F (x) => (y) {{ {UNTAKEN} }}",
    ],
    ids=["graph", "loop", "old loop", "function"],
)
def test_untaken_branch_is_reported(text):
    found = verified(text, rules=WRONG)
    (branch,) = found.untaken_branches
    assert branch.startswith("the then branch of If node")
    assert "gate" in branch
    assert f"rewritten but never taken: {branch}" in found.message


def test_unchanged_or_dead_branch_is_not_reported():
    assert verified(f"g (float[N] x) => (float[N] y) {{ {UNTAKEN} }}").untaken_branches == []
    dead = f"g (float[N] x) => (float[N] y) <bool c = {{0}}> {{ {branching('Abs', 'Sin')} }}"
    assert verified(dead, rules=WRONG).untaken_branches == []


def test_given_inputs_are_not_added_to():
    text = f"g (float[N] x, bool c) => (float[N] y) {{ {branching('Abs', 'Sin')} }}"
    found = verified(text, rules=WRONG, verify_inputs={"x": [-1.0, 2.0], "c": False})
    assert (found.runs, len(found.untaken_branches)) == (1, 1)


# Chaos and selections


def chaotic(first="Identity", last="Identity"):
    return (
        "g (float[500] x) => (float[500] y) <float k = {1e9}> "
        f"{{ s = {first}(x) t = Tanh(s) m = Mul(t, k) w = Sin(m) a = {last}(w) y = Atan(a) }}"
    )


def test_chaotic_output_is_checked_inside():
    found = verified(chaotic(), rules=WRONG)
    assert found.outputs[0].relative > 0.5
    assert found.inner_values


@pytest.mark.parametrize(("text", "value"), [(chaotic(first="Abs"), "t"), (chaotic(last="Abs"), "y")])
def test_fault_before_or_behind_the_chaos(text, value):
    found = refuted(text)
    assert found.rule == "drop_abs"
    assert f"the first value to differ is {value}: " in found.message


def test_chaos_that_goes_further_than_the_nudges_is_no_difference():
    # The output jumps when two spellings of Tanh round alike everywhere, which no nudge of the original brings about.
    text = """g (float[500] x) => (float[500] y) <float k = {1e9}, float jump = {1000}> {
        t = Tanh(x) m = Mul(t, k) w = Sin(m)
        s = Sinh(x) c = Cosh(x) u = Div(s, c) e = Equal(t, u) f = Cast<to = 1>(e) all = ReduceMin(f)
        j = Mul(all, jump) y = Add(w, j) }"""
    found = verified(text, rules=WRONG, skip="cse")
    assert found.outputs[0].note == "the original is chaotic"
    assert found.inner_values


def test_rounding_in_the_empty_bins_of_a_spectrum_is_no_difference():
    text = "g (float[1, 400, 1] x) => (float[1, ?, 11, 2] y) <int64 step = {5}, int64 length = {20}> "
    tone = np.sin(np.arange(400) * np.pi / 10, dtype=np.float32).reshape(1, -1, 1)
    found = verified(text + '{ y = STFT(x, step, "", length) }', opset=13, verify_inputs={"x": tone})
    assert "amplifies rounding" in found.outputs[0].note


def test_chaos_without_inner_values_is_no_check():
    inside = "a = Tanh(x) m = Mul(a, k) w = Sin(m)"
    text = (
        "g (float[500] x, bool c) => (float[500] y) <float k = {1e9}> { y = If(c) "
        f"<then_branch = t () => (float[500] w) {{ {inside} }}, "
        f"else_branch = e () => (float[500] b) {{ b = Sin(x) }}> }}"
    )
    with pytest.raises(CouldNotVerify, match="would hide a real fault"):
        verified(text, rules=WRONG)


def test_tie_in_top_k_is_no_difference():
    text = "g (float[4000] x) => (int64[4000] i) <int64[1] k = {4000}> { s = Tanh(x) v, i = TopK(s, k) }"
    found = verified(text, rules=WRONG, verify_inputs={"x": np.linspace(4, 8, 4000)})
    assert found.outputs[0].absolute > 0
    assert found.outputs[0].same


def test_fault_that_top_k_hides():
    text = (
        "g (float[9] x) => (int64[1] i) <int64[1] k = {1}, float[9] w = {1000, 0, 0, 0, 0, 0, 0, 0, 0}> "
        "{ a = Abs(x) s = Add(a, w) v, i = TopK(s, k) }"
    )
    found = refuted(text)
    assert found.outputs[0].same
    assert found.rule == "drop_abs"


def test_fault_that_suppression_hides():
    text = (
        "g (float[1, 5, 4] boxes, float[1, 1, 5] x) => (int64[?, 3] y) <int64[1] k = {3}, float[1] far = {1000}> "
        '{ a = Abs(x) s = Sin(a) y = NonMaxSuppression(boxes, s, k, "", far) }'
    )
    assert refuted(text).rule == "drop_abs"


# One name with two sizes


def masked(declared=""):
    """ONNX Runtime reuses the buffer of `a` for `s`, since it takes both to have N rows."""
    return parse(
        f"g (float[N, 4] x, float[N, 4] m) => (float[?, 4] y) {declared} "
        "{ a = Neg(x) b = Sin(a) s = Add(b, m) y = Cos(s) }"
    )


UNSHARED = "g (float[N, 4] x, float[M, 4] m) => (float[?, 4] y) { b = Sin(x) s = Sub(m, b) y = Cos(s) }"


def test_the_runtimes_trust_in_the_inputs_names_is_no_difference():
    found = onnx_opt.compare(parse(UNSHARED), masked()).verification
    assert found.outcome == "same"
    assert "only runs the result where the input sizes called 'N' are equal" in found.message


def test_it_is_one_on_the_users_inputs():
    feed = {"x": np.ones((1, 4)), "m": np.ones((2, 4))}
    assert onnx_opt.compare(parse(UNSHARED), masked(), verify_inputs=[feed]).verification.outcome == "different"


def test_inner_names_that_claim_too_much_are_a_difference():
    found = onnx_opt.compare(parse(UNSHARED), masked("<float[K, 4] a, float[K, 4] s>")).verification
    assert found.outcome == "different"
    assert "re-use buffer" in found.message


def test_a_line_break_in_a_name_starts_no_line():
    model = parse("g (float[N] x) => (float[N] y) { y = Neg(x) }")
    other = parse("g (float[N] x) => (float[N] y) { y = Abs(x) }")
    for each in (model, other):
        each.graph.input[0].name = each.graph.node[0].input[0] = "x\nsame"
    assert onnx_opt.compare(model, model).verification.message.startswith("x\\nsame ran as")
    assert onnx_opt.compare(model, other).verification.message.startswith("on the inputs x\\nsame [")
