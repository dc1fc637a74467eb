"""Writing ONNX's own text format, which cannot hold every model."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Any

import onnx
from google.protobuf.message import Message

from onnx_dialect.errors import ModelError
from onnx_dialect.proto.tensors import TensorReader
from onnx_dialect.proto.wire import unknown_fields
from onnx_dialect.residue import items_of

_NOT_IN_TEXT = {"doc_string", "metadata_props", "denotation", "onnx.FunctionProto.value_info"}


def format_onnx_text(model: onnx.ModelProto) -> str:
    """The model as text. It must read back the same, apart from the metadata that ONNX's printer leaves out."""
    _unname_attribute_tensors(model)
    try:
        text = onnx.printer.to_text(model) + "\n"
        # Reading turns any line ending into a newline, also inside a string.
        is_faithful = "\r" not in text and _in_text(onnx.parser.parse_model(text)) == _in_text(model)
    except Exception:  # The parser also raises the errors of C++'s number conversions.
        is_faithful = False
    if not is_faithful:
        raise ModelError("ONNX's text format cannot hold this model exactly; write .mlir or .onnx instead")
    return text


def _unname_attribute_tensors(message: Message) -> None:
    """Nothing refers to these names, and ONNX's parser rejects those that its printer has to quote."""
    if isinstance(message, onnx.AttributeProto):
        for tensor in [message.t] if message.HasField("t") else message.tensors:
            tensor.ClearField("name")
    for field, value in () if isinstance(message, onnx.TensorProto) else message.ListFields():
        if field.message_type:
            for item in items_of(value):
                _unname_attribute_tensors(item)


def _in_text(model: onnx.ModelProto) -> list[Any]:
    return [*contents_of(model, ignored=_NOT_IN_TEXT)]


def contents_of(message: Message, ignored: Container[str] = ()) -> Iterator[Any]:
    """What a text must preserve. Tensors count by their values, whichever field holds them."""
    yield unknown_fields(message)
    if isinstance(message, onnx.TensorProto) and not message.external_data:
        yield message.name, TensorReader().read(message)
        return
    for field, value in message.ListFields():
        if field.name in ignored or field.full_name in ignored or value == "":
            continue
        for item in items_of(value):
            yield field.name
            yield from contents_of(item, ignored) if field.message_type else [repr(item)]
