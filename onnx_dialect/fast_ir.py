"""Fast ways to create and rewire xDSL objects. This is the one place that knows their private fields."""

from __future__ import annotations

from abc import ABCMeta
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar

from xdsl.dialects.builtin import UnknownLoc
from xdsl.ir import Attribute, Block, BlockArgument, Data, Operation, OpResult, Region, SSAValue, SSAValues, Use

Value: TypeAlias = SSAValue
OpT = TypeVar("OpT", bound=Operation)
DataT = TypeVar("DataT", bound=Data[Any])

NO_LOCATION = UnknownLoc()
_WIDE = 32


class PlainChecks(ABCMeta):
    """For xDSL subclasses: `isinstance` and class patterns skip the search for virtual subclasses, which is slow."""

    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__


def new_data(cls: type[DataT], data: object) -> DataT:
    """An attribute whose payload needs no verification."""
    attribute = object.__new__(cls)
    object.__setattr__(attribute, "data", data)
    return attribute


def new_op(
    cls: type[OpT],
    operands: Sequence[Value],
    result_types: Sequence[Attribute],
    properties: dict[str, Attribute],
    attributes: dict[str, Attribute],
    regions: Sequence[Region] = (),
) -> OpT:
    """`cls.create`, several times faster. The op takes the two dictionaries as its own."""
    op = object.__new__(cls)
    uses: list[Use] = []
    for operand in operands:
        uses.append(use := Use(op, len(uses)))
        operand.add_use(use)
    results: list[OpResult] = []
    for type_ in result_types:
        results.append(_Result(type_, op, len(results)))
    op._operands = tuple(operands)  # type: ignore[assignment]
    op._operand_uses = tuple(uses)
    op.results = Results(results)
    op.properties = properties
    op.attributes = attributes
    op.location = NO_LOCATION
    op.regions = ()
    op.parent = op._next_op = op._prev_op = None
    for region in regions:
        op.add_region(region)
    return op


class _Result(OpResult[Attribute], metaclass=PlainChecks):
    """xDSL's result, with what every rule asks of it answered without a call into Python."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__
    owner: Operation = None  # type: ignore[assignment]  # An attribute in place of the property.
    type = property(attrgetter("_type"))

    def __init__(self, type_: Attribute, op: Operation, index: int) -> None:
        self.first_use = self._name = None
        self._type = type_
        self.op = self.owner = op
        self.index = index


class Results(SSAValues[OpResult[Attribute]]):
    """xDSL's tuple of results, without its slow indexing."""

    __getitem__ = tuple.__getitem__  # type: ignore[assignment]


def operands_of(op: Operation) -> Sequence[Value]:
    """`op.operands` without the wrapper; not to be kept across a change of the op."""
    return op._operands


def producers_of(values: Iterable[Value]) -> list[Operation]:
    """The op behind each of the values that is no argument."""
    return [value.owner for value in values if type(value) is not BlockArgument]  # type: ignore[misc]


def users_of(value: Value) -> Iterator[Operation]:
    """The op behind each use of `value`."""
    use = value.first_use
    while use is not None:
        yield use._operation
        use = use._next_use


def uses_of(value: Value) -> Iterator[tuple[Operation, int]]:
    """The op and the operand's index for each use of `value`."""
    use = value.first_use
    while use is not None:
        yield use._operation, use._index
        use = use._next_use


def replace_uses(old: Value, new: Value) -> None:
    """`old.replace_all_uses_with(new)`, in time that does not grow with the users' operand counts."""
    if old is new:
        return
    while (use := old.first_use) is not None:
        old.remove_use(use)
        new.add_use(use)
        op = use._operation
        operands: Any = op._operands if type(op._operands) is list else list(op._operands)  # type: ignore[comparison-overlap]
        operands[use._index] = new
        op._operands = operands if len(operands) > _WIDE else tuple(operands)  # type: ignore[assignment]


def set_type(value: Value, type_: Attribute) -> None:
    value._type = type_


def set_name_hint(value: Value, name: str | None) -> None:
    """`value.name_hint = name`, without losing an ending such as `_1`."""
    value._name = name


def set_arguments(block: Block, types: Sequence[Attribute]) -> None:
    """Give a block without arguments all of them at once; `insert_arg` copies the others each time."""
    block._args = tuple([BlockArgument(type_, block, index, NO_LOCATION) for index, type_ in enumerate(types)])


def append_op(block: Block, op: Operation) -> None:
    """`block.add_op(op)` for a detached op, without the search for cycles."""
    op.parent = block
    _link(block, block._last_op, op)
    block._last_op = op


def insert_before(op: Operation, anchor: Operation) -> None:
    """Put a detached op in front of an attached one, without the search for cycles."""
    assert anchor.parent is not None
    op.parent = anchor.parent
    _link(op.parent, anchor._prev_op, op)
    _link(op.parent, op, anchor)


def erase_op(op: Operation) -> None:
    """Remove an op whose results are unused, attached or not."""
    if (block := op.parent) is not None:
        _link(block, op._prev_op, op._next_op)
        op.parent = op._prev_op = op._next_op = None
    for use in op._operand_uses:
        op._operands[use._index].remove_use(use)
    op._operand_uses = ()
    for region in op.regions:
        region.drop_all_references()


def _link(block: Block, first: Operation | None, second: Operation | None) -> None:
    """Make the two neighbors. `None` stands for that end of the block."""
    if first is None:
        block._first_op = second
    else:
        first._next_op = second
    if second is None:
        block._last_op = first
    else:
        second._prev_op = first


def walk(block: Block) -> Iterator[Operation]:
    """Every op in and under `block`, each before those in its regions. The op just yielded may be erased."""
    op = block._first_op
    while op is not None:
        following = op._next_op
        yield op
        if op.regions and op.parent is not None:
            for region in op.regions:
                for inner in region.blocks:
                    yield from walk(inner)
        op = following
