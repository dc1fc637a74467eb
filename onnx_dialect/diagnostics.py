"""Pointing at an op in a message: by its place in the text, or by its node."""

from __future__ import annotations

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from onnx_dialect.errors import ModelError, Position
from onnx_dialect.fast_ir import users_of, walk
from onnx_dialect.labels import node_name, result_name


@dataclass(frozen=True)
class Source:
    """Text that was parsed. It may be one part of a file, starting after `lines_before`."""

    text: str
    lines_before: int = 0

    def position(self, offset: int) -> Position:
        line = self.lines_before + self.text.count("\n", 0, offset) + 1
        return Position(line, offset - self.text.rfind("\n", 0, offset))


def record_origin(op: Operation, source: Source, offset: int) -> None:
    vars(op)["_origin"] = source, offset


def copy_origin(old: Operation, new: Operation) -> None:
    if "_origin" in vars(old):
        record_origin(new, *vars(old)["_origin"])


def clone_with_origins(module: ModuleOp) -> ModuleOp:
    copy = module.clone()
    for old, new in zip(walk(module.body.block), walk(copy.body.block)):
        copy_origin(old, new)
    return copy


def position_of(op: Operation) -> Position | None:
    source, offset = vars(op).get("_origin", (None, 0))
    return source.position(offset) if source else None


def describe(op: Operation) -> str:
    """Such as `Relu node 'act'`, by whatever tells a user best which op is meant."""
    if identified := _identified(op):
        return identified
    # What a rule built on the way to its result has no name of its own.
    user = next(filter(None, (_identified(user) for result in op.results for user in users_of(result))), None)
    return f"{_kind(op)} op that feeds {user}" if user else f"{_kind(op)} op"


def _identified(op: Operation) -> str | None:
    if name := node_name(op):
        return f"{_kind(op)} node '{name}'"
    if name := next(filter(None, map(result_name, op.results)), ""):
        return f"{_kind(op)} node that makes '{name}'"
    position = position_of(op)
    return f"{_kind(op)} op on line {position.line}" if position else None


def _kind(op: Operation) -> str:
    return getattr(op, "op_type", op.name)


def error_at(op: Operation, problem: str) -> ModelError:
    position = position_of(op)
    return ModelError(f"{f'{op.name!r} op' if position else describe(op)} {problem}", position=position)
