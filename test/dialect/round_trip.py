# RUN: %pytest %s
"""Without a pass, nothing is lost."""

import io

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from models import contents, node_cases, parse
from onnx_dialect import ops
from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import ModelError
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.writing import write_model
from onnx_dialect.labels import input_labels
from onnx_dialect.limits import MAX_EXPANDED_SPLAT
from onnx_dialect.model import main_graph
from onnx_dialect.operation import constant_of
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.text.parser import parse_module
from onnx_dialect.text.printer import print_module
from onnx_dialect.verifier import verify
from specimens import SPECIMENS, model_of


def text_of(module, **options):
    stream = io.StringIO()
    print_module(module, stream, **options)
    return stream.getvalue()


def convert(source, target, **options):
    module = read_model(source)
    verify(module)
    write_model(module, target, **options)
    return target


def test_node_cases():
    assert len(node_cases()) >= 2228
    for case in node_cases():
        module, expected = import_model(case.model), contents(case.model)
        verify(module)
        assert contents(export_model(module)) == expected, case.name
        module = parse_module(Source(text_of(module)))
        verify(module)
        assert contents(export_model(module)) == expected, case.name


@pytest.mark.parametrize("name", SPECIMENS)
@pytest.mark.parametrize(
    "suffix, options",
    [
        (".onnx", {}),
        (".ONNX", {"external_data": True}),
        (".mlir", {}),
        (".Mlir", {"external_data": False, "generic": True}),
    ],
)
def test_specimen_through_files(tmp_path, name, suffix, options):
    model = SPECIMENS[name]()
    onnx.save(model, tmp_path / "in.onnx")
    between = convert(tmp_path / "in.onnx", tmp_path / f'größe "1"{suffix}', **options)
    assert contents(onnx.load(convert(between, tmp_path / "out.onnx"))) == contents(model)


@pytest.mark.parametrize("name", SPECIMENS)
def test_printing_what_was_parsed_gives_the_same_text(name):
    text = text_of(import_model(SPECIMENS[name]()))
    assert text_of(parse_module(Source(text))) == text


def test_unsorted_nodes_move_before_their_first_user():
    model = parse("""g (float[2] x, bool c) => (float[2] y) {
        y = If (c) <then_branch = yes () => (float[2] p) { p = Neg (b) },
                    else_branch = no () => (float[2] q) { q = Neg (x) }>
        other = Abs (x)
        b = Relu (a)
        a = Exp (x)
    }""")
    assert [node.output[0] for node in export_model(import_model(model)).graph.node] == ["a", "b", "y", "other"]


def test_a_shadowing_name_gives_way_once_the_outer_value_is_needed():
    module = import_model(SPECIMENS["repeated_names"]())
    (outer,), (inner,) = ([op for op in module.walk() if isinstance(op, cls)] for cls in (ops.Neg, ops.Abs))
    inner.operands = outer.results
    (node,) = export_model(module).graph.node[1].attribute[0].g.node
    assert (node.input, node.output) == (["t"], ["t_1"])


def test_a_dangling_operand_is_not_exported_as_an_omitted_one():
    module = import_model(parse("g (float x) => (float y) { low = Neg (x) y = Clip (x, low) }"))
    next(op for op in module.walk() if isinstance(op, ops.Neg)).detach()
    with pytest.raises(ModelError, match="uses a value that the model does not define"):
        export_model(module)


def test_a_splat_too_long_to_read_back_is_spelled_out():
    zeros = np.zeros(MAX_EXPANDED_SPLAT + 2, onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.INT4))
    model = model_of(initializers=[numpy_helper.from_array(zeros, "w")])
    assert contents(export_model(parse_module(Source(text_of(import_model(model)))))) == contents(model)


def test_an_initializer_that_is_an_input_is_constant_only_below_ir_version_4():
    def constant_operands(name):
        (total,) = (op for op in import_model(SPECIMENS[name]()).walk() if isinstance(op, ops.Sum))
        return [constant_of(value) is not None for value in total.operands]

    assert constant_operands("initializers_listed_as_inputs") == [False, True, True]
    assert constant_operands("overridable_initializers") == [False, False, True]


def test_only_constants_have_a_tensor():
    assert [cls for cls in ops.NODE_CLASSES if cls.tensor is not None] == [ops.Constant]


def test_a_size_name_is_never_read_as_two():
    module = import_model(parse('g (float["a,1:b", ?, b] x) => (float[?] y) { y = Relu (x) }'))
    assert input_labels(main_graph(module).body.block)[0].size_names == {2: "b"}


@pytest.mark.parametrize(
    "name", ["exported_weights", "functions", "control_flow", "overridable_initializers", "constant_spellings"]
)
def test_onnx_text(tmp_path, name):
    weights = numpy_helper.from_array(np.random.default_rng(0).normal(size=2000).astype(np.float32), "fc/0.w")
    constant = onnx.helper.make_node("Constant", [], ["/k:0"], "/node", value=weights, doc_string="dropped")
    model = SPECIMENS[name]() if name in SPECIMENS else model_of([constant], initializers=[weights])
    for function in model.functions:
        function.attribute.extend(default.name for default in function.attribute_proto)
        function.ClearField("attribute_proto")
    write_model(import_model(model), tmp_path / "m.onnxtxt")
    found = export_model(read_model(tmp_path / "m.onnxtxt"))
    for node in model.graph.node:
        node.ClearField("doc_string")
        for attribute in node.attribute:
            if attribute.HasField("t"):
                attribute.t.ClearField("name")
    assert contents(found.graph) == contents(model.graph)
    assert len(found.functions) == len(model.functions)


@pytest.mark.parametrize("name", ["special_floats", "element_types", "containers", "strings", "functions"])
def test_onnx_text_is_refused_where_it_would_lose_values(tmp_path, name):
    with pytest.raises(ModelError, match="cannot hold this model exactly"):
        write_model(import_model(SPECIMENS[name]()), tmp_path / "m.onnxtxt")
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("suffix", [".mlir", ".onnxtxt"])
def test_text_as_windows_saves_it(tmp_path, suffix):
    model, path = SPECIMENS["control_flow"](), tmp_path / f"m{suffix}"
    write_model(import_model(model), path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert contents(export_model(read_model(path))) == contents(model)
