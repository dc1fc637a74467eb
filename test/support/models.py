"""Making and comparing models in tests."""

import functools
import warnings
from collections.abc import MutableSequence

import onnx

from onnx_dialect.proto.tensors import TensorReader


@functools.cache
def node_cases():
    """ONNX's own test case for each op."""
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return collect_testcases(None)


def parse(text, opset=18, ir_version=8):
    """A model from ONNX text. Without a header, it imports the default domain and `local`."""
    header = f'<ir_version: {ir_version}, opset_import: ["" : {opset}, "local" : 1]>'
    return onnx.parser.parse_model(text if text.lstrip().startswith("<") else header + text)


def contents(message):
    """Everything that a message says, whichever field holds a tensor's bits and in whatever order value_info comes."""
    found = {}
    for field, value in message.ListFields():
        if isinstance(message, onnx.TensorProto) and (field.name.endswith("_data") or field.name == "data_location"):
            continue
        items = [
            contents(item) if field.message_type else repr(item)
            for item in (value if isinstance(value, MutableSequence) else [value])
        ]
        if value != "" and (field.name, items) != ("type", [{}]):
            found[field.name] = sorted(items, key=repr) if field.name == "value_info" else items
    if isinstance(message, onnx.TensorProto):
        found["bits"] = TensorReader().read(message).data[:]
    return found
