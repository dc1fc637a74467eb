"""The types of values: MLIR's tensors, and the dialect's own for everything else."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

from xdsl.dialects import builtin
from xdsl.dialects.builtin import DYNAMIC_INDEX, IntegerType, Signedness, TensorType, UnrankedTensorType
from xdsl.ir import Attribute, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition

from onnx_dialect.dtypes import DType

DeclaredShape: TypeAlias = tuple[int | None, ...]


@irdl_attr_definition
class StringType(ParametrizedAttribute, TypeAttribute):
    name = "onnx.String"


@irdl_attr_definition
class UnknownType(ParametrizedAttribute, TypeAttribute):
    """A type or element type that the model does not state, such as that of a function's argument."""

    name = "onnx.Unknown"


@irdl_attr_definition
class SeqType(ParametrizedAttribute, TypeAttribute):
    name = "onnx.Seq"
    element: Attribute


@irdl_attr_definition
class OptType(ParametrizedAttribute, TypeAttribute):
    name = "onnx.Opt"
    element: Attribute


@irdl_attr_definition
class MapType(ParametrizedAttribute, TypeAttribute):
    name = "onnx.Map"
    key: Attribute
    element: Attribute


@irdl_attr_definition
class SparseType(ParametrizedAttribute, TypeAttribute):
    name = "onnx.Sparse"
    element: Attribute


CONTAINERS = (SeqType, OptType, MapType, SparseType)
UNKNOWN = UnknownType()
NONE = builtin.NoneType()

ELEMENT_TYPES: dict[DType, Attribute] = {
    DType.UNDEFINED: UNKNOWN,
    DType.STRING: StringType(),
    DType.BOOL: builtin.i1,
    DType.FLOAT16: builtin.f16,
    DType.BFLOAT16: builtin.bf16,
    DType.FLOAT: builtin.f32,
    DType.DOUBLE: builtin.f64,
    DType.COMPLEX64: builtin.ComplexType(builtin.f32),
    DType.COMPLEX128: builtin.ComplexType(builtin.f64),
    DType.FLOAT8E4M3FN: builtin.f8E4M3FN,
    DType.FLOAT8E4M3FNUZ: builtin.f8E4M3FNUZ,
    DType.FLOAT8E5M2: builtin.f8E5M2,
    DType.FLOAT8E5M2FNUZ: builtin.f8E5M2FNUZ,
    DType.FLOAT8E8M0: builtin.f8E8M0FNU,
    DType.FLOAT6E2M3: builtin.f6E2M3FN,
    DType.FLOAT6E3M2: builtin.f6E3M2FN,
    DType.FLOAT4E2M1: builtin.f4E2M1FN,
} | {
    dtype: IntegerType(dtype.bits, Signedness.SIGNLESS if dtype.bounds[0] else Signedness.UNSIGNED)
    for dtype in DType
    if dtype.is_integer
}

DTYPES: dict[Attribute, DType] = {element: dtype for dtype, element in ELEMENT_TYPES.items()} | {
    IntegerType(dtype.bits, Signedness.SIGNED): dtype for dtype in DType if dtype.is_integer and dtype.bounds[0]
}


@lru_cache(maxsize=1 << 14)
def tensor_type(dtype: DType, shape: DeclaredShape | None = None) -> TypeAttribute:
    """A tensor type; `None` is an unknown size or, in place of the shape, an unknown rank.

    A size that does not fit into 64 bits, which neither ONNX nor MLIR can state, is unknown too.
    """
    if shape is None:
        return UnrankedTensorType(ELEMENT_TYPES[dtype])
    return TensorType(ELEMENT_TYPES[dtype], [DYNAMIC_INDEX if size is None or size >> 63 else size for size in shape])


def is_tensor(type_: Attribute) -> bool:
    return type(type_) in (TensorType, UnrankedTensorType)


def _describe(type_: Attribute) -> tuple[DType, DeclaredShape | None, str | None]:
    # Hashing an xDSL attribute walks all of it, so the answer is kept on the instance.
    description: tuple[DType, DeclaredShape | None, str | None] | None = getattr(type_, "_description", None)
    if description is None:
        description = vars(type_)["_description"] = _compute_description(type_)
    return description


def _compute_description(type_: Attribute) -> tuple[DType, DeclaredShape | None, str | None]:
    if isinstance(type_, TensorType | UnrankedTensorType):
        dtype = DTYPES.get(type_.element_type, DType.UNDEFINED)
        sizes = type_.get_shape() if isinstance(type_, TensorType) else None
        shape = None if sizes is None else tuple(None if size < 0 else size for size in sizes)
        return dtype, shape, f"tensor({dtype})" if dtype else None
    if not isinstance(type_, CONTAINERS):
        return DType.UNDEFINED, None, None
    dtype, shape, inner = _describe(type_.element)
    if inner is None or isinstance(type_, MapType):
        return dtype, shape, None
    if isinstance(type_, SparseType):
        return dtype, shape, f"sparse_{inner}"
    return dtype, shape, f"{'seq' if isinstance(type_, SeqType) else 'optional'}({inner})"


def dtype_of(type_: Attribute) -> DType:
    """The element type of a tensor, or of the tensors in a container."""
    return _describe(type_)[0]


def shape_of(type_: Attribute) -> DeclaredShape | None:
    """The shape of a tensor, or of the tensors in a container."""
    return _describe(type_)[1]


def schema_spelling(type_: Attribute) -> str | None:
    """The type as op schemas list it, such as `seq(tensor(float))`; `None` if it cannot be checked against them."""
    return _describe(type_)[2]


def with_tensor(type_: Attribute, tensor: Attribute) -> Attribute:
    """`type_` with its innermost tensor type exchanged."""
    if isinstance(type_, CONTAINERS):
        return type_.new([*type_.parameters[:-1], with_tensor(type_.element, tensor)])
    return tensor


def without_shape(type_: Attribute) -> Attribute:
    dtype, shape, _ = _describe(type_)
    if shape is None:
        return type_
    return tensor_type(dtype) if is_tensor(type_) else with_tensor(type_, tensor_type(dtype))


def is_onnx_type(type_: Attribute) -> bool:
    if isinstance(type_, TensorType | UnrankedTensorType):
        return bool(dtype_of(type_)) or type_.element_type == UNKNOWN
    if isinstance(type_, MapType) and type_.key not in DTYPES:
        return False
    if isinstance(type_, SparseType) and not is_tensor(type_.element):
        return False
    if isinstance(type_, CONTAINERS):
        return type_.element != NONE and is_onnx_type(type_.element)
    return type_ in (UNKNOWN, NONE)
