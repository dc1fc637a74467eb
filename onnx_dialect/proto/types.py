"""Types and value declarations, from and to protobuf."""

from __future__ import annotations

from collections.abc import Mapping

from onnx import TypeProto, ValueInfoProto
from xdsl.ir import Attribute

from onnx_dialect import types
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import ModelError
from onnx_dialect.labels import Label, format_dim_params
from onnx_dialect.residue import Residue, residue_of, restore


def import_dtype(code: int) -> DType:
    if code not in types.ELEMENT_TYPES:
        raise ModelError(f"element type {code} is unknown; the model may need a newer onnx-opt")
    return DType(code)


def import_type(proto: TypeProto, size_names: dict[int, str] | None = None) -> Attribute:
    """The part of the type that the dialect's types can express. The names of its sizes are added to `size_names`."""
    match proto.WhichOneof("value"):
        case "tensor_type":
            return _import_tensor_type(proto.tensor_type, size_names)
        case "sparse_tensor_type":
            return types.SparseType(_import_tensor_type(proto.sparse_tensor_type, size_names))
        case "sequence_type":
            return types.SeqType(import_type(proto.sequence_type.elem_type, size_names))
        case "optional_type":
            return types.OptType(import_type(proto.optional_type.elem_type, size_names))
        case "map_type":
            key = types.ELEMENT_TYPES[import_dtype(proto.map_type.key_type)]
            return types.MapType(key, import_type(proto.map_type.value_type, size_names))
    return types.UNKNOWN


def _import_tensor_type(proto: TypeProto.Tensor | TypeProto.SparseTensor, names: dict[int, str] | None) -> Attribute:
    dtype = import_dtype(proto.elem_type)
    if not proto.HasField("shape"):
        return types.tensor_type(dtype)
    dims = proto.shape.dim
    if names is not None:
        names.update({axis: name for axis, dim in enumerate(dims) if (name := dim.dim_param) and type(name) is str})
    sizes = [dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else None for dim in dims]
    return types.tensor_type(dtype, tuple(sizes))


def export_type(type_: Attribute, proto: TypeProto, size_names: Mapping[int, str] = {}) -> None:
    if types.is_tensor(type_):
        _export_tensor_type(type_, proto.tensor_type, size_names)
    elif isinstance(type_, types.SparseType):
        _export_tensor_type(type_.element, proto.sparse_tensor_type, size_names)
    elif isinstance(type_, types.MapType):
        proto.map_type.key_type = types.DTYPES[type_.key]
        export_type(type_.element, proto.map_type.value_type, size_names)
    elif isinstance(type_, types.SeqType | types.OptType):
        container = proto.sequence_type if isinstance(type_, types.SeqType) else proto.optional_type
        container.SetInParent()
        export_type(type_.element, container.elem_type, size_names)


def _export_tensor_type(
    type_: Attribute, proto: TypeProto.Tensor | TypeProto.SparseTensor, names: Mapping[int, str]
) -> None:
    proto.elem_type = types.dtype_of(type_)
    if (shape := types.shape_of(type_)) is None:
        return
    proto.shape.SetInParent()
    add = proto.shape.dim.add
    for axis, size in enumerate(shape):
        if size is not None:
            add(dim_value=size)
        elif axis in names:
            add(dim_param=names[axis])
        else:
            add()


class Declarations:
    """Converts `ValueInfoProto`s. A model has many of them but few distinct types, so the types are cached."""

    def __init__(self) -> None:
        self._imported: dict[bytes, tuple[Attribute, str, bool]] = {}
        self._exported: dict[tuple[int, str], tuple[Attribute, TypeProto]] = {}

    def read(
        self, info: ValueInfoProto, actual: Attribute | None = None, mark: bool = False
    ) -> tuple[Attribute, Label]:
        """The type and label from which `write` restores `info`.

        `actual`, if given, overrides the declared type. With `mark`, the label records that there was a declaration.
        """
        key = info.type.SerializeToString()
        if key not in self._imported:
            names: dict[int, str] = {}
            type_ = import_type(info.type, names)
            dim_params = format_dim_params(names)
            self._imported[key] = type_, dim_params, self._type_proto(type_, dim_params) == info.type
        type_, dim_params, is_exact = self._imported[key]
        if actual is not None and actual is not type_ and actual != type_:
            type_, dim_params, is_exact = actual, "", False
        if is_exact and not (mark or info.doc_string or info.metadata_props):
            return type_, Label(info.name, dim_params)
        rest = residue_of(info, "name", "type")
        if not is_exact:
            rest.type.CopyFrom(info.type)
        return type_, Label(info.name, dim_params, Residue.of(rest))

    def write(self, info: ValueInfoProto, name: str, type_: Attribute, label: Label) -> None:
        restore(label.value_info, info).name = name
        if not info.HasField("type"):
            info.type.CopyFrom(self._type_proto(type_, label.dim_params))
        if not info.type.ByteSize():
            info.ClearField("type")

    def _type_proto(self, type_: Attribute, dim_params: str) -> TypeProto:
        key = id(type_), dim_params
        if key not in self._exported:
            # The entry keeps the type alive, so that no other object can get its id.
            self._exported[key] = type_, TypeProto()
            export_type(type_, self._exported[key][1], Label(dim_params=dim_params).size_names)
        return self._exported[key][1]


def relabelled(label: Label, dim_params: str) -> Label:
    """The label for a value whose type was changed: the declaration as it was read no longer applies."""
    if label.value_info is None:
        return Label(label.name, dim_params, None, label.default)
    rest = restore(label.value_info, ValueInfoProto())
    rest.ClearField("type")
    return Label(label.name, dim_params, Residue.of(rest) if rest.ByteSize() else None, label.default)
