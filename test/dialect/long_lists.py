# RUN: %pytest %s
"""Long lists, such as a tree ensemble's, cost the wire scanner nothing and keep their bits."""

import io

import numpy as np
import onnx
from onnx import helper

from models import contents
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.proto.wire import IN_PLACE, read_skeleton
from specimens import model_of


def with_lists(length):
    lists = {"ints": [*range(length)], "floats": [0.0, -0.0, np.nan, 0.5] * length, "strings": ["a", "bc"] * length}
    words = helper.make_tensor("words", onnx.TensorProto.STRING, [length], [b"word"] * length)
    weight = onnx.numpy_helper.from_array(np.ones(2000, np.float32), "w")
    return model_of([helper.make_node("Trees", [], ["y"], domain="vendor", **lists)], initializers=[words, weight])


def reads_for(length):
    class Counting(io.BytesIO):
        reads = 0

        def read(self, size):
            self.reads += 1
            return super().read(size)

    stream = Counting(with_lists(length).SerializeToString())
    assert IN_PLACE.encode() in read_skeleton(stream)
    return stream.reads


def test_the_scanner_does_not_visit_the_items():
    assert reads_for(3000) == reads_for(30000)


def test_items_that_compare_equal_keep_their_bits():
    module = import_model(with_lists(300))
    assert contents(export_model(module)) == contents(export_model(module)) == contents(with_lists(300))
