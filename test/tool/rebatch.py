# RUN: %pytest %s
"""Changing a fixed batch. In a model's text, `B` is the batch at export, and `2B` twice that."""

import re
from pathlib import Path

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt_passes.transforms.surgery.rebatching.arranging import Arranger
from onnx_opt_passes.transforms.surgery.rebatching.rewriting import _Rewriter
from runtime import session_for

EXAMPLE = Path(__file__).parents[2] / "examples" / "fixed_batch.onnxtxt"


def exported(text, batch, opset=18):
    """`ints(1, 2)` is a constant, `random(2, 3)` a weight, and `same(B, 3)` one with equal rows."""
    constants, rng = [], np.random.default_rng(0)

    def constant(found):
        items = eval(f"[{found[2]}]")
        array = {
            "ints": lambda: np.array(items, np.int64),
            "int": lambda: np.array(items[0], np.int64),
            "floats": lambda: np.array(items, np.float32),
            "random": lambda: rng.normal(size=items).astype(np.float32),
            "same": lambda: np.tile(rng.normal(size=[items[0] // batch, *items[1:]]).T, batch).T.astype(np.float32),
        }[found[1]]()
        constants.append(onnx.numpy_helper.from_array(array, f"c{len(constants)}"))
        return constants[-1].name

    text = re.sub(r"\b(\d*)B\b", lambda found: str(int(found[1] or 1) * batch), text)
    model = parse(re.sub(r"\b(ints?|floats|random|same)\(([^()]*)\)", constant, text), opset)
    model.graph.initializer.extend(constants)
    return model


def sizes(value):
    return [dim.dim_param or dim.dim_value or None for dim in value.type.tensor_type.shape.dim]


def batch_axis(value):
    return next((axis for axis, size in enumerate(sizes(value)) if str(size).endswith("N")), None)


def assert_items_agree(model, batch, **settings):
    """Runs the original on one old batch after the other, which gives the result's outputs when they are joined."""
    opened = onnx_opt.optimize(model, rebatch="N", passes=[], **settings)
    original, rng = session_for(model), np.random.default_rng(1)

    def draw(value):
        dtype = onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
        shape = [size if isinstance(size, int) else 6 for size in sizes(value)]
        return np.asarray(rng.uniform(1, 3, shape) if dtype.kind == "i" else rng.normal(size=shape), dtype)

    def joined(ports, runs):
        columns = zip(ports, zip(*runs))
        return [
            parts[0] if batch_axis(port) is None else np.concatenate([*map(np.atleast_1d, parts)], batch_axis(port))
            for port, parts in columns
        ]

    shared = {port.name: draw(port) for port in opened.graph.input if batch_axis(port) is None}
    feeds = [{port.name: draw(port) for port in model.graph.input} | shared for _ in range(3)]
    wanted = joined(opened.graph.output, [original.run(None, feed) for feed in feeds])
    feed = dict(zip(feeds[0], joined(opened.graph.input, [each.values() for each in feeds])))
    results = [opened, onnx_opt.optimize(opened)]
    if not settings:
        results.append(onnx_opt.optimize(model, rebatch=3 * batch, passes=[]))
    for result in results:
        onnx.checker.check_model(result, full_check=True)
        for expected, found in zip(wanted, session_for(result).run(None, feed), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-5, strict=True)
    return opened


ANY_BATCH = {
    "heads": """(float[B,3,4] x) => (float[B,3,4] y) {
        t = Transpose<perm=[1,0,2]>(x)  h = Reshape(t, ints(3, 2B, 2))  q = Transpose<perm=[1,0,2]>(h)
        k = Transpose<perm=[0,2,1]>(q)  s = MatMul(q, k)  v = MatMul(s, q)  b = Transpose<perm=[1,0,2]>(v)
        r = Reshape(b, ints(3B, 4))  p = Gemm(r, random(4, 4), random(4))  u = Reshape(p, ints(3, B, 4))
        y = Transpose<perm=[1,0,2]>(u) }""",
    "windows_with_a_mask": """(float[B,6,2] x) => (float[B,12] y) {
        w = Reshape(x, ints(3B, 2, 2))  m = Add(w, same(3B, 2, 2))  s = Softmax(m)  y = Reshape(s, ints(B, -1)) }""",
    "class_token": """(float[B,3,4] x) => (float[B,4,4] y) {
        t = Expand(random(1, 1, 4), ints(B, 1, 4))  y = Concat<axis=1>(t, x) }""",
    "tiled_token": """(float[B,S,4] x) => (float[B,?,4] y) {
        t = Tile(random(1, 1, 4), ints(B, 1, 1))  y = Concat<axis=1>(t, x) }""",
    "zero_state": """(float[B,5,4] x) => (float[1,B,3] h) {
        t = Transpose<perm=[1,0,2]>(x)  z = ConstantOfShape(ints(1, B, 3))
        , h = GRU<hidden_size=3>(t, random(1, 9, 4), random(1, 9, 3), , , z) }""",
    "state_as_input": """(float[5,B,4] x, float[1,B,3] s) => (float[1,B,3] h) {
        , h = GRU<hidden_size=3>(x, random(1, 9, 4), random(1, 9, 3), , , s) }""",
    "slopes_as_input": "(float[B,3] x) => (float[B,3] y) { y = PRelu(same(B, 3), x) }",
    "resize": "(float[B,1,2,2] x) => (float[B,1,4,4] y) { y = Resize(x, , , ints(B, 1, 4, 4)) }",
    "slice": "(float[B,4] x) => (float[B,2] y) { y = Slice(x, ints(0, 1), ints(B, 3)) }",
    "expand": "(float[B,1] x) => (float[2,B,3] y) { y = Expand(x, ints(2, B, 3)) }",
    "squeeze_all": "(float[B,3,1] x) => (float[?,3] y) { s = Squeeze(x)  y = Reshape(s, ints(B, 3)) }",
    "copied_size": """(float[B,S,4] x) => (float[B,?,2,2] y) {
        t = Transpose<perm=[1,0,2]>(x)  r = Reshape(t, ints(0, 0, 2, 2))  y = Transpose<perm=[1,0,2,3]>(r) }""",
    "computed_shape": """(float[B,S,4] x) => (float[B,?,8] y) {
        s = Shape(x)  z = ConstantOfShape(s)  r = Reshape(x, s)  y = Concat<axis=2>(r, z) }""",
    "size_as_data": "(float[B,S] x) => (float[B,S] y) { n = Size(x)  f = Cast<to=1>(n)  y = Div(x, f) }",
    "scatter": """(float[B,3] x) => (float[B,3] y) {
        r = Range(int(0), int(B), int(1))  u = Unsqueeze(r, ints(1))  i = Pad(u, ints(0, 0, 0, 1))
        m = ReduceMax<keepdims=0>(x, ints(1))  y = ScatterND(same(B, 3), i, m) }""",
    "einsum": """(float[B,3,4] x) => (float[3,B] y) { y = Einsum<equation="b...k,b...k->...b">(x, x) }""",
    "branches": """(float[B,4] x, float c) => (float[B,2,2] y) { p = Greater(c, floats(0))
        y = If(p) <then_branch = t () => (float[B,2,2] a) { a = Reshape(x, ints(B, 2, 2)) },
                   else_branch = e () => (float[B,2,2] b) { b = Neg(same(B, 2, 2)) }> }""",
    "loop": """(float[B,4] x, int64 n) => (float[B,4] y, float[?,B,2,2] rows) {
        y, rows = Loop(n, , same(B, 4))
        <body = b (int64 i, bool c, float[B,4] h) => (bool d, float[B,4] g, float[B,2,2] r) {
            d = Identity(c)  g = Add(h, x)  r = Reshape(h, ints(B, 2, 2)) }> }""",
    "scan": """(float[B,3,4] x) => (float[B,4] y, float[B,3,4] rows) {
        y, rows = Scan(same(B, 4), x) <num_scan_inputs=1, scan_input_axes=[1], scan_output_axes=[1],
            body = b (float[B,4] h, float[B,4] e) => (float[B,4] g, float[B,4] r) { g = Add(h, e)  r = Neg(g) }> }""",
    "sequence": """(float[B,3,4] x) => (float[3,B,4] y) {
        s = SplitToSequence<axis=1, keepdims=0>(x)  y = ConcatFromSequence<axis=0, new_axis=1>(s) }""",
    "function": """(float[B,4] x) => (float[B,2,2] y) { y = local.F(x) }
        <domain: "local", opset_import: ["": 18]>
        F (a) => (b) { s = Constant<value_ints=[B,2,2]>()  b = Reshape(a, s) }""",
}
BATCH_OF_ONE = {
    "other_unit_axis": """(float[1,4] x) => (float[1,3,4] y) {
        r = Reshape(x, ints(1, 1, 4))  e = Expand(r, ints(3, 1, 4))  y = Transpose<perm=[1,0,2]>(e) }""",
    "squeezed": """(float[1,4] x) => (float[1,3] y) {
        s = Squeeze(x, ints(0))  m = MatMul(s, random(4, 3))  y = Unsqueeze(m, ints(0)) }""",
    "squeezed_rows": """(float[1,3,4] x) => (float[3,4] y) { s = Squeeze(x, ints(0))  y = Softmax<axis=0>(s) }""",
    "scalar": "(float[1,1] x) => (float y) { s = Squeeze(x)  y = Sigmoid(s) }",
    "loose_broadcast": "(float[1,3,4] x, float[1,4] s) => (float[1,3,4] y) { y = Mul(x, s) }",
    "against_rows": "(float[1,4] x) => (float[3,4] y) { a = Add(x, random(3, 4))  y = Softmax<axis=0>(a) }",
    "against_itself": "(float[1,4] x) => (float[4,4] y) { t = Transpose(x)  y = Sub(x, t) }",
    "causal_mask": """(float[1,3] x) => (float[1,3,3] y) {
        c = Greater(random(3, 3), floats(0))  w = Where(c, x, floats(-9))  y = Unsqueeze(w, ints(0)) }""",
    "expanded": "(float[1,4] x) => (float[2,4] y) { y = Expand(x, ints(2, 4)) }",
    "against_matrices": "(float[1,3,4] x) => (float[2,5,3,2] y) { y = MatMul(x, random(2, 5, 4, 2)) }",
    "outer_product": "(float[1,4] x) => (float[3,4] y) { y = MatMul(random(3, 1), x) }",
    "dot_product": "(float[1,4] x) => (float y) { s = Squeeze(x, ints(0))  y = MatMul(s, random(4)) }",
    "own_indices": "(float[1,3,4] x, int64[1,2] i) => (float[1,1,2,4] y) { y = Gather<axis=1>(x, i) }",
    "first_item": "(float[1,3,4] x) => (float[3,4] y) { y = Gather(x, int(0)) }",
    "count_as_input": "(float[1,4] x, int64[1] k) => (float[1,?] y) { y, i = TopK(x, k) }",
}


@pytest.mark.parametrize("batch", [1, 2])
@pytest.mark.parametrize("name", ANY_BATCH)
def test_each_item_gives_what_it_gave(name, batch):
    opened = assert_items_agree(exported(f"g {ANY_BATCH[name]}", batch), batch)
    assert None not in map(batch_axis, opened.graph.output)


@pytest.mark.parametrize("name", BATCH_OF_ONE)
def test_a_batch_of_one_may_hide(name):
    opened = assert_items_agree(exported(f"g {BATCH_OF_ONE[name]}", 1), 1)
    assert batch_axis(opened.graph.output[0]) == 0


def test_a_model_without_standard_ops():
    model = parse("""<ir_version: 8, opset_import: ["ai.onnx.ml": 3]>
        g (float[1,2] x) => (float[1,2] y) { y = ai.onnx.ml.Scaler<offset=[1.0, 2.0], scale=[3.0, 4.0]>(x) }""")
    assert sizes(assert_items_agree(model, 1).graph.output[0]) == ["N", 2]


def test_an_old_opset():
    text = """g (float[B,4] x) => (float[B,3] y) {
        s = Slice<starts=[0,1], ends=[B,3]>(x)  y = Concat<axis=1>(s, same(B, 1)) }"""
    assert_items_agree(exported(text, 2, opset=9), 2)


@pytest.mark.parametrize(
    ("batch", "body", "message"),
    [
        (1, "y = Softmax<axis=0>(x)", "Softmax node that makes 'y' would mix"),
        (1, "y = ReduceMean(x)", "ReduceMean .* would mix"),
        (1, "y = Concat<axis=0>(x, x)", "Concat .* would mix"),
        (1, "y = Tile(x, ints(2, 1))", "Tile .* would mix"),
        (1, "y = MatMul(random(1), x)", "MatMul .* would mix"),
        (1, "y = Pad(x, ints(1, 0, -1, 0))", "Pad .* would mix"),
        (1, "y = Resize(x, , floats(1.5, 1))", "Resize .* would mix"),
        (1, "s = Abs(floats(1.5, 1))  y = Resize(x, , s)", "Resize .* scales are not constant"),
        (1, "q, y, z = DynamicQuantizeLinear(x)", "DynamicQuantizeLinear .* would mix"),
        (1, "i = NonZero(x)  y = Cast<to=1>(i)", "NonZero .* cannot be followed"),
        (1, "y = local.Unknown(x)", "Unknown .* cannot be followed"),
        (1, "r = Reshape(x, ints(1, 2, 2))  m, i = MaxPool<kernel_shape=[2]>(r)  y = Cast<to=1>(i)", "MaxPool .* mix"),
        (
            1,
            "m = ReduceMax(x, ints(1))  c = Cast<to=9>(m)  y = If(c) <then_branch = t () => (float a) "
            "{ a = Neg(x) }, else_branch = e () => (float b) { b = Abs(x) }>",
            "If .* each has its own condition",
        ),
        (2, "t = Transpose(x)  y = MatMul(x, t)", "MatMul .* would mix"),
        (4, "t = Transpose(x)  y = Add(x, t)", "Add .* would mix"),
        (3, "y = Reshape(x, ints(2, 6))", "Reshape .* would mix"),
        (2, "y = Slice(x, ints(0), ints(1))", "Slice .* would mix"),
        (2, "y = Gather(x, ints(1, 0))", "Gather .* would mix"),
        (2, "y = GatherND(x, ints([1], [0]))", "GatherND .* would mix"),
        (2, "y = Add(x, random(B, 4))", "Add .* takes 'c0', which may differ from item to item"),
        (2, "r = RandomNormal<shape=[B,4]>()  y = Add(x, r)", "Add .* may differ from item to item"),
    ],
)
def test_refusals_name_the_node(batch, body, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.optimize(exported(f"g (float[B,4] x) => (float[?,?] y) {{ {body} }}", batch), rebatch="N")


@pytest.mark.parametrize(
    ("shape", "size", "message"),
    [
        ("1,4", 0, "from 1 up"),
        ("1,4", -1, "from 1 up"),
        ("1,4", "2x", "neither a size"),
        ("batch,4", 2, "is no fixed batch"),
        ("1,N", "N", "already has a size called 'N'"),
    ],
)
def test_bad_requests(shape, size, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.optimize(parse(f"g (float[{shape}] x) => (float[?,?] y) {{ y = Neg(x) }}"), rebatch=size)


def test_inputs_without_the_batch_first_get_a_warning():
    model = parse("g (float[1,4] x, float[3,1,4] s, float[4] b) => (float[3,1,4] y) { y = Sum(x, s, b) }")
    result = onnx_opt.optimize(model, rebatch="N", report=(report := onnx_opt.Report()))
    assert [*map(sizes, result.graph.input)] == [["N", 4], [3, "N", 4], [4]]
    assert [each.split(";")[0] for each in report.warnings] == [
        "input 's' has the batch on axis 1",
        "input 'b' has no batch, so all items share it",
    ]


def test_input_shapes_say_where_the_batch_is():
    model = parse("g (float[3,1,4] x, float[1,4] b) => (float[3,1,4] y) { s = Softmax<axis=0>(x)  y = Add(s, b) }")
    opened = assert_items_agree(model, 1, input_shapes={"x": [3, "N", 4], "b": [1, 4]})
    assert [*map(sizes, opened.graph.input)] == [[3, "N", 4], [1, 4]]


def test_verification_compares_the_items_under_their_new_names():
    report, feed = onnx_opt.Report(), {"tokens": np.random.default_rng(0).normal(size=(5, 3, 4))}
    onnx_opt.optimize(EXAMPLE, rebatch="N", rename={"x": "tokens"}, verify_inputs=[feed], report=report)
    assert report.verification.message.startswith("each item gives what it gave before, in batches of 5")


def test_verification_notices_a_fault_that_spares_the_first_item(monkeypatch):
    repeated = Arranger.repeated

    def running_sum(self, *arguments):
        return self.CumSum(repeated(self, *arguments), self.constant(0))

    monkeypatch.setattr(Arranger, "repeated", running_sum)
    with pytest.raises(onnx_opt.OutputsDiffer, match="the items of the new batch differ"):
        onnx_opt.optimize(EXAMPLE, rebatch="N", verify=True)


CENTERED = """g (float[1,4096] x) => (float[1,4096] y) {
    s = Add(x, floats(50))  m = ReduceMean(s, ints(1))  d = Sub(s, m)  y = Reshape(d, ints(1, 4096)) }"""


def test_a_long_sum_may_come_out_otherwise(monkeypatch):
    spoil_reshapes(monkeypatch, lambda b, y: b.Add(y, b.constant(np.float32(6e-4))))
    onnx_opt.optimize(exported(CENTERED, 1), rebatch=2, passes=[], verify=True)


@pytest.mark.parametrize(
    ("batch", "fault", "message"),
    [
        (2, lambda b, y: b.Tanh(b.ReduceMean(y, [0])), "depends on the other items"),
        ("N", lambda b, y: b.constant(np.float32(1)), "at the old batch size"),
    ],
)
def test_the_allowance_for_long_sums_hides_no_fault(monkeypatch, batch, fault, message):
    spoil_reshapes(monkeypatch, lambda b, y: b.Add(y, b.Mul(fault(b, y), b.constant(np.float32(6e-4)))))
    with pytest.raises(onnx_opt.CouldNotVerify, match=message):
        onnx_opt.optimize(exported(CENTERED, 1), rebatch=batch, passes=[], verify=True)


def spoil_reshapes(monkeypatch, spoil):
    view = _Rewriter._view
    monkeypatch.setattr(_Rewriter, "_view", lambda self, *arguments: spoil(self.b, view(self, *arguments)))
