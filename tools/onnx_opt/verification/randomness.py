"""Seeds that make the random ops of two models draw the same numbers."""

from __future__ import annotations

from collections.abc import Iterator

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import ops
from onnx_dialect.attributes import to_attribute
from onnx_dialect.fast_ir import walk
from onnx_dialect.labels import value_name
from onnx_dialect.traits import Random

_SEED = "seed"


def random_ops(module: ModuleOp) -> Iterator[ops.Node]:
    for op in walk(module.body.block):
        if (
            isinstance(op, ops.Node)
            and _SEED in op.schema().attributes
            and any(each.applies_to(op) for each in op.get_traits_of_type(Random))
        ):
            yield op


def lacks_seeds(module: ModuleOp) -> bool:
    return any(_SEED not in op.properties for op in random_ops(module))


def give_seeds(module: ModuleOp, like: ModuleOp | None = None) -> None:
    """A seed of its own for each op that has none: that of its namesake in `like`, or else one by its place."""
    namesakes = {(op.op_type, value_name(op.result)): op for op in (random_ops(like) if like else ())}
    for index, op in enumerate(random_ops(module), 1):
        if (name := value_name(op.result)) and (namesake := namesakes.get((op.op_type, name))):
            op.properties.setdefault(_SEED, namesake.properties[_SEED])
        op.properties.setdefault(_SEED, to_attribute(7919 * index, op.schema().attributes[_SEED]))


def copy_seeds(source: ModuleOp, target: ModuleOp) -> None:
    """`source` went through the same passes as `target`, but with seeds, which so have followed their nodes."""
    for seeded, op in zip(random_ops(source), random_ops(target)):
        if type(seeded) is type(op) and _SEED in seeded.properties:
            op.properties.setdefault(_SEED, seeded.properties[_SEED])
