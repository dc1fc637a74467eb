"""Looking into a model's main graph, and turning a copy of it into a model that shows other values."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.fast_ir import Value, erase_op, operands_of, walk
from onnx_dialect.labels import Label, set_output_labels
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis


def main_block(module: ModuleOp) -> Block:
    return model.main_graph(module).body.block


def analyze(module: ModuleOp, declared_ops: DeclaredOps) -> Analysis:
    known = Analysis(model.main_graph(module), model.local_functions(module), declared_ops)
    known.visit(main_block(module))
    return known


def blocks_of(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in region.blocks]


def sources_of(values: Iterable[Value], stop: Callable[[Value], bool] = lambda _: False) -> Iterator[Value]:
    """`values` and all that they are computed from, without looking behind a value for which `stop` holds."""
    seen = dict.fromkeys(values)
    pending = [*seen]
    while pending:
        yield (value := pending.pop())
        if isinstance(value.owner, Operation) and not stop(value):
            fresh = dict.fromkeys(each for each in values_read_by(value.owner) if each not in seen)
            seen |= fresh
            pending += fresh


def data_sources_of(values: Iterable[Value]) -> Iterator[Value]:
    """Their sources, except for those of which only the shape matters."""
    return sources_of(values, lambda value: isinstance(value.owner, ops.Shape | ops.Size))


def values_read_by(op: Operation) -> list[Value]:
    """Its operands, and those of the ops in its regions."""
    inner = (each for block in blocks_of(op) for each in walk(block))
    return [value for each in (op, *inner) for value in operands_of(each)]


def fingerprint(code: Operation | Block, identify: Callable[[Value], Hashable]) -> Hashable:
    """Equal for ops or blocks that do the same to the same values. `identify` tells apart the values from outside."""
    numbers: dict[Value, int] = {}

    def of_value(value: Value) -> Hashable:
        if value in numbers:
            return "inner", numbers[value]
        return None if is_absent(value) else identify(value)

    def of_op(op: Operation) -> Hashable:
        callee = (op.callee, *sorted(op.attributes.items())) if isinstance(op, ops.Custom) else None
        parts = *map(of_value, operands_of(op)), *map(of_block, blocks_of(op)), len(op.results)
        numbers.update({result: len(numbers) + result.index for result in op.results})
        return type(op), callee, *sorted(op.properties.items()), *parts

    def of_block(block: Block) -> Hashable:
        numbers.update({argument: len(numbers) + argument.index for argument in block.args})
        return tuple(of_op(op) for op in block.ops if not _is_leaf(op))

    return of_block(code) if isinstance(code, Block) else of_op(code)


def _is_leaf(op: Operation) -> bool:
    """Whether it makes no difference in which block the op stands."""
    return isinstance(op, ops.NoValue) or (isinstance(op, ops.Constant) and constant_of(op.result) is not None)


def show_only(module: ModuleOp, values: Sequence[Value], types: Sequence[Attribute]) -> None:
    """Make these values of the main graph its outputs, and remove the ops that they do not need."""
    block = main_block(module)
    terminator = terminator_of(block)
    terminator.operands = values
    model.set_signature(model.main_graph(module), [*types])
    set_output_labels(block, [Label(f"shown:{index}") for index in range(len(values))])
    for op in reversed([*block.ops]):
        if op is not terminator and all(result.first_use is None for result in op.results):
            erase_op(op)
