# RUN: %pytest %s
"""Function bodies with an older onnx, which no FileCheck case can show."""

import onnx
import pytest

import onnx_opt
from onnx_dialect.schemas import Schema
from runtime import assert_equivalent


@pytest.fixture
def convert(monkeypatch):
    def convert(graph, opset, to, installed):
        """Convert a graph as if the installed onnx ended at the opset `installed`."""
        native = Schema.native.func
        monkeypatch.setattr(
            Schema, "native", property(lambda each: native(each) if each.version <= installed else None)
        )
        monkeypatch.setattr(onnx.defs, "onnx_opset_version", lambda: installed)
        model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : {opset}]> g {graph}')
        return model, onnx_opt.optimize(model, passes=[], opset=to)

    return convert


def test_an_earlier_version_of_the_op_lends_its_body(convert):
    graph = "(float[2,3] x, int64[2] t) => (float y) { y = NegativeLogLikelihoodLoss(x, t) }"
    before, after = convert(graph, opset=22, to=11, installed=21)
    assert "NegativeLogLikelihoodLoss" not in {node.op_type for node in after.graph.node}
    assert_equivalent(before, after)


@pytest.mark.parametrize(
    ("graph", "opset", "to"),
    [
        pytest.param("(float[4] x) => (float[4] y) { y = LogCumSumExp<axis=0>(x) }", 29, 21, id="missing"),
        pytest.param(
            "(float[4] x) => (uint8[4] y, float s, uint8 z) { y, s, z = DynamicQuantizeLinear(x) }",
            11,
            10,
            id="corrected since",
        ),
    ],
)
def test_a_body_is_refused(convert, graph, opset, to):
    with pytest.raises(onnx_opt.Error, match="install a newer onnx"):
        convert(graph, opset, to, installed=22)
