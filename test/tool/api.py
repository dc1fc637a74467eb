# RUN: %pytest %s
"""The Python API and users' own rules."""

import gc
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import pytest
from xdsl.pattern_rewriter import PatternRewriteWalker

import onnx_opt
from models import parse
from onnx_opt import Builder, ops, rewrite
from runtime import assert_equivalent

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "attention.onnxtxt"


@pytest.fixture
def model():
    return onnx.parser.parse_model(EXAMPLE.read_text())


def op_types(model):
    return [node.op_type for node in model.graph.node]


def sizes(port):
    return [dim.dim_param or dim.dim_value for dim in port.type.tensor_type.shape.dim]


def test_optimize_has_no_side_effects(model, capfd):
    before = model.SerializeToString()
    result = onnx_opt.optimize(model)
    assert model.SerializeToString() == before
    assert capfd.readouterr() == ("", "") and gc.isenabled()
    assert "Shape" not in op_types(result)
    assert_equivalent(model, result)
    assert onnx_opt.optimize(EXAMPLE) == result == onnx_opt.optimize(result)


def test_output_and_report(model, tmp_path):
    report = onnx_opt.Report()
    assert onnx_opt.optimize(model, output=tmp_path / "m.onnx", report=report) is None
    assert report.after.nodes == len(onnx.load(tmp_path / "m.onnx").graph.node) < report.before.nodes
    assert report.after.bytes == (tmp_path / "m.onnx").stat().st_size


def test_surviving_nodes_and_values_keep_their_names():
    text = """g (float[N,2] x) => (float[N,1,1,2] y) <int64[1] a = {1}> {
        [exp] e = Exp(x)  [twin] t = Exp(x)  [add] s = Add(e, t)
        [u1] u = Unsqueeze(s, a)  [u2] y = Unsqueeze(u, a) }"""
    nodes = onnx_opt.optimize(parse(text)).graph.node
    assert [(node.name, *node.output) for node in nodes] == [("exp", "e"), ("add", "s"), ("u2", "y")]


def test_strip_debuginfo_keeps_the_interface(model):
    model.graph.doc_string = model.graph.node[0].doc_string = model.graph.input[0].doc_string = "secret"
    model.graph.node[0].name = "secret"
    model.graph.node[0].metadata_props.add(key="secret", value="secret")
    model.metadata_props.add(key="classes", value="cat,dog")
    result = onnx_opt.optimize(model, passes=["strip-debuginfo"])
    assert b"secret" not in result.SerializeToString() and b"projected" not in result.SerializeToString()
    assert [(port.name, sizes(port)) for port in result.graph.output] == [("y", ["batch", "seq", 4])]
    assert result.metadata_props == model.metadata_props
    assert_equivalent(model, result)


def test_a_decorative_attribute_in_a_model_can_be_discarded():
    noted = parse("g (float[2] x) => (float[2] y) { a = Relu<note = 1>(x)  b = Relu<note = 2>(x)  y = Add(a, b) }")
    with pytest.raises(onnx_opt.ModelError, match="--discardable-attrs=note"):
        onnx_opt.optimize(noted)
    assert op_types(onnx_opt.optimize(noted, passes=["discardable-attrs=note", "cse"])) == ["Relu", "Add"]


def test_skip_and_rewrite_limit(model):
    assert "Cast" in op_types(onnx_opt.optimize(model, skip="casts"))
    onnx_opt.optimize(model, report=(full := onnx_opt.Report()))
    assert sum(full.rewrites.values()) > 5
    for limit in range(sum(full.rewrites.values()) + 1):
        report = onnx_opt.Report()
        assert_equivalent(model, onnx_opt.optimize(model, rewrite_limit=limit, report=report))
        assert sum(report.rewrites.values()) == limit


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"skp": ["x"]}, "did you mean 'skip'"),
        ({"passes": ["csee"]}, "did you mean 'cse'"),
        ({"rules": [len]}, "decorate it with @rewrite"),
        ({"skip": [3]}, "skip: expected str, not int"),
        ({"fold_limit": "1M"}, "fold_limit: expected Real, not str"),
        ({"input_shapes": ["x:1,2,4"]}, "input_shapes: expected Mapping, not list"),
        ({"input_shapes": {"x": "1,2,4"}}, "must be a list of sizes"),
        ({"report": "r.json"}, "report: expected Report, not str"),
    ],
)
def test_bad_settings(model, settings, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.optimize(model, **settings)


def test_none_is_the_default(model):
    assert onnx_opt.optimize(model, **dict.fromkeys(onnx_opt.api.Settings.__annotations__)) == onnx_opt.optimize(model)


def test_the_public_names_are_those_documented():
    manual = (ROOT / "docs" / "api.md").read_text()
    for name in onnx_opt.__all__:
        assert getattr(onnx_opt, name) is not None and re.search(rf"`{name}\b", manual), name


RELU = "g (float[2] x) => (float[2] y) { y = Relu(x) }"


def test_own_rules_match_and_build_custom_ops():
    text = """<ir_version: 8, opset_import: ["" : 18, "vendor" : 1]>
        g (float[2] x) => (float[2] y) <float[2] m> { m = vendor.Marker(x)  s = Sigmoid(m)  y = Mul(m, s) }"""
    result = onnx_opt.optimize(parse(text), rules=ROOT / "examples" / "own_rule" / "custom_ops.py")
    assert op_types(result) == ["QuickGelu"]
    assert_equivalent(parse("g (float[2] x) => (float[2] y) { s = Sigmoid(x)  y = Mul(x, s) }"), result)


@pytest.mark.parametrize("imports", ["", "from onnx_opt import *\nfrom onnx_opt.ops import Relu\n"])
def test_a_file_needs_no_imports_and_may_reuse_a_built_in_name(imports, tmp_path):
    rule = "@rewrite\ndef fuse_transposes(op: Relu, b: Builder) -> Value | None:\n    return b.Abs(op.X)\n"
    (path := tmp_path / "rules.py").write_text(imports + rule)
    assert op_types(onnx_opt.optimize(parse(RELU), rules=path)) == ["Abs"]
    assert op_types(onnx_opt.optimize(parse(RELU), rules=path, skip="fuse_transposes")) == ["Relu"]
    with pytest.raises(onnx_opt.UsageError, match="two rules called"):
        onnx_opt.optimize(parse(RELU), rules=[path, path])


def test_a_rule_that_needs_a_missing_op_is_refused():
    @rewrite
    def to_gelu(op: ops.Relu, b: Builder):
        return b.Gelu(op.X)

    report = onnx_opt.Report()
    assert op_types(onnx_opt.optimize(parse(RELU), rules=[to_gelu], report=report)) == ["Relu"]
    assert report.warnings == ["rule 'to_gelu' was refused: opset 18 has no Gelu"]
    assert op_types(onnx_opt.optimize(parse(RELU, opset=20), rules=[to_gelu])) == ["Gelu"]
    assert op_types(onnx_opt.optimize(parse(RELU, opset=20), rules=[to_gelu], skip=["to_gelu"])) == ["Relu"]


def test_a_rule_that_changes_the_shape_is_refused():
    @rewrite
    def widen(op: ops.Relu, b: Builder):
        return b.Concat(op.X, op.X, axis=0)

    report = onnx_opt.Report()
    assert op_types(onnx_opt.optimize(parse(RELU), rules=[widen], report=report)) == ["Relu"]
    assert "another element type or shape" in report.warnings[0]


def test_an_exception_names_the_rule_and_the_node():
    @rewrite
    def broken(op: ops.Relu, b: Builder):
        return op.no_such_operand

    with pytest.raises(onnx_opt.RewriteError, match=r"rule 'broken' failed on Relu node .*'y'.*--skip=broken"):
        onnx_opt.optimize(parse(RELU), rules=[broken])


def test_a_rule_cannot_build_on_what_it_replaces():
    @rewrite
    def circular(op: ops.Relu, b: Builder):
        return b.Neg(op.result)

    with pytest.raises(onnx_opt.RewriteError, match=r"rule 'circular' .* built on the result"):
        onnx_opt.optimize(parse(RELU), rules=[circular])


def test_an_op_without_a_name_is_known_by_its_user():
    @rewrite
    def expand(op: ops.Relu, b: Builder):
        return b.Exp(b.Abs(op.X))

    @rewrite
    def broken(op: ops.Abs, b: Builder):
        raise ValueError

    with pytest.raises(onnx_opt.RewriteError, match="Abs op that feeds Exp node that makes 'y'"):
        onnx_opt.optimize(parse(RELU), rules=[expand, broken])


def test_a_cycle_names_its_rules():
    @rewrite
    def there(op: ops.Relu, b: Builder):
        return b.Abs(op.X)

    @rewrite
    def back(op: ops.Abs, b: Builder):
        return b.Relu(op.X)

    with pytest.raises(onnx_opt.RewriteError, match="back, there keep firing"):
        onnx_opt.optimize(parse(RELU), rules=[there, back])


def test_a_rule_is_an_xdsl_pattern():
    @rewrite
    def to_abs(op: ops.Relu, b: Builder):
        return b.Abs(op.X)

    module = onnx_opt.load(parse(RELU))
    assert PatternRewriteWalker(to_abs).rewrite_module(module)
    assert op_types(onnx_opt.to_proto(module)) == ["Abs"]


def open_files():
    return len(os.listdir("/dev/fd"))


@pytest.fixture
def spilling():
    """A model whose folded weight goes to a temporary file. The collector is off, so it closes nothing."""
    model = parse("g (float[200,200] x) => (float[200,200] y) { n = Neg(w)  m = MatMul(x, n)  y = Relu(m) }")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.eye(200, dtype=np.float32), "w"))
    gc.collect()
    gc.disable()
    yield model
    gc.enable()


def test_no_temporary_file_outlives_a_call(spilling, tmp_path):
    @rewrite
    def broken(op: ops.Relu, b: Builder):
        raise ValueError(open_files())

    before, path = open_files(), tmp_path / "m.onnx"
    onnx.save(spilling, path)
    with ThreadPoolExecutor(4) as pool:
        assert all(op_types(each) == ["MatMul", "Relu"] for each in pool.map(onnx_opt.optimize, [spilling] * 8))
    onnx_opt.optimize(path, output=path, verify=True)
    onnx_opt.compat.simplify(spilling, output_path=path)
    with pytest.raises(onnx_opt.RewriteError, match=f"ValueError.*{before + 1}"):
        onnx_opt.optimize(spilling, rules=[broken])
    assert open_files() == before


def test_a_module_keeps_the_temporary_files_that_it_needs(spilling):
    before, module = open_files(), onnx_opt.load(spilling)
    onnx_opt.run_passes(module)
    onnx_opt.optimize(spilling)
    assert open_files() == before + 1
    assert onnx_opt.to_proto(module) == onnx_opt.optimize(spilling)


def test_sizes_that_do_not_fit_into_64_bits():
    huge = f"float[{1 << 40},{1 << 40}] x"
    result = onnx_opt.optimize(parse(f"g ({huge}) => (float[1,N] y) {{ y = Flatten<axis = 0>(x) }}"))
    assert sizes(result.graph.output[0]) in ([1, "N"], [1, 0])
    result = onnx_opt.optimize(parse(f"g ({huge}) => (int64 y) {{ y = Size(x) }}"))
    assert [node.op_type for node in result.graph.node] == ["Size"]
    empty = "float[500000, 500000, 500000, 500000, 0]"
    result = onnx_opt.optimize(parse(f"g ({empty} x) => ({empty} y) {{ y = Sin(x) }}"))
    assert [node.op_type for node in result.graph.node] == ["Sin"]
