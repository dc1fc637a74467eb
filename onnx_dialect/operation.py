"""The base of all ops that stand for an ONNX node, and the accessors that generated classes are made of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from xdsl.dialects.builtin import IntegerAttr, LocationAttr
from xdsl.ir import Attribute, Block, Operation, OpTraits, Region
from xdsl.utils.exceptions import VerifyException

from onnx_dialect.attributes import AttributeRef, Kind, normalized, to_python
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import PlainChecks, Value, operands_of
from onnx_dialect.match_failure import NotConstant
from onnx_dialect.op_table import TRAITS
from onnx_dialect.schemas import Schema, all_versions, schema_of
from onnx_dialect.signatures import value_faults
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import ELEMENT_TYPES, NONE

T = TypeVar("T")


class DialectOp(Operation, metaclass=PlainChecks):
    traits = OpTraits(lambda: ())
    __hash__ = object.__hash__

    tensor: Tensor | None = None
    """The value of a constant. No other op has one."""


class Node(DialectOp):
    """An op of a standard domain, in the run of versions that share one signature."""

    op_type: ClassVar[str]
    domain: ClassVar[str] = ""
    versions: ClassVar[range]
    """The opsets in which the op is spelled as this class."""
    region_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        if traits := TRAITS.get(cls.__name__):
            cls.traits = OpTraits(lambda: tuple(trait() for trait in traits))

    @classmethod
    def schema(cls, opset: int | None = None) -> Schema:
        return schema_of(cls.domain, cls.op_type, opset or cls.versions[-1])

    @classmethod
    def newest_spelling(cls) -> type[Node]:
        """The class of the newest version that has this one's meaning."""
        return next(each for each in reversed(cls.__mro__) if "op_type" in vars(each))

    @classmethod
    def is_same_in(cls, first_opset: int, second_opset: int) -> bool:
        """Whether both opsets have the same version of the op."""
        is_in_both = first_opset in cls.versions and second_opset in cls.versions
        return is_in_both and cls.schema(first_opset).version == cls.schema(second_opset).version

    @classmethod
    def create(
        cls,
        *,
        operands: Sequence[Value] = (),
        result_types: Sequence[Attribute] = (),
        properties: Mapping[str, Attribute] = {},
        attributes: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        successors: Sequence[Block] = (),
        regions: Sequence[Region] = (),
    ) -> Self:
        """Like any xDSL op's, but the schema's attributes become properties wherever they were given."""
        kinds = cls.schema().attributes
        inherent = {name: value for name, value in attributes.items() if name in kinds and name not in properties}
        return super().create(
            operands=operands,
            result_types=result_types,
            properties={
                name: cls.spell(name, normalized(value, kinds.get(name, Kind.UNDEFINED)))
                for name, value in {**properties, **inherent}.items()
            },
            attributes={name: value for name, value in attributes.items() if name not in inherent},
            location=location,
            successors=successors,
            regions=regions,
        )

    @classmethod
    def spell(cls, name: str, value: Attribute) -> Attribute:
        """The `to` of a cast is shown as a type; everything else as it comes."""
        return ELEMENT_TYPES.get(to_python(value), value) if name == "to" and type(value) is IntegerAttr else value

    def verify_(self) -> None:
        """For xDSL's own tools. They may hold text that is not normalized yet, so any version of the op will do."""

        def faults(schema: Schema) -> Iterator[str]:
            yield from value_faults(self, schema)
            yield from (f"needs attribute '{name}'" for name in schema.required if name not in self.properties)

        fault = next(faults(self.schema()), None)
        if fault and all(next(faults(schema), None) for schema in all_versions(self.domain, self.op_type)):
            raise VerifyException(f"{self.name} {fault}")

    @property
    def result(self) -> Value:
        """The first result."""
        return self.results[0]

    @property
    def result_count(self) -> int:
        """The number of results, without omitted ones at the end."""
        return max((result.index + 1 for result in self.results if not is_absent(result)), default=1)

    def operand(self, name: str) -> Value | None:
        """The operand that the schema calls `name`; `None` if it is absent or an attribute in this opset."""
        names: tuple[str, ...] = self.__match_args__
        return _optional_operand(self, names.index(name)) if name in names else None


def is_absent(value: Value) -> bool:
    """Whether `value` stands for an omitted operand or result."""
    return type(value.type) is type(NONE)


def constant_of(value: Value) -> Tensor | None:
    """The tensor that `value` holds in every run. An input with a default is no constant."""
    return getattr(value.owner, "tensor", None)


def has_integer_zero(value: Value) -> bool:
    """Whether `value` is an integer constant of which some element is 0."""
    tensor = constant_of(value)
    return tensor is not None and tensor.dtype.is_integer and not tensor.array().all()


def _optional_operand(op: Operation, index: int) -> Value | None:
    operands = operands_of(op)
    return operands[index] if index < len(operands) and not is_absent(operands[index]) else None


class Operand:
    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, op: Node, owner: object = None) -> Value:
        return self if op is None else operands_of(op)[self.index]


class OptionalOperand:
    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, op: Node, owner: object = None) -> Value | None:
        return self if op is None else _optional_operand(op, self.index)


class VariadicOperand:
    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, op: Node, owner: object = None) -> tuple[Value, ...]:
        return self if op is None else tuple(operands_of(op))[self.index :]


class Body:
    """The block of a region."""

    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, op: Node, owner: object = None) -> Block:
        return self if op is None else op.regions[self.index].block


class Accessor(Generic[T]):
    """Reads a Python value, wherever the opset keeps it: `None` or the default if absent, else `NotConstant`."""

    default: Any = None

    def __get__(self, op: Node, owner: object = None) -> T:
        return self if op is None else self.read(op)  # type: ignore[no-any-return]

    def read(self, op: Node) -> Any:
        raise NotImplementedError


class Attr(Accessor[T]):
    def __init__(self, name: str, default: Any = None) -> None:
        self.name = name
        self.default = default

    def read(self, op: Node) -> Any:
        attribute = op.properties.get(self.name)
        if attribute is None:
            return self.default
        if type(attribute) is AttributeRef:
            raise NotConstant(f"attribute '{self.name}' is set by the function's caller")
        return to_python(attribute)


class DTypeAttr(Attr[T]):
    def read(self, op: Node) -> Any:
        code = super().read(op)
        if code is not None and code not in ELEMENT_TYPES:
            raise NotConstant(f"attribute '{self.name}' names an unknown element type")
        return code if code is None else DType(code)


class ListOperand(Accessor[T]):
    """An operand that older opsets spell as a list attribute."""

    def __init__(self, index: int) -> None:
        self.index = index

    def read(self, op: Node) -> Any:
        value = _optional_operand(op, self.index)
        if value is None:
            return None
        if (tensor := constant_of(value)) is None:
            raise NotConstant(f"operand {self.index} of {op.op_type} is not a constant")
        return tuple(tensor.array().reshape(-1).tolist())


class ScalarOperand(ListOperand[T]):
    """An operand that older opsets spell as a number attribute."""

    def read(self, op: Node) -> Any:
        items = super().read(op)
        if items is not None and len(items) != 1:
            raise NotConstant(f"operand {self.index} of {op.op_type} is not a single number")
        return items and items[0]
