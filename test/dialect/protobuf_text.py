# RUN: %pytest %s
"""The other formats that `onnx.load` knows."""

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

import onnx_opt
from models import parse

FORMATS = {
    **dict.fromkeys((".json", ".onnxjson", ".JSON"), "json"),
    **dict.fromkeys((".textproto", ".txtpb", ".pbtxt", ".prototxt"), "textproto"),
    ".pb": "protobuf",
}
TEXTS = [".json", ".textproto"]


@pytest.fixture
def model():
    model = parse("g (float[N,300] x) => (float[N,300] y) { a = Add(x, w)  y = LeakyRelu<alpha = 0.1>(a) }")
    model.graph.initializer.append(numpy_helper.from_array(np.arange(300, dtype=np.float32), "w"))
    model.doc_string = "größe\r\nof two lines"
    return converted(model)


def converted(model, **keywords):
    return onnx_opt.optimize(model, passes=[], **keywords)


@pytest.mark.parametrize("extension", FORMATS)
def test_onnx_reads_what_we_write_and_we_what_it_writes(model, extension, tmp_path):
    converted(model, output=tmp_path / f"ours{extension}")
    assert onnx.load(tmp_path / f"ours{extension}", FORMATS[extension]) == model
    onnx.save(model, tmp_path / f"theirs{extension}", FORMATS[extension])
    assert converted(tmp_path / f"theirs{extension}") == model


def test_we_know_every_extension_that_onnx_does(model, tmp_path):
    for name in ("protobuf", "json", "textproto", "onnxtxt"):
        for extension in onnx.serialization.registry.get(name).file_extensions:
            converted(parse("g (float[2] x) => (float[2] y) { y = Abs(x) }"), output=tmp_path / f"m{extension}")
            assert converted(tmp_path / f"m{extension}").graph.node[0].op_type == "Abs"


@pytest.mark.parametrize("extension", TEXTS)
def test_external_data_is_kept_and_protected(model, extension, tmp_path):
    path, data = tmp_path / f"m{extension}", tmp_path / f"m{extension}.data"
    converted(model, output=path, external_data=True)
    converted(path, output=path)
    assert data.read_bytes() == model.graph.initializer[0].raw_data
    assert onnx.load(path).graph.initializer[0].raw_data == data.read_bytes()
    other = path.rename(tmp_path / f"other{extension}")
    with pytest.raises(onnx_opt.ModelError, match="holds the weights"):
        converted(other, output=path)
    assert converted(other) == model


@pytest.mark.parametrize("extension", TEXTS)
def test_text_as_windows_saves_it(model, extension, tmp_path):
    onnx.save(model, path := tmp_path / f"m{extension}")
    text = path.read_text(encoding="utf-8")
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert converted(path) == model
    path.write_text(text, encoding="utf-16")
    with pytest.raises(onnx_opt.ModelError, match="save it as UTF-8"):
        converted(path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("m.json", "", "is empty"),
        ("m.json", "{}", "not an ONNX model"),
        ("m.json", "[1]", "not an ONNX model"),
        ("m.json", '{\n"graph": {', r"m.json:2:11: not an ONNX model in the json format: Expecting"),
        ("m.json", '{"hidden_size": 768}', 'no field named "hidden_size"'),
        ("m.json", '{"graph": 1}', "not an ONNX model in the json format"),
        ("m.json", '{"ir_version": 8, "graph": {}}', "states no opset"),
        ("m.json", '{"graph": {"node": [{"op": 1}]}}', 'format: graph: node: .* no field named "op"'),
        ("m.pbtxt", 'opset_import { version: 18 } graph { node {\nop_type: "RELU" } }', ":2:11: .*mean 'Relu'"),
        ("m.json", "<html>", "is an HTML page"),
        ("m.pbtxt", '\nnode { op: "Const" }', r'm.pbtxt:2:1: .* no field named "node"'),
        ("m.pbtxt", "ir_version: " + "9x" * 5000, "^.{0,400}$"),
        ("m.pbtxt", "graph { node { attribute { " + "g { node { attribute { " * 500, "not an ONNX model"),
        ("m.pb", "not a model", "not an ONNX model"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_files(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(onnx_opt.ModelError, match=message):
        converted(tmp_path / name)


@pytest.mark.parametrize("extension", TEXTS)
def test_what_the_text_would_lose_is_refused(model, extension, tmp_path):
    model.MergeFromString(b"\xc0\x3e\x01")  # Field 1000, which no onnx knows.
    (path := tmp_path / f"m{extension}").write_text("old")
    with pytest.raises(onnx_opt.ModelError, match="cannot hold this model exactly"):
        converted(model, output=path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
