# RUN: %pytest %s
"""Folding counts the bytes that a model gains, shared weights included."""

import numpy as np
import onnx
from models import parse
from runtime import assert_equivalent

import onnx_opt


def folded(text, **settings):
    """The ops that are left of a model that has a 32 by 32 weight `w`, and the number of its large weights."""
    model = parse(text)
    weight = np.random.default_rng(0).standard_normal((32, 32), np.float32)
    model.graph.initializer.append(onnx.numpy_helper.from_array(weight, "w"))
    result = onnx_opt.optimize(model, passes=["constant-fold"], **settings)
    assert_equivalent(model, result)
    return [node.op_type for node in result.graph.node], sum(
        each.ByteSize() > 1024 for each in result.graph.initializer
    )


SHARED = "g (float[32,32] x) => (float[32,32] y) { t = Transpose(w)  a = Add(x, t)  y = Sub(a, w) }"


def test_a_shared_weight_is_not_copied():
    assert folded(SHARED) == (["Transpose", "Add", "Sub"], 1)


def test_the_limit_can_be_raised():
    assert folded(SHARED, fold_limit=4096) == (["Add", "Sub"], 2)


def test_a_weight_goes_when_all_of_its_users_fold():
    text = """g (float[16,32] x) => (float[16,32] y) <int64[1] a = {0}, int64[1] b = {16}, int64[1] c = {32}> {
        top = Slice(w, a, b)  bottom = Slice(w, b, c)  m = Mul(x, top)  y = Add(m, bottom) }"""
    assert folded(text) == (["Mul", "Add"], 2)


def test_a_huge_value_is_never_computed():
    model = parse(
        "g () => (float y) <int64[2] s = {1000000, 1000000}> { c = ConstantOfShape(s)  y = ReduceMax<keepdims = 0>(c) }"
    )
    assert len(onnx_opt.optimize(model, passes=["constant-fold"]).graph.node) == 2
