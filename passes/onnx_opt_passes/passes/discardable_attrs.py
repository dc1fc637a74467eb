"""Removes decorative attributes, which keep otherwise equal ops from merging."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Operation

from onnx_dialect import labels, ops
from onnx_dialect.attributes import AttributeRef
from onnx_dialect.errors import UsageError
from onnx_dialect.fast_ir import walk
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class DiscardableAttrs(Pass):
    name = "onnx-discardable-attrs"
    names: tuple[str, ...] = (labels.NODE_NAME,)

    def transform(self, module: ModuleOp, session: Session) -> None:
        everything = [op for op in walk(module.body.block) if isinstance(op, ops.Node | ops.Custom)]
        for name in filter(labels.NODE_NAME.__ne__, self.names):
            _refuse_meaningful(name, everything)
        for name in self.names:
            for op in everything:
                op.properties.pop(name, None)
                dropped = op.attributes.pop(name, None)
                if name == labels.NODE_NAME and type(dropped) is StringAttr and dropped.data:
                    op.location = labels.name_location(dropped)


def _refuse_meaningful(name: str, everything: list[ops.Node | ops.Custom]) -> None:
    def refusal(meaning: str) -> UsageError:
        return UsageError(f"attribute '{name}' is not discardable: {meaning}")

    if name.startswith("onnx.") or name in ops.Custom.IDENTITY:
        raise refusal("it belongs to the dialect; --strip-debuginfo drops names and metadata")
    used = [type(op) for op in everything if isinstance(op, ops.Node)]
    for cls in dict.fromkeys([*used, *ops.NODE_CLASSES]):
        if name in cls.schema().attributes or name in cls.region_names:
            raise refusal(f"the schema of {cls.op_type} gives it meaning")
    if any(name in _referenced(op) for op in everything):
        raise refusal("a local function reads it")


def _referenced(op: Operation) -> list[str]:
    attributes = (*op.properties.values(), *op.attributes.values())
    return [attribute.data[0] for attribute in attributes if isinstance(attribute, AttributeRef)]
