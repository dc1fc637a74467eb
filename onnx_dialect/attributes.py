"""Node attributes: the dialect's own kinds, and conversion of the plain ones from and to Python values."""

from __future__ import annotations

import array
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from xdsl.dialects import builtin
from xdsl.dialects.builtin import ArrayAttr, BytesAttr, FloatAttr, FloatData, IntegerAttr, IntegerType, StringAttr
from xdsl.ir import Attribute, BuiltinAttribute, Data, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.fast_ir import new_data
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import DTYPES, dtype_of, is_onnx_type, shape_of

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

SI64 = IntegerType(64, builtin.Signedness.SIGNED)
UNIT = builtin.UnitAttr()


class Kind(IntEnum):
    """What an attribute holds, numbered as in `onnx.AttributeProto`."""

    UNDEFINED = 0
    FLOAT = 1
    INT = 2
    STRING = 3
    TENSOR = 4
    GRAPH = 5
    FLOATS = 6
    INTS = 7
    STRINGS = 8
    TENSORS = 9
    GRAPHS = 10
    SPARSE_TENSOR = 11
    SPARSE_TENSORS = 12
    TYPE_PROTO = 13
    TYPE_PROTOS = 14


LIST_OF = {kind: Kind[f"{kind.name}S"] for kind in Kind if f"{kind.name}S" in Kind.__members__}
ITEM_OF = {many: one for one, many in LIST_OF.items()}


@irdl_attr_definition
class AttributeRef(Data[tuple[str, Kind]]):
    """In a function, the attribute that the call passes: `#onnx.ref<"alpha", FLOAT>`."""

    name = "onnx.ref"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[str, Kind]:
        with parser.in_angle_brackets():
            name = parser.parse_str_literal()
            parser.parse_punctuation(",")
            kind = parser.parse_identifier()
            if kind not in Kind.__members__:
                parser.raise_error(f"'{kind}' is not a kind of attribute")
            return name, Kind[kind]

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_string_literal(self.data[0])
            printer.print_string(f", {self.data[1].name}")


@irdl_attr_definition
class SparseTensor(ParametrizedAttribute):
    """`#onnx.sparse<values, indices, type>`."""

    name = "onnx.sparse"
    values: Attribute
    indices: Attribute
    type: Attribute

    @property
    def parts(self) -> tuple[Tensor, Tensor]:
        values, indices = normalized(self.values), normalized(self.indices)
        assert isinstance(values, Tensor) and isinstance(indices, Tensor)
        return values, indices

    @property
    def is_well_formed(self) -> bool:
        shape = shape_of(self.type)
        dense = all(isinstance(normalized(part), Tensor) for part in (self.values, self.indices))
        return dense and is_onnx_type(self.type) and shape is not None and None not in shape


@irdl_attr_definition
class ElidedTensor(ParametrizedAttribute, BuiltinAttribute):
    """A constant whose values were left out of the text."""

    name = "onnx.elided"
    type: Attribute

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string("dense_resource<__elided__> : ")
        printer.print_attribute(self.type)


@lru_cache(maxsize=1 << 14)
def int_attr(value: int) -> Attribute:
    return IntegerAttr(value, SI64)


@lru_cache(maxsize=1 << 14)
def _list_item(value: int) -> Attribute:
    return IntegerAttr(value, builtin.i64)


def float_attr(value: float) -> Attribute:
    attribute = FloatAttr.__new__(FloatAttr)
    (rounded,) = array.array("f", [value])
    vars(attribute).update(value=new_data(FloatData, rounded), type=builtin.f32)
    return attribute


def string_attr(value: str | bytes) -> Attribute:
    """ONNX strings are bytes; those that are text are kept as text."""
    try:
        return new_data(StringAttr, value if isinstance(value, str) else value.decode())
    except UnicodeDecodeError:
        return new_data(BytesAttr, value)


def array_attr(items: list[Attribute]) -> ArrayAttr[Attribute]:
    return new_data(ArrayAttr, tuple(items))


def to_attribute(value: Any, kind: Kind = Kind.UNDEFINED) -> Attribute:
    """The attribute for a Python value; `kind`, where a schema gives one, settles whether 1 is an int or a float."""
    if isinstance(value, Attribute):
        return value
    if kind is Kind.FLOAT or (not kind and isinstance(value, float | np.floating)):
        return float_attr(float(value))
    if isinstance(value, str | bytes):
        return string_attr(value)
    if isinstance(value, np.ndarray) and kind in (Kind.UNDEFINED, Kind.TENSOR):
        return Tensor.from_array(value)
    if kind is Kind.INTS:
        return array_attr([_list_item(item.__index__()) for item in value])
    if not hasattr(value, "__iter__"):
        return int_attr(int(value.__index__()))
    if not kind and all(isinstance(item, int | np.integer) for item in value):
        return to_attribute(value, Kind.INTS)
    return array_attr([to_attribute(item, ITEM_OF.get(kind, Kind.UNDEFINED)) for item in value])


def to_python(attribute: Any) -> Any:
    """Numbers, strings and tuples of them; an element type becomes its number; anything else stays as it is."""
    cls = type(attribute)
    if cls is IntegerAttr or cls is FloatAttr:
        return attribute.value.data
    if cls is ArrayAttr:
        return tuple([to_python(item) for item in attribute.data])
    if cls is StringAttr or cls is BytesAttr:
        return attribute.data
    return DTYPES.get(attribute, attribute) if isinstance(attribute, TypeAttribute) else attribute


def to_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


_KINDS: dict[type[Attribute], Kind] = {
    IntegerAttr: Kind.INT,
    FloatAttr: Kind.FLOAT,
    StringAttr: Kind.STRING,
    BytesAttr: Kind.STRING,
    Tensor: Kind.TENSOR,
    ElidedTensor: Kind.TENSOR,
}


def kind_of(attribute: Attribute) -> Kind:
    """`UNDEFINED` for what ONNX cannot hold. An empty list counts as `INTS`."""
    if kind := _KINDS.get(type(attribute)):
        return Kind.UNDEFINED if kind is Kind.INT and not -(1 << 63) <= to_python(attribute) < 1 << 63 else kind
    match attribute:
        case ArrayAttr():
            kinds = {Kind.UNDEFINED if isinstance(item, AttributeRef) else kind_of(item) for item in attribute.data}
            return LIST_OF.get(kinds.pop() if kinds else Kind.INT, Kind.UNDEFINED) if len(kinds) < 2 else Kind.UNDEFINED
        case AttributeRef():
            return attribute.data[1]
        case SparseTensor() if attribute.is_well_formed:
            return Kind.SPARSE_TENSOR
        case TypeAttribute():
            return Kind.INT if attribute in DTYPES else Kind.TYPE_PROTO if is_onnx_type(attribute) else Kind.UNDEFINED
    return Kind.UNDEFINED


def has_kind(attribute: Attribute, kind: Kind) -> bool:
    if type(attribute) is ArrayAttr and not attribute.data:
        return kind in ITEM_OF
    return kind_of(attribute) is kind or (isinstance(attribute, AttributeRef) and not attribute.data[1])


def normalized(attribute: Attribute, kind: Kind = Kind.UNDEFINED) -> Attribute:
    """The one spelling of an attribute that text can spell in several ways, so that equal ones compare equal."""
    match attribute:
        case builtin.DenseIntOrFPElementsAttr() if dtype := dtype_of(attribute.type):
            return Tensor.from_array(_array_of(attribute, dtype))
        case builtin.DenseArrayBase():
            return to_attribute(attribute.get_values())
        case IntegerAttr() if kind in (Kind.INT, Kind.FLOAT) and kind_of(attribute):
            is_flag = attribute.type == builtin.i1
            return to_attribute(abs(to_python(attribute)) if is_flag else to_python(attribute), kind)
        case FloatAttr() if kind is Kind.FLOAT:
            return float_attr(to_python(attribute))
        case ArrayAttr() if kind in (Kind.INTS, Kind.FLOATS):
            items = array_attr([normalized(item, ITEM_OF[kind]) for item in attribute.data])
            return to_attribute(to_python(items), kind) if kind_of(items) is kind else attribute
    return attribute


def _array_of(dense: builtin.DenseIntOrFPElementsAttr[Any], dtype: DType) -> Array:
    if dtype is DType.BOOL or dtype.bits < 8:
        return np.array(dense.get_values()).astype(dtype.numpy).reshape(dense.get_shape())
    return np.frombuffer(dense.data.data, dtype.numpy).reshape(dense.get_shape())
