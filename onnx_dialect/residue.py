"""The fields of an ONNX message that the IR does not model, carried along to be given back on export."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import onnx
from google.protobuf.message import DecodeError, Message
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FloatAttr, IntegerAttr, IntegerType, Signedness, f64, i64
from xdsl.ir import Attribute, Data
from xdsl.irdl import irdl_attr_definition

from onnx_dialect.attributes import string_attr, to_bytes, to_python
from onnx_dialect.fast_ir import new_data
from onnx_dialect.proto.wire import field_header, unknown_fields

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

MessageT = TypeVar("MessageT", bound=Message)

_UNKNOWN_FIELDS = "unknown_fields"
_UI64 = IntegerType(64, Signedness.UNSIGNED)
_MESSAGES: dict[str, type[Message]] = {
    cls.__name__: cls
    for cls in (
        onnx.ModelProto,
        onnx.GraphProto,
        onnx.FunctionProto,
        onnx.NodeProto,
        onnx.ValueInfoProto,
        onnx.TensorProto,
    )
}


@irdl_attr_definition
class Residue(Data[tuple[str, bytes]]):
    """Part of a message, kept serialized and shown by field: `#onnx.proto<NodeProto {doc_string = "..."}>`."""

    name = "onnx.proto"

    @staticmethod
    def of(message: Message) -> Residue:
        return new_data(Residue, (type(message).__name__, message.SerializeToString()))

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[str, bytes]:
        with parser.in_angle_brackets():
            start = parser.pos
            name = parser.parse_identifier()
            if name not in _MESSAGES:
                parser.raise_error(f"expected one of {', '.join(_MESSAGES)}", start)
            message = _MESSAGES[name]()
            try:
                _fill(message, parser.parse_attribute())
            except (TypeError, ValueError, DecodeError) as error:
                parser.raise_error(f"not a valid {name}: {error}", start)
            return name, message.SerializeToString()

    def print_parameter(self, printer: Printer) -> None:
        name, serialized = self.data
        with printer.in_angle_brackets():
            printer.print_string(f"{name} ")
            printer.print_attribute(_to_attribute(_MESSAGES[name].FromString(serialized)))


def restore(attribute: Attribute | None, message: MessageT) -> MessageT:
    """Merge into `message` the fields that `attribute` keeps for its kind of message, if any."""
    if type(attribute) is Residue and attribute.data[0] == type(message).__name__:
        message.MergeFromString(attribute.data[1])
    return message


def residue_of(message: MessageT, *modelled: str) -> MessageT:
    """A copy of `message` without the `modelled` fields, which are never copied, and without empty strings."""
    rest = type(message).FromString(unknown_fields(message))
    for field, value in message.ListFields():
        if field.name in modelled or value == "":
            continue
        if field.message_type or _is_list(value):
            getattr(rest, field.name).MergeFrom(value)
        else:
            _store(rest, field, value)
    return rest


def items_of(value: Any) -> Sequence[Any]:
    """What a field holds, whether it is repeated or not."""
    return value if _is_list(value) else [value]


def _is_list(value: Any) -> bool:
    """The value tells in every version of protobuf, which the field's descriptor does not."""
    return isinstance(value, MutableSequence)


def _store(message: Message, field: Any, value: Any) -> None:
    if field.type == field.TYPE_STRING and isinstance(value, bytes):
        # Protobuf reads text in other encodings than UTF-8, but takes it back only in serialized form.
        message.MergeFromString(field_header(field.number, len(value)) + value)
    elif _is_list(getattr(message, field.name)):
        getattr(message, field.name).append(value)
    else:
        setattr(message, field.name, value)


def _to_attribute(value: Any) -> Attribute:
    if isinstance(value, Message):
        fields = {field.name: item for field, item in value.ListFields()}
        if unknown := unknown_fields(value):
            fields[_UNKNOWN_FIELDS] = unknown
        return DictionaryAttr({name: _to_attribute(item) for name, item in fields.items()})
    if isinstance(value, str | bytes):
        return string_attr(value)
    if isinstance(value, float):
        return FloatAttr(value, f64)
    if isinstance(value, int):
        return IntegerAttr(value, _UI64 if value >> 63 > 0 else i64)
    return ArrayAttr(map(_to_attribute, value))


def _fill(message: Message, fields: Attribute) -> None:
    if not isinstance(fields, DictionaryAttr):
        raise TypeError("expected fields in braces")
    message.SetInParent()
    for name, attribute in fields.data.items():
        if name == _UNKNOWN_FIELDS and isinstance(serialized := to_python(attribute), str | bytes):
            message.MergeFromString(to_bytes(serialized))
            continue
        if (field := message.DESCRIPTOR.fields_by_name.get(name)) is None:
            raise ValueError(f"it has no field '{name}' in onnx {onnx.__version__}")
        target = getattr(message, name)
        if _is_list(target) != isinstance(attribute, ArrayAttr):
            raise ValueError(f"it has no field '{name}' of this kind")
        for item in attribute.data if isinstance(attribute, ArrayAttr) else [attribute]:
            if field.message_type:
                _fill(target.add() if _is_list(target) else target, item)
            else:
                value = to_python(item)
                _store(message, field, to_bytes(value) if field.type == field.TYPE_BYTES else value)
