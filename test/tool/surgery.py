# RUN: %pytest %s
"""Pinning sizes, cutting the graph and freezing initializers."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt.command.arguments import parse_arguments
from runtime import assert_equivalent, draw_feed, run

MODEL = onnx.parser.parse_model((Path(__file__).parents[2] / "examples" / "attention.onnxtxt").read_text())


def ports(values):
    return {v.name: [dim.dim_param or dim.dim_value or None for dim in v.type.tensor_type.shape.dim] for v in values}


def test_pinning_all_sizes_leaves_no_shape():
    result = onnx_opt.optimize(MODEL, set_dims={"batch": 1, "seq": 7}, passes=["constant-fold"])
    assert ports(result.graph.output) == {"y": [1, 7, 4]}
    assert "Shape" not in [node.op_type for node in result.graph.node]
    assert_equivalent(result, MODEL)


def test_an_input_shape_reaches_every_size_of_that_name():
    result = onnx_opt.optimize(MODEL, input_shapes={"x": [2, "tokens", 4]})
    assert ports(result.graph.input) == {"x": [2, "tokens", 4], "mask": [2, "tokens"]}
    assert ports(result.graph.output) == {"y": [2, "tokens", 4]}


def test_sizes_without_names_and_names_with_colons():
    model = parse('g (float[-1,?] "in:0") => (float[?,?] y) { y = Neg("in:0") }')
    shapes = dict(parse_arguments(["--input-shape=in:0:3,-1"]).input_shape)
    assert ports(onnx_opt.optimize(model, input_shapes=shapes).graph.output) == {"y": [3, None]}


def test_the_two_halves_of_a_cut_make_the_whole():
    head = onnx_opt.optimize(MODEL, outputs=["scores", "query"])
    assert ports(head.graph.input) == {"x": ["batch", "seq", 4]}
    assert ports(head.graph.output) == {"scores": ["batch", 2, "seq", "seq"], "query": ["batch", 2, "seq", 2]}
    tail = onnx_opt.optimize(MODEL, inputs=["projected", "mask"])
    onnx.checker.check_model(tail, full_check=True)
    feed = draw_feed(MODEL, None)
    (projected,) = run(onnx_opt.optimize(MODEL, outputs=["projected"]), {"x": feed["x"]})
    np.testing.assert_allclose(run(tail, {"projected": projected, "mask": feed["mask"]}), run(MODEL, feed), rtol=1e-5)


def test_a_cut_at_an_unknown_rank_needs_a_shape():
    model = parse("g (float[N,M] x) => (float[?] y) { s = Squeeze(x)  y = Neg(s) }")
    with pytest.raises(onnx_opt.UsageError, match="--input-shape=s:"):
        onnx_opt.optimize(model, inputs=["s"])
    assert ports(onnx_opt.optimize(model, inputs=["s"], input_shapes={"s": [5]}).graph.output) == {"y": [5]}


def test_freezing_lets_weights_fold():
    model = parse("g (float[2] x, float[2] w = {1, 2}) => (float[2] y) { e = Exp(w)  y = Add(x, e) }")
    assert len(onnx_opt.optimize(model).graph.node) == 2
    result = onnx_opt.optimize(model, freeze_initializers=True)
    assert len(result.graph.node) == 1 and ports(result.graph.input) == {"x": [2]}
    assert_equivalent(model, result)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"set_dims": {"bach": 1}}, "did you mean 'batch'"),
        ({"set_dims": {"batch": -2}}, "neither a size nor the name"),
        ({"input_shapes": {"x": [1, 2, 5]}}, "axis 2 of 'x' from 4 to 5: MatMul node .* holds the old size"),
        ({"input_shapes": {"x": [1, 2]}}, "has 3 axes, not 2"),
        ({"input_shapes": {"x": [1, 2, 4], "mask": [3, 2]}}, "'batch' cannot be both 1 and"),
        ({"input_shapes": {"masc": [1, 2]}}, "did you mean 'mask'"),
        ({"outputs": ["score"]}, "did you mean 'scores'"),
        ({"inputs": ["projected"]}, "also needs input 'mask'"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.optimize(MODEL, **settings)
