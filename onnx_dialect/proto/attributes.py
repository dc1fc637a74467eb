"""Node attributes other than graphs, from and to protobuf."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
from onnx import AttributeProto
from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute

from onnx_dialect.attributes import (
    ITEM_OF,
    AttributeRef,
    ElidedTensor,
    Kind,
    SparseTensor,
    array_attr,
    float_attr,
    int_attr,
    kind_of,
    string_attr,
    to_attribute,
    to_bytes,
    to_python,
)
from onnx_dialect.errors import ModelError
from onnx_dialect.proto.tensors import TensorReader, TensorWriter, sparse_residue, tensor_residue
from onnx_dialect.proto.types import export_type, import_type
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import is_onnx_type

_FIELDS = {
    Kind.FLOAT: "f",
    Kind.INT: "i",
    Kind.STRING: "s",
    Kind.TENSOR: "t",
    Kind.GRAPH: "g",
    Kind.SPARSE_TENSOR: "sparse_tensor",
    Kind.TYPE_PROTO: "tp",
} | {many: many.name.lower() for many in ITEM_OF}
_PLAIN_LISTS = (Kind.INTS, Kind.FLOATS, Kind.STRINGS)
_LONG_LIST = 256
_SERIALIZED = "_serialized"
"""Where a long list keeps its protobuf form. An op is exported again each time that ONNX infers its shapes."""
_KINDS = {kind.value: kind for kind in Kind}
_CODES = {kind: getattr(AttributeProto, kind.name) for kind in Kind}


def kind_in(proto: AttributeProto) -> Kind:
    """The attribute's kind. The oldest files do not state it."""
    if proto.type or proto.ref_attr_name:
        return _KINDS[proto.type]
    present = {field.name for field, _ in proto.ListFields()}
    return next((kind for kind, field in _FIELDS.items() if field in present), Kind.INTS)


def import_attribute(proto: AttributeProto, kind: Kind, tensors: TensorReader) -> Attribute:
    if proto.ref_attr_name:
        return AttributeRef((to_bytes(proto.ref_attr_name).decode(), kind))
    value = getattr(proto, _FIELDS[kind])
    if kind in _PLAIN_LISTS and len(value) > _LONG_LIST:
        return _import_long_list(value[:], kind)
    if kind is Kind.INTS:
        return to_attribute(value, kind)
    if kind in ITEM_OF:
        return array_attr([_import_item(item, ITEM_OF[kind], tensors) for item in value])
    return _import_item(value, kind, tensors)


def _import_long_list(items: list[Any], kind: Kind) -> Attribute:
    """A tree ensemble's lists repeat their items, so each distinct item gets one attribute."""
    # Floats are told apart by their bits, since 0.0 equals -0.0.
    keys = np.array(items, np.float32).view(np.uint32).tolist() if kind is Kind.FLOATS else items
    distinct = dict(zip(keys, items))
    if kind is Kind.INTS:
        attributes = cast("ArrayAttr[Attribute]", to_attribute(distinct, kind)).data
    else:
        attributes = tuple(map(float_attr if kind is Kind.FLOATS else string_attr, distinct.values()))
    attribute = array_attr([*map(dict(zip(distinct, attributes)).__getitem__, keys)])
    getattr(proto := AttributeProto(), _FIELDS[kind]).extend(items)
    vars(attribute)[_SERIALIZED] = proto.SerializeToString()
    return attribute


def _import_item(value: Any, kind: Kind, tensors: TensorReader) -> Attribute:
    match kind:
        case Kind.INT:
            return int_attr(value)
        case Kind.FLOAT:
            return float_attr(value)
        case Kind.STRING:
            return string_attr(value)
        case Kind.TENSOR:
            return tensors.read(value)
        case Kind.SPARSE_TENSOR:
            return tensors.read_sparse(value)
    return import_type(value)


def attribute_residue(proto: AttributeProto, kind: Kind) -> AttributeProto | None:
    """What the imported attribute cannot hold: doc strings, names of tensors and sizes, and an empty list's kind."""
    value = None if proto.ref_attr_name else getattr(proto, _FIELDS[kind])
    rest: dict[str, Any] = {"doc_string": proto.doc_string} if proto.doc_string else {}
    if value is None or kind <= Kind.STRING:
        pass
    elif kind in ITEM_OF and not value:
        rest["type"] = kind
    elif kind is Kind.TENSOR:
        if value.name or value.doc_string or value.metadata_props:
            rest["t"] = tensor_residue(value)
    elif kind is Kind.TENSORS:
        rest["tensors"] = [*map(tensor_residue, value)]
    elif kind is Kind.SPARSE_TENSOR:
        rest["sparse_tensor"] = sparse_residue(value)
    elif kind is Kind.SPARSE_TENSORS:
        rest["sparse_tensors"] = [*map(sparse_residue, value)]
    elif kind in (Kind.TYPE_PROTO, Kind.TYPE_PROTOS):
        rest |= {"type": kind, _FIELDS[kind]: value}
    return AttributeProto(name=proto.name, **rest) if rest else None


def export_attribute(
    attribute: Attribute, proto: AttributeProto, tensors: TensorWriter, kind: Kind | None = None
) -> None:
    """Fill `proto`, which may hold its residue already. `kind` is the schema's, if there is one."""
    if type(attribute) is AttributeRef:
        proto.ref_attr_name, proto.type = attribute.data[0], _CODES[attribute.data[1]]
        return
    kind = kind or _own_kind(attribute, _KINDS[proto.type])
    if not kind:
        raise ModelError(f"ONNX cannot hold attribute {proto.name} = {attribute}")
    proto.type = _CODES[kind]
    target = getattr(proto, _FIELDS[kind])
    if kind <= Kind.STRING:
        value = to_python(attribute)
        setattr(proto, _FIELDS[kind], to_bytes(value) if kind is Kind.STRING else value)
    elif kind in _PLAIN_LISTS:
        if _SERIALIZED in vars(attribute):
            proto.MergeFromString(vars(attribute)[_SERIALIZED])
        else:
            values = to_python(attribute)
            target.extend(map(to_bytes, values) if kind is Kind.STRINGS else values)
    elif isinstance(attribute, ArrayAttr):
        del target[len(attribute) :]
        for index, item in enumerate(attribute):
            _export_message(item, target[index] if index < len(target) else target.add(), tensors)
    else:
        _export_message(attribute, target, tensors)


def _own_kind(attribute: Attribute, as_read: Kind) -> Kind:
    """The kind to write. It cannot be told from an empty list or an unknown type, so those keep the kind they had."""
    items = attribute.data if type(attribute) is ArrayAttr else (attribute,)
    if as_read in (Kind.TYPE_PROTO, Kind.TYPE_PROTOS) and all(map(is_onnx_type, items)):
        return Kind.TYPE_PROTOS if type(attribute) is ArrayAttr else Kind.TYPE_PROTO
    return as_read if not items and as_read in ITEM_OF else kind_of(attribute)


def _export_message(attribute: Attribute, target: Any, tensors: TensorWriter) -> None:
    if isinstance(attribute, Tensor):
        tensors.write(attribute, target)
    elif isinstance(attribute, SparseTensor):
        tensors.write_sparse(attribute, target)
    elif isinstance(attribute, ElidedTensor):
        raise ModelError("a constant's values were elided from the text; write it again with `-o FILE.mlir`")
    elif import_type(target) != attribute:
        target.Clear()
        export_type(attribute, target)
