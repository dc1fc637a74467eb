# RUN: %pytest %s
"""Setting sizes, cutting the graph, freezing initializers and renaming."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.running import run as run_command
from onnx_opt.compat import simplify, slim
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


# Fixed sizes

CLASSIFIER = parse("""g (float[1,2,4,4] x) => (float[1,2,4,4] r, float[1,32] y)
    <float[1,2,4,4] n, int64[2] flat = {1, 32}> { n = Neg(x)  r = Relu(n)  [flatten] y = Reshape(r, flat) }""")


@pytest.mark.parametrize("sizes", [[3, 2, 5, 5], ["N", 2, "H", 4]])
def test_a_fixed_size_changes_and_no_stale_shape_stays(sizes):
    result = onnx_opt.optimize(CLASSIFIER, input_shapes={"x": sizes}, outputs=["r"], passes=[])
    assert ports(result.graph.output) == {"r": sizes}
    onnx.checker.check_model(result, full_check=True)
    feed = draw_feed(result, None)
    np.testing.assert_array_equal(run(result, feed), [np.maximum(-feed["x"], 0)])


def test_blocks_have_to_divide_the_new_size():
    model = parse("g (float[1,1,4,4] x) => (float[1,4,2,2] y) { y = SpaceToDepth<blocksize=2>(x) }")
    assert ports(onnx_opt.optimize(model, input_shapes={"x": [1, 1, 6, 4]}).graph.output) == {"y": [1, 4, 3, 2]}
    onnx_opt.optimize(model, input_shapes={"x": ["N", 1, "H", "W"]})
    with pytest.raises(onnx_opt.UsageError, match=r"SpaceToDepth .* holds the old size"):
        onnx_opt.optimize(model, input_shapes={"x": [1, 1, 5, 4]})


def test_a_size_below_a_window_gets_a_warning():
    model = parse("g (float[1,1,4] x) => (float[1,1,1] y) { y = MaxPool<kernel_shape=[4]>(x) }")
    onnx_opt.optimize(model, input_shapes={"x": [1, 1, 3]}, report=(report := onnx_opt.Report()))
    assert report.warnings == ["the new sizes are so small that output 'y' is empty"]


@pytest.mark.parametrize("sizes", [[2, 2, 4, 4], ["N", 2, 4, 4], [1, 2, 8, 8]])
def test_the_node_that_holds_the_old_size_is_named(sizes):
    with pytest.raises(onnx_opt.UsageError, match="Reshape node 'flatten' holds the old size"):
        onnx_opt.optimize(CLASSIFIER, input_shapes={"x": sizes})


@pytest.mark.parametrize(
    ("inputs", "body", "culprit"),
    [
        ("float[2] w", "y = InstanceNormalization(x, w, w)", "InstanceNormalization"),
        ("float[2,3] w", "y = LayerNormalization<axis=1>(x, w)", "LayerNormalization"),
        ("float[2,1,1] w", "y = ConvTranspose(x, w)", "ConvTranspose"),
        ("float[1,3,3] w, float[1,2,3] h", ", y = RNN<hidden_size=3>(x, w, w, , , h)", "RNN"),
        (
            "bool c, float[2,3] w",
            "y = If(c) <then_branch = t () => (float[1,2,3] a) { a = Add(x, w) }, "
            "else_branch = e () => (float[1,2,3] b) { b = Neg(x) }>",
            "Add",
        ),
    ],
)
def test_weights_states_and_branches_hold_sizes_too(inputs, body, culprit):
    model = parse(f"g (float[1,2,3] x, {inputs}) => (float[?,?,?] y) {{ {body} }}")
    with pytest.raises(onnx_opt.UsageError, match=f"{culprit} node .* holds the old size"):
        onnx_opt.optimize(model, input_shapes={"x": [1, 5, 3]})


# An op, the constants that it takes, a shape of `x` that fits it, others that do, and some that do not
LIMITS = [
    ("ScatterND(x, i, u)", {"i": [[0, 2]], "u": (1, 2)}, [1, 3, 2], [[2, 4, 2]], [[1, 3, 3], [1, 2, 2], [0, 3, 2]]),
    ("ScatterND(x, i, u)", {"i": np.zeros((0, 1), int), "u": (0, 2)}, [1, 2], [[0, 2]], [[1, 3]]),
    ("ScatterND(x, i, u)", {"i": [[2]], "u": (1, 0)}, [3, 0], [[4, 0]], [[2, 0]]),
    ("ScatterND(d, i, x)", {"d": (3, 2), "i": [[2]]}, [1, 2], [], [[2, 2]]),
    ("GatherND(x, i)", {"i": [[0, -3], [1, 0]]}, [2, 4, 2], [[2, 3, 2], [1, 1, 0]], [[1, 4, 2], [2, 2, 2]]),
    ("GatherND<batch_dims=1>(x, i)", {"i": [[0], [2]]}, [2, 4, 1], [[2, 3, 1], [3, 4, 0]], [[2, 2, 1], [3, 4, 1]]),
    ("Gather<axis=1>(x, i)", {"i": [2] * 70}, [1, 4], [[1, 3]], [[1, 2], [0, 2]]),
    ("GatherElements<axis=-1>(x, i)", {"i": [[0, 2, 1, 1]] * 2}, [2, 4], [[3, 3]], [[2, 2], [1, 4]]),
    ("GatherElements<axis=1>(x, i)", {"i": np.zeros((2, 0), int)}, [2, 4], [[2, 0]], [[1, 4]]),
    ("ScatterElements(x, i, u)", {"i": [[0, 2]], "u": (1, 2)}, [4, 2], [[3, 3]], [[2, 2], [4, 1]]),
    ("ScatterElements(d, i, x)", {"d": (3, 3), "i": [[0, 2]]}, [1, 2], [], [[1, 3]]),
    ("GridSample(x, g)", {"g": (1, 2, 2, 2)}, [1, 1, 2, 2], [[1, 2, 3, 3]], [[2, 1, 2, 2]]),
    ("QuantizeLinear(x, s)", {"s": (3,)}, [1, 3], [[2, 3]], [[1, 4], [1, 1], [0, 4]]),
    ("QuantizeLinear(x, s)", {"s": (1,)}, [1, 1], [[1, 4]], []),
    ("QuantizeLinear<block_size=2>(x, s)", {"s": (1, 2)}, [1, 4], [[1, 3]], [[1, 5], [2, 4]]),
    ("DequantizeLinear<axis=0>(bytes, s)", {"s": (3,)}, [3, 1], [[3, 2]], [[4, 1]]),
    ('Pad<mode="reflect">(x, p)', {"p": [0, 0, 0, 2]}, [1, 4], [[1, 3], [0, 2]], [[1, 2]]),
    ('Pad<mode="reflect">(x, p)', {"p": [2, -1]}, [5], [[4]], [[3]]),
    ('Pad<mode="edge">(x, p)', {"p": [2, 2]}, [4], [[1]], []),
    ("RNN<hidden_size=1>(x, w, w, , n)", {"w": (1, 1, 1), "n": np.int32([3])}, [4, 1, 1], [[3, 1, 1]], [[2, 1, 1]]),
    ("STFT(x, s, w)", {"s": 2, "w": (4,)}, [1, 8, 1], [[1, 4, 1]], [[1, 3, 1], [0, 3, 1]]),
    ("STFT(x, s, , n)", {"s": 2, "n": 4}, [1, 8, 1], [[1, 4, 1]], [[1, 3, 1]]),
    ("Conv<strides=[3]>(x, w)", {"w": (1, 1, 4)}, [1, 1, 8], [[1, 1, 4]], [[1, 1, 3], [0, 1, 3]]),
    ("Conv<pads=[1,1], dilations=[2]>(x, w)", {"w": (1, 1, 3)}, [1, 1, 8], [[1, 1, 3]], [[1, 1, 2]]),
    ('Conv<auto_pad="SAME_UPPER">(x, w)', {"w": (1, 1, 4)}, [1, 1, 8], [[1, 1, 1]], []),
    (
        "QLinearConv(bytes, s, z, w, s, z, s, z)",
        {"s": (), "z": np.uint8(0), "w": np.ones((1, 1, 4), np.uint8)},
        [1, 1, 8],
        [[1, 1, 4]],
        [[1, 1, 3]],
    ),
]


def limited(call, constants, shape):
    """A tuple among the constants is the shape of a weight."""
    model = parse(
        f"""g (float[{",".join(map(str, shape))}] x) => (float[?] y) <int64[1] flat = {{-1}}> {{
            bytes = Cast<to=2>(x)  [culprit] r = {call}  f = Cast<to=1>(r)  y = Reshape(f, flat) }}""",
        opset=21,
        ir_version=10,
    )
    for name, value in constants.items():
        array = np.ones(value, np.float32) if isinstance(value, tuple) else np.asarray(value)
        model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    return model


@pytest.mark.parametrize(("call", "constants", "old", "fitting", "failing"), LIMITS, ids=[each[0] for each in LIMITS])
def test_a_size_is_refused_only_if_the_runtime_fails(call, constants, old, fitting, failing):
    model, opened = limited(call, constants, old), limited(call, constants, "?" * len(old))
    for shape in old, *fitting:
        run(onnx_opt.optimize(model, input_shapes={"x": shape}, passes=[]), {"x": np.ones(shape, np.float32)})
    for shape in failing:
        with pytest.raises(Exception, match=r"while running .*culprit"):
            run(opened, {"x": np.ones(shape, np.float32)})
        with pytest.raises(onnx_opt.UsageError, match="node 'culprit' holds the old size"):
            onnx_opt.optimize(model, input_shapes={"x": shape})


@pytest.mark.parametrize(
    ("inputs", "body", "shape"),
    [
        ("int64[1,D] i, float[1] u", "y = ScatterND(x, i, u)", [1, 1, 5]),
        ("float[1,1,K] w", "y = Conv(x, w)", [1, 1, 5]),
        ("int64[2,1] i", "y = GatherND<batch_dims=1>(x, i)", [0, 1, 4]),
        (
            "float[N] z",
            "n = Shape(z)  o = Constant<value_ints=[0,0,0,0,0]>()  p = Concat<axis=0>(o, n) "
            'y = Pad<mode="reflect">(x, p)',
            [1, 1, 0],
        ),
        (
            "float[1] s, float[1,1,1] w",
            "n = Constant<value=int32[1]{1}>()  r = RNN<hidden_size=1, layout=1>(s, w, w, , n)  y = Neg(x)",
            [1, 1, 5],
        ),
    ],
)
def test_a_size_is_not_refused_for_what_cannot_be_judged(inputs, body, shape):
    model = parse(f"g (float[1,1,4] x, {inputs}) => (float[] y) {{ {body} }}", opset=21, ir_version=10)
    x = onnx_opt.optimize(model, input_shapes={"x": shape}, passes=[]).graph.input[0]
    assert [size.dim_value for size in x.type.tensor_type.shape.dim] == shape


def test_a_size_may_be_opened_above_an_index_but_not_against_updates():
    model = limited("ScatterND(x, i, u)", {"i": [[2]], "u": (1, 2)}, [3, 2])
    assert ports(onnx_opt.optimize(model, input_shapes={"x": ["N", 2]}).graph.input) == {"x": ["N", 2]}
    with pytest.raises(onnx_opt.UsageError, match="node 'culprit' holds the old size"):
        onnx_opt.optimize(model, input_shapes={"x": [3, "N"]})


def test_indices_that_are_computed_from_sizes_are_checked_too():
    model = parse("g (float[4] x, float[5] d) => (float[1] y) { i = Shape(x)  y = GatherElements(d, i) }")
    onnx_opt.optimize(model, input_shapes={"x": [3]})
    with pytest.raises(onnx_opt.UsageError, match=r"GatherElements .* holds the old size"):
        onnx_opt.optimize(model, input_shapes={"x": [5]})


def test_the_stand_ins_change_a_fixed_size():
    model = parse("g (float[1,2] x) => (float[1,2] y) { y = Neg(x) }")
    for result in simplify(model, overwrite_input_shapes={"x": [4, 0]})[0], slim(model, input_shapes=["x:4,2"]):
        assert ports(result.graph.output) == {"y": [4, 2]}


@pytest.mark.parametrize(("shapes", "count"), [({"past": [1, 0]}, 0), ({"past": [0, 2], "x": [0, 2]}, 1)])
def test_a_size_of_zero_gets_a_warning_if_it_empties_an_output(shapes, count):
    model = parse("g (float[1,P] past, float[1,2] x) => (float[1,?] y) { y = Concat<axis=1>(past, x) }")
    onnx_opt.optimize(model, input_shapes=shapes, report=(report := onnx_opt.Report()))
    assert ["leaves output 'y' empty" in each for each in report.warnings] == [True] * count


def test_a_size_of_zero_gets_a_warning_if_it_empties_every_input():
    model = parse("g (float[N] x) => (float[1] y) { y = ReduceSum(x) }")
    onnx_opt.optimize(model, set_dims={"N": 0}, report=(report := onnx_opt.Report()))
    assert report.warnings == ["a size of 0 leaves every input empty; -1 keeps a size as it is"]


# Names

NAMED = parse("""g (float[2] "in:0", float[2] b) => (float[2] y, float[2] b) { n = Neg("in:0")  y = Sub(n, b) }""")


@pytest.mark.parametrize(
    ("names", "inputs", "outputs"),
    [
        ({"in:0": "b", "b": "in:0"}, ["b", "in:0"], ["y", "in:0"]),
        ({"in:0": "y", "y": "in:0"}, ["y", "b"], ["in:0", "b"]),
        ({"y": "n"}, ["in:0", "b"], ["n", "b"]),
        ({"b": "n"}, ["in:0", "n"], ["y", "n"]),
    ],
)
def test_names_swap_and_displace_inner_ones(names, inputs, outputs):
    result = onnx_opt.optimize(NAMED, rename=names, passes=[])
    onnx.checker.check_model(result, full_check=True)
    assert ([*ports(result.graph.input)], [each.name for each in result.graph.output]) == (inputs, outputs)
    feed = draw_feed(NAMED, None)
    np.testing.assert_array_equal(run(result, dict(zip(inputs, feed.values()))), run(NAMED, feed))


def test_inputs_keep_their_order_among_listed_initializers():
    model = parse("g (float[2] a, float[2] w = {1, 2}, float[2] b) => (float[2] y) { y = Sum(a, w, b) }", 8, 3)
    assert [*ports(onnx_opt.optimize(model, rename={"a": "w"}, passes=[]).graph.input)] == ["w", "w_1", "b"]


@pytest.mark.parametrize("renames", [["in:0:image:0", "y:out:1"], ["in:0:image:0,y:out:1"]])
def test_the_command_splits_at_the_colon_that_the_model_suggests(tmp_path, renames):
    onnx.save(NAMED, path := tmp_path / "model.onnx")
    flags = [*(f"--rename={each}" for each in renames), "--input-shape=in:0:2"]
    assert run_command(parse_arguments([*flags, str(path), "-o", str(path)])) == 0
    graph = onnx.load(path).graph
    assert (graph.input[0].name, graph.output[0].name) == ("image:0", "out:1")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"in:1": "x"}, "did you mean 'in:0'"),
        ({"n": "x"}, "no input or output 'n'"),
        ({"y": "b"}, "would both be called 'b'"),
        ({"y": ""}, "not empty"),
    ],
)
def test_bad_names(names, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.optimize(NAMED, rename=names)
