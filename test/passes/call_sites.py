# RUN: %pytest %s
"""What all calls of a local function agree on reaches its body, and nothing else does."""

import pytest

import onnx_opt
from models import parse
from runtime import assert_equivalent


def model_of(inputs, body, *functions, constants=""):
    header = '<domain: "local", opset_import: ["" : 18, "local" : 1]>'
    graph = f"g ({inputs}) => (float[?,?] y, float[?,?] z) {constants} {{ {body} }}"
    return parse(header.join([graph, *functions]))


def ops_left(model, function="F", skip=()):
    """The ops in a function after -O, which must keep the outputs and leave nothing for a second run."""
    result = onnx_opt.optimize(model, skip=["inline", *skip])
    assert_equivalent(model, result)
    assert onnx_opt.optimize(result, skip=["inline", *skip]) == result
    (body,) = (each.node for each in result.functions if each.name == function)
    return [node.op_type for node in body if node.op_type != "Constant"]


TWO_CALLS = "y = local.F(a)  z = local.F(b)"
BY_WIDTH = "F (x) => (y) { n = Shape<start=-1>(x)  f = Cast<to=1>(n)  y = Add(x, f) }"
AS_OTHER = "F (x, other) => (y) { s = Shape(other)  e = Expand(x, s)  y = Erf(e) }"
SCALED = "F (x, k) => (y) { m = Mul(x, k)  y = Erf(m) }"


@pytest.mark.parametrize(
    ("inputs", "left"),
    [
        ("float[N,4] a, float[M,4] b", ["Add"]),
        ("float[N,4] a, float[M,3] b", ["Shape", "Cast", "Add"]),
        ("float[N,4] a, float[M,K] b", ["Shape", "Cast", "Add"]),
    ],
)
def test_a_size(inputs, left):
    assert ops_left(model_of(inputs, TWO_CALLS, BY_WIDTH)) == left


def test_it_can_be_skipped():
    model = model_of("float[N,4] a, float[M,4] b", TWO_CALLS, BY_WIDTH)
    assert "Shape" in ops_left(model, skip=["propagate-arguments"])


def test_ranks_that_differ():
    body = "y = local.F(a)  t = local.F(b)  z = Flatten(t)"
    assert "Shape" in ops_left(model_of("float[4,4] a, float[4,4,2] b", body, BY_WIDTH))


@pytest.mark.parametrize(("second", "left"), [("float", ["Erf"]), ("double", ["Cast", "Erf"])])
def test_an_element_type(second, left):
    function = "F (x) => (y) { f = Cast<to=1>(x)  y = Erf(f) }"
    assert ops_left(model_of(f"float[N,4] a, {second}[M,4] b", TWO_CALLS, function)) == left


@pytest.mark.parametrize(("last", "left"), [("q", ["Erf"]), ("a", ["Shape", "Erf", "Expand"])])
def test_sizes_that_are_equal_within_each_call(last, left):
    body = f"p = Abs(a)  q = Abs(b)  y = local.F(a, p)  z = local.F(b, {last})"
    assert ops_left(model_of("float[N,K] a, float[M,L] b", body, AS_OTHER)) == left


def test_a_shape_that_is_passed():
    body = "s = Shape(a)  t = Shape(b)  y = local.F(a, s)  z = local.F(b, t)"
    function = "F (x, s) => (y) { r = Reshape(x, s)  y = Erf(r) }"
    assert ops_left(model_of("float[N,4] a, float[M,L] b", body, function)) == ["Erf"]


@pytest.mark.parametrize(
    ("second", "left"), [("float[3,4]", ["Erf"]), ("float[M,4]", ["Shape", "Cast", "Cast", "Mul", "Erf"])]
)
def test_a_size_that_is_never_zero(second, left):
    function = """F (x) => (y) {
      n = Shape<end=1>(x)  any = Cast<to=9>(n)  k = Cast<to=1>(any)  m = Mul(x, k)  y = Erf(m) }"""
    assert ops_left(model_of(f"float[2,4] a, {second} b", TWO_CALLS, function)) == left


@pytest.mark.parametrize(("second", "left"), [("one", ["Erf"]), ("two", ["Mul", "Erf"])])
def test_a_constant(second, left):
    body, constants = f"y = local.F(a, one)  z = local.F(b, {second})", "<float one = {1}, float two = {2}>"
    assert ops_left(model_of("float[N,4] a, float[M,4] b", body, SCALED, constants=constants)) == left


def test_a_default_is_no_constant():
    body, inputs = "y = local.F(a, one)  z = local.F(b, one)", "float[N,4] a, float[M,4] b, float one"
    assert ops_left(model_of(inputs, body, SCALED, constants="<float one = {1}>")) == ["Mul", "Erf"]


def test_a_constant_that_the_caller_has_to_fold_first():
    body = "k = Div(two, two)  y = local.F(a, k)  z = local.F(b, k)"
    assert ops_left(model_of("float[N,4] a, float[M,4] b", body, SCALED, constants="<float two = {2}>")) == ["Erf"]


def test_an_argument_that_one_call_omits():
    function = "F (x, low) => (y) { y = Clip(x, low) }"
    body = "y = local.F(a, one)  z = local.F(b)"
    assert ops_left(model_of("float[N,4] a, float[M,4] b", body, function, constants="<float one = {1}>")) == ["Clip"]


@pytest.mark.parametrize(("width", "left"), [(4, ["Add"]), (3, ["Shape", "Cast", "Add"])])
def test_through_another_function(width, left):
    outer = "G (x) => (y) { t = Abs(x)  y = local.F(t) }"
    model = model_of(f"float[N,4] a, float[M,{width}] b", "y = local.F(a)  z = local.G(b)", BY_WIDTH, outer)
    assert ops_left(model) == left


def test_a_call_in_a_loop_sees_every_trip():
    body = """y = local.F(a)
      z = Loop(three, , a) <body = b (int64 i, bool go, float[?,?] x) => (bool on, float[?,?] wider) {
        on = Identity(go)  t = local.F(x)  wider = Concat<axis=1>(t, t) }>"""
    model = model_of("float[N,4] a, int64 three", body, BY_WIDTH)
    assert "Shape" in ops_left(model)


def test_a_call_inside_an_unknown_op_may_pass_anything():
    body = "y = local.F(a)  z = local.Unknown(b) <body = b (x) => (r) { r = local.F(x) }>"
    result = onnx_opt.optimize(model_of("float[N,4] a, float[M,4] b", body, BY_WIDTH), skip=["inline"])
    assert "Shape" in [node.op_type for node in result.functions[0].node]
