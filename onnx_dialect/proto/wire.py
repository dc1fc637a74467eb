"""Just enough of protobuf's wire format to keep weights out of memory while a model is read or written."""

from __future__ import annotations

import copy
import os
import re
from collections import deque
from collections.abc import Callable, Sequence
from typing import IO, NamedTuple

from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet
from onnx import AttributeProto, StringStringEntryProto, TensorProto

from onnx_dialect.tensor import Tensor

IN_PLACE = "onnx-opt:in-place"
"""The key of an `external_data` entry that stands for bytes left in the model's own file."""

_WORTH_SKIPPING = 4096
_MAX_DEPTH = 100
_VARINT, _FIXED64, _DELIMITED, _FIXED32 = 0, 1, 2, 5
_DATA_TYPE, _FLOAT_DATA, _RAW_DATA, _DOUBLE_DATA, _EXTERNAL_DATA = 2, 4, 9, 10, 13

# For each kind of message, the fields through which it may hold tensors.
_ROUTES = {
    "model": {7: "graph", 25: "function"},
    "function": {7: "node"},
    "graph": {1: "node", 5: "tensor"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph"},
}
# A list has a field for each element, and there may be millions. A message that holds one is not searched further.
_ATTRIBUTE_LISTS = {
    AttributeProto.FLOATS_FIELD_NUMBER,
    AttributeProto.INTS_FIELD_NUMBER,
    AttributeProto.STRINGS_FIELD_NUMBER,
}
_TENSOR_LISTS = {
    TensorProto.INT32_DATA_FIELD_NUMBER,
    TensorProto.STRING_DATA_FIELD_NUMBER,
    TensorProto.INT64_DATA_FIELD_NUMBER,
    TensorProto.UINT64_DATA_FIELD_NUMBER,
}
# Packed floats and doubles are laid out like raw data.
_RAW_FIELDS: dict[int, int] = {
    TensorProto.FLOAT: _FLOAT_DATA,
    TensorProto.COMPLEX64: _FLOAT_DATA,
    TensorProto.DOUBLE: _DOUBLE_DATA,
    TensorProto.COMPLEX128: _DOUBLE_DATA,
}

_Read = Callable[[int, int], bytes]


class _Field(NamedTuple):
    number: int
    start: int
    payload: int
    """Where the contents of a length-delimited field start. For any other field, its end."""
    end: int
    value: int


def read_skeleton(stream: IO[bytes]) -> bytes:
    """The serialized model in `stream`, with an `IN_PLACE` entry for the bytes of each large tensor."""

    def read(start: int, end: int) -> bytes:
        stream.seek(start)
        return stream.read(end - start)

    return _skeleton(read, 0, stream.seek(0, os.SEEK_END), "model", 0)


def _skeleton(read: _Read, start: int, end: int, kind: str, depth: int) -> bytes:
    if depth > _MAX_DEPTH:
        raise DecodeError("nested too deeply")
    if kind == "tensor":
        return _tensor_skeleton(read, start, end)
    parts, position = [], start
    while position < end:
        # A field that fits into this window is too small to hold a large tensor.
        window = read(position, min(position + _WORTH_SKIPPING, end))
        position += _skip_fields(window, 0, len(window))
        if position == end:
            break
        field = _field_at(read, position, end)
        if kind == "attribute" and field.number in _ATTRIBUTE_LISTS:
            break
        position = field.end
        if field.end - field.payload > _WORTH_SKIPPING and (inner := _ROUTES[kind].get(field.number)):
            contents = _skeleton(read, field.payload, field.end, inner, depth + 1)
            parts += [read(start, field.start), field_header(field.number, len(contents)), contents]
            start = field.end
    return b"".join([*parts, read(start, end)])


def _tensor_skeleton(read: _Read, start: int, end: int) -> bytes:
    data_type, position = 0, start
    found: list[_Field] = []
    while position < end and len(found) < 2:
        field = _field_at(read, position, end)
        position = field.end
        if field.number in _TENSOR_LISTS:
            return read(start, end)
        if field.number == _DATA_TYPE:
            data_type = field.value
        elif field.number in (_RAW_DATA, _FLOAT_DATA, _DOUBLE_DATA):
            found.append(field)
    if len(found) != 1 or found[0].number not in (_RAW_DATA, _RAW_FIELDS.get(data_type)):
        return read(start, end)
    (data,) = found
    if data.end - data.payload <= _WORTH_SKIPPING:
        return read(start, end)
    entry = StringStringEntryProto(key=IN_PLACE, value=f"{data.payload} {data.end - data.payload}").SerializeToString()
    return read(start, data.start) + read(data.end, end) + field_header(_EXTERNAL_DATA, len(entry)) + entry


def with_weights(message: Callable[[], bytes], deferred: Sequence[tuple[TensorProto, Tensor]]) -> list[bytes | Tensor]:
    """The serialization of a model whose `deferred` tensors lack their bytes, as pieces to be written in order."""
    token = os.urandom(16)
    for index, (proto, _) in enumerate(deferred):
        proto.raw_data = token + index.to_bytes(4)
    data = message()
    places = deque(found.start() for found in re.finditer(re.escape(token), data))

    def pieces(start: int, end: int) -> list[bytes | Tensor]:
        if places[0] == start:
            places.popleft()
            return [deferred[int.from_bytes(data[end - 4 : end])][1]]
        parts: list[bytes | Tensor] = []
        position = start
        while places and places[0] < end:
            field = _field_at(lambda first, last: data[first:last], _skip_fields(data, position, places[0]), end)
            position = field.end
            if places[0] < field.end:
                contents = pieces(field.payload, field.end)
                parts += [data[start : field.start], field_header(field.number, total_size(contents)), *contents]
                start = field.end
        return [*parts, data[start:end]]

    return pieces(0, len(data)) if places else [data]


def unknown_fields(message: Message) -> bytes:
    """The serialized fields of `message` itself that are newer than the installed onnx."""
    if not UnknownFieldSet(message):
        return b""
    rest = copy.copy(message)
    for field, _ in rest.ListFields():
        rest.ClearField(field.name)
    return rest.SerializeToString()


def total_size(pieces: Sequence[bytes | Tensor]) -> int:
    return sum(len(piece) if isinstance(piece, bytes) else piece.nbytes for piece in pieces)


def _skip_fields(data: bytes, position: int, limit: int) -> int:
    """Step quickly over short length-delimited fields, such as nodes, as long as they end by `limit`."""
    while position + 3 <= limit and data[position] & 0x87 == _DELIMITED:
        low, high = data[position + 1], data[position + 2]
        end = position + (2 + low if low < 0x80 else 3 + (low & 0x7F | high << 7))
        if end > limit or (low & high & 0x80):
            break
        position = end
    return position


def _field_at(read: _Read, start: int, end: int) -> _Field:
    head = read(start, min(start + 20, end))
    tag, used = _varint(head, 0)
    wire_type, value, length = tag & 7, 0, 0
    if wire_type in (_VARINT, _DELIMITED):
        value, used = _varint(head, used)
        length = value if wire_type == _DELIMITED else 0
    elif wire_type in (_FIXED32, _FIXED64):
        used += 4 if wire_type == _FIXED32 else 8
    else:
        raise DecodeError("unknown wire type")
    if tag < 8 or start + used + length > end:
        raise DecodeError("truncated field")
    return _Field(tag >> 3, start, start + used, start + used + length, value)


def _varint(data: bytes, position: int) -> tuple[int, int]:
    value = shift = 0
    for byte in data[position : position + 10]:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value, position + shift // 7
    raise DecodeError("truncated number")


def field_header(number: int, length: int) -> bytes:
    """What precedes the contents of a length-delimited field."""
    encoded = bytearray()
    for value in (number << 3 | _DELIMITED, length):
        while value >= 0x80:
            encoded.append(value & 0x7F | 0x80)
            value >>= 7
        encoded.append(value)
    return bytes(encoded)
