"""Protobuf's own text formats, JSON and textproto, by way of onnx's serializers."""

from __future__ import annotations

import re

import onnx
from onnx.serialization import registry

from onnx_dialect.errors import ModelError, Position
from onnx_dialect.files.formats import Format
from onnx_dialect.files.onnx_text import contents_of

_SERIALIZERS = {Format.JSON: "json", Format.TEXTPROTO: "textproto"}
_PLACE = re.compile(r"^(\d+):(\d+) : |:? line (\d+) column (\d+) \(char \d+\)")
_ENCLOSING_FIELD = re.compile(r"Failed to parse (\w+) field: ")
_MAX_DETAIL = 200


def parse_protobuf_text(text: str, file_format: Format) -> onnx.ModelProto:
    name = _SERIALIZERS[file_format]
    try:
        model = registry.get(name).deserialize_proto(text, onnx.ModelProto())
        # The binary reader bounds the depth of messages, which the rest of the code relies on.
        return onnx.ModelProto.FromString(model.SerializeToString())
    except Exception as error:  # Beside their own errors, the parsers raise Python's for values of the wrong kind.
        detail = str(error).partition("\n")[0].removeprefix("Failed to load JSON: ")
        place = _PLACE.search(detail)
        position = place and Position(*map(int, filter(None, place.groups())))
        detail = _ENCLOSING_FIELD.sub(r"\1: ", _PLACE.sub("", detail)).rstrip(".")
        if len(detail) > _MAX_DETAIL:  # It quotes the line, which may hold a whole weight, and then gives the cause.
            detail = f"{detail[: _MAX_DETAIL // 2]} ... {detail[-_MAX_DETAIL // 2 :]}"
        raise ModelError(f"not an ONNX model in the {name} format: {detail}", position=position) from None


def format_protobuf_text(model: onnx.ModelProto, file_format: Format) -> bytes:
    """The model as text, which must read back the same."""
    name = _SERIALIZERS[file_format]
    try:
        text: bytes = registry.get(name).serialize_proto(model)
        is_faithful = [*contents_of(parse_protobuf_text(text.decode(), file_format))] == [*contents_of(model)]
    except (ModelError, TypeError, ValueError):  # Such as for a doc string that is not UTF-8.
        is_faithful = False
    if not is_faithful:
        raise ModelError(f"the {name} format cannot hold this model exactly; write .mlir or .onnx instead")
    return text
